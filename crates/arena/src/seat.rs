//! A player in a seat. This is the one place where a cue becomes a reply.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::{BoxFuture, join};
use shotclock_bots::{Bot, BotRunner};
use shotclock_calls::{Account, Caller, Stop};
use shotclock_core::{
    Channel, Clock, Cue, ExpectedLatency, HybridRule, Input, Reply, SeatedBuiltin, Situation, Snapshot, Tempo,
};
use shotclock_record::Reading;
use shotclock_wording::message;

use crate::hybrid::explain_no_confidence;
use crate::reading::{confidence_in, expected_delay, read_decision};

/// The slow half's calls for an ask are numbered from here, clear of any number that the fast half's can reach.
const FIRST_SLOW_PART: u32 = 1000;

pub(crate) enum SeatedPlayer {
    Builtin(Mutex<SeatedBuiltin>),
    Model(Arc<Caller>),
    Hybrid(Box<SeatedHybrid>),
    /// A bot that answers single positions. It plays a whole match through [`BotRunner::play`], where its globals last.
    Bot(Arc<Bot>, Arc<BotRunner>),
}

pub(crate) struct SeatedHybrid {
    pub rule: Option<HybridRule>,
    pub halves: [Half; 2],
    pub clock: Clock,
    pub tempo: Tempo,
}

pub(crate) struct Half {
    pub name: String,
    pub player: SeatedPlayer,
    pub expected_latency: Mutex<ExpectedLatency>,
}

pub(crate) struct Answer {
    pub reply: Reply,
    /// What the run keeps of it beside the replay. A built-in player leaves nothing.
    pub reading: Option<Reading>,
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

    /// Passes on an answer as soon as there is one. A race can then pass on a second, which replaces the first.
    pub async fn answer_at_once(
        &self,
        situation: Situation<'_>,
        cue: &Cue,
        account: &Account,
        deliver: &(dyn Fn(Answer) + Sync),
    ) -> Result<(), Stop> {
        match self {
            Self::Hybrid(hybrid) if hybrid.is_race(cue) => hybrid.race(situation, cue, account, deliver).await,
            _ => self.answer(situation, cue, account).await.map(deliver),
        }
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
            Self::Hybrid(hybrid) => hybrid.answer(situation, cue, account).await,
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

impl SeatedHybrid {
    fn answer<'a>(
        &'a self,
        situation: Situation<'a>,
        cue: &'a Cue,
        account: &'a Account,
    ) -> BoxFuture<'a, Result<Answer, Stop>> {
        Box::pin(async move {
            let [fast, slow] = &self.halves;
            let slow_account = &slow_account(account);
            let fast_cue = self.cue_for(fast, cue, Duration::ZERO);
            if cue.channel == Channel::Plan {
                return slow
                    .answer(situation, &self.cue_for(slow, cue, Duration::ZERO), slow_account)
                    .await;
            }
            if self.is_race(cue) {
                let last = Mutex::new(None);
                self.race(situation, cue, account, &|answer| *last.lock().unwrap() = Some(answer))
                    .await?;
                return Ok(last.into_inner().unwrap().expect("one half of a race always answers"));
            }
            let first = fast.answer(situation, &fast_cue, account).await?;
            let Some(rule) = self.rule else { return Ok(first) };
            let confidence = fast.confidence(&first, situation, &self.cue_for(fast, cue, Duration::ZERO))?;
            let Some(start) = rule.slow_start(confidence, first.reply.latency) else {
                return Ok(first);
            };
            let mut second = slow
                .answer(situation, &self.cue_for(slow, cue, start), slow_account)
                .await?;
            second.reply.latency += start;
            Ok(if self.takes_slow(&second) { second } else { first })
        })
    }

    fn is_race(&self, cue: &Cue) -> bool {
        self.rule == Some(HybridRule::Race) && cue.channel == Channel::Move
    }

    fn takes_slow(&self, Answer { reply, .. }: &Answer) -> bool {
        let is_usable = reply.input.failure().is_none();
        self.rule
            .is_some_and(|rule| rule.takes_slow(is_usable, reply.latency, self.clock.deadline))
    }

    /// Asks both halves at once. The last answer that it delivers is the race's.
    async fn race(
        &self,
        situation: Situation<'_>,
        cue: &Cue,
        account: &Account,
        deliver: &(dyn Fn(Answer) + Sync),
    ) -> Result<(), Stop> {
        let [fast, slow] = &self.halves;
        let deadline = self.clock.deadline.unwrap_or_default();
        let has_slow_half_won = AtomicBool::new(false);
        let ask_fast_half = async {
            // Its answer is used only at the deadline, so that is what it must aim for.
            let mut answer = fast
                .answer(situation, &self.clock.cue_after(self.tempo, cue, deadline), account)
                .await?;
            answer.reply.latency = answer.reply.latency.max(deadline);
            if !has_slow_half_won.load(Ordering::Relaxed) {
                deliver(answer);
            }
            Ok(())
        };
        let ask_slow_half = async {
            let cue = self.cue_for(slow, cue, Duration::ZERO);
            let answer = slow.answer(situation, &cue, &slow_account(account)).await?;
            if self.takes_slow(&answer) {
                has_slow_half_won.store(true, Ordering::Relaxed);
                deliver(answer);
            }
            Ok(())
        };
        let (fast_call, slow_call): (Result<(), Stop>, _) = join(ask_fast_half, ask_slow_half).await;
        fast_call.and(slow_call)
    }

    /// Returns the cue as one half should see it, when `spent` has already gone on this ask.
    fn cue_for(&self, half: &Half, cue: &Cue, spent: Duration) -> Cue {
        self.clock
            .cue_after(self.tempo, cue, spent + half.expected_latency.lock().unwrap().latency())
    }
}

fn slow_account(account: &Account) -> Account {
    Account {
        first_part: FIRST_SLOW_PART,
        ..account.clone()
    }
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
                expected_delay: expected_delay(cue),
                ..reading.unwrap_or_default()
            }),
        })
    }

    /// Returns how sure the half is of its answer, from 0 to 1. A failure has 0.
    fn confidence(&self, answer: &Answer, situation: Situation, cue: &Cue) -> Result<f64, Stop> {
        let confidence = match &self.player {
            _ if matches!(answer.reply.input, Input::Failed(_)) => Some(0.0),
            SeatedPlayer::Builtin(player) => situation.confidence_of(&player.lock().unwrap(), cue),
            _ => answer.reading.as_ref().and_then(confidence_in),
        };
        confidence.ok_or_else(|| Stop::Fault(explain_no_confidence(&self.name)))
    }
}
