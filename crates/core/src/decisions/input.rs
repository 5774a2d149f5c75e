//! What a player gives back to a game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An answer: the [`Choice::value`](crate::Choice::value) picked for each question, in the order of
/// [`Ask::flatten`](crate::Ask::flatten). For an [open](crate::Ask::is_open) ask, it is a [`NamedAnswer`] as JSON.
pub type Picks = Vec<u8>;

/// By its id, each question's answer: an option's id, or whatever was written.
pub type NamedAnswer = serde_json::Map<String, serde_json::Value>;

/// The pick for a question that was left unanswered. Only a plan may hold one, since its other rows are still worth
/// keeping.
pub const BLANK: u8 = u8::MAX;

/// What a person is holding down or pointing at. The game's [`Controls`](crate::Controls) say what the numbers mean.
pub type Control = [i16; 2];

/// A player's response to an ask.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    /// The answer, or the way in which the player failed to give one.
    pub input: Input,
    /// The player took this long.
    pub latency: Duration,
}

/// What lands in a game: the reply to an ask, or a person's direct control.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(untagged)]
pub enum Input {
    Answer(Picks),
    /// The player gave no usable answer.
    Failed(Failure),
    /// A person changed their control.
    Control {
        control: Control,
    },
}

/// A way of not answering that is the player's own fault. A provider's faults are retried and never reach a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    /// The reply was slower than the deadline, or the game had moved on.
    Late,
    /// There was no reply within the player's `timeout`.
    Timeout,
    /// The reply was cut off by a limit on tokens or size.
    Truncated,
    /// The model declined to answer.
    Refused,
    /// The reply had nothing in it.
    Empty,
    /// The reply was not in the required form.
    Unparsable,
    /// The reply was well formed, but was not among the options.
    OffMenu,
    /// The player's program ended or raised an error.
    Crashed,
    /// A bot returned no move, or one that does not fit. This failure and those below [forfeit](Self::forfeits) the
    /// match.
    IllegalMove,
    /// A bot's code threw an exception.
    Threw,
    /// A bot has a syntax error or lacks a function.
    Unplayable,
    /// A bot ran more steps than are allowed.
    StepLimit,
    /// A bot ran for longer than is allowed.
    TimeLimit,
    /// A bot used more memory than is allowed.
    MemoryLimit,
    /// A bot's calls nested more deeply than is allowed.
    StackLimit,
    /// A bot printed more than is allowed.
    OutputLimit,
}

impl Failure {
    /// Returns the name that files and reports use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Late => "late",
            Self::Timeout => "timeout",
            Self::Truncated => "truncated",
            Self::Refused => "refused",
            Self::Empty => "empty",
            Self::Unparsable => "unparsable",
            Self::OffMenu => "off_menu",
            Self::Crashed => "crashed",
            Self::IllegalMove => "illegal_move",
            Self::Threw => "threw",
            Self::Unplayable => "unplayable",
            Self::StepLimit => "step_limit",
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::StackLimit => "stack_limit",
            Self::OutputLimit => "output_limit",
        }
    }

    /// Returns whether this is a bot's failure, which ends its match. Play goes on after any other failure.
    pub fn forfeits(self) -> bool {
        self >= Self::IllegalMove
    }

    /// Returns whether the reply was too slow, as opposed to one that came in time and could not be used.
    pub fn is_slowness(self) -> bool {
        matches!(self, Self::Late | Self::Timeout)
    }
}

impl Input {
    pub fn failure(&self) -> Option<Failure> {
        match self {
            Self::Failed(failure) => Some(*failure),
            _ => None,
        }
    }

    /// Returns whether this is a failure of speed.
    pub fn is_slowness(&self) -> bool {
        self.failure().is_some_and(Failure::is_slowness)
    }

    /// Returns what this input counts as when it comes too late.
    pub fn overdue(&self) -> Self {
        match self {
            Self::Failed(Failure::Timeout) => Self::Failed(Failure::Timeout),
            _ => Self::Failed(Failure::Late),
        }
    }
}
