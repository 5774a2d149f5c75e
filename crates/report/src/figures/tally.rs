//! Pools the counted matches into each player's standing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};
use shotclock_core::{Breakdown, Failure, Ratio, Role, Unit};
use shotclock_record::{Entrant, MatchRecord, SeatRecord, Setup};
use shotclock_verdict::Score;

use crate::figures::bot_standing::BotTally;
use crate::figures::latency::Histogram;
use crate::figures::match_line::{MatchLine, player_names};
use crate::figures::standing::{Record, Standing};
use crate::figures::usage::Usage;

/// A run of cases lists its matches only up to this many, since it can have millions.
const MOST_CASE_MATCHES_LISTED: u64 = 100_000;

/// How many times a call waits for this machine to wake a thread, if its server is here too.
const WAKINGS_IN_A_CALL: f64 = 4.0;

/// Pools matches as they are read, seed by seed.
pub(crate) struct Tallies<'a> {
    setup: &'a Setup,
    names: Vec<Arc<str>>,
    by_player: Vec<Tally>,
    /// The scores among which a win is judged, and what they share. That is one match head to head, and otherwise
    /// everyone's match on one seed and at one delay.
    contest: ((u64, Option<Duration>), Vec<Score>),
    lists_matches: bool,
    matches: Vec<MatchLine>,
}

impl<'a> Tallies<'a> {
    pub fn new(setup: &'a Setup, seeds: u64) -> Self {
        Self {
            setup,
            names: player_names(setup),
            by_player: setup.entrants.iter().map(|_| Tally::default()).collect(),
            contest: Default::default(),
            lists_matches: setup.source.most_seeds().is_none()
                || seeds * setup.matches_per_seed() <= MOST_CASE_MATCHES_LISTED,
            matches: Vec::new(),
        }
    }

    /// Returns how many of a player's matches have been added.
    pub fn matches_of(&self, player: usize) -> usize {
        self.by_player[player].scores.len()
    }

    pub fn add(&mut self, record: MatchRecord) {
        let setup = self.setup;
        let contest = if setup.seats == 1 {
            (record.seed, setup.delay_of(record.id))
        } else {
            (record.id, None)
        };
        if contest != self.contest.0 {
            self.close_contest(contest);
        }
        for seat in &record.seats {
            self.contest.1.push(Score {
                player: seat.player,
                merit: seat.merit,
            });
            let tally = &mut self.by_player[seat.player];
            tally.add_seat(seat);
            tally.bot.add(record.seed, seat);
            if setup.merged_from > 1 {
                let shard = record.seed.saturating_sub(setup.first_seed) % setup.merged_from;
                tally
                    .latencies_by_shard
                    .entry(shard)
                    .or_default()
                    .add_all(&seat.latencies);
            }
        }
        if self.lists_matches {
            self.matches.push(MatchLine::new(setup, record, &self.names));
        }
    }

    fn close_contest(&mut self, next: (u64, Option<Duration>)) {
        let scores = &mut self.contest.1;
        let is_head_to_head = self.setup.seats == 2;
        for score in scores.iter() {
            add_result(
                &mut self.by_player[score.player].overall,
                score,
                scores,
                is_head_to_head,
            );
        }
        scores.retain(|score| self.setup.entrants[score.player].role == Role::Model);
        for score in scores.iter().filter(|_| scores.len() > 1) {
            let record = self.by_player[score.player].among_models.get_or_insert_default();
            add_result(record, score, scores, is_head_to_head);
        }
        self.contest.0 = next;
        self.contest.1.clear();
    }

    /// Returns the standings, in the setup's order, and the matches.
    pub fn finish(mut self, usages: Vec<Usage>) -> (Vec<Standing>, Vec<MatchLine>) {
        self.close_contest(Default::default());
        let players = self.by_player.iter().zip(&self.setup.entrants).zip(usages);
        let players = players.map(|((tally, entrant), usage)| tally.standing(self.setup, entrant, usage));
        (players.collect(), self.matches)
    }
}

/// Adds to a record how its score compares with the others in `contest`.
fn add_result(record: &mut Record, own: &Score, contest: &[Score], is_head_to_head: bool) {
    let others = || {
        contest
            .iter()
            .filter(|other| !std::ptr::eq(*other, own))
            .map(|other| other.merit)
    };
    if others().any(|other| other > own.merit) {
        record.losses += 1;
    } else if others().any(|other| other == own.merit) {
        record.draws += 1;
    } else {
        record.wins += 1;
    }
    record.score_total += own.merit;
    if is_head_to_head {
        record.score_against += others().sum::<f64>();
    }
}

