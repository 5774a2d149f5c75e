//! A player in a seat. This is the one place where a cue becomes a reply.

use std::sync::{Arc, Mutex};

use shotclock_bots::{Bot, BotRunner};
use shotclock_calls::{Account, Caller, Stop};
use shotclock_core::{Cue, Reply, SeatedBuiltin, Situation, Snapshot};
use shotclock_record::Reading;
use shotclock_wording::message;

use crate::learner::TrainedLearner;
use crate::reading::Answer;
use crate::reading::{expected_delay, read_decision};

pub(crate) enum SinglePlayer {
    Builtin(Mutex<SeatedBuiltin>),
    Model(Arc<Caller>),
    Learned(Arc<TrainedLearner>),

    /// A bot that answers single positions. It plays a whole match through [`BotRunner::play`], where its globals last.
    Bot(Arc<Bot>, Arc<BotRunner>),
}

impl SinglePlayer {
    /// Returns whether its replies need no waiting, and their latency is a setting.
    pub fn is_builtin(&self) -> bool {
        match self {
            Self::Builtin(_) => true,
            Self::Model(_) | Self::Learned(_) | Self::Bot(..) => false,
        }
    }

    /// Returns how many of its calls can be in flight before they only queue behind one another.
    pub fn concurrency(&self) -> usize {
        match self {
            Self::Builtin(_) | Self::Learned(_) | Self::Bot(..) => 1,
            Self::Model(caller) => caller.queue.concurrency(),
        }
    }

    /// Whether it is a local model that waits for any other to finish.
    pub fn takes_turns(&self) -> bool {
        matches!(self, Self::Learned(_)) || matches!(self, Self::Model(caller) if caller.queue.takes_turns())
    }

    pub async fn answer(&self, situation: Situation<'_>, cue: &Cue, account: &Account) -> Result<Answer, Stop> {
        match self {
            Self::Builtin(player) => {
                let reply = situation.reply_of(&mut player.lock().unwrap(), cue);
                Ok(Answer { reply, reading: None })
            }
            Self::Model(caller) => {
                let ask = situation.ask(cue);
                let decision = Box::pin(caller.model.answer(&ask, &caller.line(account))).await?;
                let reading = Some(Reading {
                    expected_delay: expected_delay(cue),
                    ..read_decision(&ask, &decision)
                });
                Ok(Answer {
                    reply: Reply {
                        input: decision.input,
                        latency: decision.latency,
                    },
                    reading,
                })
            }

            Self::Learned(learner) => learner.answer(&situation.ask(cue)).map_err(Stop::Fault),
            Self::Bot(bot, runner) => {
                let Snapshot::Game(game) = situation.snapshot() else {
                    return Err(Stop::Fault(message!("bot-needs-a-game")));
                };
                let (reply, record) = runner.answer(bot, game).await?;
                let reading = Some(Reading::of_note(record.error_message));
                Ok(Answer { reply, reading })
            }
        }
    }
}
