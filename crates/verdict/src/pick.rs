//! Which model, or which hybrid of two, to use.

use std::time::Duration;

use crate::stats::{ALPHA, Estimate, Interval};
use serde::Serialize;
use shotclock_core::Metric;

use crate::answers::PlayerAnswers;
use crate::hybrid::{Hybrid, is_for_tuning};
use crate::ranking::Ranking;
use crate::sample::{Sample, paired_gap, reach};

/// Costs are stored to about seven figures, so two that differ by less than this share are the same.
const COST_TOLERANCE: f64 = 1e-6;

/// What a pick must meet.
#[derive(Clone, Copy, Debug)]
pub struct PickTerms<'a> {
    /// What a score measures.
    pub metric: &'a Metric,
    /// An answer that took longer than this is late.
    pub deadline: Option<Duration>,
    /// The most that 1,000 decisions may cost, in US dollars.
    pub max_usd_per_1000: Option<f64>,
    /// The name of a control that the pick must be shown to beat.
    pub baseline: Option<&'a str>,
}

/// Why nothing is picked.
#[derive(Clone, Debug, PartialEq)]
pub enum NoPick {
    /// No model that can be picked has an answer and is under the ceiling.
    NoCandidate,
    /// No candidate is shown to beat the baseline.
    NoneBeatsBaseline {
        /// The single model that scored highest.
        best: String,
    },
}

/// What to use, and how sure that is.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Pick {
    /// A model's name, or a hybrid's spec as `run` takes it.
    pub player: String,
    /// Its mean merit, with an interval whose lower end allows for its having been chosen as the winner.
    ///
    /// For a single model it covers every case that the model answered. For a hybrid it covers the second, fourth,
    /// sixth and so on of the cases that both halves answered, in the run's order. The merits of the other cases chose
    /// the halves and the threshold.
    pub score: Interval,
    /// Its plain mean merit over every case that it, or both of its halves, answered. A real run reproduces this.
    pub score_on_all_cases: f64,
    /// What 1,000 decisions cost in US dollars, if that is known.
    pub cost_per_1000_usd: Option<f64>,
    /// The cheapest single model that costs less and cannot be told apart from the pick.
    pub cheaper: Option<Candidate>,
    /// The best single model under the ceiling.
    pub best_single: String,
    pub is_hybrid: bool,
    /// The single models under the ceiling that the pick cannot be told apart from.
    pub level_with: Vec<String>,
    /// The models that answered fewer cases than another did.
    pub cut_short: Vec<String>,
    /// The models that cost too much, or whose cost is unknown, where there is a ceiling. One may still be a hybrid's
    /// slow half.
    pub over_ceiling: Vec<String>,
    /// Each single model, even one over the ceiling, and the best cascade and race under it. The best score is first.
    pub candidates: Vec<Candidate>,
    /// The controls that it is not shown to beat.
    #[serde(skip)]
    pub unbeaten_controls: Vec<String>,
}

/// A single model or a hybrid that was weighed.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Candidate {
    /// A model's name, or a hybrid's spec.
    pub player: String,
    /// Its mean merit, on the cases that [`Pick::score`] describes. Only the pick's own interval is widened.
    pub score: Interval,
    /// What 1,000 decisions cost in US dollars, if that is known.
    pub cost_per_1000_usd: Option<f64>,
    /// The share of cases on which a hybrid uses its slow half's answer.
    pub slow_share: Option<f64>,
    /// How many cases `score` covers.
    pub cases: u64,
}

