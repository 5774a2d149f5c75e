//! Tries every pair of models, threshold and delay on the tuning cases.

use std::time::Duration;

use shotclock_core::HybridRule;

use super::field::Field;
use super::hybrid::{Hybrid, Outcome, work_out};
use crate::answers::PlayerAnswers;
use crate::goal::{CaseTraits, Scored};

/// A threshold is a whole number of hundredths, so that a spec states it exactly.
const THRESHOLD_STEPS: usize = 100;
/// The delays are the multiples of this part of the deadline.
const DELAY_STEPS: u32 = 10;
/// More cases would choose no better.
const MOST_TUNING_CASES: usize = 10_000;

// The places of a hybrid's totals over some cases. Each requirement has a sum and a weight after these.
const MERIT: usize = 0;
const COST: usize = 1;
const SLOW_ASKS: usize = 2;
const FIRST_REQUIREMENT: usize = 3;

/// A hybrid that is under the ceiling and meets the requirements on the tuning cases, and how it did there.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub hybrid: Hybrid<'a>,
    pub merit: f64,
    pub cost_per_1000_usd: Option<f64>,
    slow_asks: f64,
}

impl Trial<'_> {
    /// Orders the best first. Of two with one score, the better is the cheaper, and then the one with fewer calls.
    pub fn rank(&self) -> [i64; 3] {
        let cost = self.cost_per_1000_usd.unwrap_or(1e9);
        [-self.merit * 1e9, cost * 1e6, self.slow_asks].map(|figure| figure.round() as i64)
    }
}

impl<'a> Field<'a> {
    pub fn trials(&self) -> Vec<Trial<'a>> {
        let models = || {
            self.answers
                .players
                .iter()
                .filter(|player| player.is_model && player.answers.len() > 1)
        };
        let mut trials = Vec::new();
        for fast in models() {
            for slow in models().filter(|slow| slow.name != fast.name) {
                for after in self.delays(fast, slow) {
                    self.try_thresholds(
                        Hybrid {
                            fast,
                            slow,
                            rule: HybridRule { below: 0.0, after },
                        },
                        &mut trials,
                    );
                }
            }
        }
        trials
    }

    pub fn tuning_merit(&self, scored: &[Scored]) -> f64 {
        let cases = self.tuning(scored.iter());
        let totals = cases.fold([0.0; 2], |[merit, weight], (case, it)| {
            [merit + case.weight * it.merit, weight + case.weight]
        });
        totals[0] / totals[1]
    }

    fn tuning<T>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = (&'a CaseTraits, T)> {
        self.answers
            .cases
            .iter()
            .zip(items)
            .filter(|(case, _)| case.is_for_tuning)
            .take(MOST_TUNING_CASES)
    }

    /// Two models on this machine would slow each other, so they are never asked at once.
    fn delays(&self, fast: &PlayerAnswers, slow: &PlayerAnswers) -> Vec<Option<Duration>> {
        let mut delays = vec![None];
        if let Some(deadline) = self.terms.deadline.filter(|_| !(fast.is_local && slow.is_local)) {
            let slowest = fast.answers.iter().map(|answer| answer.latency_us).max().unwrap_or(0);
            let steps = (1..DELAY_STEPS)
                .rev()
                .map(|step| (deadline * step / DELAY_STEPS).as_millis() as u64);
            let reached = steps.filter(|&millis| millis > 0 && millis * 1000 < slowest.into());
            delays.extend(reached.chain([0]).map(|millis| Some(Duration::from_millis(millis))));
        }
        delays
    }

    /// One pass serves every threshold. Each case is filed under the highest one that its confidence meets, with what
    /// changes if it counts as unsure.
    fn try_thresholds(&self, hybrid: Hybrid<'a>, trials: &mut Vec<Trial<'a>>) {
        let with_threshold = |below| HybridRule { below, ..hybrid.rule };
        let width = FIRST_REQUIREMENT + 2 * self.answers.goal.requirements.len();
        let mut totals = vec![0.0; width];
        let mut changes = vec![vec![0.0; width]; THRESHOLD_STEPS + 1];
        let (mut weight, mut cases) = (0.0, 0.0);
        for (&case, answers) in self.tuning(hybrid.answers()) {
            let [if_sure, if_unsure] =
                [0.0, f64::INFINITY].map(|below| work_out(with_threshold(below), answers, self.terms.deadline));
            let change = &mut changes[highest_step_met(answers[0].confidence)];
            self.add(&mut totals, case, &if_sure, 1.0);
            self.add(change, case, &if_sure, -1.0);
            self.add(change, case, &if_unsure, 1.0);
            weight += case.weight;
            cases += 1.0;
        }
        let is_race = hybrid.rule.after == Some(Duration::ZERO);
        let has_confidence = hybrid.fast.has_confidence();
        let mut note = |rule: HybridRule, totals: &[f64]| {
            let cost_per_1000_usd = hybrid.known_cost(1000.0 * totals[COST] / cases);
            let mut shares = self
                .answers
                .goal
                .requirements
                .iter()
                .zip(totals[FIRST_REQUIREMENT..].chunks(2));
            if totals[SLOW_ASKS] > 0.0
                && self.terms.affords(cost_per_1000_usd)
                && shares.all(|(requirement, share)| requirement.allows(share[0] / share[1]))
            {
                let hybrid = Hybrid { rule, ..hybrid };
                trials.push(Trial {
                    hybrid,
                    merit: totals[MERIT] / weight,
                    cost_per_1000_usd,
                    slow_asks: totals[SLOW_ASKS],
                });
            }
        };
        if !is_race {
            note(hybrid.rule, &totals);
        }
        for (step, change) in (1..).zip(&changes) {
            totals
                .iter_mut()
                .zip(change)
                .for_each(|(total, change)| *total += change);
            if !is_race && has_confidence && step <= THRESHOLD_STEPS && change.iter().any(|&it| it != 0.0) {
                note(with_threshold(threshold(step)), &totals);
            }
        }
        if is_race {
            note(HybridRule::RACE, &totals);
        }
    }

    fn add(&self, totals: &mut [f64], case: CaseTraits, outcome: &Outcome, sign: f64) {
        totals[MERIT] += sign * case.weight * outcome.scored.merit;
        totals[COST] += sign * outcome.cost_usd;
        totals[SLOW_ASKS] += sign * f64::from(outcome.asks_slow);
        let shares = totals[FIRST_REQUIREMENT..].chunks_mut(2);
        for (share, value) in shares.zip(self.answers.goal.observe(case, outcome.scored)) {
            if let Some(value) = value {
                share[0] += sign * case.weight * value;
                share[1] += sign * case.weight;
            }
        }
    }
}

fn threshold(step: usize) -> f64 {
    step as f64 / THRESHOLD_STEPS as f64
}

/// The highest step whose threshold this confidence meets, or 0 if it meets none.
fn highest_step_met(confidence: f64) -> usize {
    // Truncating would misplace a confidence such as 0.29, whose product with 100 is a little under 29.
    let nearest = ((confidence * THRESHOLD_STEPS as f64 + 0.5) as usize).min(THRESHOLD_STEPS);
    nearest.saturating_sub(usize::from(confidence < threshold(nearest)))
}
