//! One match, ask by ask, with each call's request and raw reply.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::Serialize;
use shotclock_core::{Channel, Input, Replay, Rules, Tick};

use super::format::{dollars, millis, one_line};
use crate::store::{AskKey, CallRecord, Reading, RunFile};
use crate::{Error, Result};

#[derive(Debug, Serialize)]
pub struct MatchLog {
    pub id: u64,
    /// `None` for the warm-up, which is match 0.
    pub seed: Option<u64>,
    pub seats: Vec<String>,
    /// `None` until the match is finished.
    pub scores: Option<Vec<f64>>,
    /// In a drill, only the graded decision: `cpu` made those that led up to it.
    pub decisions: Vec<Decision>,
    /// In a drill, how much worse the answer is than the best one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regret: Option<f64>,
    /// `None` if they have changed since the run.
    #[serde(skip)]
    rules: Option<&'static Rules>,
}

#[derive(Debug, Serialize)]
pub struct Decision {
    #[serde(flatten)]
    pub key: AskKey,
    /// The tick it landed on. With `input` and `latency_ms`, it is `None` if it never landed.
    pub tick: Option<Tick>,
    pub input: Option<Input>,
    pub latency_ms: Option<f64>,
    #[serde(flatten)]
    pub reading: Reading,
    pub calls: Vec<CallRecord>,
}

impl MatchLog {
    pub fn new(run: &RunFile, id: u64) -> Result<Self> {
        let setup = &run.setup;
        let fixture = setup.fixture(id);
        if id > 0 && fixture.is_none() {
            let last = setup.seeds * setup.matches_per_seed();
            return Err(Error::Input(format!(
                "there is no match {id}; they go from 1 to {last}, and 0 is the warm-up"
            )));
        }
        let mut calls = BTreeMap::<AskKey, Vec<CallRecord>>::new();
        run.match_calls(id)?.into_iter().for_each(|call| calls.entry(call.key).or_default().push(call));
        let replay = run.replay_json(id)?.map(|json| serde_json::from_str::<Replay>(&json)).transpose();
        let replay = replay.map_err(|why| Error::Input(format!("the replay of match {id} is damaged: {why}")))?;

        let (mut readings, mut asked, mut decisions) = (run.readings(id)?, HashMap::new(), Vec::new());
        let mut decision = |key, calls| {
            let reading = readings.remove(&key).unwrap_or_default();
            Decision { key, tick: None, input: None, latency_ms: None, reading, calls }
        };
        let events = replay.into_iter().flat_map(|replay| replay.events.into_iter().chain(replay.unlanded));
        for event in events.filter(|event| !matches!(event.input, Input::Control { .. })) {
            let ask = *asked.entry((event.seat, event.channel)).and_modify(|number| *number += 1).or_insert(1);
            let key = AskKey { match_id: id, seat: event.seat, channel: event.channel, ask };
            decisions.push(Decision {
                tick: Some(event.tick),
                input: Some(event.input),
                latency_ms: Some(event.latency.as_micros() as f64 / 1e3),
                ..decision(key, calls.remove(&key).unwrap_or_default())
            });
        }
        decisions.extend(calls.into_iter().map(|(key, calls)| decision(key, calls)));

        let mut record = None;
        run.each_match(id..id + 1, |found| record = Some(found))?;
        let scores = record.as_ref().map(|record| record.seats.iter().map(|seat| seat.score).collect());
        let graded = record.filter(|_| setup.format == crate::Format::Drill).map(|mut record| record.seats.remove(0));
        if let Some(seat) = &graded {
            decisions.retain(|decision| decision.reading.drilled_tick.is_some());
            // The game can end before the answer lands, and then the replay does not hold it.
            if decisions.is_empty() {
                decisions.extend(run.readings(id)?.into_iter().map(|(key, reading)| Decision {
                    key,
                    tick: None,
                    input: None,
                    latency_ms: None,
                    reading,
                    calls: Vec::new(),
                }));
            }
            for decision in &mut decisions {
                decision.input = seat.failures.keys().next().copied().map(Input::Failed).or(decision.input.take());
                decision.latency_ms = seat.latencies.first().map(|&(micros, _)| micros as f64 / 1e3);
            }
        }
        let regret = graded.map(|seat| 0.0 - seat.score);
        let players = fixture.as_ref().map_or_else(|| (0..setup.entrants.len()).collect(), |f| f.players.clone());
        let seats = players.into_iter().map(|player| setup.entrants[player].name().to_owned()).collect();
        Ok(Self {
            id,
            seed: fixture.map(|fixture| fixture.seed),
            seats,
            scores,
            decisions,
            regret,
            rules: setup.rules().ok(),
        })
    }
}

