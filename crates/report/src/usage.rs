//! Calls and spend. Unlike the standings, these cover the whole run, since the warm-up and unfinished seeds were paid for too.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::Serialize;
use shotclock_core::{Channel, Result, Role};
use shotclock_record::{CallLog, CallRecord, Entrant, RACE, Setup};

use crate::latency::{Histogram, Latency};
use crate::provenance::Provenance;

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
    /// How many tokens it read.
    pub input_tokens: u64,
    /// How many tokens it wrote, reasoning included.
    pub output_tokens: u64,
    /// How many of those were reasoning.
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
    /// How many calls it made in the matches that a forecast of cost rests on.
    #[serde(skip)]
    pub(crate) sampled_calls: u64,
    /// What those calls cost.
    #[serde(skip)]
    pub(crate) sampled_usd: f64,
}

/// Returns each player's usage, in the setup's order. A forecast of cost rests on the `sampled` seeds.
/// `visit` sees every call too.
pub(crate) fn usages(
    calls: &CallLog,
    setup: &Setup,
    sampled: Range<u64>,
    mut visit: impl FnMut(&CallRecord),
) -> Result<Vec<Usage>> {
    let tally = |entrant: &Entrant| Tally {
        is_race: entrant.spec.kind == RACE,
        usage: Usage {
            provenance: Provenance::of(entrant),
            ..Usage::default()
        },
        ..Tally::default()
    };
    let mut tallies: Vec<Tally> = setup.entrants.iter().map(tally).collect();
    let mut of_one_ask: Vec<CallRecord> = Vec::new();
    calls.each_call(|call| {
        visit(&call);
        let is_sampled = setup
            .seed_of(call.key.match_id)
            .is_some_and(|seed| sampled.contains(&seed));
        tallies[call.player].add_call(&call, is_sampled);
        if let Some(first) = of_one_ask.first().filter(|first| first.key != call.key) {
            tallies[first.player].add_ask(&of_one_ask);
            of_one_ask.clear();
        }
        of_one_ask.push(call);
    })?;
    if let Some(first) = of_one_ask.first() {
        tallies[first.player].add_ask(&of_one_ask);
    }
    Ok(tallies
        .into_iter()
        .zip(&setup.entrants)
        .map(|(tally, entrant)| tally.finish(entrant))
        .collect())
}

#[derive(Default)]
struct Tally {
    is_race: bool,
    usage: Usage,
    usd: f64,
    has_unknown_cost: bool,
    faults: u64,
    with_retries: Histogram,
    server_times: Histogram,
}

impl Tally {
    fn add_call(&mut self, call: &CallRecord, is_sampled: bool) {
        let usage = &mut self.usage;
        let usd = call.most_cost_usd();
        usage.calls += 1;
        if call.key.match_id > 0 {
            usage.provenance.note_call(&call.sent);
        }
        usage.concurrency = usage.concurrency.max(Some(call.in_flight));
        usage.unbilled_calls += u64::from(usd.is_some() && call.cost_usd().is_none());
        self.usd += usd.unwrap_or(0.0);
        self.has_unknown_cost |= usd.is_none();
        if is_sampled {
            usage.sampled_calls += 1;
            usage.sampled_usd += usd.unwrap_or(0.0);
        }
        let Some(reply) = &call.reply else { return };
        usage.input_tokens += u64::from(reply.input_tokens.unwrap_or(0));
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
    }

    fn add_ask(&mut self, calls: &[CallRecord]) {
        // A race's halves go side by side, and a cascade's one after the other. An ask's parts can go either way.
        let time_of_parts = |half: &[CallRecord]| {
            let were_alone = half.iter().all(|call| call.in_flight == 1);
            let mut parts = half.chunk_by(|a, b| a.part == b.part).map(micros_with_retries);
            parts.try_fold(0, |total: u64, part| {
                Some(if were_alone { total + part? } else { total.max(part?) })
            })
        };
        let mut halves = calls.chunk_by(|a, b| a.called == b.called).map(time_of_parts);
        let total = halves.try_fold(0, |total: u64, half| {
            Some(if self.is_race { total.max(half?) } else { total + half? })
        });
        if let Some(micros) = total.filter(|_| is_scored_move(&calls[0])) {
            self.with_retries.add(micros, 1);
        }
    }

    fn finish(self, entrant: &Entrant) -> Usage {
        let calls = self.usage.calls;
        let is_free = entrant.role != Role::Model || entrant.bot.is_some();
        Usage {
            cost_usd: (!self.has_unknown_cost && (is_free || calls > 0)).then_some(self.usd),
            retry_rate: (calls > 0).then(|| self.faults as f64 / calls as f64),
            latency_with_retries_ms: self.with_retries.summary(),
            server_time_ms: Some(self.server_times.summary()).filter(|times| times.max.is_some()),
            ..self.usage
        }
    }
}

fn is_scored_move(call: &CallRecord) -> bool {
    call.key.match_id > 0 && call.key.channel == Channel::Move
}

/// The time from a call's first attempt to its reply, if it got one.
fn micros_with_retries(attempts: &[CallRecord]) -> Option<u64> {
    let answered = attempts.last()?.reply.as_ref().filter(|reply| reply.fault.is_none())?;
    // An earlier attempt that the provider did not fail was cut off by a kill, or made in a live match that was played again.
    let failed = attempts
        .iter()
        .filter_map(|attempt| attempt.reply.as_ref().filter(|reply| reply.fault.is_some()));
    let waits: u64 = attempts.iter().map(|attempt| attempt.backoff_us).sum();
    Some(failed.chain([answered]).map(|reply| reply.latency_us).sum::<u64>() + waits)
}
