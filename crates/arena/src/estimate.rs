//! What a run should cost, worked out from a rehearsal by built-ins before any call is made.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use serde::Serialize;
use shotclock_core::{Ask, Builtin, Channel, ClockKind, Match, Rules, Strategy};
use shotclock_players::{Model, PriceSource, Quote};

use crate::calls::{Queue, SeedEstimate, Spend};
use crate::report::format::{count, dollars, whole};
use crate::{Caps, Format, Result, Setup};

/// Far from any run's seeds, so that a warm-up shows a model no position that it will be scored on.
const REHEARSAL_SEEDS: std::ops::Range<u64> = 1 << 60..(1 << 60) + 4;
/// How many asks of each rehearsed match are searched for a schema not yet seen.
const ASKS_SAMPLED: u32 = 40;
const BYTES_PER_TOKEN: f64 = 3.5;
const IMAGE_TOKENS: u32 = 800;
const OUTPUT_TOKENS_PER_QUESTION: u32 = 10;
const ASSUMED_LATENCY: Duration = Duration::from_secs(1);

/// What a game asks of one seat.
#[derive(Default)]
pub(crate) struct Rehearsal {
    /// One ask of each shape, then one more move, to be timed once its schema is warm.
    pub samples: Vec<(Channel, Ask)>,
    /// Another move, for getting a player ready again.
    pub spare: Option<Ask>,
    /// Asks in a match on each channel, for a player that is weak and for one that is strong.
    asks: [[f64; 2]; 2],
}

/// A run's expected calls, cost and time.
#[derive(Clone, Debug, Serialize)]
pub struct Estimate {
    pub seeds: u64,
    pub matches: u64,
    pub players: Vec<PlayerEstimate>,
    pub calls: u64,
    /// `None` if any model's price is unknown.
    pub cost_usd: Option<f64>,
    pub seconds: u64,
    pub max_cost: f64,
    pub max_calls: Option<u64>,
    /// How many of the seeds the caps should buy.
    pub affordable_seeds: u64,
    #[serde(skip)]
    unit: &'static str,
    #[serde(skip)]
    may_stop_sooner: bool,
    #[serde(skip)]
    pub(crate) per_seed: Spend,
    #[serde(skip)]
    pub(crate) warm_up: Spend,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayerEstimate {
    pub name: String,
    pub calls: u64,
    /// If it plays as badly as `random`, and as well as `cpu`.
    pub calls_range: [u64; 2],
    pub cost_usd: Option<f64>,
    /// What its calls are counted at. A hybrid's are counted at its halves' prices.
    pub price: Option<Quote>,
}

/// The price at which a model's calls count against the cap in dollars.
pub(crate) fn price_under_cap(model: &Model, caps: Caps) -> Option<Quote> {
    caps.price_for(model).and(model.quote().cloned())
}

/// A price and where it came from, as the end of a sentence about a cost.
pub(crate) fn explain_price(quote: &Quote) -> String {
    let rates = format!("${} in and ${} out per million tokens", quote.price.input, quote.price.output);
    let dated = quote.date.as_ref().map(|date| format!(" of {date}")).unwrap_or_default();
    match quote.source {
        PriceSource::BuiltIn => format!(", at {rates} (built-in prices{dated})"),
        PriceSource::File => format!(", at {rates} (your price file{dated})"),
        PriceSource::Player => format!(", at {rates} (as you gave them)"),
        PriceSource::EarlierCalls => format!(", at {rates} (as the run's earlier calls were billed)"),
        PriceSource::Assumed => format!(
            ", so the cap assumes {rates}; give `price_in=` and `price_out=`, or use --max-calls in place of the cap"
        ),
    }
}

impl Rehearsal {
    pub fn new(rules: &'static Rules, setup: &Setup) -> Self {
        let strong = Builtin::from(Strategy::Cpu { style: 0, noise: 0.0 });
        // With no delay at all, built-ins would rally for far longer than any model can.
        let clock = if setup.clock.kind == ClockKind::Paused { setup.clock } else { rules.clock(ClockKind::Paused) };
        let (mut rehearsal, mut shapes, mut spare) = (Self::default(), HashSet::new(), None);
        for (level, player) in [&Strategy::Random.into(), &strong].into_iter().enumerate() {
            for seed in REHEARSAL_SEEDS {
                let mut seats = [player.seat("model", seed), strong.seat("opponent", seed)];
                let mut stepper = Match::new(rules, &setup.settings, seed, clock, &[]);
                while let cues @ [_, ..] = &stepper.run_to_cues()[..] {
                    for cue in cues {
                        if cue.seat == 0 {
                            rehearsal.asks[cue.channel as usize][level] += 1.0 / REHEARSAL_SEEDS.count() as f64;
                        }
                        if cue.number <= ASKS_SAMPLED && cue.seat == 0 {
                            let ask = stepper.game().ask(cue);
                            if shapes.insert(ask.shape()) {
                                rehearsal.samples.push((cue.channel, ask));
                            } else if cue.channel == Channel::Move {
                                rehearsal.spare = spare.replace((cue.channel, ask)).map(|(_, ask)| ask);
                            }
                        }
                        let reply = seats[cue.seat].reply(stepper.game(), cue);
                        stepper.reply(cue, reply);
                    }
                }
            }
        }
        rehearsal.samples.extend(spare);
        rehearsal.spare = rehearsal.spare.or(rehearsal.samples.last().map(|(_, ask)| ask.clone()));
        if setup.format == Format::Drill {
            rehearsal.samples.retain(|(channel, _)| *channel == Channel::Move);
            rehearsal.asks[Channel::Move as usize] = [1.0; 2];
        }
        rehearsal
    }