/// Chooses what to use. `ranking` is that of the same players under the same deadline, and it alone says which single
/// players can be told apart.
pub fn pick(players: &[PlayerAnswers], ranking: &Ranking, terms: &PickTerms) -> Result<Pick, NoPick> {
    let picker = Picker::new(players, ranking, terms);
    let best_single = picker.best_single().ok_or(NoPick::NoCandidate)?;
    let hybrids = picker.best_hybrids(best_single);
    let winning_hybrid = hybrids
        .iter()
        .filter_map(|hybrid| Some((hybrid, picker.proven_lead(hybrid, best_single)?)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(hybrid, _)| hybrid);

    let single_beats = |other: &PlayerAnswers| ranking.is_ahead(&best_single.name, &other.name);
    let hybrid_beats =
        |other: &PlayerAnswers| winning_hybrid.is_some_and(|hybrid| picker.held_out_lead(hybrid, other).is_some());
    let is_unbeaten = |other: &&PlayerAnswers| !single_beats(other) && !hybrid_beats(other);
    let unbeaten_controls = names(players.iter().filter(|player| player.is_control).filter(is_unbeaten));
    if terms
        .baseline
        .is_some_and(|baseline| unbeaten_controls.iter().any(|control| control == baseline))
    {
        let best = best_single.name.clone();
        return Err(NoPick::NoneBeatsBaseline { best });
    }

    let weighed = match winning_hybrid {
        Some(hybrid) => picker.weigh_hybrid(hybrid),
        None => picker.weigh_single(best_single),
    };
    let Weighed {
        candidate: mut winner,
        sample,
    } = weighed.ok_or(NoPick::NoCandidate)?;
    let rivals = picker.affordable.len() + hybrids.len();
    let widened = sample.interval_of_winner(winner.score, terms.metric, picker.usual_reach, rivals);
    winner.score = widened.ok_or(NoPick::NoCandidate)?;

    let singles = picker.models.iter().filter_map(|model| picker.weigh_single(model));
    let all = singles.chain(hybrids.iter().filter_map(|hybrid| picker.weigh_hybrid(hybrid)));
    let with_picks_interval = |Weighed { candidate, .. }| match candidate.player == winner.player {
        true => winner.clone(),
        false => candidate,
    };
    let mut candidates: Vec<Candidate> = all.map(with_picks_interval).collect();
    candidates.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));

    let rival_models = picker
        .affordable
        .iter()
        .copied()
        .filter(|model| model.name != winner.player);
    let level_with = names(rival_models.filter(is_unbeaten));
    let models = || players.iter().filter(|player| player.can_be_picked);
    let is_over_ceiling = |model: &&PlayerAnswers| !terms.allows(model.cost_per_1000_usd());
    Ok(Pick {
        cheaper: cheapest_below(&winner, &candidates, &level_with),
        player: winner.player,
        score: winner.score,
        score_on_all_cases: winning_hybrid.map_or(winner.score.value, |hybrid| {
            hybrid.merits().sum::<f64>() / hybrid.cases() as f64
        }),
        cost_per_1000_usd: winner.cost_per_1000_usd,
        best_single: best_single.name.clone(),
        is_hybrid: winning_hybrid.is_some(),
        level_with,
        cut_short: names(models().filter(|model| model.answers.len() < picker.most_cases)),
        over_ceiling: names(picker.models.iter().copied().filter(is_over_ceiling)),
        candidates,
        unbeaten_controls,
    })
}

impl PickTerms<'_> {
    fn allows(&self, cost_per_1000_usd: Option<f64>) -> bool {
        self.max_usd_per_1000
            .is_none_or(|ceiling| cost_per_1000_usd.is_some_and(|cost| !costs_less(ceiling, cost)))
    }
}

struct Picker<'a> {
    terms: &'a PickTerms<'a>,
    players: &'a [PlayerAnswers],
    ranking: &'a Ranking,
    /// The players that can be picked and have answers.
    models: Vec<&'a PlayerAnswers>,
    /// The models under the ceiling. Those with the most cases come first, and of those the cheapest.
    affordable: Vec<&'a PlayerAnswers>,
    most_cases: usize,
    usual_reach: f64,
}

struct Weighed {
    candidate: Candidate,
    sample: Sample,
}

impl<'a> Picker<'a> {
    fn new(players: &'a [PlayerAnswers], ranking: &'a Ranking, terms: &'a PickTerms) -> Self {
        let models: Vec<&PlayerAnswers> = players
            .iter()
            .filter(|player| player.can_be_picked && !player.answers.is_empty())
            .collect();
        let mut priced: Vec<_> = models.iter().map(|&model| (model, model.cost_per_1000_usd())).collect();
        priced.retain(|&(_, cost)| terms.allows(cost));
        priced.sort_by(|(a, a_cost), (b, b_cost)| {
            let by_cost = a_cost.unwrap_or(f64::MAX).total_cmp(&b_cost.unwrap_or(f64::MAX));
            b.answers.len().cmp(&a.answers.len()).then(by_cost)
        });
        Self {
            terms,
            players,
            ranking,
            affordable: priced.into_iter().map(|(model, _)| model).collect(),
            most_cases: models.iter().map(|model| model.answers.len()).max().unwrap_or(0),
            usual_reach: reach(models.iter().flat_map(|player| player.merits(terms.deadline))),
            models,
        }
    }

