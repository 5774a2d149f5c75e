//! Reads each decision of a run, with all that is known of it.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value};
use shotclock_core::{Ask, Channel, Error, Failure, Input, Picks, Question, Result, Role, Tick};
use shotclock_record::{AskKey, Bills, Charges, MatchRecord, RunFile};
use shotclock_wording::message;

use super::asks::{AskSource, Asked};
use crate::catalogue::Catalogue;
use crate::reading::confidence_in;
use crate::verify::stored_episode;

/// Option ids by question id.
type Answer = Map<String, Value>;

/// One decision. As JSON, it is a line of the default format.
#[derive(Serialize)]
pub(super) struct ExportedDecision<'a> {
    #[serde(rename = "match")]
    match_id: u64,
    pub seed: u64,
    seat: usize,
    player: &'a str,
    pub role: Role,
    channel: Channel,
    number: u32,
    tick: Tick,
    pub ask: Ask,
    answer: Option<Answer>,
    failure: Option<Failure>,
    best: Option<Answer>,
    regret: Option<f64>,
    reward: Option<f64>,
    latency_ms: f64,
    latency_is_measured: bool,
    cost_usd: Option<f64>,
    probabilities: Option<Answer>,
    confidence: Option<f64>,
    pub reason: Option<String>,
    by: Option<String>,
    /// The player's place among the entrants.
    #[serde(skip)]
    pub place: usize,
    #[serde(skip)]
    pub is_unlabelled_case: bool,
}

/// Visits the decisions of the players in these places, seed by seed, until `visit` fails.
pub(super) fn each_decision(
    run: &RunFile,
    catalogue: &dyn Catalogue,
    places: &[usize],
    mut visit: impl FnMut(&ExportedDecision) -> Result<()>,
) -> Result<()> {
    let source = AskSource::new(run, catalogue)?;
    let bills = Bills::read(run)?;
    let mut outcome = Ok(());
    run.each_match_of(run.setup.seed_range(), |record| {
        if outcome.is_ok() && record.seats.iter().any(|seat| places.contains(&seat.player)) {
            outcome = visit_match(run, &source, &bills, &record, places, &mut visit);
        }
    })?;
    outcome
}

fn visit_match(
    run: &RunFile,
    source: &AskSource,
    bills: &Bills,
    record: &MatchRecord,
    places: &[usize],
    visit: &mut impl FnMut(&ExportedDecision) -> Result<()>,
) -> Result<()> {
    let setup = &run.setup;
    let id = record.id;
    let stored = stored_episode(run, record);
    let stored = stored.map_err(|_| Error::Input(message!("export-damaged", id = id.to_string())))?;
    let readings = run.readings(id)?;
    let charges = charges_by_ask(run, bills, id)?;
    let case = setup.source.cases().map(|_| run.case(record.seed)).transpose()?;
    let truths = run.truths()?;
    let label = case.as_ref().and_then(|case| truths.label(record.seed, &case.labels));
    // Others played up to a drill's position, and on from it.
    let graded = readings.iter().find(|(_, reading)| reading.graded_tick.is_some());
    let is_own = |key: &AskKey| graded.is_none_or(|(graded, _)| graded == key);
    let is_wanted = |key: &AskKey| places.contains(&record.seats[key.seat].player) && is_own(key);

    for Asked { key, tick, ask, event } in source.asks(record, &stored, &readings, is_wanted)? {
        let seat = &record.seats[key.seat];
        let entrant = &setup.entrants[seat.player];
        let reading = readings.get(&key).cloned().unwrap_or_default();

        // A replay holds only that a late answer was late.
        let given = seat.graded.as_ref().map_or(&event.input, |graded| &graded.input);
        let answer = match given {
            Input::Answer(picks) => ask.option_ids(picks),
            _ => reading.answer.clone(),
        };
        let best = label
            .as_ref()
            .map_or(reading.best.clone(), |picks| ask.option_ids(picks));
        let (failure, latency) = match setup.source.plays_whole_matches() {
            true => (event.input.failure(), event.latency),
            false => (seat.failure(), seat.slowest_latency()),
        };
        let unless_empty = |map: Answer| Some(map).filter(|map| !map.is_empty());
        let decision = ExportedDecision {
            match_id: id,
            seed: record.seed,
            seat: key.seat,
            player: entrant.name(),
            role: entrant.role,
            channel: key.channel,
            number: key.ask,
            tick,
            ask,
            answer: unless_empty(answer),
            failure,
            best: unless_empty(best),
            regret: graded.map(|_| setup.metric.score(seat.merit)),
            reward: stored.replay.observations.get(key.ask as usize).map(|next| next.reward),
            latency_ms: latency.as_micros() as f64 / 1e3,
            latency_is_measured: entrant.role == Role::Model && entrant.bot.is_none(),
            cost_usd: charges.get(&key).map_or(Some(0.0), |charges| bills.cost_of(charges)),
            confidence: confidence_in(&reading).filter(|_| !reading.answer.is_empty()),
            probabilities: unless_empty(reading.probabilities),
            reason: reading.reason,
            by: reading.by,
            place: seat.player,
            is_unlabelled_case: case.is_some() && label.is_none(),
        };
        visit(&decision)?;
    }
    Ok(())
}

fn charges_by_ask(run: &RunFile, bills: &Bills, id: u64) -> Result<HashMap<AskKey, Charges>> {
    let mut charges = HashMap::<AskKey, Charges>::new();
    run.calls.each_call_of_match(id, |call| {
        charges.entry(call.key).or_default().add(&call, bills.bill_of(&call));
    })?;
    Ok(charges)
}

impl ExportedDecision<'_> {
    /// Returns the answer to learn from: the right one where that is known, and else the player's own. A control's is
    /// worth nothing, and nor is one that failed.
    pub fn lesson(&self) -> Option<Picks> {
        let own = self
            .answer
            .as_ref()
            .filter(|_| self.failure.is_none() && self.role != Role::Control);
        let answer = self.best.as_ref().or(own)?;
        if self.ask.is_open() {
            return serde_json::to_vec(answer).ok();
        }
        let pick = |question: &Question| Some(question.option(answer.get(&question.id)?.as_str()?)?.value);
        self.ask.flatten().iter().map(pick).collect()
    }

    /// Returns whether the player's own answer is the one to learn from.
    pub fn has_taught_itself(&self) -> bool {
        self.best.is_none() || self.best == self.answer
    }
}
