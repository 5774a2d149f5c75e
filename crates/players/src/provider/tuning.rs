//! The options of a chat model that shape the body of its requests.

use shotclock_core::Result;
use shotclock_core::call::Spec;
use shotclock_wording::message;

use super::address::Target;
use super::effort::{LeastThinking, least_thinking};

pub(crate) const CHAT_OPTIONS: &[&str] = &["effort", "temperature", "max_tokens", "schema", "observe", "reason"];

/// What a player's `effort` asks for.
pub(crate) enum Effort {
    /// `none` asks for as little thinking as the model allows.
    Least(LeastThinking),
    /// Any other word or number goes to the provider as it is.
    Named(String),
}

pub(crate) struct Tuning {
    pub target: Target,
    pub effort: Option<Effort>,
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
    pub token_field: Option<String>,
    /// Whether the server is asked to enforce the answer's schema.
    pub sends_schema: bool,
    /// Whether the server is asked for its tokens' probabilities, from which a confidence is derived.
    pub wants_logprobs: bool,
    /// Whether the part of a prompt that every ask shares is marked for caching.
    pub marks_prefix: bool,
    /// Whether the model is sent an ask's picture in place of its state.
    pub sends_picture: bool,
    /// Whether the player names a version of Anthropic's API.
    pub picks_version: bool,
}

impl Tuning {
    pub fn new(spec: &Spec, target: Target) -> Result<Self> {
        let word = |key, wanted| spec.value(key, wanted, |text: &String| is_word(text));
        let effort = word("effort", message!("wanted-effort"))?.map(|word| match word.to_lowercase() {
            word if word == "none" => Effort::Least(least_thinking(&target.model)),
            word => Effort::Named(word),
        });
        let is_view = |text: &String| ["state", "image"].contains(&&*text.to_lowercase());
        let is_temperature = |number: &f64| (0.0..=2.0).contains(number);
        let is_cap = |cap: &u32| (1..=200_000).contains(cap);
        spec.value("observe", message!("wanted-view"), is_view)?;
        Ok(Self {
            marks_prefix: spec.switch("cache")?.unwrap_or(target.caches_by_mark()),
            target,
            effort,
            temperature: spec.value("temperature", message!("wanted-temperature"), is_temperature)?,
            max_tokens: spec.value("max_tokens", message!("wanted-token-cap"), is_cap)?,
            token_field: word("token_field", message!("wanted-field"))?,
            sends_schema: spec.switch("schema")?.unwrap_or(true),
            wants_logprobs: spec.switch("logprobs")?.unwrap_or(false),
            sends_picture: spec.sees_pictures(),
            picks_version: spec
                .family("header.")
                .any(|(name, _)| name.eq_ignore_ascii_case("anthropic-version")),
        })
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it))
}
