//! Calls and spend. Unlike the standings, these cover the whole run: warm-up and unfinished seeds were paid for too.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::Serialize;
use shotclock_core::Channel;

use super::latency::{Histogram, Latency};
use crate::store::{CallRecord, RunFile};
use crate::{Entrant, Result, Role};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Usage {
    /// Every attempt, retries included.
    pub calls: u64,
    /// `None` when the price is unknown. A call that left no bill counts at the most that it can have cost.
    pub cost_usd: Option<f64>,
    /// Calls that timed out, were cut off or reported no usage, and may have been billed.
    pub unbilled_calls: u64,
    /// The share of calls that the provider failed.
    pub retry_rate: Option<f64>,
    /// A move's latency with its failed attempts and the waits between them.
    pub latency_with_retries_ms: Latency,
    /// The most calls that were in flight to its provider at once.
    pub concurrency: Option<u32>,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub reasoning_tokens: u64,
    /// The ids of the models that replied.
    pub models: BTreeSet<String>,
    /// Calls that cost more than their token cap allows, because the server ignored it.
    pub calls_over_token_cap: u64,
    /// How many calls each host served, where a gateway says which one it used.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hosts: BTreeMap<String, u64>,
    /// The part of a move's latency that the server says it spent working. The rest is the network and queues.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server_time_ms: Option<Latency>,
    /// The calls and the cost of the seeds that a forecast rests on.
    #[serde(skip)]
    pub(super) sample: Sample,
}

/// Spend on finished seeds alone.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    pub calls: u64,
    pub usd: f64,
}

/// Each entrant's usage, in the setup's order. `sampled` are the ids of the matches that a forecast rests on.
pub(super) fn compile(run: &RunFile, sampled: Range<u64>) -> Result<Vec<Usage>> {
    let mut tallies: Vec<Tally> = run.setup.entrants.iter().map(|_| Tally::default()).collect();
    let mut of_one_ask: Vec<CallRecord> = Vec::new();
    run.each_call(|call| {
        if sampled.contains(&call.key.match_id) {
            let sample = &mut tallies[call.player].usage.sample;
            sample.calls += 1;
            sample.usd += call.cost_usd().or(call.reserved_usd).unwrap_or(0.0);
        }
        if let Some(first) = of_one_ask.first().filter(|first| first.key != call.key) {
            tallies[first.player].add_ask(&of_one_ask);
            of_one_ask.clear();
        }
        of_one_ask.push(call);
    })?;
    if let Some(first) = of_one_ask.first() {
        tallies[first.player].add_ask(&of_one_ask);
    }
    Ok(tallies.into_iter().zip(&run.setup.entrants).map(|(tally, entrant)| tally.finish(entrant)).collect())
}

#[derive(Default)]
struct Tally {
    usage: Usage,
    usd: f64,
    some_cost_unknown: bool,
    faults: u64,
    with_retries: Histogram,
    server_times: Histogram,
}

impl Tally {
    fn add_ask(&mut self, calls: &[CallRecord]) {
        calls.iter().for_each(|call| self.add_call(call));
        // An earlier attempt that the provider did not fail was cut off by a kill, or made in a void live match.
        let elapsed = |part: &[CallRecord]| {
            let counted = part.last()?.reply.as_ref().filter(|reply| reply.fault.is_none())?;
            let failed = part.iter().filter_map(|call| call.reply.as_ref().filter(|reply| reply.fault.is_some()));
            Some(
                failed
                    .chain([counted])
                    .map(|reply| reply.latency_us)
                    .chain(part.iter().map(|call| call.backoff_us))
                    .sum(),
            )
        };
        // An ask's parts go side by side, and a hybrid's halves one after the other.
        let of_half = |half: &[CallRecord]| {
            half.chunk_by(|a, b| a.part == b.part)
                .map(elapsed)
                .try_fold(0, |slowest: u64, part| Some(slowest.max(part?)))
        };
        let total: Option<u64> = calls.chunk_by(|a, b| a.called == b.called).map(of_half).sum();
        let is_scored_move = calls[0].key.match_id > 0 && calls[0].key.channel == Channel::Move;
        if let Some(micros) = total.filter(|_| is_scored_move) {
            self.with_retries.add(micros, 1);
        }
    }

    fn add_call(&mut self, call: &CallRecord) {
        let usage = &mut self.usage;
        usage.calls += 1;
        usage.concurrency = usage.concurrency.max(Some(call.in_flight));
        match (call.cost_usd(), call.reserved_usd) {
            (Some(usd), _) => self.usd += usd,
            (None, Some(worst)) => (self.usd, usage.unbilled_calls) = (self.usd + worst, usage.unbilled_calls + 1),
            (None, None) => self.some_cost_unknown = true,
        }
        let Some(reply) = &call.reply else { return };
        self.faults += u64::from(reply.fault.is_some());
        usage.input_tokens += u64::from(reply.input_tokens.unwrap_or(0));
        usage.output_tokens += u64::from(reply.output_tokens.unwrap_or(0));
        usage.reasoning_tokens += u64::from(reply.reasoning_tokens.unwrap_or(0));
        usage.models.extend(reply.model.clone());
        usage.calls_over_token_cap += u64::from(call.reserved_usd.is_some() && reply.cost_usd > call.reserved_usd);
        if let Some(host) = reply.host.as_ref().filter(|_| reply.fault.is_none()) {
            *usage.hosts.entry(host.clone()).or_default() += 1;
        }
        let is_scored_move = call.key.match_id > 0 && call.key.channel == Channel::Move && reply.fault.is_none();
        if let Some(micros) = reply.server_us.filter(|_| is_scored_move) {
            self.server_times.add(micros, 1);
        }
    }

    fn finish(self, entrant: &Entrant) -> Usage {
        let calls = self.usage.calls;
        let known = !self.some_cost_unknown && (entrant.role != Role::Model || entrant.bot.is_some() || calls > 0);
        Usage {
            cost_usd: known.then_some(self.usd),
            retry_rate: (calls > 0).then(|| self.faults as f64 / calls as f64),
            latency_with_retries_ms: self.with_retries.summary(),
            server_time_ms: Some(self.server_times.summary()).filter(|times| times.max.is_some()),
            ..self.usage
        }
    }
}
