//! The address and the headers of a player's requests, including the secrets that go with them.

use reqwest::Url;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};

use crate::address::{base_url, is_loopback, is_own, request_url};
use crate::error::SetupError;
use crate::keys::Keys;
use crate::provider::Provider;
use crate::redact::Redactor;
use crate::spec::Spec;

pub(crate) const OPTIONS: &[&str] = &["url", "via", "key_env", "header.", "header_env."];

const JSON_HEADERS: [(&str, &str); 2] = [("content-type", "application/json"), ("accept", "application/json")];
const RESERVED_HEADERS: &[&str] = &["host", "content-length", "transfer-encoding", "accept-encoding"];

pub(crate) struct Endpoint {
    pub provider: &'static Provider,
    pub url: Url,
    pub headers: HeaderMap,
    pub redactor: Redactor,
    /// What to do if the server rejects the key.
    pub key_advice: String,
    /// The error for a key that is needed and not set. It stops a run, but not a dry run.
    pub missing_key: Option<SetupError>,
}

impl Endpoint {
    pub fn new(spec: &Spec, provider: &'static Provider, model: &str, keys: &Keys) -> Result<Self, SetupError> {
        let url = request_url(base_url(spec, provider)?, provider, model);
        let mut headers = Headers {
            spec,
            map: HeaderMap::new(),
        };
        let plain_headers = JSON_HEADERS
            .iter()
            .chain(provider.headers)
            .copied()
            .chain(spec.family("header."));
        for (name, value) in plain_headers {
            headers.set(name, value)?;
        }

        // A proxy can repeat a key that it holds itself, so keys that are not sent are blanked out too.
        let usual_keys = provider.key_variables.iter().filter_map(|variable| keys.get(variable));
        let mut secrets: Vec<&str> = keys.secrets().chain(usual_keys).collect();

        let KeyChoice {
            key,
            advice: key_advice,
            missing,
        } = KeyChoice::new(spec, provider, &url, keys);
        let mut missing_key = missing.map(|why| spec.error(why));
        if let Some(key) = key {
            let scheme = if provider.key_header == "authorization" {
                "Bearer "
            } else {
                ""
            };
            headers
                .set(provider.key_header, &format!("{scheme}{key}"))?
                .set_sensitive(true);
            secrets.push(key);
        }
        for (name, variable) in spec.family("header_env.") {
            match keys.get(variable) {
                Some(value) => {
                    headers.set(name, value)?.set_sensitive(true);
                    secrets.push(value);
                }
                None => missing_key = Some(spec.error(keys.explain_missing(&[variable]))),
            }
        }
        Ok(Self {
            provider,
            url,
            headers: headers.map,
            redactor: Redactor::new(secrets),
            key_advice,
            missing_key,
        })
    }

    /// The scheme, host and port, for use in messages.
    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }
}

/// Which key goes with a player's requests.
struct KeyChoice<'a> {
    key: Option<&'a str>,
    /// What to do if the server wants another.
    advice: String,
    /// Why there is none, if one is needed.
    missing: Option<String>,
}

impl<'a> KeyChoice<'a> {
    fn new(spec: &Spec, provider: &Provider, url: &Url, keys: &'a Keys) -> Self {
        // A provider's key goes to that provider alone, unless the user names it.
        let variables = match spec.text("key_env") {
            Some(named) => vec![named],
            None if is_own(provider, url) => provider.key_variables.to_vec(),
            None => Vec::new(),
        };
        if let Some(variable) = variables.iter().find(|variable| keys.has(variable)) {
            let advice = format!("check the key in {variable}, and that it may use this model");
            return Self {
                key: keys.get(variable),
                advice,
                missing: None,
            };
        }
        let advice;
        let is_needed;
        if variables.is_empty() {
            let example = provider.key_variables.first().unwrap_or(&"NAME");
            advice = format!("no key goes to a `url` of your own unless you name it: add `key_env={example}`");
            is_needed = provider.url.is_none() && !is_loopback(url) && spec.family("header_env.").next().is_none();
        } else {
            advice = keys.explain_missing(&variables);
            is_needed = !provider.is_self_hosted || spec.text("key_env").is_some();
        }
        Self {
            key: None,
            missing: is_needed.then(|| advice.clone()),
            advice,
        }
    }
}

struct Headers<'a> {
    spec: &'a Spec,
    map: HeaderMap,
}

impl Headers<'_> {
    fn set(&mut self, name: &str, value: &str) -> Result<&mut HeaderValue, SetupError> {
        let error = |why: &str| self.spec.error(format!("the header `{}` {why}", name.escape_debug()));
        let header = HeaderName::try_from(name).map_err(|_| error("has no valid name"))?;
        if RESERVED_HEADERS.contains(&header.as_str()) {
            return Err(error("cannot be set; remove it"));
        }
        let Some(value) = HeaderValue::try_from(value).ok().filter(|_| value.is_ascii()) else {
            return Err(error("must be one line of ASCII; look for a stray character in it"));
        };
        self.map.remove(&header);
        Ok(self.map.entry(header).or_insert(value))
    }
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
        Endpoint::new(
            &spec,
            Provider::of(&spec).unwrap(),
            spec.model.as_deref().unwrap(),
            &keys,
        )
        .unwrap()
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
            assert_eq!(own.url.as_str(), url);
            assert_eq!(keys_sent(&own), [variable]);
            assert_eq!(endpoint(&format!("{player},url={}", own.origin())).url, own.url);
            assert!(keys_sent(&endpoint(&format!("{player},url=https://other.example/v1"))).is_empty());
        }
    }
}
