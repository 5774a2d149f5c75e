//! The facts that are shown around the field, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shotclock_core::{Badge, Failure, Input, Progress, Question, Tick};
use shotclock_wording::{Language, Message, label, message, option_text};

/// The heads-up display: everything that is shown around the fields at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Hud {
    /// The game and its conditions.
    pub title: String,
    /// The time or the turn, as text.
    pub clock: String,
    /// There is one card for each seat of each match.
    pub cards: Vec<Card>,
    #[serde(skip)]
    pub language: Language,
}

/// What is shown about one player.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Card {
    pub player: Player,
    pub score: f64,
    #[serde(skip)]
    pub score_decimals: usize,
    pub score_label: String,
    /// How far the player is through its match, if the match has a known length.
    pub progress: Option<Progress>,
    /// How the player's match ended, once it has.
    pub ending: Option<Ending>,
    /// The last reply took this long. [`Player::timing`] says whether that was measured.
    pub latency_ms: Option<f64>,
    /// Whether the player has an open ask for a move.
    pub thinking: bool,
    pub decision: LastMove,
    /// The number of the ask that `decision` answers, and the state that the ask showed.
    #[ts(type = "[number, Record<string, unknown>] | null")]
    pub ask: Option<(u32, Value)>,
    /// Further facts, each as a label and its value.
    pub captions: Vec<(String, String)>,
    /// A title for a winner, once play is over.
    #[serde(skip)]
    pub honour: Option<Message>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Ending {
    /// The game's name for it, such as `cleared`.
    pub name: &'static str,
    pub tick: Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Player {
    #[serde(flatten)]
    pub badge: Badge,
    /// What is playing, such as a model's id.
    pub kind: String,
    /// Whether its latencies are real.
    pub timing: Timing,
}

/// Where a player's latencies come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    Measured,
    /// They are a built-in player's `delay`.
    Simulated,
}

/// The last input that landed for a seat.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum LastMove {
    NoneYet,
    Answered(Vec<Pick>),
    Failed(Failure),
}

/// One question's answer, in the ask's own words.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Pick {
    pub question: String,
    /// The question's id, as a heading.
    pub heading: String,
    pub wording: String,
    /// The chosen option's id.
    pub id: String,
    /// The chosen option's text.
    pub text: String,
    pub options: Vec<String>,
    /// The probabilities that the player gave to the options, if it gave any.
    #[serde(skip)]
    pub probabilities: Vec<f64>,
}

/// Writes the time on a tick, at `rate` ticks a second, as in 1:05.3.
pub fn stopwatch(tick: Tick, rate: f64) -> String {
    let tenths = (f64::from(tick) * 10.0 / rate) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

impl Hud {
    /// Marks the run's champions, and among several solo players those with the top score.
    pub fn award_honours(&mut self, champions: &[String], is_solo: bool) {
        let best = self.cards.iter().map(|card| card.score).fold(f64::MIN, f64::max);
        let has_top_score = is_solo && self.cards.iter().any(|card| card.score < best);
        for card in &mut self.cards {
            if champions.contains(&card.player.badge.name) {
                card.honour = Some(message!("honour-champion"));
            } else if has_top_score && card.score == best {
                card.honour = Some(message!("honour-top-score"));
            }
        }
    }
}

impl LastMove {
    /// Takes the probability that the player gave to each option, by the ids of the question and the option.
    pub fn add_probabilities(&mut self, given: &Map<String, Value>) {
        let Self::Answered(picks) = self else { return };
        for pick in picks {
            if let Some(by_option) = given.get(&pick.question) {
                let probability = |id: &String| by_option[id].as_f64().unwrap_or(0.0);
                pick.probabilities = pick.options.iter().map(probability).collect();
            }
        }
    }

    /// Words a game's answers in a language. A simulator's are its author's own, and stay as they are.
    pub(crate) fn in_language(mut self, language: Language) -> Self {
        let Self::Answered(picks) = &mut self else { return self };
        for pick in picks {
            let wording = message!("question-text", question = &pick.question, text = &pick.wording);
            pick.heading = label(&pick.question).in_language(language);
            pick.wording = wording.in_language(language);
            pick.text = option_text(&pick.question, &pick.id, &pick.text).in_language(language);
        }
        self
    }

    /// Puts an input in the words of the questions that it answers.
    pub fn new(questions: &[Question], input: &Input) -> Self {
        match input {
            Input::Answer(picks) => {
                let pairs = questions.iter().zip(picks);
                let picks = pairs.filter_map(|(question, &value)| Pick::new(question, value));
                Self::Answered(picks.collect())
            }
            Input::Failed(failure) => Self::Failed(*failure),
            Input::Control { .. } => Self::NoneYet,
        }
    }
}

impl Pick {
    fn new(question: &Question, value: u8) -> Option<Self> {
        let chosen = question.options.iter().find(|option| option.value == value)?;
        Some(Self {
            question: question.id.clone(),
            heading: question.id.clone(),
            wording: question.text.clone(),
            id: chosen.id.clone(),
            text: chosen.text.clone(),
            options: question.by_value().iter().map(|option| option.id.clone()).collect(),
            probabilities: Vec::new(),
        })
    }

    /// Returns the probability that the player gave to an option.
    pub(crate) fn probability(&self, id: &str) -> Option<f64> {
        let place = self.options.iter().position(|option| option == id)?;
        self.probabilities.get(place).copied()
    }
}