    /// The best of the models that no other is ahead of. One that beats the baseline comes before any that does not.
    fn best_single(&self) -> Option<&'a PlayerAnswers> {
        let is_ahead = |a: &PlayerAnswers, b: &str| self.ranking.is_ahead(&a.name, b);
        let mut unbeaten = self.affordable.clone();
        unbeaten.retain(|model| !self.affordable.iter().any(|other| is_ahead(other, &model.name)));
        let mut proven = unbeaten.clone();
        proven.retain(|model| self.terms.baseline.is_none_or(|baseline| is_ahead(model, baseline)));
        let finalists = [&proven, &unbeaten, &self.affordable]
            .into_iter()
            .find(|models| !models.is_empty())?;
        finalists.iter().copied().reduce(|best, rival| {
            let coverage = rival.answers.len() as f64 / best.answers.len() as f64;
            let is_ahead = |gap| assured_lead(gap, coverage) > 0.0;
            if self.gap(rival, best).is_some_and(is_ahead) {
                rival
            } else {
                best
            }
        })
    }

    /// The cascade and the race that do best on the tuning cases.
    fn best_hybrids(&self, best_single: &PlayerAnswers) -> Vec<Hybrid<'a>> {
        let deadline = self.terms.deadline;
        let pairs = || {
            let with_others = |&fast: &&'a PlayerAnswers| self.models.iter().map(move |&slow| (fast, slow));
            let pairs = self.models.iter().flat_map(with_others);
            pairs.filter(|(fast, slow)| fast.name != slow.name)
        };
        let cascades = pairs()
            .filter_map(|(fast, slow)| Hybrid::best_cascade(fast, slow, deadline, |cost| self.terms.allows(cost)));
        let races = pairs()
            .filter_map(|(fast, slow)| Hybrid::race(fast, slow, deadline))
            .filter(|race| self.terms.max_usd_per_1000.is_none() || self.terms.allows(race.cost_per_1000_usd()));
        [self.best_of(cascades, best_single), self.best_of(races, best_single)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn best_of(&self, hybrids: impl Iterator<Item = Hybrid<'a>>, best_single: &PlayerAnswers) -> Option<Hybrid<'a>> {
        let with_lead = |hybrid: Hybrid<'a>| {
            let gap = paired_gap(tuning(hybrid.merits().zip(best_single.merits(self.terms.deadline))))?;
            let coverage = hybrid.cases() as f64 / best_single.answers.len() as f64;
            Some((hybrid, assured_lead(gap, coverage)))
        };
        let has_held_out_case = |hybrid: &Hybrid| hybrid.cases() > 1;
        hybrids
            .filter(has_held_out_case)
            .filter_map(with_lead)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(hybrid, _)| hybrid)
    }

    /// A hybrid's lead over the best single model on the held-out cases, if that is more than chance. Any model with
    /// as many cases might be the truly best one, so the hybrid must beat each of those too.
    fn proven_lead(&self, hybrid: &Hybrid, best_single: &PlayerAnswers) -> Option<f64> {
        let lead = self.held_out_lead(hybrid, best_single)?;
        let mut rivals = self
            .affordable
            .iter()
            .filter(|model| model.answers.len() >= hybrid.cases());
        rivals
            .all(|rival| self.held_out_lead(hybrid, rival).is_some())
            .then_some(lead)
    }

    /// A hybrid's lead over one model on the held-out cases, if that is more than chance.
    fn held_out_lead(&self, hybrid: &Hybrid, model: &PlayerAnswers) -> Option<f64> {
        let gap = paired_gap(held_out(hybrid.merits().zip(model.merits(self.terms.deadline))))?;
        (gap.value > 0.0 && gap.p_value() <= ALPHA).then_some(gap.value)
    }

    fn gap(&self, a: &PlayerAnswers, b: &PlayerAnswers) -> Option<Estimate> {
        paired_gap(a.merits(self.terms.deadline).zip(b.merits(self.terms.deadline)))
    }

    fn weigh_single(&self, model: &PlayerAnswers) -> Option<Weighed> {
        let place = self.players.iter().position(|player| player.name == model.name)?;
        let candidate = Candidate {
            player: model.name.clone(),
            score: (*self.ranking.ratings.get(place)?)?,
            cost_per_1000_usd: model.cost_per_1000_usd(),
            slow_share: None,
            cases: model.answers.len() as u64,
        };
        let sample = model.merits(self.terms.deadline).collect();
        Some(Weighed { candidate, sample })
    }

    fn weigh_hybrid(&self, hybrid: &Hybrid) -> Option<Weighed> {
        let sample: Sample = held_out(hybrid.merits()).collect();
        let candidate = Candidate {
            player: hybrid.spec(),
            score: sample.interval(self.terms.metric, self.usual_reach)?,
            cost_per_1000_usd: hybrid.cost_per_1000_usd(),
            slow_share: Some(hybrid.slow_share()),
            cases: sample.count(),
        };
        Some(Weighed { candidate, sample })
    }
}

/// A lead that was measured on this share of the cases, less what the missing cases could well take from it.
fn assured_lead(gap: Estimate, coverage: f64) -> f64 {
    if coverage >= 1.0 {
        return gap.value;
    }
    let error = gap.error * (1.0 - coverage).sqrt();
    Estimate { error, ..gap }.interval().low
}

fn tuning<T>(cases: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    cases
        .enumerate()
        .filter(|(place, _)| is_for_tuning(*place))
        .map(|(_, case)| case)
}

fn held_out<T>(cases: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    cases
        .enumerate()
        .filter(|(place, _)| !is_for_tuning(*place))
        .map(|(_, case)| case)
}

fn costs_less(a: f64, b: f64) -> bool {
    a < b * (1.0 - COST_TOLERANCE)
}

/// The cheapest of the candidates with these names, if it costs less than the winner. The better one wins a tie.
fn cheapest_below(winner: &Candidate, candidates: &[Candidate], names: &[String]) -> Option<Candidate> {
    let mut cheapest = None;
    let mut lowest_cost = winner.cost_per_1000_usd?;
    for candidate in candidates.iter().filter(|candidate| names.contains(&candidate.player)) {
        if let Some(cost) = candidate
            .cost_per_1000_usd
            .filter(|&cost| costs_less(cost, lowest_cost))
        {
            cheapest = Some(candidate);
            lowest_cost = cost;
        }
    }
    cheapest.cloned()
}

fn names<'a>(players: impl Iterator<Item = &'a PlayerAnswers>) -> Vec<String> {
    players.map(|player| player.name.clone()).collect()
}
