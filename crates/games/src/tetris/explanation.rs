//! Where a player's lines came from, how its score grew, and why its game ended early.

use shotclock_core::{Breakdown, BreakdownKind, Input, Tick};

/// The score is noted at each of these percentages of a complete game.
const CHECKPOINTS: [&str; 10] = ["10", "20", "30", "40", "50", "60", "70", "80", "90", "100"];

/// A missing answer is blamed for a top-out that comes within this many pieces of it.
const BLAMED_PIECES: Tick = 5;

const CAUSES: [&str; 4] = ["late", "failed", "stacked_too_high", "forfeited"];

/// Why a game ended early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Late,
    Failed,
    StackedTooHigh,
    Forfeited,
}

/// What the player has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct History {
    /// The last score that was reached between each checkpoint and the one before, or 0.
    scores: [u32; CHECKPOINTS.len()],
    /// The last piece that got no answer, and why.
    lapse: Option<(Tick, Cause)>,
}

/// Declares what [`History::counts`] counts.
pub fn breakdowns() -> Vec<Breakdown> {
    vec![
        Breakdown::new(
            "lines",
            BreakdownKind::Gains,
            &["singles", "doubles", "triples", "tetrises"],
        ),
        Breakdown::new("games_lost", BreakdownKind::Setbacks, &CAUSES),
        Breakdown::new("score_race", BreakdownKind::Race, &CHECKPOINTS),
    ]
}

impl History {
    /// Notes an input for the piece of this number, counting from 0.
    pub fn add_input(&mut self, input: &Input, piece: Tick) {
        if let Input::Failed(failure) = input {
            let cause = if failure.is_slowness() {
                Cause::Late
            } else {
                Cause::Failed
            };
            self.lapse = Some((piece, cause));
        }
    }

    /// Notes the score after the piece of this number, in a game of `pieces`.
    pub fn add_score(&mut self, score: u32, piece: Tick, pieces: Tick) {
        let checkpoint = ((piece as usize + 1) * CHECKPOINTS.len()).div_ceil(pieces as usize);
        self.scores[checkpoint.min(CHECKPOINTS.len()) - 1] = score;
    }

    /// Returns why the piece of this number topped out.
    pub fn cause_of_top_out(&self, piece: Tick) -> Cause {
        let recent = self.lapse.filter(|(unanswered, _)| piece - unanswered < BLAMED_PIECES);
        recent.map_or(Cause::StackedTooHigh, |(_, cause)| cause)
    }

    /// Counts a game that is over, given its clears of each size.
    pub fn counts(&self, clears: [u32; 4], lost_by: Option<Cause>) -> Vec<u32> {
        let mut counts: Vec<u32> = (1..).zip(clears).map(|(lines, times)| lines * times).collect();
        counts.extend((0..CAUSES.len()).map(|place| u32::from(lost_by.is_some_and(|cause| cause as usize == place))));
        let mut score = 0;
        for reached in self.scores {
            score = score.max(reached);
            counts.push(score);
        }
        counts
    }
}
