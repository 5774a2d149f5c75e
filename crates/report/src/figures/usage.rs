//! Calls and spend. Unlike the standings, these cover the whole run, since the warm-up and unfinished seeds were paid for too.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::Serialize;
use shotclock_core::{Channel, Ratio, Result};
use shotclock_record::{Bills, CallLog, CallRecord, Entrant, RACE, Setup, time_of_ask};

use crate::figures::latency::{Histogram, Latency};
use crate::figures::provenance::Provenance;

const SHORTEST_STOP_SECONDS: f64 = 2.0;

/// One player's calls.
#[derive(Clone, Debug, Default, Serialize, ts_rs::TS)]
pub struct Usage {
    /// How many attempts it made, retries included.
    pub calls: u64,
    /// What they cost, if the price is known. A call that left no bill counts at the most that it can have cost.
    pub cost_usd: Option<f64>,
    /// How many calls timed out, were cut off or reported no usage, and may have been billed.
    pub unbilled_calls: u64,
    /// The share of its calls that the provider failed.
    pub retry_rate: Option<f64>,
    /// The latency of its moves, with their failed attempts and the waits between them.
    pub latency_with_retries_ms: Latency,
    /// The most calls that were in flight to its server at once.
    pub concurrency: Option<u32>,
    /// For cases, how many it was asked each second while it was being called.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub rate_reached: Option<f64>,
    pub input_tokens: u64,
    /// How many of those came from the provider's cache.
    pub cached_tokens: u64,
    /// How many tokens it wrote, reasoning included.
    pub output_tokens: u64,
    pub reasoning_tokens: u64,
    /// The ids of the models that replied.
    pub models: BTreeSet<String>,
    /// How many calls cost more than their token cap allows, because the server ignored it.
    pub calls_over_token_cap: u64,
    /// How many calls each host served, where a gateway says which one it used.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub hosts: BTreeMap<String, u64>,
    /// The part of a move's latency that the server says it spent working. The rest is the network and queues.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub server_time_ms: Option<Latency>,
    /// What it was, and when it was called.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// How late this machine was waking Shotclock during its moves, on average.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub machine_lag_ms: Option<f64>,
    /// What its calls cost by their bills, where one with no bill is priced as a usual call.
    #[serde(skip)]
    pub(crate) billed_usd: Option<f64>,
}

/// The calls of players that were dropped from a run, or failed to join it.
#[derive(Clone, Copy, Debug, Default, Serialize, ts_rs::TS)]
pub struct DroppedCalls {
    pub calls: u64,
    /// The most that those with a known price can have cost.
    pub cost_usd: f64,
}

impl DroppedCalls {
    pub(crate) fn read(calls: &CallLog) -> Result<Option<Self>> {
        let mut dropped = Self::default();
        calls.each_dropped_call(|call| {
            dropped.calls += 1;
            dropped.cost_usd += call.most_cost_usd().unwrap_or(0.0);
        })?;
        Ok((dropped.calls > 0).then_some(dropped))
    }
}

/// Returns each player's usage, in the setup's order. `bills` takes every call, and `visit` sees each with its bill.
pub(crate) fn usages(
    calls: &CallLog,
    setup: &Setup,
    bills: &mut Bills,
    mut visit: impl FnMut(&CallRecord, Option<f64>),
) -> Result<Vec<Usage>> {
    let tally = |entrant: &Entrant| Tally {
        is_race: entrant.spec.kind == RACE || entrant.spec.text("after").is_some(),
        has_rate: setup.rate.is_some(),
        ask_times: setup.source.cases().map(|_| Vec::new()),
        usage: Usage {
            provenance: Provenance::of(entrant),
            ..Usage::default()
        },
        ..Tally::default()
    };
    let mut tallies: Vec<Tally> = setup.entrants.iter().map(tally).collect();
    let mut of_one_ask: Vec<CallRecord> = Vec::new();
    calls.each_call(|call| {
        bills.add(&call);
        let bill_usd = bills.bill_of(&call);
        visit(&call, bill_usd);
        tallies[call.player].add_call(&call, bill_usd);
        if let Some(first) = of_one_ask.first().filter(|first| first.key != call.key) {
            tallies[first.player].add_ask(&of_one_ask);
            of_one_ask.clear();
        }
        of_one_ask.extend((!setup.is_reference(call.key)).then_some(call));
    })?;
    if let Some(first) = of_one_ask.first() {
        tallies[first.player].add_ask(&of_one_ask);
    }
    Ok(tallies
        .into_iter()
        .enumerate()
        .map(|(player, tally)| tally.finish(setup.is_free(player), bills.cost_of_player(player)))
        .collect())
}

