//! The table of providers that a player's kind can name.

use std::collections::{BTreeMap, BTreeSet};

use shotclock_core::call::Spec;
use shotclock_core::{Result, unknown};

use super::schema_limits::SchemaLimits;

const EXEC: &str = "exec";

/// One way of reaching models.
pub(crate) struct Provider {
    pub kind: &'static str,
    /// The gateway that `via=` picks.
    pub via: Option<&'static str>,
    pub api: Api,
    /// The base URL as the provider's own SDK takes it, unless each customer has their own.
    pub url: Option<&'static str>,
    /// What follows the base URL.
    pub path: &'static str,
    /// Whether it is a program that users run themselves, on any port and usually without a key.
    pub is_self_hosted: bool,
    /// The variables that hold its key, in order of preference.
    pub key_variables: &'static [&'static str],
    /// The header that takes the key. `authorization` takes it as a bearer token.
    pub key_header: &'static str,
    /// Other headers that go with every request, as names and values.
    pub headers: &'static [(&'static str, &'static str)],
    /// Whether the rate limit counts the cap on a reply's tokens, and not the tokens that are really written.
    pub rate_limits_the_cap: bool,
    pub schemas: Schemas,
    pub schema_limits: Option<SchemaLimits>,
    pub thinking_switch: ThinkingSwitch,
}

/// The form of a provider's requests and replies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Api {
    SystemOne,
    Decisions,
    Anthropic,
    Gemini,
    ChatCompletions,
    Ollama,
}

impl Api {
    /// Whether it takes a prompt and writes text. The others take typed questions.
    pub fn is_chat(self) -> bool {
        !matches!(self, Self::SystemOne | Self::Decisions)
    }
}

/// What a server accepts as the form of an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Schemas {
    WithArrayLimits,
    /// It takes a schema, but it or a host behind it may reject `minItems` and `maxItems`.
    WithoutArrayLimits,
    /// It takes no schema, and can only be asked for some JSON object.
    JsonObjectOnly,
}

/// The field that turns thinking off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ThinkingSwitch {
    /// `"reasoning_effort": "none"`
    ReasoningEffort,
    ThinkingType,
    ReasoningEnabled,
}

const fn hosted(kind: &'static str, url: &'static str, key_variables: &'static [&'static str]) -> Provider {
    Provider {
        kind,
        via: None,
        api: Api::ChatCompletions,
        url: Some(url),
        path: "/chat/completions",
        is_self_hosted: false,
        key_variables,
        key_header: "authorization",
        headers: &[],
        rate_limits_the_cap: false,
        schemas: Schemas::WithoutArrayLimits,
        schema_limits: None,
        thinking_switch: ThinkingSwitch::ReasoningEffort,
    }
}

const fn self_hosted(kind: &'static str, url: &'static str, key_variables: &'static [&'static str]) -> Provider {
    Provider {
        is_self_hosted: true,
        schemas: Schemas::WithArrayLimits,
        ..hosted(kind, url, key_variables)
    }
}

const fn system_one(via: Option<&'static str>, url: &'static str, key_variables: &'static [&'static str]) -> Provider {
    Provider {
        via,
        api: Api::SystemOne,
        path: "/v1/systemone",
        ..hosted("jev", url, key_variables)
    }
}

