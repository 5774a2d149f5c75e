//! Where a run's task comes from. What differs between the kinds of task, once a run is stored, is answered here.

use serde::{Deserialize, Serialize};
use shotclock_core::{CaseSet, Simulation};
use shotclock_wording::{Message, label, message};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TaskSource {
    /// A task that the catalogue has by name, such as a game.
    Catalogue,
    /// Single positions of such a task.
    Drill,
    Cases(CaseSet),
    Simulator(Simulation),
}

impl TaskSource {
    pub fn cases(&self) -> Option<&CaseSet> {
        match self {
            Self::Cases(set) => Some(set),
            _ => None,
        }
    }

    pub fn simulation(&self) -> Option<&Simulation> {
        match self {
            Self::Simulator(simulation) => Some(simulation),
            _ => None,
        }
    }

    /// Otherwise each match is one decision.
    pub fn plays_whole_matches(&self) -> bool {
        matches!(self, Self::Catalogue | Self::Simulator(_))
    }

    /// Whether each match in play has a program to itself, and a thread that waits for it.
    pub fn runs_a_program(&self) -> bool {
        self.simulation().is_some()
    }

    pub fn is_repeatable(&self) -> bool {
        self.simulation().is_none_or(|simulation| simulation.is_repeatable)
    }

    /// How many seeds there are, if they can run out.
    pub fn most_seeds(&self) -> Option<u64> {
        self.cases().map(|set| set.count)
    }

    /// Whether a run that stops once it is decided seeks only the best model, and stops calling the others.
    pub fn drops_losers(&self) -> bool {
        self.cases().is_some()
    }

    pub fn seed_noun(&self) -> &'static str {
        match self {
            Self::Drill => "position",
            Self::Cases(_) => "case",
            _ => "seed",
        }
    }

    /// What a match is called.
    pub fn match_noun(&self) -> &'static str {
        self.cases().map_or("match", |_| "answer")
    }

    /// The flag that sets the run's length.
    pub fn length_flag(&self) -> Message {
        message!("flag-name", flag = self.cases().map_or("seeds", |_| "limit"))
    }

    pub(crate) fn title(&self, task: &str) -> Message {
        match self {
            Self::Catalogue => label(task),
            Self::Drill => message!("title-drill", task = label(task)),
            Self::Cases(set) => Message::verbatim(&set.file),
            Self::Simulator(_) => Message::verbatim(task),
        }
    }
}
