//! What every Shotclock game, player and clock agree on.
//!
//! This crate is pure: it has no thread, file, network or wall clock, and gives the same bits on every platform.

mod ask;
mod builtin;
mod clock;
pub mod conformance;
mod digest;
mod drill;
mod game;
mod input;
mod replay;
mod rng;
mod rules;
mod scene;
mod stepper;
mod unknown;
mod view;

pub use ask::{Ask, Choice, Picture, Question, QuestionKind, Row, Table};
pub use builtin::{Builtin, Seated, Strategy, play_builtins};
pub use clock::{Clock, ClockKind, Expectation, Tempo};
pub use digest::Digest;
pub use drill::{DRILLED, Drill, Grade, Oracle};
pub use game::{Candidate, Channel, Cue, Game, OpenAsks, Outcome, Ratio, Seat, Tick};
pub use input::{BLANK, Control, Failure, Input, Picks};
pub use replay::{Event, Playback, Replay, ReplayError};
pub use rng::Rng;
pub use rules::{Figure, Rules, Setting, Settings, Unit};
pub use scene::{Anchor, Area, Colour, Font, Paint, Point, Scene, Shape, palette};
pub use stepper::{Conduct, Match, Played, Reply};
pub use unknown::unknown;
pub use view::{Badge, Caption, Happening, View};
