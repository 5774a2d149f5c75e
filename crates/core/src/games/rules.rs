//! What a game declares about itself.

use std::time::Duration;

use shotclock_wording::{Message, message};

use crate::decisions::clock::{Clock, ClockKind, Tempo};
use crate::decisions::cue::Channel;
use crate::decisions::input::Picks;
use crate::drawing::presentation::{Controls, Layout};
use crate::games::capability::Capability;
use crate::games::game::Game;
use crate::tasks::breakdown::Breakdown;
use crate::tasks::outcome::{Caution, Figure};
use crate::tasks::pacing::Pacing;
use crate::tasks::settings::{Setting, Settings};

/// Everything about a game that is the same in every match. Other code reads this in place of the game's name.
#[derive(Debug)]
pub struct Rules {
    /// Commands and replays use this name.
    pub name: &'static str,
    /// This number goes up whenever stored inputs would play out differently.
    pub version: u32,
    /// The version before this one, which is kept so that its replays still play.
    pub previous: Option<&'static Rules>,
    /// A solo game has 1 seat, and a head-to-head game has 2.
    pub seats: usize,
    /// How ticks relate to time.
    pub tempo: Tempo,
    /// A run uses this clock unless it names another.
    pub default_clock: ClockKind,
    /// Under the paused clock, every answer takes this long unless the run says otherwise.
    pub default_think_time: Duration,
    /// How quick a player must be when its latency counts.
    pub pacing: Option<Pacing>,
    /// A run that names no players uses these, each written as on the command line.
    pub default_players: &'static [&'static str],
    pub settings: &'static [Setting],
    /// The game keeps these statistics for each seat.
    pub figures: &'static [Figure],
    /// Moves can be made in a player's place in these ways.
    pub cautions: &'static [Caution],
    /// Declares what [`Game::counts`] counts.
    pub breakdowns: fn() -> Vec<Breakdown>,
    /// The ids of a move's questions, in order.
    pub questions: &'static [&'static str],
    /// What a score counts, such as "goals".
    pub score_label: &'static str,
    /// Whether each change of score is a goal, which the picture pauses on.
    pub has_goals: bool,
    /// Whether the game asks each seat for a plan before the first tick.
    pub asks_for_plan: bool,
    pub layout: Layout,
    /// Set if the game has [`HumanControl`](crate::HumanControl).
    pub controls: Option<Controls>,
    /// `cpu` can play in these styles, of which the first is the default. A game with no
    /// [`Solver`](crate::Solver) has none.
    pub styles: &'static [&'static str],
    pub start: fn(&Settings, seed: u64) -> Box<dyn Game>,
    /// Returns what `fixed` answers on a channel, given its `answer=`.
    pub constant: fn(answer: Option<&str>, Channel) -> Result<Picks, Message>,
    /// Writes a move as `answer=` would give it, or returns `None` if the picks are not a move.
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
    ) -> Result<Settings, Message> {
        Settings::new(self.name, self.settings, changes)
    }

    pub fn defaults(&self) -> Settings {
        Settings::defaults(self.settings)
    }

    /// Returns a clock of this kind, with the game's default think time and no deadline.
    pub fn clock(&self, kind: ClockKind) -> Clock {
        Clock::new(kind, self.default_think_time)
    }

    /// Checks that the game has a capability, so that a request can be refused before any work is done. It starts a
    /// match in order to find out.
    pub fn require(&self, capability: Capability) -> Result<(), Message> {
        let mut game = (self.start)(&self.defaults(), 0);
        let is_present = match capability {
            Capability::Solver => game.solver().is_some(),
            Capability::Rollouts => game.rollouts().is_some(),
            Capability::Drawing => game.drawing().is_some(),
            Capability::HumanControl => game.human_control().is_some(),
            Capability::Coaching => game.coaching().is_some(),
        };
        is_present.then_some(()).ok_or_else(|| self.lacks(capability))
    }

    pub fn lacks(&self, capability: Capability) -> Message {
        message!("game-lacks", game = self.name, capability = format!("{capability:?}"))
    }

    /// The rules that a replay of this version was played under, if this build has them.
    pub(crate) fn at_version(&'static self, version: u32) -> Option<&'static Self> {
        std::iter::successors(Some(self), |rules| rules.previous).find(|rules| rules.version == version)
    }
}
