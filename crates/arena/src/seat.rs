//! A player in a seat. This is the one place where a cue becomes a reply.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::{BoxFuture, join};
use shotclock_bots::{Bot, BotRunner};
use shotclock_calls::{Account, Caller, Stop};
use shotclock_core::{Ask, Channel, Clock, Cue, Episode, ExpectedLatency, Game, Input, Reply, SeatedBuiltin, Tempo};
use shotclock_record::Reading;

use crate::hybrid::{Method, explain_no_confidence};
use crate::reading::{confidence_in, read_decision};

/// The slow half's calls for an ask are numbered from here, clear of any number that the fast half's can reach.
const FIRST_SLOW_PART: u32 = 1000;

/// A player in one match.
pub(crate) enum SeatedPlayer {
    Builtin(Mutex<SeatedBuiltin>),
    Model(Arc<Caller>),
    Hybrid(Box<SeatedHybrid>),
    /// A bot that answers single positions. It plays a whole match through [`BotRunner::play`], where its globals last.
    Bot(Arc<Bot>, Arc<BotRunner>),
}

pub(crate) struct SeatedHybrid {
    pub method: Method,
    pub halves: [Half; 2],
    pub clock: Clock,
    pub tempo: Tempo,
}

pub(crate) struct Half {
    pub name: String,
    pub player: SeatedPlayer,
    pub expected_latency: Mutex<ExpectedLatency>,
}

/// What a player is asked about.
#[derive(Clone, Copy)]
pub(crate) enum Situation<'a> {
    /// An episode that waits for the answer.
    Episode(&'a dyn Episode),
    /// A game as it stood when the ask opened, while the live clock plays on.
    Game(&'a dyn Game),
}

pub(crate) struct Answer {
    pub reply: Reply,
    /// What the run keeps of it beside the replay. A built-in player leaves nothing.
    pub reading: Option<Reading>,
}

impl<'a> Situation<'a> {
    fn ask(self, cue: &Cue) -> Cow<'a, Ask> {
        match self {
            Self::Episode(episode) => episode.ask(cue),
            Self::Game(game) => Cow::Owned(game.ask(cue)),
        }
    }

    fn game(self) -> Option<&'a dyn Game> {
        match self {
            Self::Episode(episode) => episode.game(),
            Self::Game(game) => Some(game),
        }
    }
}

impl SeatedPlayer {
    /// Returns whether its replies need no waiting, and their latency is a setting.
    pub fn is_builtin(&self) -> bool {
        match self {
            Self::Builtin(_) => true,
            Self::Model(_) | Self::Bot(..) => false,
            Self::Hybrid(hybrid) => hybrid.halves.iter().all(|half| half.player.is_builtin()),
        }
    }

    /// Returns how many of its calls can be in flight before they only queue behind one another.
    pub fn concurrency(&self) -> usize {
        match self {
            Self::Builtin(_) | Self::Bot(..) => 1,
            Self::Model(caller) => caller.queue.concurrency(),
            Self::Hybrid(hybrid) => hybrid.halves[0].player.concurrency(),
        }
    }

    pub async fn answer(&self, situation: Situation<'_>, cue: &Cue, account: &Account) -> Result<Answer, Stop> {
        match self {
            Self::Builtin(player) => {
                let mut player = player.lock().unwrap();
                let reply = match situation.game() {
                    Some(game) => player.reply(game, cue),
                    None => player.reply_to(&situation.ask(cue)),
                };
                Ok(Answer { reply, reading: None })
            }
            Self::Model(caller) => {
                let ask = situation.ask(cue);
                let decision = Box::pin(caller.model.answer(&ask, &caller.line(account))).await?;
                let reading = Some(read_decision(&ask, &decision));
                Ok(Answer {
                    reply: Reply {
                        input: decision.input,
                        latency: decision.latency,
                    },
                    reading,
                })
            }
            Self::Hybrid(hybrid) => hybrid.answer(situation, cue, account).await,
            Self::Bot(bot, runner) => {
                let game = situation
                    .game()
                    .ok_or_else(|| Stop::Fault("a bot can play only a game".into()))?;
                let (reply, record) = runner.answer(bot, dyn_clone::clone_box(game)).await?;
                Ok(Answer {
                    reply,
                    reading: Some(Reading {
                        note: record.error,
                        ..Reading::default()
                    }),
                })
            }
        }
    }
}

