//! Plays a seat, whose player may be a hybrid of two others.

use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::{Either, join, select};
use shotclock_calls::{Account, Stop};
use shotclock_core::{Channel, Clock, Cue, ExpectedLatency, Half, HalfReply, HybridRule, Situation, Tempo, is_late};
use shotclock_record::Reading;
use shotclock_wording::message;
use tokio::sync::{Notify, oneshot};

use crate::reading::Answer;
use crate::reading::{confidence_in, expected_delay};
use crate::seat::SinglePlayer;

/// The slow half's calls for an ask are numbered from here, clear of any number that the fast half's can reach.
const FIRST_SLOW_PART: u32 = 1000;

pub(crate) enum SeatedPlayer {
    Single(SinglePlayer),
    Hybrid(Box<SeatedHybrid>),
}

pub(crate) struct SeatedHybrid {
    rule: Option<HybridRule>,
    halves: [SeatedHalf; 2],
    clock: Clock,
    tempo: Tempo,
}

pub(crate) struct SeatedHalf {
    pub name: String,
    pub player: SinglePlayer,
    pub expected_latency: Mutex<ExpectedLatency>,
}

type Deliver<'a> = &'a (dyn Fn(Answer) + Sync);

/// The halves' answers to one move, as they come.
#[derive(Default)]
struct Replies {
    answers: [Option<(Answer, HalfReply)>; 2],
    delivered: Option<(Half, Duration)>,
}

impl SeatedPlayer {
    /// Returns whether its replies need no waiting, and their latency is a setting.
    pub fn is_builtin(&self) -> bool {
        match self {
            Self::Single(player) => player.is_builtin(),
            Self::Hybrid(hybrid) => hybrid.halves.iter().all(|half| half.player.is_builtin()),
        }
    }

    pub fn concurrency(&self) -> usize {
        match self {
            Self::Single(player) => player.concurrency(),
            Self::Hybrid(hybrid) => hybrid.halves[0].player.concurrency(),
        }
    }

    /// Passes on an answer as soon as there is one. A hybrid can then pass on another, which replaces it.
    pub async fn answer_at_once(
        &self,
        situation: Situation<'_>,
        cue: &Cue,
        account: &Account,
        deliver: Deliver<'_>,
    ) -> Result<(), Stop> {
        match self {
            Self::Single(player) => player.answer(situation, cue, account).await.map(deliver),
            Self::Hybrid(hybrid) => Box::pin(hybrid.answer(situation, cue, account, deliver)).await,
        }
    }

    pub async fn answer(&self, situation: Situation<'_>, cue: &Cue, account: &Account) -> Result<Answer, Stop> {
        if let Self::Single(player) = self {
            return player.answer(situation, cue, account).await;
        }
        let last = Mutex::new(None);
        self.answer_at_once(situation, cue, account, &|answer| *last.lock().unwrap() = Some(answer))
            .await?;
        Ok(last
            .into_inner()
            .unwrap()
            .expect("the rule chooses once every reply is in"))
    }
}

impl SeatedHybrid {
    /// Halves that take turns on this machine cannot work at once, so the slow one then waits for the fast one.
    pub fn new(mut rule: Option<HybridRule>, halves: [SeatedHalf; 2], clock: Clock, tempo: Tempo) -> Self {
        if let Some(rule) = rule
            .as_mut()
            .filter(|_| halves.iter().all(|half| half.player.takes_turns()))
        {
            rule.after = None;
        }
        Self {
            rule,
            halves,
            clock,
            tempo,
        }
    }

    async fn answer(
        &self,
        situation: Situation<'_>,
        cue: &Cue,
        account: &Account,
        deliver: Deliver<'_>,
    ) -> Result<(), Stop> {
        let (half, account) = match (cue.channel, self.rule) {
            (Channel::Move, Some(rule)) => return self.follow(rule, situation, cue, account, deliver).await,
            (Channel::Move, None) => (&self.halves[0], account),
            (Channel::Plan, _) => (&self.halves[1], &slow_account(account)),
        };
        half.answer(situation, &self.cue_for(half, cue, Duration::ZERO), account)
            .await
            .map(deliver)
    }

