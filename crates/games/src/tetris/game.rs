//! Tetris as a [`Game`], with a solver, rollouts and drawing.

use std::any::Any;

use shotclock_core::{
    Ask, Candidate, Caption, Channel, Cue, Digest, Drawing, Game, Happening, Input, OpenAsks, Outcome, Picks, Progress,
    Ratio, Rng, RolloutConfig, Rollouts, Scene, Seat, Solver, Tick, View,
};
use shotclock_wording::message;

use super::constants::POINTS;
use super::explanation::Cause;
use super::piece::Move;
use super::state::{Ending, Tetris};
use super::{draw, rule_of_thumb, solver, wording};

/// A drill charges this many level 0 points for ending the game, on top of what is wrong with the board. It must
/// be more than the worst drop costs.
const LOST_GAME: f64 = 5_000.0;

impl Game for Tetris {
    fn tick(&self) -> Tick {
        self.placed
    }

    fn step(&mut self) {
        self.advance();
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn open_asks(&self) -> &OpenAsks {
        &self.asks
    }

    fn land(&mut self, seat: Seat, channel: Channel, input: &Input) {
        self.asks.close(seat, channel);
        self.history.add_input(input, self.placed);
        match input {
            Input::Answer(picks) => self.aim = Move::from_pick(picks[0]),
            Input::Failed(failure) if failure.forfeits() => self.ending = Some(Ending::Forfeited(*failure)),
            _ => {}
        }
    }

    fn ask(&self, cue: &Cue) -> Ask {
        wording::placement(self, &mut self.shuffle_rng.branch(cue.number.into()))
    }

    fn menu(&self, _: &Cue) -> Vec<Vec<u8>> {
        vec![self.piece.moves().map(Move::pick).collect()]
    }

    /// The menu lists each placement once, but a bot may name it by any rotation that gives it.
    fn accepts(&self, _: &Cue, picks: &[u8]) -> bool {
        matches!(picks, &[pick] if self.piece.fits(Move::from_pick(pick)))
    }

    fn outcome(&self, _: Seat) -> Outcome {
        let [singles, doubles, triples, tetrises] = self.clears;
        let survived = u32::from(self.ending == Some(Ending::Survived));
        let means = [survived, self.placed, self.lines(), singles, doubles, triples, tetrises].map(Ratio::of);
        Outcome {
            score: self.score.into(),
            ending: self.ending.map_or("unfinished", Ending::name),
            figures: [&means[..], &[Ratio::new((4 * tetrises).into(), self.lines().into())]].concat(),
        }
    }

    fn counts(&self, _: Seat) -> Vec<u32> {
        let lost_by = match self.ending {
            None | Some(Ending::Survived) => None,
            Some(Ending::ToppedOut) => Some(self.history.cause_of_top_out(self.placed)),
            Some(Ending::Forfeited(_)) => Some(Cause::Forfeited),
        };
        self.history.counts(self.clears, lost_by)
    }

    fn best_score(&self) -> f64 {
        // A tetris takes ten pieces, and no other clear pays as much for its cells.
        f64::from(self.pieces) / 10.0 * f64::from(POINTS[4] * (self.level + 1))
    }

    fn digest(&self, digest: &mut Digest) {
        for column in self.board.columns {
            digest.word(column);
        }
        digest.word(self.score);
        digest.word(self.piece as u32);
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }

    fn rollouts(&mut self) -> Option<&mut dyn Rollouts> {
        Some(self)
    }

    fn drawing(&self) -> Option<&dyn Drawing> {
        Some(self)
    }
}

impl Solver for Tetris {
    fn solve(&self, _: &Cue, style: usize, count: usize) -> Vec<Candidate> {
        solver::solve(&self.board, self.piece, style, count)
    }

    fn rule_of_thumb(&self, _: &Cue, player: Rng) -> Option<Picks> {
        Some(vec![rule_of_thumb::placement(&self.board, self.piece, player)?.pick()])
    }
}

impl Rollouts for Tetris {
    fn config(&self) -> RolloutConfig {
        RolloutConfig {
            rule_source_share: 1.0,
            source_noise: 0.0,
            source_asks: 80,
            sampled_positions: 16,
            panel_rules: 4,
            panel_random: 2,
            screening_rollouts: 2,
            rule_rollout_share: 0.0,
            shortlist: 3,
            choosing_rollouts: 4,
            valuing_rollouts: 16,
            horizon: 2,
        }
    }

    fn resample(&mut self, rng: Rng) {
        self.piece_rng = rng;
    }

    fn value(&self, _: Seat) -> f64 {
        let to_come = match self.ending {
            None => solver::prospects(&self.board),
            Some(Ending::Survived) => 0.0,
            Some(Ending::ToppedOut | Ending::Forfeited(_)) => solver::prospects(&self.board).min(0.0) - LOST_GAME,
        };
        f64::from(self.score) + to_come * f64::from(self.level + 1)
    }
}

impl Drawing for Tetris {
    fn draw(&self, view: &View) -> Scene {
        draw::board(self, view)
    }

    fn happening(&self, before: &dyn Any) -> Option<Happening> {
        let before: &Self = before.downcast_ref()?;
        let name = match self.lines() - before.lines() {
            _ if self.ending == Some(Ending::ToppedOut) => "lost",
            0 => return None,
            4 => "tetris",
            _ => "line",
        };
        Some(Happening { name, seat: 0 })
    }

    fn progress(&self, _: Seat) -> Option<Progress> {
        Some(Progress {
            label: message!("fact-pieces"),
            done: self.placed.into(),
            total: self.pieces.into(),
        })
    }

    fn captions(&self, _: Seat) -> Vec<Caption> {
        draw::captions(self)
    }
}
