//! What a hybrid of two models would have done, worked out from their stored answers.

use std::time::Duration;

use shotclock_core::HybridRule;

use crate::answers::{PlayerAnswers, StoredAnswer, per_1000};

/// A cascade's threshold is a whole number of hundredths, so that its spec states it exactly.
const THRESHOLD_STEPS: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct Hybrid<'a> {
    fast: &'a PlayerAnswers,
    slow: &'a PlayerAnswers,
    rule: HybridRule,
    deadline: Option<Duration>,
}

/// What a hybrid does with one case.
struct Outcome {
    merit: f64,
    cost_usd: f64,
    uses_slow: bool,
}

/// What a cascade gains and pays by passing some cases on to its slow half.
#[derive(Clone, Copy, Default)]
struct Escalation {
    cases: usize,
    tuning_gain: f64,
    cost_usd: f64,
}

/// Whether the case in this place, counting from 0, helps to choose a hybrid. The others are held out to score it.
/// They alternate, so that a model that was cut short has both kinds.
pub(crate) fn is_for_tuning(place: usize) -> bool {
    place.is_multiple_of(2)
}

impl<'a> Hybrid<'a> {
    /// The race of two models, if there is a deadline and they would not slow each other.
    pub fn race(fast: &'a PlayerAnswers, slow: &'a PlayerAnswers, deadline: Option<Duration>) -> Option<Self> {
        (deadline.is_some() && !(fast.is_local && slow.is_local)).then_some(Self {
            fast,
            slow,
            rule: HybridRule::Race,
            deadline,
        })
    }

    /// The cascade of two models that does best on the tuning cases, of those that ever ask the slow half and whose
    /// cost for 1,000 decisions `is_affordable`. The lowest threshold wins a tie.
    pub fn best_cascade(
        fast: &'a PlayerAnswers,
        slow: &'a PlayerAnswers,
        deadline: Option<Duration>,
        is_affordable: impl Fn(Option<f64>) -> bool,
    ) -> Option<Self> {
        if !fast.can_lead_cascade {
            return None;
        }
        let cascade = |step: usize| Self {
            fast,
            slow,
            rule: HybridRule::Cascade { below: threshold(step) },
            deadline,
        };
        let any_cascade = cascade(1);
        // One pass serves every threshold: each case is filed under the highest one that its confidence meets.
        let mut by_step = [Escalation::default(); THRESHOLD_STEPS + 1];
        let mut cost_usd = 0.0;
        for (place, (first, second)) in any_cascade.shared_answers().enumerate() {
            let escalation = &mut by_step[highest_step_met(first.confidence)];
            escalation.cases += 1;
            escalation.cost_usd += f64::from(second.cost_usd);
            cost_usd += f64::from(first.cost_usd);
            if is_for_tuning(place) {
                escalation.tuning_gain +=
                    asked_after(first.latency(), second).merit_at(deadline) - first.merit_at(deadline);
            }
        }
        let mut gain = 0.0;
        let mut best: Option<(usize, f64)> = None;
        for (step, escalation) in (1..=THRESHOLD_STEPS).zip(by_step) {
            gain += escalation.tuning_gain;
            cost_usd += escalation.cost_usd;
            let is_better = escalation.cases > 0 && best.is_none_or(|(_, best_gain)| gain > best_gain);
            if is_better && is_affordable(any_cascade.per_1000(cost_usd)) {
                best = Some((step, gain));
            }
        }
        best.map(|(step, _)| cascade(step))
    }

    /// The player as `run` takes it.
    pub fn spec(&self) -> String {
        let halves = format!("{}+{}", self.fast.name, self.slow.name);
        match self.rule {
            HybridRule::Cascade { below } => format!("cascade:{halves},below={below}"),
            HybridRule::Race => format!("race:{halves}"),
        }
    }

    /// How many cases both halves answered.
    pub fn cases(&self) -> usize {
        self.fast.answers.len().min(self.slow.answers.len())
    }

    pub fn merits(&self) -> impl Iterator<Item = f64> {
        self.outcomes().map(|outcome| outcome.merit)
    }

    pub fn cost_per_1000_usd(&self) -> Option<f64> {
        self.per_1000(self.outcomes().map(|outcome| outcome.cost_usd).sum())
    }

    /// The share of cases on which the slow half's answer stands.
    pub fn slow_share(&self) -> f64 {
        self.outcomes().filter(|outcome| outcome.uses_slow).count() as f64 / self.cases() as f64
    }

    fn per_1000(&self, total_usd: f64) -> Option<f64> {
        (self.fast.is_cost_known && self.slow.is_cost_known).then(|| per_1000(total_usd, self.cases()))
    }

    fn shared_answers(&self) -> impl Iterator<Item = (&StoredAnswer, &StoredAnswer)> {
        self.fast.answers.iter().zip(&self.slow.answers)
    }

    fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        self.shared_answers().map(|(fast, slow)| self.outcome(fast, slow))
    }

    fn outcome(&self, fast: &StoredAnswer, slow: &StoredAnswer) -> Outcome {
        let start = self.rule.slow_start(fast.confidence, fast.latency());
        let asked = start.map(|start| asked_after(start, slow));
        let taken = asked.filter(|slow| self.rule.takes_slow(slow.is_usable, slow.latency(), self.deadline));
        Outcome {
            merit: taken.unwrap_or(*fast).merit_at(self.deadline),
            cost_usd: f64::from(fast.cost_usd) + asked.map_or(0.0, |slow| slow.cost_usd.into()),
            uses_slow: taken.is_some(),
        }
    }
}

/// The slow answer, asked for only once the fast one has come.
fn asked_after(start: Duration, answer: &StoredAnswer) -> StoredAnswer {
    StoredAnswer {
        latency_us: answer.latency_us.saturating_add(start.as_micros() as u32),
        ..*answer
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
