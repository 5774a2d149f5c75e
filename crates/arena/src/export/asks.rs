//! Works out again what a stored match asked. A run stores the requests of models, but no ask of a built-in player.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use shotclock_core::{
    Ask, Channel, Cue, Error, Event, ExpectedLatency, Playback, Replay, Reply, Result, Role, Rules, Task, Tempo, Tick,
};
use shotclock_record::{AskKey, Reading, RunFile, ScheduledMatch, Setup};
use shotclock_tasks::SimulatorOptions;

use crate::catalogue::Catalogue;
use crate::stored_task::stored_task;
use crate::verify::stored_episode_setup;

/// What gives a run's asks.
pub(super) struct AskSource<'a> {
    setup: &'a Setup,
    pub task: Arc<dyn Task>,
    /// The latency of each player's last move in the warm-up, which is what its first ask in a match expects.
    usual_latency: Vec<Duration>,
}

/// A stored match.
pub(super) struct StoredMatch {
    pub scheduled: ScheduledMatch,
    pub ticks: Tick,
    pub replay: Replay,
    pub readings: HashMap<AskKey, Reading>,
}

/// An ask, and the input that answered it.
pub(super) struct Asked<'a> {
    pub key: AskKey,
    pub tick: Tick,
    pub ask: Ask,
    pub event: &'a Event,
}

/// Pairs a match's asks with its events, and tells each ask the delay that it had.
struct Pairing<'a> {
    source: &'a AskSource<'a>,
    stored: &'a StoredMatch,
    /// By seat and channel, in the order of the asks.
    events: HashMap<(usize, Channel), Vec<&'a Event>>,
    expected_latency: Vec<ExpectedLatency>,
}

impl<'a> AskSource<'a> {
    pub fn new(run: &'a RunFile, catalogue: &dyn Catalogue) -> Result<Self> {
        let setup = &run.setup;
        // A drill's replay is a match of its game, however its position was chosen.
        let task = match (&setup.cases, &setup.simulator) {
            (None, None) if !setup.experiment.plays_whole_matches() => catalogue.task(&setup.task, &[])?,
            _ => stored_task(run, catalogue, &SimulatorOptions::default())?,
        };
        let mut usual_latency = vec![Duration::ZERO; setup.entrants.len()];
        for call in run
            .calls
            .of_match(0)?
            .iter()
            .filter(|call| call.key.channel == Channel::Move)
        {
            if let Some(reply) = call
                .reply
                .as_ref()
                .filter(|_| call.key.ask < shotclock_calls::READYING_ASK)
            {
                usual_latency[call.called] = Duration::from_micros(reply.latency_us);
            }
        }
        Ok(Self {
            setup,
            task,
            usual_latency,
        })
    }

    /// Visits the asks that `is_wanted` chooses, in the order in which they opened.
    pub fn each_ask(
        &self,
        stored: &StoredMatch,
        is_wanted: impl Fn(&AskKey) -> bool,
        mut visit: impl FnMut(Asked),
    ) -> Result<()> {
        let mut pairing = Pairing::new(self, stored);
        let mut on_cue = |cue: &Cue, ask: &mut dyn FnMut(&Cue) -> Ask| {
            let (key, cue, event) = pairing.pair(cue)?;
            if is_wanted(&key) {
                visit(Asked {
                    key,
                    tick: cue.tick,
                    ask: ask(&cue),
                    event,
                });
            }
            Some(Reply {
                input: event.input.clone(),
                latency: event.latency,
            })
        };
        let played = match (&self.setup.simulator, self.task.rules()) {
            (Some(simulation), _) => {
                let observations = &stored.replay.observations;
                for ((number, observation), mut ask) in (1..).zip(observations).zip(simulation.asks(observations)) {
                    let cue = Cue {
                        seat: 0,
                        channel: Channel::Move,
                        number,
                        tick: observation.tick,
                        delay: 0,
                    };
                    on_cue(&cue, &mut |cue| {
                        ask.expect_delay(cue.delay);
                        std::mem::take(&mut ask)
                    });
                }
                Ok(())
            }
            (_, Some(rules)) => play_game(rules, stored, on_cue),
            _ => self.play_episode(stored, on_cue),
        };
        played.map_err(|why| Error::Failed(format!("match {} cannot be played again: {why}", stored.scheduled.id)))
    }

