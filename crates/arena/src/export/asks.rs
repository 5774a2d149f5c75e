//! Works out again what a stored match asked. A run stores the requests of models, but no ask of a built-in player.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use shotclock_calls::READYING_ASK;
use shotclock_core::{
    Ask, Channel, Cue, Error, Event, ExpectedLatency, Result, Role, Situation, StoredEpisode, Task, Tick,
};
use shotclock_record::{AskKey, MatchRecord, Reading, RunFile, Setup};
use shotclock_tasks::SimulatorOptions;
use shotclock_wording::message;

use crate::catalogue::Catalogue;
use crate::source::task_of_replays;

pub(super) struct AskSource<'a> {
    setup: &'a Setup,
    pub task: Arc<dyn Task>,
    /// The latency of each player's last move in the warm-up, which is what its first ask in a match expects.
    usual_latency: Vec<Duration>,
}

/// An ask, and the input that answered it.
pub(super) struct Asked<'a> {
    pub key: AskKey,
    pub tick: Tick,
    pub ask: Ask,
    pub event: &'a Event,
}

impl<'a> AskSource<'a> {
    pub fn new(run: &'a RunFile, catalogue: &dyn Catalogue) -> Result<Self> {
        let mut usual_latency = vec![Duration::ZERO; run.setup.entrants.len()];
        run.calls.each_call_of_match(0, |call| {
            let is_timed = call.key.channel == Channel::Move && call.key.ask < READYING_ASK;
            if let Some(reply) = call.reply.filter(|_| is_timed) {
                usual_latency[call.called] = Duration::from_micros(reply.latency_us);
            }
        })?;
        Ok(Self {
            setup: &run.setup,
            task: task_of_replays(run, catalogue, &SimulatorOptions::default())?,
            usual_latency,
        })
    }

    /// Returns the asks that `is_wanted` chooses, in the order in which they opened, each with the delay that it had.
    pub fn asks<'s>(
        &self,
        record: &MatchRecord,
        stored: &'s StoredEpisode,
        readings: &HashMap<AskKey, Reading>,
        is_wanted: impl Fn(&AskKey) -> bool + Sync,
    ) -> Result<Vec<Asked<'s>>> {
        let mut events = HashMap::<_, Vec<_>>::new();
        for event in stored.replay.all_events() {
            events.entry((event.seat, event.channel)).or_default().push(event);
        }
        let usual = record.seats.iter().map(|seat| self.usual_latency[seat.player]);
        let mut expected: Vec<_> = usual.map(ExpectedLatency::new).collect();
        let mut asks = Vec::new();
        let mut pair = |cue: &Cue, situation: Situation| {
            let key = AskKey::of(record.id, cue);
            let event = *events.get(&(cue.seat, cue.channel))?.get(cue.number as usize - 1)?;
            let latency = match self.setup.entrants[record.seats.get(cue.seat)?.player].role {
                Role::Model => expected[cue.seat].latency(),
                _ => event.latency,
            };
            if cue.channel == Channel::Move {
                expected[cue.seat].add(event.latency);
            }
            // Built-in players leave no reading, and nor did format 1 store the delay.
            let by_the_rule = stored.setup.seats[cue.seat]
                .clock
                .cue_after(self.task.info().tempo, cue, latency);
            let told = readings.get(&key).and_then(|reading| reading.expected_delay);
            let cue = told.map_or(by_the_rule, |delay| Cue { delay, ..*cue });
            is_wanted(&key).then(|| Asked {
                key,
                tick: cue.tick,
                ask: situation.ask(&cue).into_owned(),
                event,
            })
        };
        let mut visit = |cue: &Cue, situation: Situation| asks.extend(pair(cue, situation));
        let played = self.task.each_ask(stored, &mut visit).now_or_never();
        let played = played.unwrap_or_else(|| Err(message!("export-would-wait")));
        played.map_err(|why| Error::Failed(message!("export-cannot-replay", id = record.id.to_string(), why)))?;
        Ok(asks)
    }
}
