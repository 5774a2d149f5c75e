//! What a task counts so that a report can say why a player won or lost.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Some counts that belong together, such as the goals that a player conceded, by cause. A run stores its own copy.
///
/// A report words a breakdown and its parts by their keys, and shows any key that it has no wording for as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    /// JSON and CSV use this name.
    pub key: Cow<'static, str>,
    /// What the counts mean.
    pub kind: BreakdownKind,
    pub parts: Vec<Cow<'static, str>>,
}

/// What a [`Breakdown`]'s counts mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BreakdownKind {
    /// Each setback counts under its one cause.
    Setbacks,
    /// Each of the task's setbacks counts under every part that was true of it.
    Circumstances,
    /// Each thing that scored counts under its one kind.
    Gains,
    /// Each usable answer counts under the option that it chose.
    Choices,
    /// The counts are the score at equal steps through a match of full length.
    Race,
}

impl Breakdown {
    /// Makes a breakdown for a game's rules.
    pub fn new(key: &'static str, kind: BreakdownKind, parts: &[&'static str]) -> Self {
        Self {
            key: key.into(),
            kind,
            parts: parts.iter().map(|&part| part.into()).collect(),
        }
    }
}