    /// Every call that is started is seen to its end, because it is paid for.
    async fn follow(
        &self,
        rule: HybridRule,
        situation: Situation<'_>,
        cue: &Cue,
        account: &Account,
        deliver: Deliver<'_>,
    ) -> Result<(), Stop> {
        let [fast, slow] = &self.halves;
        let deadline = self.clock.time_allowed(self.tempo);
        let after = rule.after.filter(|&after| !is_late(after, deadline));
        let replies = Mutex::new(Replies::default());
        let take = |half: Half, answer, reply| {
            replies
                .lock()
                .unwrap()
                .take(half, (answer, reply), rule, deadline)
                .map(deliver)
        };
        let overdue = Arc::new(Notify::new());
        let (start_sender, start_by_rule) = oneshot::channel();
        let ask_fast = async {
            // Moved here, so that a failure drops it and ends the other half's wait.
            let start_sender = start_sender;
            let account = Account {
                tries_once: account.times_failed_attempts,
                overdue: after.map(|after| (after, overdue.clone())),
                ..account.clone()
            };
            let cue = match deadline.filter(|_| rule.is_race()) {
                // Its answer is used at the deadline if at all, so that is what it must aim for.
                Some(deadline) => self.clock.cue_after(self.tempo, cue, deadline),
                None => self.cue_for(fast, cue, Duration::ZERO),
            };
            let answer = fast.answer(situation, &cue, &account).await?;
            let mut reply = answer.as_half();
            if rule.needs_confidence() && reply.is_usable {
                reply.confidence = fast.confidence(&answer, situation, &cue)?;
            }
            take(Half::Fast, answer, reply);
            let _ = start_sender.send(rule.slow_start(reply, deadline));
            Ok(())
        };
        let ask_slow = async {
            if after == Some(Duration::ZERO) {
                overdue.notify_one();
            }
            let start = match select(start_by_rule, pin!(overdue.notified())).await {
                Either::Left((start, _)) => start.ok().flatten(),
                Either::Right(_) => after,
            };
            if let Some(start) = start {
                let answer = slow
                    .answer(situation, &self.cue_for(slow, cue, start), &slow_account(account))
                    .await?;
                let reply = answer.as_half();
                take(Half::Slow, answer, reply);
            }
            Ok(())
        };
        let (fast_call, slow_call): (Result<(), Stop>, _) = join(ask_fast, ask_slow).await;
        fast_call.and(slow_call)
    }

    /// Returns the cue as one half should see it, when `spent` has already gone on this ask.
    fn cue_for(&self, half: &SeatedHalf, cue: &Cue, spent: Duration) -> Cue {
        self.clock
            .cue_after(self.tempo, cue, spent + half.expected_latency.lock().unwrap().latency())
    }
}

impl Replies {
    /// Takes one half's answer, and returns the hybrid's if that has changed.
    fn take(
        &mut self,
        half: Half,
        answer: (Answer, HalfReply),
        rule: HybridRule,
        deadline: Option<Duration>,
    ) -> Option<Answer> {
        self.answers[half as usize] = Some(answer);
        let [fast, slow] = self
            .answers
            .each_ref()
            .map(|it| it.as_ref().map_or(HalfReply::PENDING, |(_, reply)| *reply));
        let (half, latency) = rule.choose(fast, slow, deadline);
        let is_new = latency < Duration::MAX && self.delivered.replace((half, latency)) != Some((half, latency));
        let mut answer = self.answers[half as usize].as_ref().filter(|_| is_new)?.0.clone();
        answer.reply.latency = latency;
        Some(answer)
    }
}

fn slow_account(account: &Account) -> Account {
    Account {
        first_part: FIRST_SLOW_PART,
        ..account.clone()
    }
}

impl Answer {
    fn as_half(&self) -> HalfReply {
        HalfReply {
            latency: self.reply.latency,
            is_usable: self.reply.input.failure().is_none(),
            confidence: 0.0,
        }
    }
}

impl SeatedHalf {
    async fn answer(&self, situation: Situation<'_>, cue: &Cue, account: &Account) -> Result<Answer, Stop> {
        let Answer { reply, reading } = self.player.answer(situation, cue, account).await?;
        if cue.channel == Channel::Move {
            self.expected_latency.lock().unwrap().add(reply.latency);
        }
        let reading = Reading {
            by: Some(self.name.clone()),
            expected_delay: expected_delay(cue),
            ..reading.unwrap_or_default()
        };
        Ok(Answer {
            reply,
            reading: Some(reading),
        })
    }

    /// Returns how sure the half is of its answer, from 0 to 1.
    fn confidence(&self, answer: &Answer, situation: Situation, cue: &Cue) -> Result<f64, Stop> {
        let confidence = match &self.player {
            SinglePlayer::Builtin(player) => situation.confidence_of(&player.lock().unwrap(), cue),
            _ => answer.reading.as_ref().and_then(confidence_in),
        };
        confidence.ok_or_else(|| Stop::Fault(message!("hybrid-no-confidence", fast_half = &self.name)))
    }
}