#[derive(Default)]
struct Tally {
    overall: Record,
    among_models: Option<Record>,
    scores: Vec<f64>,
    decisions: u64,
    failures: BTreeMap<Failure, u64>,
    latencies: Histogram,
    latencies_by_shard: BTreeMap<u64, Histogram>,
    endings: BTreeMap<String, u64>,
    figures: Vec<Ratio>,
    counts: Vec<u64>,
    bot: BotTally,
    decided_by: BTreeMap<String, u64>,
}

impl Tally {
    fn add_seat(&mut self, seat: &SeatRecord) {
        self.scores.push(seat.merit);
        self.decisions += u64::from(seat.decisions);
        for (&failure, &times) in &seat.failures {
            *self.failures.entry(failure).or_default() += u64::from(times);
        }
        self.latencies.add_all(&seat.latencies);
        *self.endings.entry(seat.ending.clone()).or_default() += 1;
        for (half, &moves) in &seat.decided_by {
            *self.decided_by.entry(half.clone()).or_default() += u64::from(moves);
        }
        self.figures
            .resize(seat.figures.len().max(self.figures.len()), Ratio::default());
        self.figures
            .iter_mut()
            .zip(&seat.figures)
            .for_each(|(pooled, &figure)| *pooled += figure);
        self.counts.resize(seat.counts.len().max(self.counts.len()), 0);
        for (total, &count) in self.counts.iter_mut().zip(&seat.counts) {
            *total += u64::from(count);
        }
    }

    fn breakdowns(&self, breakdowns: &[Breakdown]) -> Map<String, Value> {
        let mut totals = self.counts.iter();
        let named = breakdowns.iter().map(|breakdown| {
            let parts = breakdown.parts.iter().map(|part| part.to_string());
            (breakdown.key.to_string(), parts.zip(totals.by_ref().copied()).collect())
        });
        named.collect()
    }

    fn standing(&self, setup: &Setup, entrant: &Entrant, usage: Usage) -> Standing {
        let played = self.scores.len() as f64;
        let score_total = self.overall.score_total;
        let score_mean = Ratio::new(score_total, played).mean();
        let squares = score_mean.map_or(0.0, |mean| self.scores.iter().map(|score| (score - mean).powi(2)).sum());
        let pooled = self.figures.iter().copied().chain(std::iter::repeat(Ratio::default()));
        let stats = setup.figures.iter().zip(pooled).map(|(figure, ratio)| {
            let value = if figure.unit == Unit::Total {
                json!(ratio.sum as i64)
            } else {
                json!(ratio.mean())
            };
            (figure.key.to_string(), value)
        });
        let within_deadline = setup.clock.deadline.and_then(|deadline| {
            let answered = self
                .decisions
                .saturating_sub(self.failures.get(&Failure::Timeout).copied().unwrap_or(0));
            let within = self.latencies.count_within(deadline.as_micros() as u64).min(answered);
            Ratio::new(within as f64, self.decisions as f64).mean()
        });
        let late_by_lag = setup.clock.deadline.and_then(|deadline| {
            let lag_us = (usage.machine_lag_ms? * WAKINGS_IN_A_CALL * 1e3) as u64;
            let within = |extra_us| self.latencies.count_within(deadline.as_micros() as u64 + extra_us);
            Ratio::new((within(lag_us) - within(0)) as f64, self.decisions as f64).mean()
        });
        Standing {
            late_by_lag: late_by_lag.unwrap_or(0.0),
            name: entrant.name().to_owned(),
            kind: entrant.spec.kind.clone(),
            role: entrant.role,
            matches: self.scores.len() as u64,
            wins: self.overall.wins,
            losses: self.overall.losses,
            draws: self.overall.draws,
            points: self.overall.points(),
            score_mean,
            score_sd: Ratio::new(squares, played - 1.0).mean().map(f64::sqrt),
            score_total,
            score_against: self.overall.score_against,
            among_models: self.among_models,
            decisions: self.decisions,
            failures: self
                .failures
                .iter()
                .map(|(failure, &times)| (failure.name(), times))
                .collect(),
            latency_ms: self.latencies.summary(),
            latency_by_shard_ms: self.latencies_by_shard.values().map(Histogram::summary).collect(),
            within_deadline,
            usage,
            bot: self.bot.clone().finish(entrant),
            stats: stats.collect(),
            breakdowns: self.breakdowns(&setup.breakdowns),
            endings: self.endings.clone(),
            decided_by: self.decided_by.clone(),
            cost_per_1000_usd: None,
            by_label: None,
            rating: None,
        }
    }
}
