use serde::{Deserialize, Serialize};

/// An answer: the [`Choice::value`](crate::Choice::value) picked for each question, in the order of
/// [`Ask::flatten`](crate::Ask::flatten).
pub type Picks = Vec<u8>;

/// The pick for a question left open. Only a plan may hold one, since a plan's valid rows are worth keeping.
pub const BLANK: u8 = u8::MAX;

/// What a person is holding or pointing at. [`Game::control`](crate::Game::control) gives it its meaning.
pub type Control = [i16; 2];

/// What lands in a game: the reply to an ask, or a person's direct control.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Input {
    Answer(Picks),
    Failed(Failure),
    Control { control: Control },
}

/// A way of not answering that is the player's own fault. A provider's faults are retried and never reach a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    /// Slower than the deadline, or the game had moved on.
    Late,
    /// No reply within the player's `timeout`.
    Timeout,
    /// Cut off by a limit on tokens or size.
    Truncated,
    Refused,
    Empty,
    Unparsable,
    /// Well formed, but not among the options.
    OffMenu,
    /// The player's program ended or threw.
    Crashed,
    /// A bot returned no move, or one that does not fit. This and the rest [forfeit](Self::forfeits) the match.
    IllegalMove,
    /// A bot's code threw.
    Threw,
    /// A bot has a syntax error or lacks a function.
    Unplayable,
    StepLimit,
    TimeLimit,
    MemoryLimit,
    StackLimit,
    OutputLimit,
}

impl Failure {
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

    /// Whether it is a bot's failure, which ends its match. After any other, play goes on.
    pub fn forfeits(self) -> bool {
        self >= Self::IllegalMove
    }

    /// Whether the fault was one of speed, as against a reply that came in time and could not be used.
    pub fn is_slowness(self) -> bool {
        matches!(self, Self::Late | Self::Timeout)
    }
}

impl Input {
    /// Whether it is a failure of speed.
    pub fn is_slowness(&self) -> bool {
        matches!(self, Self::Failed(failure) if failure.is_slowness())
    }

    /// What this input counts as when it misses its moment.
    pub(crate) fn overdue(&self) -> Self {
        match self {
            Self::Failed(Failure::Timeout) => Self::Failed(Failure::Timeout),
            _ => Self::Failed(Failure::Late),
        }
    }
}
