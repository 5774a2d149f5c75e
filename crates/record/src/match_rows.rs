//! What a run file holds about each match.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shotclock_core::open_answer;
use shotclock_core::{Failure, Metric, Played, Ratio, Tick, is_late};
use shotclock_verdict::Score;
use shotclock_wording::Message;

use crate::graded::GradedRecord;
use crate::schedule::ScheduledMatch;

#[derive(Clone, Debug, PartialEq)]
pub struct MatchRecord {
    pub id: u64,
    pub seed: u64,
    pub ticks: Tick,
    pub hash: String,
    pub seats: Vec<SeatRecord>,
    /// Under the live clock, how well it kept real time.
    pub timing: Option<Timing>,
}

/// How well a live match kept to the wall clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[ts(rename = "MatchTiming")]
pub struct Timing {
    /// Which try this was. It is 1 unless earlier tries did not keep real time.
    pub take: u32,
    /// How late the 99th percentile of ticks was.
    pub lateness_p99_ms: f64,
    /// How late the latest tick was.
    pub lateness_max_ms: f64,
    /// How far behind its schedule the last tick was, as a share of the match's length.
    pub drift: f64,
    /// The longest that an answer landed after its latency had passed.
    pub answer_held_up_ms: f64,
    /// How long the clock stood still, for plans, retries and Shotclock's own queue.
    pub stopped_ms: f64,
    /// How much of that was for a simulator whose ticks took longer than they last.
    #[serde(default)]
    pub simulator_lag_ms: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatRecord {
    /// The player's place among the entrants.
    pub player: usize,
    /// Its score as [`Metric::merit`] gives it, so that higher is always better.
    #[serde(rename = "score")]
    pub merit: f64,
    pub ending: String,
    /// How many moves it was asked for.
    pub decisions: u32,
    /// How many of them failed in each way.
    pub failures: BTreeMap<Failure, u32>,
    /// Each latency in microseconds, with how many moves took that long.
    pub latencies: Vec<(u64, u32)>,
    /// The task's own statistics, in the order of the setup's figures.
    pub figures: Vec<Ratio>,
    /// A count for each part of each of the setup's breakdowns, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<u32>,
    /// For a hybrid, how many moves each half decided.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub decided_by: BTreeMap<String, u32>,
    /// For a bot, what its replay does not show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<BotRecord>,
    /// For a single decision, what it takes to grade it again. Drills in format 1 lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub graded: Option<GradedRecord>,
}

/// What a bot's match showed that its replay does not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BotRecord {
    pub moves: u32,
    /// How long the bot's own code took over them all, in microseconds.
    pub micros: u64,
    /// How long it took over the slowest.
    pub slowest_micros: u32,
    /// The error that ended its match, after its file and line.
    pub error: Option<String>,
    /// The same error for any language, which formats 1 and 2 lack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_message: Option<Message>,
}

/// How a reply was understood, by question and option id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default)]
pub struct Reading {
    /// The option that was picked for each question.
    #[serde(skip_serializing_if = "Map::is_empty")]
    #[ts(as = "Option<BTreeMap<String, Value>>", optional)]
    pub answer: Map<String, Value>,
    /// For each question, the probability given to each option.
    #[serde(skip_serializing_if = "Map::is_empty")]
    #[ts(as = "Option<BTreeMap<String, BTreeMap<String, f64>>>", optional)]
    pub probabilities: Map<String, Value>,
    /// How sure a chat model was, by its logprobs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub confidence: Option<f64>,
    /// The reason that a chat model gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub reason: Option<String>,
    /// The ticks that the ask told the player to expect, if any. A replay does not show them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub expected_delay: Option<Tick>,
    /// What was wrong or odd about the reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub note: Option<String>,
    /// The same note for any language, which formats 1 and 2 lack.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub note_message: Option<Message>,
    /// The half of a hybrid whose answer this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub by: Option<String>,
    /// For an answer that was graded against a best one, the tick of its ask.
    #[serde(rename = "drilled_tick", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub graded_tick: Option<Tick>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    #[ts(as = "Option<BTreeMap<String, String>>", optional)]
    pub best: Map<String, Value>,
}

