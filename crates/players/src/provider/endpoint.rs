//! The headers of a player's requests, including the secrets that go with them.

use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use shotclock_core::call::Spec;
use shotclock_process::redact::Redactor;
use shotclock_wording::{Message, message};

use super::address::Target;
use crate::keys::Keys;

pub(crate) const ENDPOINT_OPTIONS: &[&str] = &["url", "via", "key_env", "header.", "header_env."];
const JSON_HEADERS: [(&str, &str); 2] = [("content-type", "application/json"), ("accept", "application/json")];
const RESERVED_HEADERS: &[&str] = &["host", "content-length", "transfer-encoding", "accept-encoding"];

pub(crate) struct Endpoint {
    pub target: Target,
    pub headers: HeaderMap,
    pub redactor: Redactor,
    /// What to do if the server rejects the key.
    pub key_advice: Message,
    /// Set if a key is needed and is not there. That stops a run, but not a dry run.
    pub missing_key: Option<Message>,
}

impl Endpoint {
    pub fn new(spec: &Spec, target: Target, keys: &Keys) -> Result<Self, Message> {
        let provider = target.provider;
        let mut headers = HeaderMap::new();
        let usual_headers = JSON_HEADERS.iter().chain(provider.headers).copied();
        for (name, value) in usual_headers.chain(spec.family("header.")) {
            set_header(&mut headers, name, value)?;
        }
        // A proxy can repeat a key that it holds itself, so keys that are not sent are blanked out too.
        let usual_keys = provider.key_variables.iter().filter_map(|variable| keys.get(variable));
        let mut secrets: Vec<&str> = keys.secrets().chain(usual_keys).collect();

        let (key, key_advice) = choose_key(spec, &target, keys);
        let mut missing_key = (key.is_none() && needs_key(spec, &target)).then(|| key_advice.clone());
        if let Some(key) = key {
            let value = match provider.key_header {
                "authorization" => &format!("Bearer {key}"),
                _ => key,
            };
            set_header(&mut headers, provider.key_header, value)?.set_sensitive(true);
            secrets.push(key);
        }
        for (name, variable) in spec.family("header_env.") {
            if let Some(value) = keys.get(variable) {
                set_header(&mut headers, name, value)?.set_sensitive(true);
                secrets.push(value);
            } else {
                missing_key = Some(keys.explain_missing(&[variable]));
            }
        }
        Ok(Self {
            target,
            headers,
            redactor: Redactor::new(secrets),
            key_advice,
            missing_key,
        })
    }
}

/// The key that goes with a player's requests, and what to do if the server wants another.
fn choose_key<'a>(spec: &Spec, target: &Target, keys: &'a Keys) -> (Option<&'a str>, Message) {
    // A provider's key goes to that provider alone, unless the user names it.
    let variables = match (spec.text("key_env"), target.provider.key_variables) {
        (Some(named), _) => &[named],
        (None, usual @ [_, ..]) if target.is_own() => usual,
        (None, usual) => {
            let example = *usual.first().unwrap_or(&"NAME");
            return (None, message!("key-not-sent", example));
        }
    };
    match variables.iter().find(|variable| keys.has(variable)) {
        Some(&variable) => (keys.get(variable), message!("key-rejected", variable)),
        None => (None, keys.explain_missing(variables)),
    }
}

fn needs_key(spec: &Spec, target: &Target) -> bool {
    let has_own_header = spec.family("header_env.").next().is_some();
    let is_customers_resource = target.provider.url.is_none() && !target.is_loopback() && !has_own_header;
    spec.text("key_env").is_some() || target.is_own() && !target.provider.is_self_hosted || is_customers_resource
}

fn set_header<'a>(headers: &'a mut HeaderMap, name: &str, value: &str) -> Result<&'a mut HeaderValue, Message> {
    let shown = &name.escape_debug().to_string();
    let header = HeaderName::try_from(name).map_err(|_| message!("header-name-invalid", name = shown))?;
    if RESERVED_HEADERS.contains(&header.as_str()) {
        return Err(message!("header-reserved", name = shown));
    }
    let value = HeaderValue::try_from(value).ok().filter(|_| value.is_ascii());
    let value = value.ok_or(message!("header-value-invalid", name = shown))?;
    headers.remove(&header);
    Ok(headers.entry(header).or_insert(value))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::provider::key_variables;

    /// Builds an endpoint, which calls nothing. Every key variable holds its own name.
    fn endpoint(player: &str) -> Endpoint {
        let keys: Keys = key_variables()
            .into_keys()
            .map(|name| (name.to_owned(), format!("<{name}>")))
            .collect();
        let spec: Spec = player.parse().unwrap();
        Endpoint::new(&spec, Target::of(&spec).unwrap(), &keys).unwrap()
    }

    fn keys_sent(endpoint: &Endpoint) -> Vec<&str> {
        let values = endpoint.headers.values().map(|value| value.to_str().unwrap());
        values.filter_map(|value| value.split(['<', '>']).nth(1)).collect()
    }

    #[test]
    fn each_provider_gets_its_own_key_at_its_own_address_and_no_other() {
        let cases = [
            ("jev:m", "https://api.typesafe.ai/v1/systemone", "TYPESAFE_API_KEY"),
            (
                "anthropic:m",
                "https://api.anthropic.com/v1/messages",
                "ANTHROPIC_API_KEY",
            ),
            (
                "gemini:m",
                "https://generativelanguage.googleapis.com/v1/models/m:generateContent",
                "GOOGLE_API_KEY",
            ),
            (
                "openai:m",
                "https://api.openai.com/v1/chat/completions",
                "OPENAI_API_KEY",
            ),
            ("decisions:m", "https://api.openai.com/v1/decisions", "OPENAI_API_KEY"),
            (
                "openrouter:m",
                "https://openrouter.ai/api/v1/chat/completions",
                "OPENROUTER_API_KEY",
            ),
            (
                "groq:m",
                "https://api.groq.com/openai/v1/chat/completions",
                "GROQ_API_KEY",
            ),
            (
                "cerebras:m",
                "https://api.cerebras.ai/v1/chat/completions",
                "CEREBRAS_API_KEY",
            ),
            (
                "deepseek:m",
                "https://api.deepseek.com/chat/completions",
                "DEEPSEEK_API_KEY",
            ),
            ("xai:m", "https://api.x.ai/v1/chat/completions", "XAI_API_KEY"),
            (
                "mistral:m",
                "https://api.mistral.ai/v1/chat/completions",
                "MISTRAL_API_KEY",
            ),
            (
                "together:m",
                "https://api.together.ai/v1/chat/completions",
                "TOGETHER_API_KEY",
            ),
            (
                "fireworks:m",
                "https://api.fireworks.ai/inference/v1/chat/completions",
                "FIREWORKS_API_KEY",
            ),
            (
                "lmstudio:m",
                "http://localhost:1234/v1/chat/completions",
                "LM_API_TOKEN",
            ),
            ("vllm:m", "http://localhost:8000/v1/chat/completions", "VLLM_API_KEY"),
            (
                "llamacpp:m",
                "http://localhost:8080/v1/chat/completions",
                "LLAMA_API_KEY",
            ),
        ];
        for (player, url, variable) in cases {
            let own = endpoint(player);
            assert_eq!(own.target.url.as_str(), url);
            assert_eq!(keys_sent(&own), [variable]);
            assert_eq!(
                endpoint(&format!("{player},url={}", own.target.origin())).target.url,
                own.target.url
            );
            assert!(keys_sent(&endpoint(&format!("{player},url=https://other.example/v1"))).is_empty());
        }
    }
}
