//! Finds the cheapest candidate that is shown to be within the margin of another.

use serde::Serialize;

use super::candidate::Candidate;
use super::field::{Entry, Field};
use super::search::Trial;
use crate::stats::{ALPHA, Estimate};
use crate::stopping::StoppingRule;

/// The run's own players share this error rate. The rest is for hybrids, which must also do well on the tuning cases.
const ALPHA_OF_PLAYERS: f64 = 0.8 * ALPHA;
/// Each hybrid that is tested costs at most this share of the one before.
const COST_STEP: f64 = 0.95;
/// Needing more than this many times the cases so far is no plan.
const FURTHEST_FORECAST: f64 = 100.0;

/// A cheaper candidate that looks to be within the margin, and is not yet shown to be.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct MaybeCheaper {
    #[serde(flatten)]
    pub candidate: Candidate,
    /// About how many more cases would show it, four times in five.
    pub more_cases: u64,
}

#[derive(Default)]
pub(super) struct Cheaper {
    pub shown: Option<Entry>,
    pub possible: Option<MaybeCheaper>,
}

impl Field<'_> {
    pub fn cheaper_than(&self, best: &Entry, players: &[&Entry], trials: &[Trial]) -> Cheaper {
        let contest = self.terms.contest;
        let rule = contest
            .stops_when_decided
            .then(|| StoppingRule::after_answers(contest, self.answers, self.terms.deadline));
        let mut found = Cheaper::default();
        let players: Vec<_> = players.iter().filter(|entry| self.would_save(entry, best)).collect();
        for entry in &players {
            // A run that stops when it likes what it sees must be judged by the rule that allows for that.
            let by_rule = rule
                .as_ref()
                .zip(entry.place.zip(best.place))
                .map(|(rule, (own, best))| rule.is_within_margin(own, best));
            self.test(
                entry,
                best,
                ALPHA_OF_PLAYERS / players.len() as f64,
                by_rule,
                &mut found,
            );
        }
        // Testing in a fixed order, up to the first failure, keeps the error rate of one test.
        for trial in self.ladder(best, trials) {
            let entry = self
                .worked_out(trial.hybrid)
                .filter(|entry| self.would_save(entry, best));
            if entry.is_some_and(|entry| !self.test(&entry, best, ALPHA, None, &mut found)) {
                break;
            }
        }
        let shown = found.shown.as_ref().map(|entry| &entry.candidate);
        found
            .possible
            .take_if(|possible| shown.is_some_and(|shown| !possible.candidate.costs_less_than(shown)));
        found
    }

    fn would_save(&self, entry: &Entry, best: &Entry) -> bool {
        let [own, other] = [&entry.candidate, &best.candidate];
        // By agreement, `best` is only the player in use, which may be unfit or often late.
        let is_fitter = || {
            !self.is_eligible(best)
                || own.score.low > other.score.high && own.late < other.late && !other.costs_less_than(own)
        };
        self.is_eligible(entry) && (own.costs_less_than(other) || self.answers.agreement.is_some() && is_fitter())
    }

    fn margin(&self) -> f64 {
        self.answers.goal.margin * self.terms.contest.metric.range().unwrap_or(self.usual_reach)
    }

    /// The hybrids that lose at most half of the margin on the tuning cases, best first and each cheaper than the last.
    fn ladder<'t>(&self, best: &Entry, trials: &'t [Trial]) -> Vec<&'t Trial<'t>> {
        let lowest_merit = self.tuning_merit(&best.scored) - self.margin() / 2.0;
        let is_close = |trial: &&Trial| trial.hybrid.cases() == best.scored.len() && trial.merit >= lowest_merit;
        let mut ladder: Vec<&Trial> = trials.iter().filter(is_close).collect();
        ladder.sort_by_key(|trial| trial.rank());
        let mut last_cost = best.candidate.cost_per_1000_usd.unwrap_or(0.0);
        ladder.retain(|trial| {
            let cost = trial.cost_per_1000_usd.filter(|&cost| cost < COST_STEP * last_cost);
            cost.map(|cost| last_cost = cost).is_some()
        });
        ladder
    }

    /// Notes whether `entry` is within the margin of `best`, at a one-sided error rate of `alpha`, and returns that.
    fn test(&self, entry: &Entry, best: &Entry, alpha: f64, by_rule: Option<bool>, found: &mut Cheaper) -> bool {
        let Some(gap) = self.gap(entry, best) else { return false };
        let room: Estimate = gap.room_within(self.margin());
        let is_shown = by_rule.unwrap_or(room.value > 0.0 && room.p_value() <= 2.0 * alpha);
        let candidate = &entry.candidate;
        let growth = room.growth_to_detect(2.0 * alpha);
        if is_shown {
            if found
                .shown
                .as_ref()
                .is_none_or(|other| candidate.costs_less_than(&other.candidate))
            {
                found.shown = Some(entry.clone());
            }
        } else if room.value > 0.0 && growth < FURTHEST_FORECAST {
            let cases = entry.scored.len().min(best.scored.len()) as f64;
            let more_cases = (cases * (growth - 1.0).max(0.5)).ceil() as u64;
            if found
                .possible
                .as_ref()
                .is_none_or(|other| candidate.costs_less_than(&other.candidate))
            {
                found.possible = Some(MaybeCheaper {
                    candidate: candidate.clone(),
                    more_cases,
                });
            }
        }
        is_shown
    }
}
