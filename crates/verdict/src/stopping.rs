//! Decides which comparisons are settled, by a rule that stays valid however often it is consulted.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use shotclock_stats::{ALPHA, Betting};

use crate::contest::{Contest, Score, compared_pairs};

/// A test for each pair of players that a contest is about.
///
/// The scheduler and the report give it the same seeds in the same order, so they agree.
pub struct StoppingRule {
    tests: BTreeMap<[usize; 2], Betting>,
    /// How far apart two solo scores can be. It is `None` head to head.
    score_range: Option<f64>,
}

impl StoppingRule {
    /// Starts with nothing settled. A solo contest needs a metric with both bounds.
    pub fn new(contest: &Contest) -> Self {
        let pairs = compared_pairs(&contest.players.iter().map(|player| player.role).collect::<Vec<_>>());
        let alpha = ALPHA / pairs.len() as f64;
        Self {
            tests: pairs.into_iter().map(|pair| (pair, Betting::new(alpha))).collect(),
            score_range: (!contest.is_head_to_head).then(|| contest.metric.range().unwrap_or(f64::INFINITY)),
        }
    }

    /// Takes the scores of each match of the next seed.
    pub fn add_seed(&mut self, matches: &[impl AsRef<[Score]>]) {
        let mut gaps = BTreeMap::<[usize; 2], f64>::new();
        if let Some(range) = self.score_range {
            let scores = matches.iter().flat_map(AsRef::as_ref);
            let merits: BTreeMap<usize, f64> = scores.map(|score| (score.player, score.merit)).collect();
            let gap = |&[a, b]: &[usize; 2]| Some(([a, b], (merits.get(&a)? - merits.get(&b)?) / range));
            gaps.extend(self.tests.keys().filter_map(gap));
        } else {
            for scores in matches {
                let &[mut first, mut second] = scores.as_ref() else {
                    continue;
                };
                if first.player > second.player {
                    std::mem::swap(&mut first, &mut second);
                }
                *gaps.entry([first.player, second.player]).or_default() += first.points_against(second) - 0.5;
            }
        }
        for (pair, gap) in gaps {
            self.tests.entry(pair).and_modify(|test| test.add(gap));
        }
    }

    /// How player `a` compares with player `b`, if that is settled.
    pub fn verdict(&self, a: usize, b: usize) -> Option<Ordering> {
        let verdict = self.tests.get(&[a.min(b), a.max(b)])?.verdict()?;
        Some(if a < b { verdict } else { verdict.reverse() })
    }

    /// Whether every comparison is settled.
    pub fn is_decided(&self) -> bool {
        self.open_pairs().next().is_none()
    }

    /// Whether a match of these players would add to a comparison that is still open.
    pub fn wants(&self, players: &[usize]) -> bool {
        self.open_pairs()
            .any(|pair| players.iter().all(|player| pair.contains(player)))
    }

    fn open_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.tests
            .iter()
            .filter(|(_, test)| test.verdict().is_none())
            .map(|(&pair, _)| pair)
    }
}

/// The places of the seeds in the same round as the one in this place, counting from 0.
///
/// Who plays is chosen once a round, from all earlier rounds, so it depends on neither timing nor `--jobs`.
/// Rounds grow with the run, which keeps providers busy and overshoots by a quarter at most.
pub fn round_containing(place: u64) -> Range<u64> {
    let mut round = 0..4;
    while !round.contains(&place) {
        round = round.end..round.end + (round.end / 4).max(4);
    }
    round
}
