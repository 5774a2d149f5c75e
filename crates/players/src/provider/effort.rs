//! The least thinking that each model allows, which is what `effort=none` asks for.

use LeastThinking::{BetweenTools, Budget, Fixed, Level, Off};

/// How to ask a model for as little thinking as it allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeastThinking {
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

/// Each rule lists parts of its models' ids, which are written `/ID$` with dashes in place of dots.
///
/// The first rule that fits applies. A family ends with a rule for its newer models, which take `low`.
const RULES: &[(LeastThinking, &[&str])] = &[
    (BetweenTools, &["claude-sonnet-5-5"]),
    (Level("low"), &["claude-sonnet-5-", "claude-opus-5-"]),
    (
        Off,
        &[
            "claude-3",
            "claude-haiku-4",
            "claude-haiku-5-5",
            "claude-sonnet-4",
            "claude-sonnet-5",
            "claude-opus-4",
            "claude-opus-5",
        ],
    ),
    (Level("low"), &["claude-"]),
    (Budget(128), &["gemini-2-5-pro"]),
    (Off, &["gemini-2"]),
    (
        Level("minimal"),
        &[
            "gemini-3-flash",
            "gemini-3-1-flash-lite",
            "gemini-3-5-flash",
            "gemini-3-6-flash",
        ],
    ),
    (Level("low"), &["gemini-"]),
    (Level("minimal"), &["gpt-5$", "gpt-5-20", "gpt-5-mini", "gpt-5-nano"]),
    (
        Fixed,
        &[
            "gpt-3",
            "gpt-4",
            "grok-4-20",
            "ministral",
            "codestral",
            "mistral-large-3",
        ],
    ),
    (Off, &["gpt-6-luna", "gpt-6-sol", "gpt-6-1-terra", "grok-4-3"]),
    (
        Level("low"),
        &[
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
    ),
];

/// Looks a model up by its id, which a gateway may have prefixed, as in `anthropic/claude-sonnet-5.5`.
pub(crate) fn least_thinking(model: &str) -> LeastThinking {
    let id = format!("/{}$", model.to_lowercase().replace('.', "-"));
    let rule = RULES
        .iter()
        .find(|(_, parts)| parts.iter().any(|part| id.contains(part)));
    rule.map_or(Off, |(least, _)| *least)
}