    /// The spend on one match by a weak and by a strong player, given the spend on each of the samples.
    pub fn per_match(&self, sample_spend: &[Spend]) -> [Spend; 2] {
        let mut totals = [Spend::default(); 2];
        for ((channel, _), &spend) in self.samples.iter().zip(sample_spend) {
            let alike = self.samples.iter().filter(|(other, _)| other == channel).count() as f64;
            for (total, asks) in totals.iter_mut().zip(self.asks[*channel as usize]) {
                *total = *total + spend * (asks / alike);
            }
        }
        totals
    }

    /// One player's spend on one seed.
    pub fn per_seed(&self, setup: &Setup, sample_spend: &[Spend]) -> SeedEstimate {
        let [weak, strong] = self.per_match(sample_spend).map(|spend| spend * setup.matches_each() as f64);
        SeedEstimate { usual: (weak + strong) * 0.5, high: weak.max(strong) }
    }

    /// A guess at the spend on each sample from its size. Fails if the model cannot take one.
    fn guess(&self, model: &Model, caps: Caps) -> Result<Vec<Spend>> {
        let on_sample = |(_, ask): &(Channel, Ask)| {
            let requests = model.requests(ask)?;
            let output = OUTPUT_TOKENS_PER_QUESTION * ask.flatten().len().div_ceil(requests.len()) as u32;
            Ok(requests.iter().fold(Spend::default(), |total, request| {
                let input = (request.text_bytes() as f64 / BYTES_PER_TOKEN) as u32
                    + IMAGE_TOKENS * u32::from(request.image_bytes > 0);
                total + Spend::call(model, caps.price_for(model).map(|price| price.cost(input, output)))
            }))
        };
        self.samples.iter().map(on_sample).collect()
    }
}

impl Estimate {
    /// `players` gives each one's name and the models that it calls, with their queues.
    /// A hybrid is costed as if it put every ask to both halves.
    pub(crate) fn new<'a>(
        setup: &Setup,
        caps: Caps,
        rehearsal: &Rehearsal,
        players: impl Iterator<Item = (&'a str, Vec<(&'a Model, &'a Queue)>)>,
    ) -> Result<Self> {
        let seeds = setup.own_seed_count();
        let matches_each = (setup.matches_each() * seeds) as f64;
        let (mut estimates, mut per_seed, mut warm_up) = (Vec::new(), Spend::default(), Spend::default());
        let (mut rounds_by_lane, mut longest_match) = (HashMap::<&str, f64>::new(), 0.0);
        for (name, models) in players.filter(|(_, models)| !models.is_empty()) {
            let mut totals = [Spend::default(); 2];
            for &(model, queue) in &models {
                let samples = rehearsal.guess(model, caps)?;
                let (own_warm_up, per_match) = (samples.iter().copied().sum(), rehearsal.per_match(&samples));
                let own = per_match.map(|each| each * matches_each + own_warm_up);
                *rounds_by_lane.entry(&queue.name).or_default() +=
                    (own[0] + own[1]).calls / 2.0 / queue.concurrency() as f64;
                longest_match = per_match[1].calls.max(longest_match);
                totals = [totals[0] + own[0], totals[1] + own[1]];
                (per_seed, warm_up) = (per_seed + rehearsal.per_seed(setup, &samples).usual, warm_up + own_warm_up);
            }
            let middling = (totals[0] + totals[1]) * 0.5;
            estimates.push(PlayerEstimate {
                name: name.to_owned(),
                calls: middling.calls.round() as u64,
                calls_range: totals.map(|total| total.calls.round() as u64),
                cost_usd: models.iter().all(|(model, _)| model.price().is_some()).then_some(middling.usd),
                price: if let [(model, _)] = models[..] { price_under_cap(model, caps) } else { None },
            });
        }
        let (limit, calls) = (caps.limit(setup.shard), estimates.iter().map(|player| player.calls).sum());
        let one_at_a_time = if setup.clock.kind == ClockKind::Live { calls as f64 } else { longest_match };
        let rounds = rounds_by_lane.into_values().fold(one_at_a_time, f64::max);
        Ok(Self {
            unit: setup.unit(),
            may_stop_sooner: setup.format == Format::UntilDecided,
            seeds,
            matches: seeds * setup.matches_per_seed(),
            calls,
            cost_usd: estimates.iter().try_fold(0.0, |total, player| Some(total + player.cost_usd?)),
            players: estimates,
            seconds: (rounds * ASSUMED_LATENCY.as_secs_f64()) as u64,
            max_cost: limit.usd,
            max_calls: (caps.max_calls.is_some() || per_seed.unpriced_calls > 0.0)
                .then_some(limit.unpriced_calls as u64),
            affordable_seeds: (limit - warm_up).holds(per_seed).min(seeds as f64) as u64,
            per_seed,
            warm_up,
        })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let proviso = if self.may_stop_sooner { ", if nothing is decided sooner" } else { "" };
        write!(f, "Estimate for {}{proviso}: ", count(self.seeds, self.unit))?;
        if self.players.is_empty() {
            return writeln!(f, "no calls, and nothing to pay.");
        }
        let cost = |usd: Option<f64>| usd.map_or("cost unknown".to_owned(), dollars);
        let rounded = if self.seconds > 90 { self.seconds.next_multiple_of(60) } else { self.seconds };
        let time = humantime::format_duration(Duration::from_secs(rounded));
        writeln!(f, "about {}, {}, and {time} at 1 s a call.", count(self.calls, "call"), cost(self.cost_usd))?;
        for PlayerEstimate { name, calls_range: [weak, strong], cost_usd, price, .. } in &self.players {
            let calls = match weak == strong {
                true => count(*weak, "call"),
                false => format!(
                    "{} to {}, by how well it plays",
                    whole(*weak.min(strong)),
                    count(*weak.max(strong), "call")
                ),
            };
            writeln!(
                f,
                "  {name}: {calls}; {}{}",
                cost(*cost_usd),
                price.as_ref().map(explain_price).unwrap_or_default()
            )?;
        }
        let priced = self.players.iter().any(|player| player.price.is_some());
        let caps = [priced.then(|| dollars(self.max_cost)), self.max_calls.map(|calls| count(calls, "call"))];
        let caps: Vec<String> = caps.into_iter().flatten().collect();
        if caps.is_empty() {
            return writeln!(f, "No cap applies to local players unless you give --max-calls.");
        }
        write!(
            f,
            "The cap of {} should buy {} of {}.",
            caps.join(" and "),
            self.affordable_seeds,
            count(self.seeds, self.unit)
        )?;
        writeln!(f, "{}", if priced { " Reasoning tokens cost extra, within the cap." } else { "" })
    }
}
