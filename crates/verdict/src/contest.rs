//! What is being ranked.

use shotclock_core::{Metric, Role};

/// The players, and how their scores are to be compared.
#[derive(Clone, Debug)]
pub struct Contest {
    /// Scores refer to the players by their places in this list.
    pub players: Vec<RankedPlayer>,
    /// What a score measures.
    pub metric: Metric,
    /// Whether each match is between two players. Otherwise everyone plays each seed alone.
    pub is_head_to_head: bool,
    /// Whether play stopped as soon as the comparisons were settled.
    pub stops_when_decided: bool,
    /// Whether a solo contest that stops when decided seeks only the best model, and drops each one that is shown to be
    /// behind another. It has no effect with fewer than two models to choose from.
    ///
    /// The error rate is then shared among each model's own comparisons with other models, not among all of them.
    pub drops_losers: bool,
}

#[derive(Clone, Debug)]
pub struct RankedPlayer {
    pub name: String,
    pub role: Role,
    /// Set for a program that a model wrote. One program says little about that model, so a group is rated as one.
    pub group: Option<Group>,
}

/// The programs that one model wrote from one prompt.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub label: String,
    /// The model, which tells apart two groups of one label.
    pub author: String,
}

/// One seat's result in one match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The player's place in [`Contest::players`].
    pub player: usize,
    /// The score as [`Metric::merit`] gives it, so that higher is always better.
    pub merit: f64,
}

impl Score {
    /// The share of a match's point that this takes from `other`: 1 for a win, and a half for a draw.
    pub fn points_against(self, other: Self) -> f64 {
        f64::from(self.merit.total_cmp(&other.merit) as i8 + 1) / 2.0
    }
}

/// The pairs that are worth a verdict: those with a model in them, or all of them where there is no model.
/// Each one that is added makes the rest harder to settle, since they share one error rate.
pub(crate) fn compared_pairs(roles: &[Role]) -> Vec<[usize; 2]> {
    let matters = |player: &usize| roles[*player] == Role::Model || !roles.contains(&Role::Model);
    let pairs = (0..roles.len()).flat_map(|a| (a + 1..roles.len()).map(move |b| [a, b]));
    pairs.filter(|pair| pair.iter().any(matters)).collect()
}

/// The players of a match between two, in their order, and the first one's share of its point.
pub(crate) fn pair_and_points(scores: &[Score]) -> Option<([usize; 2], f64)> {
    let mut pair: [Score; 2] = scores.try_into().ok()?;
    pair.sort_by_key(|score| score.player);
    Some((pair.map(|score| score.player), pair[0].points_against(pair[1])))
}
