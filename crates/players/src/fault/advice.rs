//! Says how to fix a request that a server has rejected. A server's words choose the advice, and nothing else.

use crate::endpoint::Endpoint;
use crate::fault::server_error::ServerError;
use crate::provider::Api;

pub(super) const BILLING: &str = "this is about billing, not rate: add credit or raise the spend limit";
pub(super) const LONG_QUOTA: &str = "the daily or longer quota is used up: raise it, or resume when it is renewed";
pub(super) const CALL_OVER_RATE_LIMIT: &str =
    "one call is over the account's limit of tokens a minute: lower `max_tokens`, or raise the limit";

const TOO_LONG_PHRASES: &[&str] = &["context", "max_tokens_exceeded", "too long", "never truncated"];

struct Rule {
    /// The advice applies if the error holds any of these, in lower case.
    phrases: &'static [&'static str],
    advice: &'static str,
}

/// The advice for a chat model. The first rule that fits applies.
const CHAT_RULES: &[Rule] = &[
    Rule {
        phrases: &["usage limit", "insufficient balance"],
        advice: BILLING,
    },
    Rule {
        phrases: &["requested parameters"],
        advice: "no host of this model takes every field: add `schema=off`, or remove `effort` or `temperature`",
    },
    Rule {
        phrases: &[
            "response_format",
            "response format",
            "output_config.format",
            "structured output",
            "schema",
        ],
        advice: "this server does not accept the answer's schema, so add `schema=off`",
    },
    Rule {
        phrases: TOO_LONG_PHRASES,
        advice: "the ask and `max_tokens` do not fit: give the server a larger context, or lower `max_tokens`",
    },
    Rule {
        phrases: &["effort", "think", "reasoning"],
        advice: "change or remove `effort`",
    },
    Rule {
        phrases: &["logprobs"],
        advice: "remove `logprobs`",
    },
    Rule {
        phrases: &["cache_control", "prompt_cache"],
        advice: "this server does not accept the mark for caching, so add `cache=off`",
    },
    Rule {
        phrases: &["temperature"],
        advice: "remove `temperature`",
    },
    Rule {
        phrases: &["max_tokens", "max_completion_tokens"],
        advice: "change `max_tokens`, or name the field that this server takes with `token_field`",
    },
    Rule {
        phrases: &["image", "multimodal"],
        advice: "this model cannot see, so remove `observe=image`",
    },
    Rule {
        phrases: &["anthropic-version"],
        advice: "add `header.anthropic-version=2023-06-01`",
    },
    Rule {
        phrases: &["grammar", "too complex", "invalid_argument"],
        advice: "check the player's options; if they are right, this model needs a smaller schema, so add `schema=off`",
    },
];

/// The advice for a model that takes typed questions.
const QUESTION_RULES: &[Rule] = &[Rule {
    phrases: TOO_LONG_PHRASES,
    advice: "the request is too long: lower `max_questions` or `max_bytes`",
}];

/// The advice for an error that waiting will not fix.
pub(super) fn for_rejection(endpoint: &Endpoint, error: &ServerError) -> String {
    let mut said = format!("{} {}", error.message, error.codes.join(" ")).to_lowercase();
    said += error.parameter.as_deref().unwrap_or_default();
    if error.status == Some(413) {
        said += " too long";
    }
    let rules = if endpoint.provider.api.is_chat() {
        CHAT_RULES
    } else {
        QUESTION_RULES
    };
    let rule = rules
        .iter()
        .find(|rule| rule.phrases.iter().any(|phrase| said.contains(phrase)));
    // OpenRouter sends a 404 when no host takes the request's fields. Any other 404 may quote the model's name.
    let is_about_fields = said.contains("no endpoints found that");
    match (error.status, rule) {
        (Some(300..400), _) => "redirects are never followed, so set `url` to the final address".to_owned(),
        (Some(404 | 405 | 501), _) if !is_about_fields => for_missing_model_or_path(endpoint),
        (_, Some(rule)) if rule.phrases == TOO_LONG_PHRASES && endpoint.provider.api == Api::Ollama => {
            "the prompt does not fit Ollama's context: start it with a larger OLLAMA_CONTEXT_LENGTH, or set `body.options.num_ctx`".to_owned()
        }
        (_, Some(rule)) => rule.advice.to_owned(),
        (None, None) => for_address(endpoint),
        (Some(500), None) => "look in the server's log, and check the player's options".to_owned(),
        (Some(_), None) => "check the model's id and the player's options".to_owned(),
    }
}

fn for_missing_model_or_path(endpoint: &Endpoint) -> String {
    let list = if endpoint.provider.api == Api::Ollama {
        " against `ollama list`"
    } else {
        ""
    };
    format!("check the model's id{list}, and {}", for_address(endpoint))
}

/// The advice for a reply that suggests that the request went to the wrong place.
pub(super) fn for_address(endpoint: &Endpoint) -> String {
    let path = endpoint.url.path();
    let is_versioned = path.contains("/v1") || endpoint.provider.url.is_none();
    let hint = match endpoint.provider.api {
        Api::ChatCompletions | Api::Decisions if !is_versioned => "; for most servers it must end in /v1",
        Api::Gemini if !path.contains("/v1beta/") => "; for some models and proxies it must end in /v1beta",
        _ => "",
    };
    format!(
        "check `url`, which sent the request to {}{path}{hint}",
        endpoint.origin()
    )
}
