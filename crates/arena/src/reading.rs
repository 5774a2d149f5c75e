//! Puts answers in their ask's own words, which a report could not get without the task.

use serde_json::{Value, json};
use shotclock_core::Reply;
use shotclock_core::{Ask, Cue, Input, Tick};
use shotclock_players::Decision;
use shotclock_record::{AskKey, Reading};

/// How each reply of a match was understood.
pub(crate) type Readings = Vec<(AskKey, Reading)>;

pub(crate) fn read_decision(ask: &Ask, decision: &Decision) -> Reading {
    let mut reading = Reading {
        confidence: decision.confidence,
        reason: decision.reason.clone(),
        ..Reading::of_note(decision.note.clone())
    };
    if let Input::Answer(picks) = &decision.input {
        reading.answer = ask.option_ids(picks);
    }
    for (question, chances) in ask.flatten().iter().zip(&decision.probabilities) {
        if !chances.is_empty() {
            let by_id = question
                .options
                .iter()
                .zip(chances)
                .map(|(option, chance)| (option.id.clone(), json!(chance)));
            reading
                .probabilities
                .insert(question.id.clone(), Value::Object(by_id.collect()));
        }
    }
    reading
}

pub(crate) fn expected_delay(cue: &Cue) -> Option<Tick> {
    (cue.delay > 0).then_some(cue.delay)
}

/// Returns how far the likeliest option stands above the next, from 0 to 1, averaged over the questions. A chat
/// model gives no such probabilities, and may have a confidence of its own.
pub(crate) fn confidence_in(reading: &Reading) -> Option<f64> {
    if reading.confidence.is_some() {
        return reading.confidence;
    }
    let margin = |chances: &Value| {
        let mut chances: Vec<f64> = chances.as_object()?.values().filter_map(Value::as_f64).collect();
        chances.sort_by(|a, b| b.total_cmp(a));
        Some(chances.first()? - chances.get(1)?)
    };
    let margins: Vec<f64> = reading.probabilities.values().filter_map(margin).collect();
    match margins.len() {
        // A note with no probabilities means that they were given, and were not to be trusted.
        0 => reading.note.as_ref().map(|_| 0.0),
        questions => Some(margins.iter().sum::<f64>() / questions as f64),
    }
}

#[derive(Clone)]
pub(crate) struct Answer {
    pub reply: Reply,
    /// What the run keeps of it beside the replay. A built-in player leaves nothing.
    pub reading: Option<Reading>,
}