impl SeatedHybrid {
    fn answer<'a>(
        &'a self,
        situation: Situation<'a>,
        cue: &'a Cue,
        account: &'a Account,
    ) -> BoxFuture<'a, Result<Answer, Stop>> {
        Box::pin(async move {
            let [fast, slow] = &self.halves;
            let slow_account = &Account {
                first_part: FIRST_SLOW_PART,
                ..account.clone()
            };
            let fast_cue = self.cue_for(fast, cue, Duration::ZERO);
            if cue.channel == Channel::Plan {
                return slow
                    .answer(situation, &self.cue_for(slow, cue, Duration::ZERO), slow_account)
                    .await;
            }
            if let Some(deadline) = self.clock.deadline.filter(|_| self.method == Method::Race) {
                // The fast half's answer is used only at the deadline, so that is what it must aim for.
                let fast_cue = self.cue_after(cue, deadline);
                let slow_cue = self.cue_for(slow, cue, Duration::ZERO);
                let (first, second) = join(
                    fast.answer(situation, &fast_cue, account),
                    slow.answer(situation, &slow_cue, slow_account),
                )
                .await;
                return Ok(winner_of_race(first?, second?, deadline));
            }
            let first = fast.answer(situation, &fast_cue, account).await?;
            let Method::Cascade { below } = self.method else {
                return Ok(first);
            };
            if fast.confidence(&first, situation, &self.cue_for(fast, cue, Duration::ZERO))? >= below {
                return Ok(first);
            }
            let mut second = slow
                .answer(situation, &self.cue_for(slow, cue, first.reply.latency), slow_account)
                .await?;
            second.reply.latency += first.reply.latency;
            Ok(second)
        })
    }

    /// Returns the cue as one half should see it, when `spent` has already gone on this ask.
    fn cue_for(&self, half: &Half, cue: &Cue, spent: Duration) -> Cue {
        self.cue_after(cue, spent + half.expected_latency.lock().unwrap().latency())
    }

    /// Returns the cue for an answer that is expected to take this long.
    fn cue_after(&self, cue: &Cue, latency: Duration) -> Cue {
        Cue {
            delay: if cue.is_timed() {
                self.clock.delay(self.tempo, latency)
            } else {
                0
            },
            ..*cue
        }
    }
}

fn winner_of_race(mut fast: Answer, slow: Answer, deadline: Duration) -> Answer {
    if matches!(slow.reply.input, Input::Answer(_)) && slow.reply.latency <= deadline {
        return slow;
    }
    fast.reply.latency = fast.reply.latency.max(deadline);
    fast
}

impl Half {
    async fn answer(&self, situation: Situation<'_>, cue: &Cue, account: &Account) -> Result<Answer, Stop> {
        let Answer { reply, reading } = self.player.answer(situation, cue, account).await?;
        if cue.channel == Channel::Move {
            self.expected_latency.lock().unwrap().add(reply.latency);
        }
        Ok(Answer {
            reply,
            reading: Some(Reading {
                by: Some(self.name.clone()),
                ..reading.unwrap_or_default()
            }),
        })
    }

    /// Returns how sure the half is of its answer, from 0 to 1. A failure has 0.
    fn confidence(&self, answer: &Answer, situation: Situation, cue: &Cue) -> Result<f64, Stop> {
        let confidence = match &self.player {
            _ if matches!(answer.reply.input, Input::Failed(_)) => Some(0.0),
            SeatedPlayer::Builtin(player) => situation
                .game()
                .and_then(|game| player.lock().unwrap().confidence(game, cue)),
            _ => answer.reading.as_ref().and_then(confidence_in),
        };
        confidence.ok_or_else(|| Stop::Fault(explain_no_confidence(&self.name)))
    }
}