impl fmt::Display for MatchLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let result = self
            .scores
            .as_ref()
            .map_or("unfinished".into(), |scores| scores.iter().map(f64::to_string).collect::<Vec<_>>().join("-"));
        match (self.seed, self.regret) {
            (Some(seed), Some(regret)) => {
                let player = one_line(&self.seats[0]);
                let regret = super::format::number(regret);
                writeln!(
                    f,
                    "Answer {}, position {seed}: {player} has a regret of {regret}. cpu played up to the position.",
                    self.id
                )?
            }
            (Some(seed), None) => {
                writeln!(f, "Match {}, seed {seed}: {}, {result}", self.id, one_line(&self.seats.join(" v ")))?
            }
            (None, _) => writeln!(f, "Warm-up")?,
        }
        for decision in &self.decisions {
            let player = self.seats.get(decision.key.seat).map_or("?", String::as_str);
            writeln!(f, "{}", one_line(&decision.headline(player, self.rules)))?;
            if !decision.reading.best.is_empty() {
                writeln!(f, "    best answer: {}", one_line(&serde_json::json!(decision.reading.best).to_string()))?;
            }
            decision.reading.note.iter().try_for_each(|note| writeln!(f, "    note: {}", one_line(note)))?;
            decision.calls.iter().try_for_each(|call| write_call(f, call))?;
        }
        Ok(())
    }
}

impl Decision {
    fn headline(&self, player: &str, rules: Option<&Rules>) -> String {
        let outcome = match &self.input {
            None => "not played".to_owned(),
            Some(Input::Failed(failure)) => format!("failed: {}", failure.name()),
            Some(Input::Control { control }) => format!("control {control:?}"),
            Some(Input::Answer(picks)) if self.key.channel == Channel::Plan => format!("{} picks", picks.len()),
            Some(Input::Answer(picks)) if self.reading.answer.is_empty() => {
                rules.and_then(|rules| (rules.spell)(picks)).unwrap_or_else(|| format!("picks {picks:?}"))
            }
            Some(Input::Answer(_)) => serde_json::json!(self.reading.answer).to_string(),
        };
        let tick = self.tick.map_or(String::new(), |tick| format!("tick {tick}"));
        let latency = self.latency_ms.filter(|&ms| ms > 0.0).map_or(String::new(), |ms| format!(" ({})", millis(ms)));
        format!("{tick:<10} {player}, {} {}{latency}: {outcome}", self.key.channel.name(), self.key.ask)
    }
}

/// A request with each encoded picture cut out. The JSON listing keeps them.
fn without_pictures(request: &str) -> String {
    const PNG_IN_BASE64: &str = "iVBORw0KGgo";
    let mut pieces = request.split(PNG_IN_BASE64);
    let before = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(before, |shown, piece| shown + "(picture)" + &piece[piece.find('"').unwrap_or(0)..])
}

fn write_call(f: &mut fmt::Formatter, call: &CallRecord) -> fmt::Result {
    writeln!(
        f,
        "    request (part {}, attempt {}): {}",
        call.part,
        call.attempt,
        one_line(&without_pictures(&call.request))
    )?;
    let Some(reply) = &call.reply else { return writeln!(f, "    reply: none was stored") };
    let mut facts =
        vec![serde_json::json!(reply.delivery).to_string().replace('"', ""), millis(reply.latency_us as f64 / 1e3)];
    facts.extend(reply.cost_usd.map(dollars));
    facts.extend(reply.fault.as_ref().map(|_| "the provider's failure".to_owned()));
    writeln!(f, "    reply ({}): {}", facts.join(", "), one_line(&reply.reply))
}
