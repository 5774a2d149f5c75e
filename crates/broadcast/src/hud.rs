//! The facts around the field, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shotclock_core::{Badge, Failure};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hud {
    /// The game and its conditions.
    pub title: String,
    pub clock: String,
    /// One for each seat of each match.
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub player: Player,
    pub score: f64,
    pub score_label: String,
    /// Of the last reply. [`Player::timing`] says what it measures.
    pub latency_ms: Option<f64>,
    pub thinking: bool,
    pub decision: Decision,
    /// The number of the ask that `decision` answers, and the state that it was asked in.
    pub ask: Option<(u32, Value)>,
    /// Labels and their values.
    pub captions: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    #[serde(flatten)]
    pub badge: Badge,
    /// What is playing, such as a model's id.
    pub kind: String,
    pub timing: Timing,
}

/// What a player's latencies are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    Measured,
    /// A built-in's `delay`.
    Simulated,
}

/// The last input to land.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    NoneYet,
    Answered(Vec<Pick>),
    Failed(Failure),
}

/// One question's answer, in the ask's own words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub question: String,
    pub wording: String,
    pub id: String,
    pub text: String,
    /// The ids of all that was on offer.
    pub options: Vec<String>,
}
