//! Says which model is really better from a few labels, in a run that is scored by agreement.
//!
//! Two players can differ in score only where their answers differ, or only one is in time. So a random sample of those
//! cases is enough, and its test may be looked at after every label.

use std::cmp::Ordering;
use std::time::Duration;

use crate::answers::{Agreement, Answers};
use crate::ranking::Comparison;
use crate::stats::{ALPHA, Betting, Interval, proportion};

/// Fewer labels say too little of an accuracy for it to be worth giving.
const FEWEST_FOR_ACCURACY: usize = 30;

/// How far the labelling of the cases on which models differ has come.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, ts_rs::TS)]
pub struct Labelling {
    pub disputed: u64,
    pub labelled: u64,
    /// How many have no label, although a later one has.
    pub skipped: u64,
}

/// Some answers with their labels, under one deadline.
pub struct Labelled<'a> {
    answers: &'a Answers,
    hashes: &'a Agreement,
    deadline: Option<Duration>,
}

impl Answers {
    /// It is `None` unless the scores are agreement.
    pub fn labelled(&self, deadline: Option<Duration>) -> Option<Labelled<'_>> {
        Some(Labelled {
            answers: self,
            hashes: self.agreement.as_ref()?,
            deadline,
        })
    }
}

impl Labelled<'_> {
    /// A player's answer to each case, if it was usable and in time.
    fn counted(&self, player: usize) -> impl Iterator<Item = Option<u64>> {
        let scored = self.answers.players[player].scored(self.deadline);
        scored
            .zip(&self.hashes.answers[player])
            .map(|(scored, &hash)| scored.is_answered.then_some(hash))
    }

    fn rivals(&self) -> Vec<usize> {
        let players = self.answers.players.iter().enumerate();
        players
            .filter(|(_, player)| !player.is_control)
            .map(|(place, _)| place)
            .collect()
    }

    pub(crate) fn comparisons(&self) -> Vec<Comparison> {
        let rivals = self.rivals();
        let pairs: Vec<[usize; 2]> = rivals
            .iter()
            .flat_map(|&a| rivals.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
            .collect();
        pairs
            .iter()
            .map(|&pair| self.compare(pair, ALPHA / pairs.len() as f64))
            .collect()
    }

    fn compare(&self, [a, b]: [usize; 2], alpha: f64) -> Comparison {
        let mut test = Betting::new(alpha);
        let [mut all, mut disputed, mut labelled, mut lead] = [0.0_f64; 4];
        let heaviest = self.answers.goal.heaviest();
        let cases = self.answers.cases.iter().zip(&self.hashes.labels);
        for ((own, other), (case, &label)) in self.counted(a).zip(self.counted(b)).zip(cases) {
            all += case.weight;
            disputed += if own == other { 0.0 } else { case.weight };
            if own != other && label.is_some() {
                let gain = f64::from(i8::from(own == label) - i8::from(other == label)) * case.weight;
                test.add(gain / heaviest);
                labelled += case.weight;
                lead += gain;
            }
        }
        let is_behind = test.verdict().map_or(lead < 0.0, Ordering::is_lt);
        let [leader, trailer] =
            if is_behind { [b, a] } else { [a, b] }.map(|player| self.answers.players[player].name.clone());
        let gap = if labelled > 0.0 {
            (lead / labelled * disputed / all).abs()
        } else {
            0.0
        };
        Comparison {
            leader,
            trailer,
            gap,
            decided: test.verdict().is_some(),
            more_seeds: None,
        }
    }

    pub fn labelling(&self) -> Labelling {
        let mut counted: Vec<_> = self.rivals().into_iter().map(|player| self.counted(player)).collect();
        let mut labelling = Labelling::default();
        for label in &self.hashes.labels {
            let given: Vec<Option<u64>> = counted.iter_mut().filter_map(Iterator::next).collect();
            if given.iter().any(|answer| *answer != given[0]) {
                labelling.disputed += 1;
                if label.is_some() {
                    labelling.labelled += 1;
                    labelling.skipped = labelling.disputed - labelling.labelled;
                }
            }
        }
        labelling
    }

    /// If the first cases all have labels, they are a fair sample. Returns their number, and each player's score on them.
    pub fn accuracies(&self) -> Option<(usize, Vec<(&str, Interval)>)> {
        let labels = &self.hashes.labels;
        let count = labels.iter().take_while(|label| label.is_some()).count();
        let accuracy = |player: usize| {
            let right = self
                .counted(player)
                .zip(&labels[..count])
                .filter(|(own, label)| own == *label)
                .count();
            (
                &*self.answers.players[player].name,
                proportion(right as f64 / count as f64, count as f64, ALPHA),
            )
        };
        let complete = self
            .rivals()
            .into_iter()
            .filter(|&player| self.hashes.answers[player].len() >= count);
        (count >= FEWEST_FOR_ACCURACY).then(|| (count, complete.map(accuracy).collect()))
    }
}
