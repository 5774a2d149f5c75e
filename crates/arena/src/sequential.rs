//! `--until-decided`: which comparisons are settled, by a rule that may be consulted after every seed.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use shotclock_stats::{ALPHA, Betting};

use crate::{Role, Setup};

/// Each seat's player and score in one match.
pub(crate) type Scoreline = Vec<(usize, f64)>;

/// A test for each pair of players that the run is about. The runner and the report feed it the same seeds in the
/// same order, so they agree.
pub(crate) struct Sequential {
    tests: BTreeMap<(usize, usize), Betting>,
    /// The highest score that a solo game allows. `None` head to head.
    best_score: Option<f64>,
}

impl Sequential {
    pub fn new(setup: &Setup) -> Self {
        let pairs = compared_pairs(&setup.entrants.iter().map(|entrant| entrant.role).collect::<Vec<_>>());
        let alpha = ALPHA / pairs.len() as f64;
        let tests = pairs.into_iter().map(|pair| (pair, Betting::new(alpha))).collect();
        Self { tests, best_score: (setup.seats == 1).then_some(setup.best_score) }
    }

    pub fn add_seed<'a>(&mut self, matches: impl IntoIterator<Item = &'a [(usize, f64)]>) {
        let mut gaps = BTreeMap::<(usize, usize), f64>::new();
        if let Some(best) = self.best_score {
            let scores: BTreeMap<usize, f64> = matches.into_iter().flatten().copied().collect();
            let gap = |&(a, b): &(usize, usize)| Some(((a, b), (scores.get(&a)? - scores.get(&b)?) / best));
            gaps.extend(self.tests.keys().filter_map(gap));
        } else {
            for seats in matches {
                let &[x, y] = seats else { continue };
                let (first, second) = if x.0 < y.0 { (x, y) } else { (y, x) };
                *gaps.entry((first.0, second.0)).or_default() += f64::from(first.1.total_cmp(&second.1) as i8) / 2.0;
            }
        }
        for (pair, gap) in gaps {
            self.tests.entry(pair).and_modify(|test| test.add(gap));
        }
    }

    /// How `a` compares with `b`, if that is settled.
    pub fn verdict(&self, a: usize, b: usize) -> Option<Ordering> {
        let verdict = self.tests.get(&(a.min(b), a.max(b)))?.verdict()?;
        Some(if a < b { verdict } else { verdict.reverse() })
    }

    pub fn is_decided(&self) -> bool {
        self.open().next().is_none()
    }

    /// Whether a match between these players would add to an open comparison.
    pub fn wants(&self, players: &[usize]) -> bool {
        self.open().any(|(a, b)| players.iter().all(|player| [a, b].contains(player)))
    }

    fn open(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tests.iter().filter(|(_, test)| test.verdict().is_none()).map(|(&pair, _)| pair)
    }
}

/// The pairs worth a verdict: those with a model in them, or all where there is no model. Each one added makes
/// the rest harder to settle, since they share one error rate.
pub(crate) fn compared_pairs(roles: &[Role]) -> Vec<(usize, usize)> {
    let matters = |player: usize| roles[player] == Role::Model || !roles.contains(&Role::Model);
    let pairs = (0..roles.len()).flat_map(|a| (a + 1..roles.len()).map(move |b| (a, b)));
    pairs.filter(|&(a, b)| matters(a) || matters(b)).collect()
}

/// The place of the first seed after the round that holds the seed in place `index`.
///
/// Who plays is chosen once a round, from all earlier rounds, so it depends on neither timing nor `--jobs`.
/// Rounds grow with the run, which keeps providers busy and overshoots by a quarter at most.
pub(crate) fn round_end(index: u64) -> u64 {
    let ends = std::iter::successors(Some(4), |end: &u64| Some(end + (end / 4).max(4)));
    ends.take_while(|&end| end <= u64::MAX / 2).find(|&end| end > index).unwrap_or(u64::MAX)
}
