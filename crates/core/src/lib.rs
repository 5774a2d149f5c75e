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

#![warn(missing_docs)]

mod ask;
mod bot_reply;
mod bot_support;
mod breakdown;
mod builtin;
mod capability;
mod cases;
mod clock;
mod colours;
pub mod conformance;
mod cue;
mod digest;
mod drill;
mod drill_position;
mod episode_log;
mod error;
mod game;
mod game_match;
mod game_task;
mod input;
mod metric;
mod outcome;
mod pacing;
mod playback;
mod presentation;
mod replay;
mod rng;
mod role;
mod rules;
mod scene;
mod settings;
mod simulation;
mod stepper;
mod task;
mod thinking;
mod unknown;
mod view;

pub use ask::{Ask, Choice, ExpectedDelay, Picture, Question, QuestionKind, QuestionTable, Row};
pub use bot_reply::{BotAnswer, BotMoves, Forfeit};
pub use bot_support::{BotContract, BotReferee, BotSupport};
pub use breakdown::{Breakdown, BreakdownKind};
pub use builtin::{Builtin, SeatedBuiltin, Strategy, play_builtins};
pub use capability::{
    Candidate, Capability, Coaching, Drawing, HumanControl, MissingCapability, RolloutConfig, Rollouts, Solver,
};
pub use cases::{Case, CaseOption, CaseQuestion, CaseSet, Conflict, Copies, RivalLabel, WithheldColumn};
pub use clock::{Clock, ClockKind, ExpectedLatency, Landing, Tempo};
pub use colours::PlayerColours;
pub use cue::{Channel, Cue, OpenAsks, Seat, Tick};
pub use digest::Digest;
pub use drill::{Drill, Grade};
pub use drill_position::DRILLED;
pub use episode_log::{Conduct, EpisodeLog, Graded, Played};
pub use error::{Error, Result};
pub use game::Game;
pub use game_match::Match;
pub use game_task::GameTask;
pub use input::{BLANK, Control, Failure, Input, Picks, Reply};
pub use metric::Metric;
pub use outcome::{Caution, Figure, Outcome, Ratio, Unit};
pub use pacing::Pacing;
pub use playback::Playback;
pub use presentation::{Controls, Layout, ScoreEvent};
pub use replay::{Event, Replay, ReplayError};
pub use rng::Rng;
pub use role::Role;
pub use rules::Rules;
pub use scene::{Anchor, Area, Colour, Font, Paint, Point, Scene, Shape, palette};
pub use settings::{Setting, Settings};
pub use simulation::{Observation, Simulation, SimulatorDescription, SimulatorSource};
pub use stepper::Stepper;
pub use task::{
    Episode, EpisodeSetup, LiveEpisode, Pending, SampleAsk, SampleAsks, SeatSetup, Snapshot, StoredEpisode, Task,
    TaskInfo,
};
pub use thinking::without_thinking;
pub use unknown::unknown;
pub use view::{Badge, Caption, Ghost, Happening, Progress, View};
