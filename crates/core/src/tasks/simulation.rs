//! A user's simulator, as a run stores it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::decisions::ask::{Ask, ExpectedDelay, Question};
use crate::decisions::cue::Tick;

/// The simulator that a run is played on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Simulation {
    pub source: SimulatorSource,
    /// What it said of itself when the run began.
    pub description: SimulatorDescription,
    /// Players get this brief in place of the simulator's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brief: Option<String>,
    /// Whether one seed and the same actions gave the same episode each time that they were tried.
    pub is_repeatable: bool,
}

/// Where a simulator comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SimulatorSource {
    Command {
        command: String,
        /// It works in this folder, which is empty for the current one.
        folder: String,
    },
    /// It is the Gymnasium environment with this id.
    Gymnasium(String),
    /// It is an environment that a Python function makes. A run cannot store the function.
    Function,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulatorDescription {
    /// Reports call the task this.
    pub name: String,
    /// This tells players the rules.
    pub brief: String,
    /// A tick lasts this many milliseconds.
    pub tick_ms: f64,
    /// An episode ends after this many ticks, if not before.
    pub max_ticks: Tick,
    /// Players are asked these, unless a state comes with its own.
    pub questions: Vec<Question>,
    /// The action before any answer lands.
    pub idle: Map<String, Value>,
    /// If this is false, an action applies on its landing tick only.
    #[serde(default = "is_held_by_default")]
    pub hold: bool,
    #[serde(default)]
    pub renders: bool,
    /// The lowest and the highest score that an episode can have.
    #[serde(default)]
    pub score_range: Option<[f64; 2]>,
}

fn is_held_by_default() -> bool {
    true
}

/// What a simulator showed when an ask opened, or when its episode ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub tick: Tick,
    /// The sum of the rewards since the observation before.
    pub reward: f64,
    pub state: Value,
    /// These were asked, if they differ from those of the ask before, or at first from the description's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub questions: Option<Vec<Question>>,
}

impl Simulation {
    pub fn brief(&self) -> &str {
        self.brief.as_deref().unwrap_or(&self.description.brief)
    }

    /// Rebuilds an episode's asks from its observations, without their pictures and their expected delays.
    pub fn asks<'a>(&'a self, observations: &'a [Observation]) -> impl Iterator<Item = Ask> + 'a {
        let mut questions = &self.description.questions;
        let asked = observations.split_last().map_or(&[][..], |(_, asked)| asked);
        asked.iter().map(move |observation| {
            questions = observation.questions.as_ref().unwrap_or(questions);
            self.ask(observation.state.clone(), questions.clone())
        })
    }

    /// Puts a state into an ask, which expects no delay as yet.
    pub fn ask(&self, state: Value, questions: Vec<Question>) -> Ask {
        Ask {
            brief: self.brief().to_owned(),
            state,
            questions,
            delay: Some(ExpectedDelay {
                answer_delay_ticks: 0,
                tick_ms: self.description.tick_ms,
            }),
            is_state_last: true,
            ..Ask::default()
        }
    }
}

impl SimulatorDescription {
    pub fn ticks_per_second(&self) -> f64 {
        1e3 / self.tick_ms
    }
}
