//! Answers one request by its deadline, under the rule that was measured.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use serde_json::{Map, Value};
use shotclock_core::{Ask, Error, Half, HalfReply, HybridRule, Input, NamedAnswer, Result, SeatedBuiltin};
use shotclock_players::{Fault, Usage};
use shotclock_record::Reading;
use shotclock_wording::{Message, message};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::served_model::{NoAnswer, ServedModel};
use crate::learner::TrainedLearner;
use crate::reading::{confidence_in, read_decision};

/// The reply needs this long to get back to its caller.
const WAY_BACK: Duration = Duration::from_millis(5);
/// A hosted model that takes longer than this to warm up does not hold up the start.
const LONGEST_WARM_UP: Duration = Duration::from_secs(5);
/// Servers close a connection, or unload a model, some while after this.
const IDLE_TIME: Duration = Duration::from_secs(15);

pub struct Decider {
    /// A single player is a fast half that is always sure.
    pub(super) halves: Vec<ServedHalf>,
    pub(super) rule: HybridRule,
    pub deadline: Option<Duration>,
    pub(super) sample: Arc<Ask>,
}

pub(super) struct ServedHalf {
    pub name: String,
    pub player: ServedPlayer,
}

pub(super) enum ServedPlayer {
    Control(Mutex<SeatedBuiltin>),
    Model(Arc<ServedModel>),
    Learned(Arc<TrainedLearner>),
    /// It takes milliseconds, so it works on other threads, one for each core.
    Embedding(Arc<TrainedLearner>, Arc<Semaphore>),
}

pub struct Decided<'a> {
    pub answer: NamedAnswer,
    pub by: &'a str,
    pub confidence: Option<f64>,
    pub probabilities: Map<String, Value>,
    pub usage: Usage,
}

impl Decider {
    pub async fn decide(&self, ask: &Arc<Ask>, arrived: Instant) -> Result<Decided<'_>, NoAnswer> {
        let limit = self
            .deadline
            .map(|deadline| deadline.saturating_sub(WAY_BACK).max(deadline / 2));
        let is_hybrid = self.halves.len() > 1;
        let start = async |half: Half| {
            let may_retry = half == Half::Slow || !is_hybrid;
            (
                half,
                self.halves[half as usize]
                    .answer(ask, limit.map(|limit| arrived + limit), may_retry)
                    .await,
            )
        };
        let mut calls = FuturesUnordered::from_iter([start(Half::Fast)]);
        let mut replies = [HalfReply::PENDING; 2];
        let mut outcomes = [(); 2].map(|()| Err(NoAnswer::Failed(message!("answer-late"))));
        let mut slow_began = None;
        loop {
            let now = arrived.elapsed();
            let slow_start = self
                .rule
                .slow_start(replies[0], limit)
                .filter(|_| is_hybrid && slow_began.is_none());
            if slow_start.is_some_and(|due| due <= now) {
                slow_began = slow_start;
                calls.push(start(Half::Slow));
                continue;
            }
            let (half, due) = if is_hybrid {
                self.rule.choose(replies[0], replies[1], limit)
            } else {
                (Half::Fast, replies[0].latency)
            };
            let due = due.min(limit.unwrap_or(Duration::MAX));
            if due <= now {
                outcomes.swap(0, half as usize);
                let [chosen, other] = outcomes;
                return chosen.or_else(|why| other.map_err(|_| why));
            }
            let wait = due.min(slow_start.unwrap_or(Duration::MAX)) - now;
            if let Ok(Some((half, outcome))) = timeout(wait, calls.next()).await {
                let began = slow_began.filter(|_| half == Half::Slow).unwrap_or_default();
                replies[half as usize] = HalfReply {
                    latency: arrived.elapsed().saturating_sub(began),
                    is_usable: outcome.is_ok(),
                    confidence: outcome
                        .as_ref()
                        .ok()
                        .and_then(|decided| decided.confidence)
                        .unwrap_or(0.0),
                };
                outcomes[half as usize] = outcome;
            }
        }
    }

    /// Makes one call to each model. Returns what the operator should know, and fails if a model can never answer.
    pub async fn warm_up(&self) -> Result<Vec<Message>> {
        let warm_up = async |served: &Arc<ServedModel>| {
            let (named, request) = (&served.named, served.named.model.requests(&self.sample)?.swap_remove(0));
            let longest = if named.is_free() {
                Duration::MAX
            } else {
                LONGEST_WARM_UP
            };
            let fault = timeout(longest, served.try_out(request)).await;
            match fault.unwrap_or_else(|_| Some(Fault::passing(message!("answer-late")))) {
                Some(Fault::Fatal(why)) => Err(named.spec.error(why)),
                Some(fault) => Ok(Some(message!(
                    "answer-not-warm",
                    name = &named.spec.name,
                    why = fault.reason().clone()
                ))),
                None => Ok::<_, Error>(
                    named
                        .is_probably_paid()
                        .then(|| message!("answer-unpriced", name = &named.spec.name)),
                ),
            }
        };
        join_all(self.models().map(warm_up))
            .await
            .into_iter()
            .filter_map(Result::transpose)
            .collect()
    }

    /// It never ends, and it costs nothing.
    pub async fn keep_warm(&self) {
        loop {
            tokio::time::sleep(IDLE_TIME).await;
            for served in self.models().filter(|served| !served.named.model.is_program()) {
                let is_idle = served
                    .health
                    .lock()
                    .unwrap()
                    .has_been_silent_for(IDLE_TIME, Instant::now());
                if is_idle && served.named.is_free() {
                    let _ = served.answer(&self.sample, None, false).await;
                } else if is_idle {
                    served.named.model.keep_connected().await;
                }
            }
        }
    }

    /// Each player that can answer, and whether it is up.
    pub fn players(&self) -> impl Iterator<Item = (&str, bool)> {
        self.halves.iter().map(|half| {
            let is_down =
                matches!(&half.player, ServedPlayer::Model(served) if served.health.lock().unwrap().is_down());
            (&*half.name, !is_down)
        })
    }

    /// Ends any programs.
    pub async fn shut_down(&self) {
        join_all(self.models().map(|served| served.named.model.shut_down())).await;
    }

    fn models(&self) -> impl Iterator<Item = &Arc<ServedModel>> {
        self.halves.iter().filter_map(|half| match &half.player {
            ServedPlayer::Model(served) => Some(served),
            _ => None,
        })
    }
}

