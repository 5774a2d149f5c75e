//! A run stores an answer to a case as it was given. It is graded when it is read, from the case's label.

use std::collections::BTreeMap;
use std::time::Duration;

use rusqlite::Row;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shotclock_core::{CaseSet, Failure, Input, Played, Reply, grade_case};
use shotclock_wording::message;

use crate::database::{json_column, malformed};
use crate::match_rows::{MatchRecord, SeatRecord};
use crate::schedule::ScheduledMatch;
use crate::setup::Setup;
use crate::truths::Truths;

pub(crate) const SELECT_ANSWERS: &str = "
    SELECT id, seed, hash, seats, labels FROM matches LEFT JOIN cases USING (seed) WHERE id >= ? AND id < ? ORDER BY id";

#[derive(Serialize, Deserialize)]
pub(crate) struct GivenAnswer {
    player: usize,
    /// Option ids by question id, or null for a failure.
    answer: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure>,
    latency_us: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<f64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    decided_by: BTreeMap<String, u32>,
}

impl GivenAnswer {
    pub fn new(seat: &SeatRecord, answer: Value) -> Self {
        let graded = seat.graded.as_ref();
        Self {
            player: seat.player,
            answer,
            failure: graded.and_then(|graded| graded.input.failure()),
            latency_us: seat.slowest_latency().as_micros() as u64,
            confidence: graded.and_then(|graded| graded.confidence),
            decided_by: seat.decided_by.clone(),
        }
    }

    /// Format 2 stored a graded result, which has a hash.
    fn read(row: &Row, set: &CaseSet, labels: &[u8]) -> rusqlite::Result<Self> {
        if row.get_ref(2)?.as_str()?.is_empty() {
            return json_column(row, 3).map(|[given]: [Self; 1]| given);
        }
        let [seat]: [SeatRecord; 1] = json_column(row, 3)?;
        let answer = match seat.graded.as_ref().map(|graded| &graded.input) {
            Some(Input::Answer(picks)) => set.named(labels, picks).into(),
            _ => Value::Null,
        };
        Ok(Self::new(&seat, answer))
    }
}

/// Grades a row of [`SELECT_ANSWERS`].
pub(crate) fn grade(
    row: &Row,
    setup: &Setup,
    set: &CaseSet,
    truths: &Truths,
) -> rusqlite::Result<(MatchRecord, Played)> {
    let id: u64 = row.get(0)?;
    let labels = row.get_ref(4)?.as_blob()?;
    let unfit = || malformed(3, message!("damage-answer", id = id.to_string()));
    if labels.len() != set.questions.len() {
        return Err(unfit());
    }
    let given = GivenAnswer::read(row, set, labels)?;
    let seed = row.get(1)?;
    let picks = given.answer.as_object().and_then(|answer| set.picks(labels, answer));
    let pair = picks.as_ref().zip(truths.scoring(seed, labels));
    let is_right = pair
        .is_some_and(|(own, right)| *own == right || set.is_open() && set.comparable(own) == set.comparable(&right));
    let picks = picks.map(Input::Answer);
    let reply = Reply {
        input: picks.or(given.failure.map(Input::Failed)).ok_or_else(unfit)?,
        latency: Duration::from_micros(given.latency_us),
    };
    let played = grade_case(is_right, reply, setup.clock);
    let scheduled = ScheduledMatch {
        id,
        seed,
        players: vec![given.player],
        delay: None,
    };
    let mut record = MatchRecord::new(&scheduled, &setup.metric, &played);
    let seat = &mut record.seats[0];
    seat.decided_by = given.decided_by;
    seat.graded
        .iter_mut()
        .for_each(|graded| graded.confidence = given.confidence);
    Ok((record, played))
}
