//! What a game may offer besides playing a match. [`Game`](crate::Game) has an accessor for each trait here.

use std::any::Any;

use crate::decisions::cue::{Cue, Seat};
use crate::decisions::input::{Control, Picks};
use crate::drawing::scene::Scene;
use crate::drawing::view::{Caption, Happening, Progress, View};
use crate::rng::Rng;

/// A reference solver. It plays as `cpu`, and proposes the answers that a drill compares.
pub trait Solver {
    /// Returns from one to `count` answers, best first. `style` is an index into
    /// [`Rules::styles`](crate::Rules::styles). The solver may use only what the ask tells every player.
    fn solve(&self, cue: &Cue, style: usize, count: usize) -> Vec<Candidate>;

    /// Returns the answer of a plausible but imperfect player, if the game has such players. The same `player` always
    /// follows the same rule. Drills look for the positions in which these players go wrong.
    fn rule_of_thumb(&self, _cue: &Cue, _player: Rng) -> Option<Picks> {
        None
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub picks: Picks,
    /// Higher is better. The solver treats a gap of 1 as decisive.
    pub value: f64,
}

/// Support for rollouts: short continuations of a position, by which a drill values an answer.
pub trait Rollouts {
    fn config(&self) -> RolloutConfig;

    /// Draws again everything that chance has not yet revealed, so that a rollout knows no more than the player did.
    fn resample(&mut self, rng: Rng);

    /// Returns what the position at the end of a rollout is worth to a seat, in the unit of the score.
    fn value(&self, seat: Seat) -> f64;
}

/// How drills choose and value a game's positions.
#[derive(Clone, Copy, Debug)]
pub struct RolloutConfig {
    /// The share of positions that come from matches played by a [rule of thumb](Solver::rule_of_thumb).
    pub rule_source_share: f64,
    /// The rest come from matches played by `cpu`, in any of its styles, with this `noise`.
    pub source_noise: f64,
    /// Positions come from this many of a match's first asks.
    pub source_asks: u32,
    /// How many of those asks are sampled. The one where a panel's answers lose the most becomes the position.
    pub sampled_positions: usize,
    /// The panel has this many [rules of thumb](Solver::rule_of_thumb).
    pub panel_rules: usize,
    /// It also has this many players that answer at random.
    pub panel_random: usize,
    /// Each of the panel's answers gets this many rollouts.
    pub screening_rollouts: u64,
    /// The share of rollouts that a rule of thumb plays, while `cpu` plays the rest. It is for a game in which `cpu`
    /// can undo nearly any mistake, so that an answer which leaves no margin would cost nothing.
    pub rule_rollout_share: f64,
    /// How many of the solver's answers compete to be the best answer.
    pub shortlist: usize,
    /// Each answer on the shortlist gets this many rollouts.
    pub choosing_rollouts: u64,
    /// An answer is valued by this many rollouts, which are independent of those that chose the best answer.
    pub valuing_rollouts: u64,
    /// A rollout ends after this many further asks, or at the first goal.
    pub horizon: u32,
}

/// What a spectator sees and hears of a match.
pub trait Drawing {
    /// Draws the field of play, at the same size on every tick.
    fn draw(&self, view: &View) -> Scene;

    /// Returns what a spectator should know about a seat besides its score, most important first. The labels are
    /// the same on every tick.
    fn captions(&self, seat: Seat) -> Vec<Caption>;

    /// Returns how far the seat is through its match, if the match has a known length.
    fn progress(&self, _seat: Seat) -> Option<Progress> {
        None
    }

    /// Returns anything worth a sound that happened since `before`, which is this same match one tick ago.
    fn happening(&self, _before: &dyn Any) -> Option<Happening> {
        None
    }
}

/// Direct control of a seat by a person, as [`Rules::controls`](crate::Rules::controls) describes it.
pub trait HumanControl {
    /// Gives the seat to a person, who is asked nothing. It is called before the first step.
    fn seat_person(&mut self, seat: Seat);

    /// Takes a person's control, which holds until the next one. Any pair of numbers must be safe.
    fn control(&mut self, seat: Seat, control: Control);
}

/// Support for a coach, who revises a seat's plan while another player makes its moves.
pub trait Coaching {
    /// Makes the game ask for the seat's plan again during play, and show that plan in the seat's move asks. It is
    /// called before the first step.
    fn coach(&mut self, seat: Seat);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    Solver,
    Rollouts,
    Drawing,
    HumanControl,
    Coaching,
}
