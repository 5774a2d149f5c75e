//! What a run should cost, worked out from sample asks before any call is made.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use serde::Serialize;
use shotclock_calls::{NamedModel, Queue, SeedEstimate, Spend, price_under_cap};
use shotclock_core::{CaseSet, ClockKind, Result, SampleAsk, SampleAsks};
use shotclock_players::{Quote, Request};
use shotclock_record::{Bills, Caps, Cost, Setup};
use shotclock_wording::{Message, list, message};

use crate::match_runner::LIVE_TAKES;
use crate::request::RunRequest;
use crate::workload::Workload;

const BYTES_PER_TOKEN: f64 = 3.5;
const IMAGE_TOKENS: u32 = 800;
const OUTPUT_TOKENS_PER_QUESTION: u32 = 10;
const OUTPUT_TOKENS_PER_REQUEST: u32 = 60;
const ASSUMED_LATENCY: Duration = Duration::from_secs(1);

/// A run's expected calls, cost and time. Displaying it gives the estimate in sentences.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Estimate {
    pub seeds: u64,
    pub matches: u64,
    /// The part of each player that makes calls.
    pub players: Vec<PlayerEstimate>,
    pub calls: u64,
    /// Their cost. It is `None` if any model's price is unknown.
    pub cost_usd: Option<f64>,
    /// How long they would take at one second each.
    pub seconds: u64,
    /// The cap in dollars.
    pub max_cost: f64,
    /// How much of that cap a resumed run has used.
    pub spent_usd: f64,
    pub max_calls: Option<u64>,
    /// How many of the seeds the caps should buy.
    pub affordable_seeds: u64,
    /// For a file of cases, which of its rows and columns are used.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cases: Option<CaseSet>,
    /// What the user should know before paying.
    pub cautions: Vec<Message>,
    #[serde(skip)]
    pub(crate) is_capped_in_dollars: bool,
    #[serde(skip)]
    pub(crate) seed_noun: &'static str,
    #[serde(skip)]
    pub(crate) may_stop_sooner: bool,
    /// What the warm-up and one seed should cost, which is the least that gives a result.
    #[serde(skip)]
    pub(crate) first_spend: Spend,
}

/// One player's part of an [`Estimate`].
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct PlayerEstimate {
    pub name: String,
    pub calls: u64,
    /// Its calls if it plays badly, and if it plays well.
    pub calls_range: [u64; 2],
    /// Its cost, if its price is known.
    pub cost_usd: Option<f64>,
    /// What its calls are counted at. A hybrid has none, since its calls are counted at its halves' prices.
    pub price: Option<Quote>,
}

/// A player, and the models that answer for it. A hybrid is costed as if it put every ask to both halves.
pub(crate) struct CallingPlayer<'a> {
    pub name: &'a str,
    pub models: Vec<(&'a NamedModel, &'a Queue)>,
}

/// What a run that is being resumed has spent, and on what.
#[derive(Default)]
pub(crate) struct Past {
    pub spent: Spend,
    pub bills: Option<Bills>,
}

/// What one player should spend.
struct Forecast {
    warm_up: Spend,
    one_match: SpendRange,
    is_cost_known: bool,
}

/// What a player spends if it plays badly, and if it plays well.
#[derive(Clone, Copy, Default)]
struct SpendRange {
    if_weak: Spend,
    if_strong: Spend,
}

impl SpendRange {
    /// Works out one match from what each sample costs.
    fn of_match(asks: &SampleAsks, sample_spends: &[Spend]) -> Self {
        let samples = || asks.samples.iter().zip(sample_spends);
        Self {
            if_weak: samples().map(|(sample, &spend)| spend * sample.times_if_weak).sum(),
            if_strong: samples().map(|(sample, &spend)| spend * sample.times_if_strong).sum(),
        }
    }

    fn times(self, factor: f64) -> Self {
        Self {
            if_weak: self.if_weak * factor,
            if_strong: self.if_strong * factor,
        }
    }