    fn play_episode(&self, stored: &StoredMatch, mut on_cue: impl OnCue) -> Result<(), String> {
        let mut episode = self
            .task
            .start(&stored_episode_setup(self.setup, &stored.scheduled, &stored.replay))?;
        while let cues @ [_, ..] = &episode.next().now_or_never().ok_or("its task would have to wait")??[..] {
            for cue in cues {
                let reply = on_cue(cue, &mut |cue| episode.ask(cue).into_owned());
                episode.reply(cue, reply.ok_or("its replay has too few inputs")?);
            }
        }
        Ok(())
    }
}

/// Takes a cue and the way to put it into words, and returns its stored reply.
trait OnCue: FnMut(&Cue, &mut dyn FnMut(&Cue) -> Ask) -> Option<Reply> {}

impl<F: FnMut(&Cue, &mut dyn FnMut(&Cue) -> Ask) -> Option<Reply>> OnCue for F {}

fn play_game(rules: &'static Rules, stored: &StoredMatch, mut on_cue: impl OnCue) -> Result<(), String> {
    let mut playback = Playback::new(rules, &stored.replay).map_err(|why| why.to_string())?;
    // A drill's replay stops before its game is over.
    while !playback.stepper().game().is_over() && playback.stepper().game().tick() <= stored.ticks {
        playback.step(|game_match, cue| drop(on_cue(cue, &mut |cue| game_match.game().ask(cue))));
    }
    Ok(())
}

impl<'a> Pairing<'a> {
    fn new(source: &'a AskSource, stored: &'a StoredMatch) -> Self {
        let mut events = HashMap::<_, Vec<_>>::new();
        for event in stored.replay.all_events() {
            events.entry((event.seat, event.channel)).or_default().push(event);
        }
        let expected = |&player: &usize| ExpectedLatency::new(source.usual_latency[player]);
        Self {
            source,
            stored,
            events,
            expected_latency: stored.scheduled.players.iter().map(expected).collect(),
        }
    }

    fn pair(&mut self, cue: &Cue) -> Option<(AskKey, Cue, &'a Event)> {
        let StoredMatch {
            scheduled, readings, ..
        } = self.stored;
        let key = AskKey {
            match_id: scheduled.id,
            seat: cue.seat,
            channel: cue.channel,
            ask: cue.number,
        };
        let event = *self
            .events
            .get(&(cue.seat, cue.channel))?
            .get(cue.number as usize - 1)?;
        let player = *scheduled.players.get(cue.seat)?;
        let tempo = self.source.task.info().tempo;
        let told = readings.get(&key).and_then(|reading| reading.expected_delay);
        let delay = told.unwrap_or_else(|| self.delay_by_the_rule(cue, player, event, tempo));
        if cue.channel == Channel::Move {
            self.expected_latency[cue.seat].add(event.latency);
        }
        Some((key, Cue { delay, ..*cue }, event))
    }

    /// Built-in players leave no reading, and nor did format 1 store the delay.
    fn delay_by_the_rule(&self, cue: &Cue, player: usize, event: &Event, tempo: Tempo) -> Tick {
        let setup = self.source.setup;
        let latency = match setup.entrants[player].role {
            Role::Model => self.expected_latency[cue.seat].latency(),
            _ => event.latency,
        };
        if cue.is_timed() {
            setup.clock_for(&self.stored.scheduled, player).delay(tempo, latency)
        } else {
            0
        }
    }
}
