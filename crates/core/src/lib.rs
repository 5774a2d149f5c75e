//! The types that every Shotclock game, player and clock share.
//!
//! A [`Task`] is something that players make decisions in, and an [`Episode`] is one playing of it. The arena needs
//! nothing more than those two.
//!
//! A [`Game`] is one kind of task: a deterministic state machine, described by its [`Rules`]. When it needs a decision
//! it opens an [`Ask`]. A [`Match`] steps the game, lands each [`Reply`] on the tick that the [`Clock`] gives it, and
//! records a [`Replay`]. Solving, rollouts, drawing, human control and coaching are optional capabilities of a game.
//!
//! This crate is pure: it uses no thread, file, network or wall clock, and gives the same bits on every platform.

mod bots;
pub mod call;
pub mod conformance;
mod decisions;
mod digest;
mod drawing;
mod drills;
mod error;
mod games;
mod rng;
mod tasks;
mod unknown;

pub use bots::reply::{BotAnswer, BotMoves, Forfeit};
pub use bots::support::{BotContract, BotReferee, BotSupport};
pub use decisions::ask::{Ask, Choice, ExpectedDelay, Picture, Question, QuestionKind, QuestionTable, Row};
pub use decisions::builtin::{Builtin, SeatedBuiltin, Strategy, play_builtins};
pub use decisions::clock::{Clock, ClockKind, ExpectedLatency, Landing, Tempo, is_late};
pub use decisions::cue::{Channel, Cue, OpenAsks, Seat, Tick};
pub use decisions::hybrid::{Half, HalfReply, HybridRule};
pub use decisions::input::{BLANK, Control, Failure, Input, NamedAnswer, Picks, Reply};
pub use decisions::open_answer;
pub use decisions::situation::{Situation, Snapshot};
pub use decisions::thinking::without_thinking;
pub use digest::Digest;
pub use drawing::colours::PlayerColours;
pub use drawing::presentation::{Controls, Layout};
pub use drawing::scene::{Anchor, Area, Colour, Font, Paint, Point, Scene, Shape, palette};
pub use drawing::view::{Badge, Caption, Ghost, Happening, Progress, View};
pub use drills::drill::{Drill, Grade};
pub use drills::position::DRILLED;
pub use error::{Error, Result};
pub use games::capability::{Candidate, Capability, Coaching, Drawing, HumanControl, RolloutConfig, Rollouts, Solver};
pub use games::game::Game;
pub use games::game_match::Match;
pub use games::game_task::GameTask;
pub use games::playback::Playback;
pub use games::rules::Rules;
pub use games::serve_pace::ServePace;
pub use games::stepper::Stepper;
pub use rng::Rng;
pub use tasks::breakdown::{Breakdown, BreakdownKind};
pub use tasks::case_grading::{CASE_CUE, CASE_TEMPO, grade_case};
pub use tasks::cases::{Case, CaseOption, CaseQuestion, CaseSet, Conflict, Copies, Logged, RivalLabel, WithheldColumn};
pub use tasks::episode_log::{Conduct, EpisodeLog, Graded, Played};
pub use tasks::metric::Metric;
pub use tasks::near_copies::{Field, each_field, near_copy_key};
pub use tasks::outcome::{Caution, Figure, Outcome, Ratio, Unit};
pub use tasks::pacing::Pacing;
pub use tasks::replay::{Event, Replay};
pub use tasks::role::Role;
pub use tasks::settings::{Setting, Settings};
pub use tasks::simulation::{Observation, Simulation, SimulatorDescription, SimulatorSource};
pub use tasks::task::{
    AskVisitor, Episode, EpisodeSetup, LiveEpisode, Pending, SampleAsk, SampleAsks, SeatSetup, StoredEpisode, Task,
    TaskInfo,
};
pub use unknown::unknown;
