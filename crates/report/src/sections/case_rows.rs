//! A run's cases one by one, each with every player's answer.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use serde_json::{Map, Value};
use shotclock_core::{Case, CaseSet, Error, Failure, Result, Role};
use shotclock_core::{Picks, open_answer};
use shotclock_record::{MatchRecord, RunFile, Setup};
use shotclock_wording::message;

use crate::figures::latency::in_millis;

/// This many cases are in memory at a time while a run is searched.
const BATCH: u64 = 1024;

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct CaseRow {
    pub seed: u64,
    /// The line of its file that it starts on.
    pub line: u64,
    /// What the players saw. For a chat request, it is its messages as text, and the names of the tools.
    pub state: Value,
    /// The right answer to each question. It is empty if the case has no label.
    pub labels: Map<String, Value>,
    /// If scores are agreement, the answer that they agree with.
    pub reference: Map<String, Value>,
    /// Whether its label was given after the run began.
    #[serde(skip)]
    pub(crate) has_given_label: bool,
    /// The answer of each player that has given one, in the setup's order.
    pub answers: Vec<CaseAnswer>,
}

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct CaseAnswer {
    /// The id of the match that holds its request and reply.
    #[serde(rename = "match")]
    pub match_id: u64,
    pub player: String,
    pub role: Role,
    /// The id of the option that it picked for each question. It is empty if there was no usable answer.
    pub answer: Map<String, Value>,
    /// Why the answer did not count, if it was late or unusable.
    pub failure: Option<Failure>,
    /// Whether every pick is right, in time or not.
    pub is_right: bool,
    /// How long it took.
    pub latency_ms: f64,
    /// How sure the player was, from 0 to 1, if it gave probabilities.
    pub confidence: Option<f64>,
    /// It is equal for answers that count as the same.
    #[serde(skip)]
    pub(crate) comparable: Option<Picks>,
}

/// Visits each case that counts, in the run's order.
pub fn each_row(run: &RunFile, deadline: Option<Duration>, mut visit: impl FnMut(CaseRow)) -> Result<()> {
    let earlier = run.stage_with_more_seeds()?;
    let counted = earlier.as_ref().unwrap_or(run).counted_seeds()?;
    let end = counted.last().map_or(0, |last| last + 1);
    for first in (run.setup.first_seed..end).step_by(BATCH as usize) {
        CaseRow::read(run, first..end.min(first + BATCH), deadline)?
            .into_iter()
            .for_each(&mut visit);
    }
    Ok(())
}

impl CaseRow {
    pub fn read(run: &RunFile, seeds: std::ops::Range<u64>, deadline: Option<Duration>) -> Result<Vec<Self>> {
        let setup = &run.setup;
        let set = setup
            .source
            .cases()
            .ok_or_else(|| Error::Input(message!("report-not-cases")))?;
        let mut records = Vec::new();
        run.each_match_of(seeds.clone(), |record| records.push(record))?;
        let mut records = records.into_iter().peekable();
        let truths = run.truths()?;
        let mut rows = Vec::new();
        run.each_case(seeds, |seed, case| {
            let own = std::iter::from_fn(|| records.next_if(|record| record.seed == seed));
            let answers: Vec<_> = own
                .map(|record| CaseAnswer::new(setup, set, &case, record, deadline))
                .collect();
            if !answers.is_empty() {
                let named =
                    |picks: Option<Picks>| picks.map(|picks| set.named(&case.labels, &picks)).unwrap_or_default();
                let state = serde_json::from_str(&case.state).unwrap_or_else(|_| case.state.as_str().into());
                let state = if set.is_chat { transcript(&state) } else { state };
                rows.push(Self {
                    seed,
                    line: case.line,
                    state,
                    labels: named(truths.label(seed, &case.labels)),
                    reference: named(truths.scoring(seed, &case.labels).filter(|_| truths.without_label > 0)),
                    has_given_label: truths.is_given(seed),
                    answers,
                });
            }
        })?;
        Ok(rows)
    }

    /// What the players saw, as plain text.
    pub(crate) fn text(&self) -> String {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match &self.state {
            Value::Object(columns) => columns.values().map(plain).collect::<Vec<_>>().join(" | "),
            other => plain(other),
        }
    }
}

fn transcript(request: &Value) -> Value {
    let listed = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let line = |message: &Value| {
        let parts = listed(&message["content"])
            .into_iter()
            .map(|part| part.get("text").unwrap_or(&part["type"]).clone());
        let whole = message["content"].as_str().map(Value::from);
        let said: Vec<String> = parts
            .chain(whole)
            .chain(open_answer::calls_in(message))
            .map(|it| open_answer::written(&it))
            .collect();
        format!("{}: {}", open_answer::written(&message["role"]), said.join("\n"))
    };
    let mut lines: Vec<String> = listed(&request["messages"]).iter().map(line).collect();
    let tools: Vec<String> = listed(&request["tools"])
        .iter()
        .map(|tool| open_answer::written(&tool["function"]["name"]))
        .collect();
    json!({"last message": lines.pop(), "earlier messages": lines.join("\n"), "tools": tools.join(", ")})
}

impl CaseAnswer {
    fn new(setup: &Setup, set: &CaseSet, case: &Case, mut record: MatchRecord, deadline: Option<Duration>) -> Self {
        let seat = &mut record.seats[0];
        seat.regrade(deadline.or(setup.clock.deadline));
        let entrant = &setup.entrants[seat.player];

        Self {
            match_id: record.id,
            player: entrant.name().to_owned(),
            role: entrant.role,
            answer: seat
                .picks()
                .map(|picks| set.named(&case.labels, picks))
                .unwrap_or_default(),
            comparable: seat.picks().map(|picks| set.comparable(picks)),
            failure: seat.failure(),
            is_right: seat.graded.as_ref().is_some_and(|graded| graded.in_time > 0.0),
            latency_ms: in_millis(seat.slowest_latency()),
            confidence: seat.graded.as_ref().and_then(|graded| graded.confidence),
        }
    }
}
