//! The state machine that every game implements.

use std::any::Any;

use dyn_clone::DynClone;

use crate::decisions::ask::Ask;
use crate::decisions::cue::{Channel, Cue, OpenAsks, Seat, Tick};
use crate::decisions::input::{BLANK, Input};
use crate::digest::Digest;
use crate::games::capability::{Coaching, Drawing, HumanControl, Rollouts, Solver};
use crate::tasks::outcome::Outcome;

/// A match in progress: a deterministic state machine that knows no clock and no player.
///
/// A game never waits. It marks an ask as open in its [`OpenAsks`], and goes on stepping until an input lands or it
/// closes the ask itself. The methods that take a [`Cue`] are called on the tick on which that ask opened.
///
/// The last five methods give optional capabilities. Models, `random` and `silent` can play a game that has none.
pub trait Game: Any + DynClone + Send + Sync {
    fn tick(&self) -> Tick;

    /// Advances one tick. The match must end in a bounded number of steps even if no input ever lands.
    fn step(&mut self);

    fn is_over(&self) -> bool;

    fn open_asks(&self) -> &OpenAsks;

    /// Puts an open ask into words. It is called only for players that read, since words are slow to build.
    fn ask(&self, cue: &Cue) -> Ask;

    /// Returns the option values of each question: [`Game::ask`] without the words.
    fn menu(&self, cue: &Cue) -> Vec<Vec<u8>>;

    /// Returns whether `picks` is a valid answer to the open ask.
    fn accepts(&self, cue: &Cue, picks: &[u8]) -> bool {
        let menu = self.menu(cue);
        let may_skip = cue.channel == Channel::Plan;
        picks.len() == menu.len()
            && picks
                .iter()
                .zip(&menu)
                .all(|(pick, values)| values.contains(pick) || may_skip && *pick == BLANK)
    }

    /// Takes the input for an open ask, and closes that ask. An answer has already passed [`Game::accepts`].
    fn land(&mut self, seat: Seat, channel: Channel, input: &Input);

    /// Takes a failed move as no move at all. A game whose plans play in place of failed moves must not use them here.
    fn land_unaided(&mut self, seat: Seat, input: &Input) {
        self.land(seat, Channel::Move, input);
    }

    /// Returns whether the match ended in a way that the seat's pending answer could have prevented.
    fn ended_for_want_of_an_answer(&self, _seat: Seat) -> bool {
        false
    }

    /// Returns how the match stands for a seat. The outcome is final once the match is over.
    fn outcome(&self, seat: Seat) -> Outcome;

    /// Returns a count for each part of each of the game's [breakdowns](crate::Rules::breakdowns), in order. It is
    /// called once, when the match is over, so it may work out what would be too slow to track in play.
    fn counts(&self, _seat: Seat) -> Vec<u32> {
        Vec::new()
    }

    /// Returns the highest score that this match's settings allow.
    fn best_score(&self) -> f64;

    /// Adds the state that decides what happens next to the match's hash.
    fn digest(&self, digest: &mut Digest);

    /// Returns the game's reference solver, which `cpu` and drills need.
    fn solver(&self) -> Option<&dyn Solver> {
        None
    }

    /// Returns the game's support for rollouts, which drills need.
    fn rollouts(&mut self) -> Option<&mut dyn Rollouts> {
        None
    }

    /// Returns the game's drawing code, which the viewer and videos need.
    fn drawing(&self) -> Option<&dyn Drawing> {
        None
    }

    /// Returns the game's direct controls, which a person needs in order to play.
    fn human_control(&mut self) -> Option<&mut dyn HumanControl> {
        None
    }

    /// Returns the game's support for revising a plan during play, which `coach:` players need.
    fn coaching(&mut self) -> Option<&mut dyn Coaching> {
        None
    }
}

dyn_clone::clone_trait_object!(Game);