impl MatchRecord {
    pub fn new(scheduled: &ScheduledMatch, metric: &Metric, played: &Played) -> Self {
        let results = played.outcomes.iter().zip(&played.conduct);
        let seats = scheduled
            .players
            .iter()
            .zip(results)
            .enumerate()
            .map(|(seat, (&player, (outcome, conduct)))| SeatRecord {
                player,
                merit: metric.merit(outcome.score),
                ending: outcome.ending.to_owned(),
                decisions: conduct.decisions,
                failures: conduct.failures.clone(),
                latencies: conduct.latencies.clone().into_iter().collect(),
                figures: outcome.figures.clone(),
                counts: played.counts.get(seat).cloned().unwrap_or_default(),
                bot: None,
                decided_by: BTreeMap::new(),
                graded: played.graded.as_ref().map(|graded| GradedRecord::new(graded, metric)),
            });
        Self {
            id: scheduled.id,
            seed: scheduled.seed,
            ticks: played.ticks,
            hash: played.hash.clone(),
            seats: seats.collect(),
            timing: None,
        }
    }

    /// Each seat's player and merit.
    pub fn scores(&self) -> Vec<Score> {
        self.seats
            .iter()
            .map(|seat| Score {
                player: seat.player,
                merit: seat.merit,
            })
            .collect()
    }

    /// The part of the record that playing its replay gives again.
    pub fn as_replayed(&self) -> Self {
        let replayed = |seat: &SeatRecord| SeatRecord {
            decided_by: BTreeMap::new(),
            bot: None,
            graded: seat.graded.clone().map(|graded| GradedRecord {
                confidence: None,
                ..graded
            }),
            ..seat.clone()
        };
        Self {
            seats: self.seats.iter().map(replayed).collect(),
            timing: None,
            ..self.clone()
        }
    }
}

impl SeatRecord {
    /// Grades a single decision again under a deadline. It changes nothing that has no [`GradedRecord`].
    pub fn regrade(&mut self, deadline: Option<Duration>) {
        let Some(graded) = &self.graded else { return };
        let is_late = is_late(self.slowest_latency(), deadline);
        self.merit = if is_late { graded.if_late } else { graded.in_time };
        if let Some([in_time, if_late]) = &graded.figures {
            self.figures.clone_from(if is_late { if_late } else { in_time });
        }
        let landed = if is_late {
            &graded.input.overdue()
        } else {
            &graded.input
        };
        self.failures = landed.failure().map(|failure| (failure, 1)).into_iter().collect();
    }

    /// How its one decision failed, if it did.
    pub fn failure(&self) -> Option<Failure> {
        self.failures.keys().next().copied()
    }

    /// The longest that it took over a move.
    pub fn slowest_latency(&self) -> Duration {
        Duration::from_micros(self.latencies.last().map_or(0, |&(micros, _)| micros))
    }
}

impl Reading {
    pub fn of_note(note: Option<Message>) -> Self {
        Self {
            note: note.as_ref().map(Message::to_string),
            note_message: note,
            ..Self::default()
        }
    }

    pub fn note(&self) -> Option<Message> {
        self.note_message
            .clone()
            .or_else(|| self.note.as_ref().map(Message::verbatim))
    }

    /// The answer's option ids, separated by spaces.
    pub fn answer_ids(&self) -> String {
        joined_ids(&self.answer)
    }

    /// The best answer's option ids, separated by spaces.
    pub fn best_ids(&self) -> String {
        joined_ids(&self.best)
    }
}

fn joined_ids(answer: &Map<String, Value>) -> String {
    answer.values().map(open_answer::written).collect::<Vec<_>>().join(" ")
}
