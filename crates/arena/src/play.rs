//! One match, from its fixture to its entry in the run.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Map, json};
use shotclock_core::{Ask, Builtin, Cue, Input, Match, Played, Reply, Rules, Seated};
use shotclock_players::Decision;

use crate::bots::{Bot, Hosts};
use crate::calls::Caller;
use crate::setup::Fixture;
use crate::store::{AskKey, BotRecord, Entry, MatchRecord, Reading};
use crate::{Halt, Setup, Stop};

/// What every match of a run shares.
pub(crate) struct Court {
    pub rules: &'static Rules,
    pub setup: Setup,
    pub contenders: Vec<Contender>,
    pub hosts: Arc<Hosts>,
    pub halt: Halt,
}

/// A player that is warmed up.
pub(crate) enum Contender {
    Builtin(Builtin),
    Model { caller: Arc<Caller>, usual_latency: Duration },
    Bot(Arc<Bot>),
}

/// A player in a seat of one match.
enum Occupant<'a> {
    Builtin(Seated),
    Model(&'a Arc<Caller>),
}

impl Court {
    /// Plays a match. While a model thinks, it holds no thread.
    pub async fn play(&self, fixture: &Fixture) -> Result<Entry, Stop> {
        let start = |usual| Match::new(self.rules, &self.setup.settings, fixture.seed, self.setup.clock, usual);
        if let Contender::Bot(bot) = &self.contenders[fixture.players[0]] {
            let (played, measured) = self.hosts.play(bot, start(&[]), &self.halt).await?;
            return entry(fixture, &played, Some(measured), Vec::new());
        }
        let seated = fixture.players.iter().filter_map(|&player| self.seat(player, fixture.seed));
        let (mut seats, usual): (Vec<_>, Vec<_>) = seated.unzip();
        let mut stepper = start(&usual);
        let mut readings = Vec::new();
        loop {
            let cues = stepper.run_to_cues();
            if cues.is_empty() {
                break;
            }
            let mut asked = Vec::new();
            for cue in cues {
                match &mut seats[cue.seat] {
                    Occupant::Builtin(player) => {
                        let reply = player.reply(stepper.game(), &cue);
                        stepper.reply(&cue, reply);
                    }
                    Occupant::Model(caller) => asked.push(consult(caller, fixture, cue, stepper.game().ask(&cue))),
                }
            }
            self.halt.check()?;
            // Every call is seen to its end, even if another has failed: it is paid for.
            for consulted in join_all(asked).await {
                let (cue, reply, reading) = consulted?;
                stepper.reply(&cue, reply);
                readings.push((ask_key(fixture, &cue), reading));
            }
        }
        entry(fixture, &stepper.finish(), None, readings)
    }

    /// `None` for a bot, which plays alone and apart.
    fn seat(&self, player: usize, seed: u64) -> Option<(Occupant<'_>, Duration)> {
        match &self.contenders[player] {
            Contender::Builtin(builtin) => {
                Some((Occupant::Builtin(builtin.seat(self.setup.entrants[player].name(), seed)), builtin.delay))
            }
            Contender::Model { caller, usual_latency } => Some((Occupant::Model(caller), *usual_latency)),
            Contender::Bot(_) => None,
        }
    }
}

fn entry(
    fixture: &Fixture,
    played: &Played,
    bot: Option<BotRecord>,
    readings: Vec<(AskKey, Reading)>,
) -> Result<Entry, Stop> {
    let replay = serde_json::to_string(&played.replay).map_err(|why| Stop::Fault(why.to_string()))?;
    let mut record = MatchRecord::new(fixture, played);
    record.seats[0].bot = bot;
    Ok(Entry::Match { record, replay, readings })
}

fn ask_key(fixture: &Fixture, cue: &Cue) -> AskKey {
    AskKey { match_id: fixture.id, seat: cue.seat, channel: cue.channel, ask: cue.number }
}

async fn consult(caller: &Arc<Caller>, fixture: &Fixture, cue: Cue, ask: Ask) -> Result<(Cue, Reply, Reading), Stop> {
    let decision = caller.model.answer(&ask, &caller.line(ask_key(fixture, &cue), Some(fixture.seed))).await?;
    let reading = read(&ask, &decision);
    Ok((cue, Reply { input: decision.input, latency: decision.latency }, reading))
}

/// Puts a decision in the ask's own words, which a report cannot get from the rules.
fn read(ask: &Ask, decision: &Decision) -> Reading {
    let questions = ask.flatten();
    let mut reading = Reading { note: decision.note.clone(), ..Reading::default() };
    if let Input::Answer(picks) = &decision.input {
        for (question, pick) in questions.iter().zip(picks) {
            let option = question.options.iter().find(|option| option.value == *pick);
            reading.answer.extend(option.map(|option| (question.id.clone(), json!(option.id))));
        }
    }
    for (question, chances) in questions.iter().zip(&decision.probabilities).filter(|(_, given)| !given.is_empty()) {
        let by_id: Map<_, _> = question.options.iter().zip(chances).map(|(o, p)| (o.id.clone(), json!(p))).collect();
        reading.probabilities.insert(question.id.clone(), by_id.into());
    }
    reading
}
