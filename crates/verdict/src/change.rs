//! Whether a player still does as well on the same cases.

use serde::Serialize;

use crate::sample::Gap;
use crate::stats::{ALPHA, Interval};

/// A share of the cases, in an old run and a new one.
#[derive(Clone, Copy, Serialize)]
pub struct Change {
    pub old: f64,
    pub new: f64,
    pub change: Interval,
    /// Whether it changed by more than chance.
    pub has_moved: bool,
    #[serde(skip)]
    gap: Gap,
    #[serde(skip)]
    cases: usize,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeVerdict {
    /// The score is shown to have fallen by no more than the margin.
    Holds,
    Open,
    /// It fell by more than chance, and its measured loss is over the margin.
    Worse,
}

impl Change {
    /// Takes whether each case counts in the old run and in the new, with its weight. There must be one.
    pub fn of(cases: &[([bool; 2], f64)]) -> Option<Self> {
        let gap = Gap::of(
            cases
                .iter()
                .map(|&([old, new], weight)| (new.into(), old.into(), weight)),
        )?;
        let total: f64 = cases.iter().map(|(_, weight)| weight).sum();
        let [old, new] = [0, 1].map(|run| {
            cases
                .iter()
                .map(|(counts, weight)| f64::from(counts[run]) * weight)
                .sum::<f64>()
                / total
        });
        let change = gap.estimate.interval().map(|share| share.clamp(-1.0, 1.0));
        Some(Self {
            old,
            new,
            change,
            has_moved: gap.tested().p_value() <= ALPHA,
            gap,
            cases: cases.len(),
        })
    }

    /// Judges the score of one of several `players`. If it is open, says about how many more cases would settle it.
    pub fn judge(&self, margin: f64, players: usize) -> (ChangeVerdict, Option<u64>) {
        const ROUNDING_ERROR: f64 = 1e-9;
        // Any player can raise a false alarm. A false pass needs the one that fell, and looks to only one side.
        let [pass_level, alarm_level] = [2.0 * ALPHA, ALPHA / players as f64];
        let room = self.gap.room_within(margin);
        let (verdict, test, level) = match room.value < -ROUNDING_ERROR {
            true => (ChangeVerdict::Worse, self.gap.tested(), alarm_level),
            false => (ChangeVerdict::Holds, room, pass_level),
        };
        if test.p_value() <= level {
            return (verdict, None);
        }
        let more = self.cases as f64 * (test.growth_to_detect(level) - 1.0).max(0.5);
        (ChangeVerdict::Open, (more < 1e9).then_some(more.ceil() as u64))
    }
}
