//! The types that every Shotclock game, player and clock share.
//!
//! A [`Game`] is a deterministic state machine, described by its [`Rules`]. When it needs a decision it opens an
//! [`Ask`]. A [`Match`] steps the game, lands each [`Reply`] on the tick that the [`Clock`] gives it, and records a
//! [`Replay`]. Solving, rollouts, drawing, human control and coaching are optional capabilities of a game.
//!
//! This crate is pure: it uses no thread, file, network or wall clock, and gives the same bits on every platform.

#![warn(missing_docs)]

mod ask;
mod bot_reply;
mod builtin;
mod capability;
mod clock;
pub mod conformance;
mod cue;
mod digest;
mod drill;
mod game;
mod game_match;
mod input;
mod outcome;
mod playback;
mod presentation;
mod replay;
mod rng;
mod rules;
mod scene;
mod settings;
mod stepper;
mod thinking;
mod unknown;
mod view;

pub use ask::{Ask, Choice, Picture, Question, QuestionKind, QuestionTable, Row};
pub use bot_reply::{BotAnswer, Forfeit};
pub use builtin::{Builtin, SeatedBuiltin, Strategy, play_builtins};
pub use capability::{
    Candidate, Capability, Coaching, Drawing, HumanControl, MissingCapability, RolloutConfig, Rollouts, Solver,
};
pub use clock::{Clock, ClockKind, ExpectedLatency, Landing, Tempo};
pub use cue::{Channel, Cue, OpenAsks, Seat, Tick};
pub use digest::Digest;
pub use drill::{DRILLED, Drill, Grade};
pub use game::Game;
pub use game_match::{Conduct, Match, Played};
pub use input::{BLANK, Control, Failure, Input, Picks, Reply};
pub use outcome::{Caution, Figure, Outcome, Ratio, Unit};
pub use playback::Playback;
pub use presentation::{Controls, Layout, ScoreEvent};
pub use replay::{Event, Replay, ReplayError};
pub use rng::Rng;
pub use rules::Rules;
pub use scene::{Anchor, Area, Colour, Font, Paint, Point, Scene, Shape, palette};
pub use settings::{Setting, Settings};
pub use stepper::Stepper;
pub use thinking::without_thinking;
pub use unknown::unknown;
pub use view::{Badge, Caption, Ghost, Happening, Progress, View};
