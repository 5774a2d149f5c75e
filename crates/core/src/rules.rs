//! What a game declares about itself.

use std::time::Duration;

use crate::breakdown::Breakdown;
use crate::capability::{Capability, MissingCapability};
use crate::clock::{Clock, ClockKind, Tempo};
use crate::cue::Channel;
use crate::game::Game;
use crate::input::Picks;
use crate::outcome::{Caution, Figure};
use crate::pacing::Pacing;
use crate::presentation::{Controls, Layout, ScoreEvent};
use crate::settings::{Setting, Settings};

/// Everything about a game that is the same in every match. Other code reads this in place of the game's name.
#[derive(Debug)]
pub struct Rules {
    /// Commands and replays use this name.
    pub name: &'static str,
    /// This number goes up whenever stored inputs would play out differently.
    pub version: u32,
    /// A solo game has 1 seat, and a head-to-head game has 2.
    pub seats: usize,
    /// This says how ticks relate to time.
    pub tempo: Tempo,
    /// A run uses this clock unless it names another.
    pub default_clock: ClockKind,
    /// Under the paused clock, every answer takes this long unless the run says otherwise.
    pub default_think_time: Duration,
    /// This says how quick a player must be when its latency counts.
    pub pacing: Option<Pacing>,
    /// A run that names no players uses these, each written as on the command line.
    pub default_players: &'static [&'static str],
    /// Users may change these numbers.
    pub settings: &'static [Setting],
    /// The game keeps these statistics for each seat.
    pub figures: &'static [Figure],
    /// Moves can be made in a player's place in these ways.
    pub cautions: &'static [Caution],
    /// This function returns what [`Game::counts`] counts.
    pub breakdowns: fn() -> Vec<Breakdown>,
    /// These are the ids of a move's questions, in order.
    pub questions: &'static [&'static str],
    /// This says what a score counts, such as "goals".
    pub score_label: &'static str,
    /// This is set if each change of score is an event that the picture should pause on.
    pub score_event: Option<ScoreEvent>,
    /// This is true if the game asks each seat for a plan before the first tick.
    pub asks_for_plan: bool,
    /// A viewer arranges the game in this way.
    pub layout: Layout,
    /// This is set if the game has [`HumanControl`](crate::HumanControl).
    pub controls: Option<Controls>,
    /// `cpu` can play in these styles, of which the first is the default. A game with no
    /// [`Solver`](crate::Solver) has none.
    pub styles: &'static [&'static str],
    /// This function starts a match.
    pub start: fn(&Settings, seed: u64) -> Box<dyn Game>,
    /// This function returns what `fixed` answers on a channel, given its `answer=`.
    pub constant: fn(answer: Option<&str>, Channel) -> Result<Picks, String>,
    /// This function writes a move as `answer=` would give it, or returns `None` if the picks are not a move.
    pub spell: fn(picks: &[u8]) -> Option<String>,
}

impl Rules {
    /// Returns the default settings with `changes` applied.
    ///
    /// # Errors
    /// Fails if a key is unknown or a value is out of range.
    pub fn configure<K: AsRef<str>, V: ToString>(
        &self,
        changes: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Settings, String> {
        Settings::new(self.name, self.settings, changes)
    }

    /// Returns the default settings.
    pub fn defaults(&self) -> Settings {
        Settings::defaults(self.settings)
    }

    /// Returns a clock of this kind, with the game's default think time and no deadline.
    pub fn clock(&self, kind: ClockKind) -> Clock {
        Clock {
            kind,
            think_time: self.default_think_time,
            deadline: None,
            pace: 1.0,
        }
    }

    /// Checks that the game has a capability, so that a request can be refused before any work is done. It starts a
    /// match in order to find out.
    pub fn require(&self, capability: Capability) -> Result<(), MissingCapability> {
        let mut game = (self.start)(&self.defaults(), 0);
        let is_present = match capability {
            Capability::Solver => game.solver().is_some(),
            Capability::Rollouts => game.rollouts().is_some(),
            Capability::Drawing => game.drawing().is_some(),
            Capability::HumanControl => game.human_control().is_some(),
            Capability::Coaching => game.coaching().is_some(),
        };
        if is_present {
            Ok(())
        } else {
            Err(self.lacks(capability))
        }
    }

    /// Returns the error which says that this game lacks a capability.
    pub fn lacks(&self, capability: Capability) -> MissingCapability {
        MissingCapability {
            game: self.name,
            capability,
        }
    }
}