pub(crate) const PROVIDERS: &[Provider] = &[
    system_one(
        None,
        "https://api.typesafe.ai",
        &["TYPESAFE_API_KEY", "TYPESAFE_AI_API_KEY"],
    ),
    system_one(
        Some("vercel"),
        "https://ai-gateway.vercel.sh/typesafe",
        &["AI_GATEWAY_API_KEY"],
    ),
    system_one(Some("openrouter"), "https://openrouter.ai/api", &["OPENROUTER_API_KEY"]),
    Provider {
        api: Api::Anthropic,
        path: "/v1/messages",
        headers: &[("anthropic-version", "2026-10-21")],
        ..hosted("anthropic", "https://api.anthropic.com", &["ANTHROPIC_API_KEY"])
    },
    Provider {
        api: Api::Gemini,
        path: "/v1/models/{model}:generateContent",
        key_header: "x-goog-api-key",
        ..hosted(
            "gemini",
            "https://generativelanguage.googleapis.com",
            &["GOOGLE_API_KEY", "GEMINI_API_KEY"],
        )
    },
    Provider {
        schemas: Schemas::WithArrayLimits,
        schema_limits: Some(SchemaLimits::OPENAI),
        ..hosted("openai", "https://api.openai.com/v1", &["OPENAI_API_KEY"])
    },
    Provider {
        // With this header, the reply names the host that served it and the time that the host took.
        headers: &[("x-openrouter-metadata", "enabled")],
        schema_limits: Some(SchemaLimits::OPENAI),
        ..hosted("openrouter", "https://openrouter.ai/api/v1", &["OPENROUTER_API_KEY"])
    },
    Provider {
        rate_limits_the_cap: true,
        ..hosted("groq", "https://api.groq.com/openai/v1", &["GROQ_API_KEY"])
    },
    Provider {
        rate_limits_the_cap: true,
        schema_limits: Some(SchemaLimits::CEREBRAS),
        ..hosted("cerebras", "https://api.cerebras.ai/v1", &["CEREBRAS_API_KEY"])
    },
    Provider {
        schemas: Schemas::JsonObjectOnly,
        thinking_switch: ThinkingSwitch::ThinkingType,
        ..hosted("deepseek", "https://api.deepseek.com", &["DEEPSEEK_API_KEY"])
    },
    hosted("xai", "https://api.x.ai/v1", &["XAI_API_KEY"]),
    hosted("mistral", "https://api.mistral.ai/v1", &["MISTRAL_API_KEY"]),
    Provider {
        thinking_switch: ThinkingSwitch::ReasoningEnabled,
        ..hosted("together", "https://api.together.ai/v1", &["TOGETHER_API_KEY"])
    },
    hosted(
        "fireworks",
        "https://api.fireworks.ai/inference/v1",
        &["FIREWORKS_API_KEY"],
    ),
    Provider {
        url: None,
        key_header: "api-key",
        rate_limits_the_cap: true,
        schema_limits: Some(SchemaLimits::OPENAI),
        ..hosted("azure", "", &["AZURE_OPENAI_API_KEY"])
    },
    Provider {
        api: Api::Decisions,
        path: "/decisions",
        ..hosted("decisions", "https://api.openai.com/v1", &["OPENAI_API_KEY"])
    },
    Provider {
        api: Api::Ollama,
        path: "/api/chat",
        ..self_hosted("ollama", "http://localhost:11434", &[])
    },
    self_hosted("lmstudio", "http://localhost:1234/v1", &["LM_API_TOKEN"]),
    self_hosted("vllm", "http://localhost:8000/v1", &["VLLM_API_KEY"]),
    self_hosted("llamacpp", "http://localhost:8080/v1", &["LLAMA_API_KEY"]),
];

impl Provider {
    /// Finds the provider that a player's kind and `via=` name.
    pub fn of(spec: &Spec) -> Result<&'static Self> {
        let is_of_kind = |provider: &&Self| provider.kind.eq_ignore_ascii_case(&spec.kind);
        let of_kind = PROVIDERS.iter().filter(is_of_kind);
        let via = spec.text("via").map(str::to_lowercase);
        let found = of_kind.clone().find(|provider| provider.via == via.as_deref());
        found.ok_or_else(|| match via.filter(|_| of_kind.clone().count() > 0) {
            Some(via) => spec.error(unknown("gateway", &via, of_kind.filter_map(|provider| provider.via))),
            None => spec.error(unknown("kind", &spec.kind, kinds())),
        })
    }

    /// The name of whoever sends the bill, which is also a heading in a price file.
    pub fn biller(&self) -> &'static str {
        self.via.unwrap_or(self.kind)
    }
}

/// Every kind of player that this crate sets up.
pub fn kinds() -> impl Iterator<Item = &'static str> + Clone {
    let direct = PROVIDERS.iter().filter(|provider| provider.via.is_none());
    direct.map(|provider| provider.kind).chain([EXEC])
}

/// Lists each variable that holds a key, with the kinds of player that read it.
pub fn key_variables() -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut variables = BTreeMap::<_, BTreeSet<_>>::new();
    for provider in PROVIDERS {
        for variable in provider.key_variables {
            variables.entry(*variable).or_default().insert(provider.kind);
        }
    }
    variables
}

/// Whether a player is a program.
pub(crate) fn is_exec(spec: &Spec) -> bool {
    spec.kind.eq_ignore_ascii_case(EXEC)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kinds_are_those_of_the_table() {
        let in_table: BTreeSet<_> = PROVIDERS.iter().map(|provider| provider.kind).chain([EXEC]).collect();
        assert_eq!(in_table, kinds().collect());
    }
}