#[derive(Default)]
struct Tally {
    is_race: bool,
    has_rate: bool,
    /// When each case was first sent.
    ask_times: Option<Vec<SystemTime>>,
    usage: Usage,
    usd: f64,
    has_unknown_cost: bool,
    faults: u64,
    with_retries: Histogram,
    server_times: Histogram,
    lags: Ratio,
}

impl Tally {
    fn add_call(&mut self, call: &CallRecord, bill_usd: Option<f64>) {
        let usage = &mut self.usage;
        let usd = bill_usd.or(call.most_cost_usd());
        usage.calls += 1;
        if call.key.match_id > 0 {
            usage.provenance.note_call(&call.sent);
        }
        usage.concurrency = usage.concurrency.max(Some(call.in_flight)).filter(|_| !self.has_rate);
        usage.unbilled_calls += u64::from(usd.is_some() && bill_usd.is_none());
        self.usd += usd.unwrap_or(0.0);
        self.has_unknown_cost |= usd.is_none();
        let Some(reply) = &call.reply else { return };
        usage.input_tokens += u64::from(reply.input_tokens.unwrap_or(0));
        usage.cached_tokens += u64::from(reply.cached_tokens.unwrap_or(0));
        usage.output_tokens += u64::from(reply.output_tokens.unwrap_or(0));
        usage.reasoning_tokens += u64::from(reply.reasoning_tokens.unwrap_or(0));
        usage.models.extend(
            reply
                .model
                .as_ref()
                .filter(|model| !usage.models.contains(*model))
                .cloned(),
        );
        usage.calls_over_token_cap += u64::from(call.reserved_usd.is_some() && reply.cost_usd > call.reserved_usd);
        if reply.fault.is_some() {
            self.faults += 1;
            return;
        }
        if let Some(host) = &reply.host {
            *usage.hosts.entry(host.clone()).or_default() += 1;
        }
        if let Some(micros) = reply.server_us.filter(|_| is_scored_move(call)) {
            self.server_times.add(micros, 1);
        }
        if let Some(micros) = reply.lag_us.filter(|_| is_scored_move(call)) {
            self.lags += Ratio::new(micros as f64 / 1e3, 1.0);
        }
    }

    fn add_ask(&mut self, calls: &[CallRecord]) {
        if let Some(times) = self.ask_times.as_mut().filter(|_| is_scored_move(&calls[0])) {
            times.extend(humantime::parse_rfc3339(&calls[0].sent));
        }
        // An earlier attempt that the provider did not fail was cut off by a kill, or made in a live match that was played again.
        let failure_and_wait_us = |attempt: &CallRecord| {
            let failed = attempt.reply.as_ref().filter(|reply| reply.fault.is_some());
            failed.map_or(0, |reply| reply.latency_us) + attempt.backoff_us
        };
        let total = time_of_ask(calls, self.is_race, failure_and_wait_us);
        if let Some(micros) = total.filter(|_| is_scored_move(&calls[0])) {
            self.with_retries.add(micros, 1);
        }
    }

    fn finish(self, is_free: bool, billed_usd: Option<f64>) -> Usage {
        let calls = self.usage.calls;
        Usage {
            cost_usd: (!self.has_unknown_cost && (is_free || calls > 0)).then_some(self.usd),
            retry_rate: (calls > 0).then(|| self.faults as f64 / calls as f64),
            latency_with_retries_ms: self.with_retries.summary(),
            server_time_ms: Some(self.server_times.summary()).filter(|times| times.max.is_some()),
            machine_lag_ms: self.lags.mean(),
            rate_reached: self.ask_times.and_then(rate_of),
            billed_usd,
            ..self.usage
        }
    }
}

/// A gap that is far longer than the usual ones is a stop of the run, or another player's turn.
fn rate_of(mut times: Vec<SystemTime>) -> Option<f64> {
    times.sort();
    let gaps = times.windows(2).filter_map(|pair| pair[1].duration_since(pair[0]).ok());
    let mut gaps: Vec<f64> = gaps.map(|gap| gap.as_secs_f64()).collect();
    gaps.sort_by(f64::total_cmp);
    let longest = (10.0 * gaps.get(gaps.len() * 9 / 10)?).max(SHORTEST_STOP_SECONDS);
    gaps.retain(|&gap| gap <= longest);
    Ratio::new(gaps.len() as f64, gaps.iter().sum()).mean()
}

fn is_scored_move(call: &CallRecord) -> bool {
    call.key.match_id > 0 && call.key.channel == Channel::Move
}
