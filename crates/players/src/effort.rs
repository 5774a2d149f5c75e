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
}

struct Rule {
    /// How the ids of these models begin, with dashes in place of dots.
    prefixes: &'static [&'static str],
    least: LeastThinking,
}

/// The first rule that fits applies. Each family ends with a rule for its newer models, which all take `low`.
const RULES: &[Rule] = &[
    Rule {
        prefixes: &["claude-sonnet-5-5"],
        least: LeastThinking::BetweenTools,
    },
    Rule {
        prefixes: &["claude-sonnet-5-", "claude-opus-5-"],
        least: LeastThinking::Level("low"),
    },
    Rule {
        prefixes: &[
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
        prefixes: &["claude-"],
        least: LeastThinking::Level("low"),
    },
    Rule {
        prefixes: &["gemini-2-5-pro"],
        least: LeastThinking::Budget(128),
    },
    Rule {
        prefixes: &["gemini-2"],
        least: LeastThinking::Off,
    },
    Rule {
        prefixes: &[
            "gemini-3-flash",
            "gemini-3-1-flash-lite",
            "gemini-3-5-flash",
            "gemini-3-6-flash",
        ],
        least: LeastThinking::Level("minimal"),
    },
    Rule {
        prefixes: &["gemini-"],
        least: LeastThinking::Level("low"),
    },
    Rule {
        prefixes: &["gpt-6-luna", "gpt-6-sol", "gpt-6-1-terra"],
        least: LeastThinking::Off,
    },
    Rule {
        prefixes: &["gpt-6", "gpt-oss"],
        least: LeastThinking::Level("low"),
    },
];

/// Looks a model up by its id, which a gateway may have prefixed, as in `anthropic/claude-sonnet-5.5`.
pub(crate) fn least_thinking(model: &str) -> LeastThinking {
    let id = model.to_lowercase().replace('.', "-");
    let rule = RULES
        .iter()
        .find(|rule| rule.prefixes.iter().any(|prefix| id.contains(prefix)));
    rule.map_or(LeastThinking::Off, |rule| rule.least)
}
