//! The least thinking that each model allows, which is what `effort=none` asks for.

/// How to ask a model for as little thinking as it allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeastThinking {
    /// Its thinking can be turned off.
    Off,
    /// It can be told to think only between tool calls, and Shotclock gives it no tools.
    BetweenTools,
    /// It always thinks, and this is its lowest level.
    Level(&'static str),
    /// It always thinks, and this is its smallest budget of tokens.
    Budget(u32),
    /// It rejects any setting, so none is sent.
    Fixed,
}

struct Rule {
    /// Parts of these models' ids, which are written `/ID$` with dashes in place of dots.
    parts: &'static [&'static str],
    least: LeastThinking,
}

/// The first rule that fits applies. A family ends with a rule for its newer models, which take `low`.
const RULES: &[Rule] = &[
    Rule {
        parts: &["claude-sonnet-5-5"],
        least: LeastThinking::BetweenTools,
    },
    Rule {
        parts: &["claude-sonnet-5-", "claude-opus-5-"],
        least: LeastThinking::Level("low"),
    },
    Rule {
        parts: &[
            "claude-3",
            "claude-haiku-4",
            "claude-haiku-5-5",
            "claude-sonnet-4",
            "claude-sonnet-5",
            "claude-opus-4",
            "claude-opus-5",
        ],
        least: LeastThinking::Off,
    },
    Rule {
        parts: &["claude-"],
        least: LeastThinking::Level("low"),
    },
    Rule {
        parts: &["gemini-2-5-pro"],
        least: LeastThinking::Budget(128),
    },
    Rule {
        parts: &["gemini-2"],
        least: LeastThinking::Off,
    },
    Rule {
        parts: &[
            "gemini-3-flash",
            "gemini-3-1-flash-lite",
            "gemini-3-5-flash",
            "gemini-3-6-flash",
        ],
        least: LeastThinking::Level("minimal"),
    },
    Rule {
        parts: &["gemini-"],
        least: LeastThinking::Level("low"),
    },
    Rule {
        parts: &["gpt-5$", "gpt-5-20", "gpt-5-mini", "gpt-5-nano"],
        least: LeastThinking::Level("minimal"),
    },
    Rule {
        parts: &[
            "gpt-3",
            "gpt-4",
            "grok-4-20",
            "ministral",
            "codestral",
            "mistral-large-3",
        ],
        least: LeastThinking::Fixed,
    },
    Rule {
        parts: &["gpt-6-luna", "gpt-6-sol", "gpt-6-1-terra", "grok-4-3"],
        least: LeastThinking::Off,
    },
    Rule {
        parts: &[
            "gpt-6",
            "gpt-oss",
            "/o1",
            "/o3",
            "/o4",
            "grok-",
            "glm-5-3",
            "glm-5p3",
            "glm-5-4",
            "glm-5p4",
            "kimi-k3",
            "mistral-large-4",
            "mistral-large-latest",
        ],
        least: LeastThinking::Level("low"),
    },
];

/// Looks a model up by its id, which a gateway may have prefixed, as in `anthropic/claude-sonnet-5.5`.
pub(crate) fn least_thinking(model: &str) -> LeastThinking {
    let id = format!("/{}$", model.to_lowercase().replace('.', "-"));
    let rule = RULES
        .iter()
        .find(|rule| rule.parts.iter().any(|part| id.contains(part)));
    rule.map_or(LeastThinking::Off, |rule| rule.least)
}