    fn middle(self) -> Spend {
        (self.if_weak + self.if_strong) * 0.5
    }
}

/// Returns one player's spend on one seed on which it has this many matches, given what each sample costs it.
pub(crate) fn seed_estimate(matches: f64, asks: &SampleAsks, sample_spends: &[Spend]) -> SeedEstimate {
    let one_match = SpendRange::of_match(asks, sample_spends);

    SeedEstimate {
        usual: one_match.middle() * matches,
        high: one_match.if_weak.max(one_match.if_strong) * matches,
    }
}

/// Guesses what a sample costs from its size. It fails if the model cannot take the sample.
fn guess_spend(sample: &SampleAsk, named: &NamedModel, caps: Caps) -> Result<Spend> {
    let model = &named.model;
    let requests = model.requests(&sample.ask)?;
    let per_question = if sample.ask.is_request {
        OUTPUT_TOKENS_PER_REQUEST
    } else {
        OUTPUT_TOKENS_PER_QUESTION
    };
    let output_tokens = per_question * sample.ask.flatten().len().div_ceil(requests.len()) as u32;
    let spend_on = |request: &Request| {
        let image_tokens = request.images as u32 * IMAGE_TOKENS;
        let input_tokens = (request.text_bytes() as f64 / BYTES_PER_TOKEN) as u32 + image_tokens;
        Spend::call(
            named,
            price_under_cap(model, caps).map(|quote| quote.price.cost(input_tokens, output_tokens)),
        )
    };
    Ok(requests.iter().map(spend_on).sum())
}

impl Forecast {
    fn guessed(models: &[(&NamedModel, &Queue)], asks: &SampleAsks, caps: Caps) -> Result<Self> {
        let spend_on = |sample| models.iter().map(|(named, _)| guess_spend(sample, named, caps)).sum();
        let sample_spends: Vec<Spend> = asks.samples.iter().map(spend_on).collect::<Result<_>>()?;
        Ok(Self {
            warm_up: sample_spends.iter().copied().sum(),
            one_match: SpendRange::of_match(asks, &sample_spends),
            is_cost_known: models
                .iter()
                .all(|(named, _)| named.model.price().is_some() || named.is_free()),
        })
    }

    /// Replaces the guess with what the player's matches have really cost. Its warm-up is stored already.
    fn corrected_by(self, real: Cost) -> Self {
        let guess = self.one_match.middle();
        let scaled = guess * (real.calls / guess.calls.max(f64::MIN_POSITIVE));
        let spend = Spend {
            usd: real.usd.unwrap_or(scaled.usd),
            ..scaled
        };
        Self {
            warm_up: Spend::default(),
            one_match: SpendRange {
                if_weak: spend,
                if_strong: spend,
            },
            is_cost_known: self.is_cost_known || real.usd.is_some(),
        }
    }
}

