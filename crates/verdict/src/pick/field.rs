//! Scores candidates under one deadline, and compares them.

use std::time::Duration;

use super::candidate::{Candidate, CheckedRequirement, Halves, costs_less};
use super::hybrid::{Hybrid, work_out};
use crate::answers::{Answers, PlayerAnswers};
use crate::contest::Contest;
use crate::goal::{CaseTraits, Scored};
use crate::ranking::Ranking;
use crate::sample::{Gap, Sample, reach};
use crate::stats::ALPHA;

/// What a pick must meet, besides the answers' goal.
#[derive(Clone, Copy, Debug)]
pub struct PickTerms<'a> {
    pub contest: &'a Contest,
    /// An answer that took longer than this is late.
    pub deadline: Option<Duration>,
    /// Whether that is the deadline that the run was played under. A played hybrid's answers depend on it.
    pub is_runs_deadline: bool,
    /// The most that 1,000 decisions may cost, in US dollars.
    pub max_usd_per_1000: Option<f64>,
    /// The name of a control that the pick must be shown to beat.
    pub baseline: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub answers: &'a Answers,
    pub ranking: &'a Ranking,
    pub terms: &'a PickTerms<'a>,
    pub usual_reach: f64,
}

/// A candidate, with how each case went for it.
#[derive(Clone)]
pub(super) struct Entry {
    pub candidate: Candidate,
    pub scored: Vec<Scored>,
    /// Its place among the run's players, unless it was worked out.
    pub place: Option<usize>,
}

impl PickTerms<'_> {
    pub(super) fn affords(&self, cost_per_1000_usd: Option<f64>) -> bool {
        self.max_usd_per_1000
            .is_none_or(|ceiling| cost_per_1000_usd.is_some_and(|cost| !costs_less(ceiling, cost)))
    }
}

impl<'a> Field<'a> {
    pub fn new(answers: &'a Answers, ranking: &'a Ranking, terms: &'a PickTerms) -> Self {
        let models = answers.players.iter().filter(|player| player.is_model);
        let usual_reach = reach(models.flat_map(|model| model.scored(terms.deadline)).map(|it| it.merit));
        Self {
            answers,
            ranking,
            terms,
            usual_reach,
        }
    }

    /// It is `None` for a player with no answers.
    pub fn played(&self, place: usize) -> Option<Entry> {
        let players = &self.answers.players;
        let player: &PlayerAnswers = &players[place];
        let mut entry = self.entry(
            player.name.clone(),
            player.scored(self.terms.deadline).collect(),
            Some(place),
        )?;
        entry.candidate.score = (*self.ranking.ratings.get(place)?)?;
        entry.candidate.cost_per_1000_usd = player.cost_per_1000_usd();
        entry.candidate.hybrid = player
            .hybrid
            .map(|(rule, halves)| Halves::new(rule, halves.map(|half| &players[half])));
        Some(entry)
    }

    /// It is `None` for a hybrid with no held-out case.
    pub fn worked_out(&self, hybrid: Hybrid) -> Option<Entry> {
        let (mut cost_usd, mut slow_answers) = (0.0, 0.0);
        let score = |answers| {
            let outcome = work_out(hybrid.rule, answers, self.terms.deadline);
            cost_usd += outcome.cost_usd;
            slow_answers += f64::from(outcome.uses_slow);
            outcome.scored
        };
        let mut entry = self.entry(hybrid.spec(), hybrid.answers().map(score).collect(), None)?;
        entry.candidate.cost_per_1000_usd = hybrid.known_cost(1000.0 * cost_usd / hybrid.cases() as f64);
        entry.candidate.slow_share = Some(slow_answers / hybrid.cases() as f64);
        entry.candidate.hybrid = Some(Halves::new(hybrid.rule, [hybrid.fast, hybrid.slow]));
        Some(entry)
    }

    fn entry(&self, player: String, scored: Vec<Scored>, place: Option<usize>) -> Option<Entry> {
        let goal = &self.answers.goal;
        let interval = |only_held_out| {
            self.merits(&scored, only_held_out)
                .interval(&self.terms.contest.metric, self.usual_reach)
        };
        let mut late = Sample::default();
        let mut shares = vec![Sample::default(); goal.requirements.len()];
        for (&case, &scored) in self.counted(&scored, place.is_none()) {
            late.add((!scored.is_answered).into(), case.weight);
            for (share, value) in shares.iter_mut().zip(goal.observe(case, scored)) {
                value.into_iter().for_each(|value| share.add(value, case.weight));
            }
        }
        let requirements = goal.requirements.iter().zip(shares).map(|(requirement, share)| {
            let measured = share.share(ALPHA);
            CheckedRequirement {
                term: requirement.to_string(),
                measured,
                is_met: measured.is_some_and(|it| requirement.allows(it.value)),
                is_shown: measured.is_some_and(|it| requirement.allows(it.low) && requirement.allows(it.high)),
            }
        });
        let (on_all, on_held_out) = (interval(false)?, interval(true));
        let mut latencies: Vec<u32> = scored.iter().map(|it| it.latency_us).collect();
        let p95_us = *latencies.select_nth_unstable((scored.len() * 95).div_ceil(100) - 1).1;
        let candidate = Candidate {
            player,
            score: if place.is_some() { on_all } else { on_held_out? },
            cases: late.count(),
            score_on_all_cases: on_all.value,
            score_on_held_out_cases: on_held_out,
            late: late.share(ALPHA)?.value,
            latency_p95_ms: f64::from(p95_us) / 1e3,
            cost_per_1000_usd: None,
            slow_share: None,
            hybrid: None,
            requirements: requirements.collect(),
        };
        Some(Entry {
            candidate,
            scored,
            place,
        })
    }

    fn counted<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        only_held_out: bool,
    ) -> impl Iterator<Item = (&'a CaseTraits, T)> {
        self.answers
            .cases
            .iter()
            .zip(items)
            .filter(move |(case, _)| !(only_held_out && case.is_for_tuning))
    }

    pub fn merits(&self, scored: &[Scored], only_held_out: bool) -> Sample {
        self.counted(scored, only_held_out)
            .map(|(case, scored)| (scored.merit, case.weight))
            .collect()
    }

    /// How far `a` is ahead of `b`, on the cases that chose neither of them.
    pub fn gap(&self, a: &Entry, b: &Entry) -> Option<Gap> {
        let cases = self.counted(a.scored.iter().zip(&b.scored), a.place.is_none() || b.place.is_none());
        Gap::of(cases.map(|(case, (a, b))| (a.merit, b.merit, case.weight)))
    }

    /// Whether `a` is ahead of `b` by more than chance. The ranking alone says that of two players of the run.
    pub fn is_ahead(&self, a: &Entry, b: &Entry) -> bool {
        if a.place.is_some() && b.place.is_some() {
            return self.ranking.is_ahead(&a.candidate.player, &b.candidate.player);
        }
        self.gap(a, b)
            .is_some_and(|gap| gap.estimate.value > 0.0 && gap.tested().p_value() <= ALPHA)
    }

    pub fn is_eligible(&self, entry: &Entry) -> bool {
        self.terms.affords(entry.candidate.cost_per_1000_usd) && entry.candidate.meets_requirements()
    }
}
