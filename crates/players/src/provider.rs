//! The providers that a player's kind can name.

use std::collections::{BTreeMap, BTreeSet};

use shotclock_core::unknown;

use crate::wire::{Anthropic, Api, Decisions, Gemini, OpenAi, SystemOne};
use crate::{SetupError, Spec};

pub(crate) const EXEC: &str = "exec";

/// Every kind of player that this crate sets up.
pub const KINDS: &[&str] =
    &["jev", "anthropic", "gemini", "openai", "openrouter", "ollama", "azure", "decisions", EXEC];

pub(crate) struct Provider {
    pub kind: &'static str,
    /// The gateway that `via=` picks.
    pub via: Option<&'static str>,
    pub api: Api,
    /// The base URL as the provider's own SDK takes it, unless each customer has their own.
    pub url: Option<&'static str>,
    /// What follows the base URL.
    pub path: &'static str,
    /// The variables that hold its key, in order of preference.
    pub key_variables: &'static [&'static str],
    /// The header that takes the key. `authorization` takes it as a bearer token.
    pub key_header: &'static str,
    pub headers: &'static [(&'static str, &'static str)],
}

const OPENAI: Provider = Provider {
    kind: "openai",
    via: None,
    api: Api::Chat(&OpenAi),
    url: Some("https://api.openai.com/v1"),
    path: "/chat/completions",
    key_variables: &["OPENAI_API_KEY"],
    key_header: "authorization",
    headers: &[],
};

const JEV: Provider = Provider {
    kind: "jev",
    api: Api::Questions(&SystemOne),
    url: Some("https://api.typesafe.ai"),
    path: "/v1/systemone",
    key_variables: &["TYPESAFE_API_KEY", "TYPESAFE_AI_API_KEY"],
    ..OPENAI
};

pub(crate) const PROVIDERS: &[Provider] = &[
    JEV,
    Provider {
        via: Some("vercel"),
        url: Some("https://ai-gateway.vercel.sh/typesafe"),
        key_variables: &["AI_GATEWAY_API_KEY"],
        ..JEV
    },
    Provider {
        via: Some("openrouter"),
        url: Some("https://openrouter.ai/api"),
        key_variables: &["OPENROUTER_API_KEY"],
        ..JEV
    },
    Provider {
        kind: "anthropic",
        api: Api::Chat(&Anthropic),
        url: Some("https://api.anthropic.com"),
        path: "/v1/messages",
        key_variables: &["ANTHROPIC_API_KEY"],
        headers: &[("anthropic-version", "2026-10-21")],
        ..OPENAI
    },
    Provider {
        kind: "gemini",
        api: Api::Chat(&Gemini),
        url: Some("https://generativelanguage.googleapis.com"),
        path: "/v1/models/{model}:generateContent",
        key_variables: &["GOOGLE_API_KEY", "GEMINI_API_KEY"],
        key_header: "x-goog-api-key",
        ..OPENAI
    },
    OPENAI,
    Provider {
        kind: "openrouter",
        url: Some("https://openrouter.ai/api/v1"),
        key_variables: &["OPENROUTER_API_KEY"],
        ..OPENAI
    },
    Provider { kind: "ollama", url: Some("http://localhost:11434/v1"), key_variables: &[], ..OPENAI },
    Provider { kind: "azure", url: None, key_variables: &["AZURE_OPENAI_API_KEY"], key_header: "api-key", ..OPENAI },
    Provider { kind: "decisions", api: Api::Questions(&Decisions), path: "/decisions", ..OPENAI },
];

impl Provider {
    pub fn of(spec: &Spec) -> Result<&'static Self, SetupError> {
        let of_kind = || PROVIDERS.iter().filter(|provider| provider.kind.eq_ignore_ascii_case(&spec.kind));
        let via = spec.text("via").map(str::to_lowercase);
        of_kind().find(|provider| provider.via == via.as_deref()).ok_or_else(|| match of_kind().next().and(via) {
            Some(via) => spec.error(unknown("gateway", &via, of_kind().filter_map(|provider| provider.via))),
            None => spec.error(unknown("kind", &spec.kind, KINDS)),
        })
    }

    /// Who sends the bill: the heading in a price file.
    pub fn biller(&self) -> &'static str {
        self.via.unwrap_or(self.kind)
    }
}

/// Each variable that holds a key, with the kinds of player that read it.
pub fn key_variables() -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut variables = BTreeMap::<_, BTreeSet<_>>::new();
    for provider in PROVIDERS {
        for variable in provider.key_variables {
            variables.entry(*variable).or_default().insert(provider.kind);
        }
    }
    variables
}

pub(crate) fn is_exec(spec: &Spec) -> bool {
    spec.kind.eq_ignore_ascii_case(EXEC)
}