impl Estimate {
    pub(crate) fn new(
        setup: &Setup,
        workload: &Workload,
        past: &Past,
        request: &RunRequest,
        asks: &SampleAsks,
        calling: &[CallingPlayer],
    ) -> Result<Self> {
        let caps = request.caps;
        let seeds = workload.seeds;
        let mut players = Vec::new();
        let mut called = Vec::new();
        let mut per_seed = Spend::default();
        let mut warm_up = Spend::default();
        // A round is as many calls as a queue lets through at once.
        let mut rounds_by_queue = HashMap::<&str, f64>::new();
        let mut calls_in_longest_match = 0.0;
        for (place, CallingPlayer { name, models }) in calling.iter().enumerate() {
            let matches = workload.matches_each[place] as f64;
            if models.is_empty() || matches == 0.0 {
                continue;
            }
            let mut forecast = Forecast::guessed(models, asks, caps)?;
            forecast.one_match = forecast.one_match.times(setup.times_asked(place));
            if let Some(real) = past.bills.as_ref().and_then(|bills| bills.cost_of_match(place)) {
                forecast = forecast.corrected_by(real);
            }
            let one_match = forecast.one_match;
            let in_all = |one_match: Spend| one_match * matches + forecast.warm_up;
            let total = in_all(one_match.middle());
            for &(named, queue) in models {
                *rounds_by_queue.entry(&queue.name).or_default() +=
                    total.calls / (models.len() * queue.concurrency()) as f64;
                called.push(named);
            }
            calls_in_longest_match = one_match.if_strong.calls.max(calls_in_longest_match);
            per_seed = per_seed + one_match.middle() * workload.matches_per_seed_of(place);
            warm_up = warm_up + forecast.warm_up;
            players.push(PlayerEstimate {
                name: (*name).to_owned(),
                calls: total.calls.round() as u64,
                calls_range: [one_match.if_weak, one_match.if_strong].map(|spend| in_all(spend).calls.round() as u64),
                cost_usd: forecast.is_cost_known.then_some(total.usd),
                price: match models[..] {
                    [(only, _)] => price_under_cap(&only.model, caps).cloned(),
                    _ => None,
                },
            });
        }
        let limit = Spend::limit(caps, setup.shard);
        let calls = players.iter().map(|player| player.calls).sum();
        let calls_in_a_row = if setup.clock.kind == ClockKind::Live {
            calls as f64
        } else if setup.source.runs_a_program() {
            (calls as f64 / request.threads() as f64).max(calls_in_longest_match)
        } else {
            calls_in_longest_match
        };
        let local_turns =
            setup.local_players.len() + setup.entrants.iter().filter(|entrant| entrant.is_hybrid()).count();
        let paced_seconds = setup.rate.map_or(0.0, |rate| {
            (seeds * setup.shard.count) as f64 / rate * local_turns.max(1) as f64
        });
        let rounds = rounds_by_queue
            .into_values()
            .fold(calls_in_a_row.max(paced_seconds), f64::max);
        Ok(Self {
            seeds,
            matches: workload.matches,
            calls,
            cost_usd: players
                .iter()
                .try_fold(0.0, |total, player| Some(total + player.cost_usd?)),
            players,
            seconds: (rounds * ASSUMED_LATENCY.as_secs_f64()) as u64,
            max_cost: limit.usd,
            spent_usd: past.spent.usd,
            max_calls: (caps.max_calls.is_some() || per_seed.unpriced_calls > 0.0)
                .then_some(limit.unpriced_calls as u64),
            affordable_seeds: (limit - past.spent - warm_up).holds(per_seed).min(seeds as f64) as u64,
            cases: setup.source.cases().cloned(),
            cautions: cautions(setup, &called),
            is_capped_in_dollars: called.iter().any(|named| price_under_cap(&named.model, caps).is_some()),
            seed_noun: setup.source.seed_noun(),
            may_stop_sooner: setup.until_decided,
            first_spend: warm_up + per_seed,
        })
    }
}

fn cautions(setup: &Setup, called: &[&NamedModel]) -> Vec<Message> {
    let is_cut_short = |named: &&&NamedModel| Some(named.model.timeout()) < setup.clock.deadline;
    let cut_short: BTreeSet<&str> = called
        .iter()
        .filter(is_cut_short)
        .map(|named| &*named.spec.name)
        .collect();
    let may_pay = !called.iter().all(|named| named.is_free());

    let cautions = [
        (!cut_short.is_empty()).then(|| message!("estimate-short-timeout", players = list(&Vec::from_iter(cut_short)))),
        (may_pay && setup.clock.kind == ClockKind::Live)
            .then(|| message!("estimate-live-again", takes = u64::from(LIVE_TAKES))),
        (may_pay && !setup.source.is_repeatable()).then(|| message!("estimate-not-repeatable")),
    ];
    cautions.into_iter().flatten().collect()
}
