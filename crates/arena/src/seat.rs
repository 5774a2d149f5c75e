//! A player in a seat: the one place where a cue becomes a reply.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Map, Value, json};
use shotclock_core::{Ask, Builtin, Cue, Game, Input, Reply, SeatedBuiltin};
use shotclock_players::Decision;

use crate::Stop;
use crate::bots::{Bot, Hosts};
use crate::calls::{Account, Caller};
use crate::hybrid::{Hybrid, Team};
use crate::store::Reading;

/// A player that is warmed up.
pub(crate) enum Contender {
    Builtin(Builtin),
    Model { caller: Arc<Caller>, usual_latency: Duration },
    Hybrid(Hybrid),
    Bot(Arc<Bot>),
    Person,
}

/// A player in one match.
pub(crate) enum Occupant {
    Builtin(Mutex<SeatedBuiltin>),
    Model(Arc<Caller>),
    Hybrid(Box<Team>),
    /// For a lone position. A bot plays a whole game through [`Hosts::play`], where its globals last.
    Bot(Arc<Bot>, Arc<Hosts>),
}

pub(crate) struct Answer {
    pub reply: Reply,
    /// What the run keeps of it beside the replay. A built-in leaves nothing.
    pub reading: Option<Reading>,
}

impl Occupant {
    /// Whether its replies need no waiting, and their latency is a setting.
    pub fn is_builtin(&self) -> bool {
        match self {
            Self::Builtin(_) => true,
            Self::Model(_) | Self::Bot(..) => false,
            Self::Hybrid(team) => team.is_builtin(),
        }
    }

    /// How many of its calls can be in flight before they only queue behind one another.
    pub fn concurrency(&self) -> usize {
        match self {
            Self::Builtin(_) | Self::Bot(..) => 1,
            Self::Model(caller) => caller.queue.concurrency(),
            Self::Hybrid(team) => team.concurrency(),
        }
    }

    pub async fn answer(&self, game: &dyn Game, cue: &Cue, account: &Account) -> Result<Answer, Stop> {
        match self {
            Self::Builtin(player) => Ok(Answer { reply: player.lock().unwrap().reply(game, cue), reading: None }),
            Self::Model(caller) => {
                let ask = game.ask(cue);
                let decision = Box::pin(caller.model.answer(&ask, &caller.line(account))).await?;
                let reading = Some(read(&ask, &decision));
                Ok(Answer { reply: Reply { input: decision.input, latency: decision.latency }, reading })
            }
            Self::Hybrid(team) => team.answer(game, cue, account).await,
            Self::Bot(bot, hosts) => {
                let (reply, note) = hosts.answer(bot, dyn_clone::clone_box(game)).await?;
                Ok(Answer { reply, reading: Some(Reading { note, ..Reading::default() }) })
            }
        }
    }
}

/// Puts a decision in the ask's own words, which a report cannot get from the rules.
fn read(ask: &Ask, decision: &Decision) -> Reading {
    let mut reading = Reading { note: decision.note.clone(), ..Reading::default() };
    if let Input::Answer(picks) = &decision.input {
        reading.answer = option_ids(ask, picks);
    }
    for (question, chances) in ask.flatten().iter().zip(&decision.probabilities).filter(|(_, given)| !given.is_empty())
    {
        let by_id: Map<_, _> = question.options.iter().zip(chances).map(|(o, p)| (o.id.clone(), json!(p))).collect();
        reading.probabilities.insert(question.id.clone(), by_id.into());
    }
    reading
}

/// The option picked for each question, by id.
pub(crate) fn option_ids(ask: &Ask, picks: &[u8]) -> Map<String, Value> {
    let named = |(question, pick): (shotclock_core::Question, &u8)| {
        let option = question.options.iter().find(|option| option.value == *pick)?;
        Some((question.id.clone(), json!(option.id)))
    };
    ask.flatten().into_iter().zip(picks).filter_map(named).collect()
}