impl ServedHalf {
    async fn answer(&self, ask: &Arc<Ask>, cutoff: Option<Instant>, may_retry: bool) -> Result<Decided<'_>, NoAnswer> {
        let failed = |why| NoAnswer::Failed(message!("player-error", name = &self.name, why));
        let mut usage = Usage::default();
        let reading = match &self.player {
            ServedPlayer::Control(control) => match control.lock().unwrap().reply_to(ask).input {
                Input::Answer(picks) => Some(Reading {
                    answer: ask.option_ids(&picks),
                    ..Reading::default()
                }),
                _ => None,
            },
            ServedPlayer::Learned(learner) => learner.answer(ask).map_err(failed)?.reading,
            ServedPlayer::Embedding(learner, cores) => {
                let (core, learner, ask) = (cores.clone().acquire_owned().await, learner.clone(), ask.clone());
                let answered = tokio::task::spawn_blocking(move || (learner.answer(&ask), core).0).await;
                answered
                    .map_err(|why| Message::verbatim(why.to_string()))
                    .flatten()
                    .map_err(failed)?
                    .reading
            }
            ServedPlayer::Model(served) => {
                let decision;
                (decision, usage) = served.answer(ask, cutoff, may_retry).await.map_err(|why| match why {
                    NoAnswer::Failed(why) => failed(why),
                    other => other,
                })?;
                Some(read_decision(ask, &decision))
            }
        }
        .unwrap_or_default();
        if reading.answer.is_empty() {
            return Err(failed(reading.note().unwrap_or(message!("reply-empty"))));
        }
        let confidence = confidence_in(&reading);
        Ok(Decided {
            answer: reading.answer,
            by: &self.name,
            confidence,
            probabilities: reading.probabilities,
            usage,
        })
    }
}
