//! Says how to fix a request that a server has rejected. A server's words choose the advice, and nothing else.

use shotclock_wording::{Message, message};

use super::server_error::ServerError;
use crate::provider::{Api, Target};

const TOO_LONG: &[&str] = &["context", "max_tokens_exceeded", "too long", "never truncated"];
const ABOUT_SCHEMA: &[&str] = &[
    "response_format",
    "response format",
    "output_config.format",
    "structured output",
    "schema",
];

/// The advice for an error that holds any of these phrases, in lower case. The first rule that fits applies.
fn rules(api: Api) -> Vec<(&'static [&'static str], Message)> {
    let too_long = match api {
        Api::SystemOne | Api::Decisions => return vec![(TOO_LONG, message!("advice-fewer-questions"))],
        Api::Ollama => message!("advice-ollama-context"),
        _ => message!("advice-context"),
    };
    vec![
        (&["usage limit", "insufficient balance"], message!("advice-billing")),
        (&["requested parameters"], message!("advice-no-host")),
        (ABOUT_SCHEMA, message!("advice-schema")),
        (TOO_LONG, too_long),
        (&["effort", "think", "reasoning"], message!("advice-effort")),
        (&["logprobs"], message!("advice-logprobs")),
        (&["cache_control", "prompt_cache"], message!("advice-cache")),
        (&["temperature"], message!("advice-temperature")),
        (&["max_tokens", "max_completion_tokens"], message!("advice-cap")),
        (&["image", "multimodal"], message!("advice-image")),
        (&["anthropic-version"], message!("advice-version")),
        (
            &["grammar", "too complex", "invalid_argument"],
            message!("advice-grammar"),
        ),
    ]
}

/// The advice for an error that waiting will not fix.
pub(super) fn advice_on_rejection(target: &Target, error: &ServerError) -> Message {
    let mut said = format!("{} {}", error.message, error.codes.join(" ")).to_lowercase() + &error.parameter;
    if error.status == Some(413) {
        said += " too long";
    }
    let mut rules = rules(target.provider.api).into_iter();
    let rule = rules.find(|(phrases, _)| phrases.iter().any(|phrase| said.contains(phrase)));
    let address = advice_on_address(target);
    match (error.status, rule) {
        (Some(300..400), _) => message!("advice-redirect"),
        // OpenRouter sends a 404 when no host takes the request's fields. Any other 404 may quote the model's name.
        (Some(404 | 405 | 501), _) if !said.contains("no endpoints found that") => match target.provider.api {
            Api::Ollama => message!("advice-ollama-model", address),
            _ => message!("advice-model", address),
        },
        (_, Some((_, advice))) => advice,
        (None, None) => address,
        (Some(500), None) => message!("advice-log"),
        (Some(_), None) => message!("advice-options"),
    }
}

/// The advice for a reply that suggests that the request went to the wrong place.
pub(super) fn advice_on_address(target: &Target) -> Message {
    let path = target.url.path();
    let url = target.origin() + path;
    let is_versioned = path.contains("/v1") || target.provider.url.is_none();
    match target.provider.api {
        Api::ChatCompletions | Api::Decisions if !is_versioned => message!("advice-url-v1", url),
        Api::Gemini if !path.contains("/v1beta/") => message!("advice-url-v1beta", url),
        _ => message!("advice-url", url),
    }
}
