//! The lines that pass between Shotclock and a simulator, and the rules that its answers must keep.

use std::ops::RangeInclusive;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shotclock_core::{Question, Scene, SimulatorDescription, Tick};

use super::nesting::require_shallow;

const TICK_MS: RangeInclusive<f64> = 0.001..=86_400_000.0;
const MAX_TICKS: Tick = 1_000_000_000;
const MAX_QUESTIONS: usize = 256;
const MAX_NAME_CHARS: usize = 80;

/// The id of an option for each question's id.
pub(super) type Action = Map<String, Value>;

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(super) enum Request<'a> {
    Describe,
    Reset { seed: u64 },
    Step { action: &'a Action, ticks: Tick },
    Render,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
pub(super) struct Started {
    pub state: Value,
    pub questions: Option<Vec<Question>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
pub(super) struct Stepped {
    pub state: Value,
    pub reward: f64,
    pub done: bool,
    pub ticks: Tick,
    /// These are read only if the episode goes on, since a final state may well have a question with no options.
    questions: Option<Value>,
    #[serde(skip)]
    pub own_questions: Option<Vec<Question>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Rendered {
    png: String,
}

pub(super) fn read_description(line: &[u8]) -> Result<SimulatorDescription, String> {
    let description: SimulatorDescription = read(line)?;
    let SimulatorDescription {
        name, questions, idle, ..
    } = &description;
    require_distinct(questions)?;
    let why = if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
        format!("`name` must be one line of 1 to {MAX_NAME_CHARS} characters")
    } else if !TICK_MS.contains(&description.tick_ms) {
        format!("`tick_ms` must be from {} to {}", TICK_MS.start(), TICK_MS.end())
    } else if !(1..=MAX_TICKS).contains(&description.max_ticks) {
        format!("`max_ticks` must be from 1 to {MAX_TICKS}")
    } else if description
        .score_range
        .is_some_and(|[lowest, highest]| lowest >= highest)
    {
        "`score_range` must give the lowest score and then a higher one".to_owned()
    } else if let Some(question) = questions.iter().find(|question| !idle.contains_key(&question.id)) {
        format!("`idle` has no action for the question `{}`", question.id)
    } else {
        return Ok(description);
    };
    Err(why)
}

pub(super) fn read_start(line: &[u8]) -> Result<Started, String> {
    let started: Started = read(line)?;
    started.questions.as_deref().map_or(Ok(()), require_distinct)?;
    Ok(started)
}

/// Reads the answer to a step of up to `most_ticks`.
pub(super) fn read_step(line: &[u8], most_ticks: Tick) -> Result<Stepped, String> {
    let mut stepped: Stepped = read(line)?;
    let fewest_ticks = Tick::from(!stepped.done);
    if !(fewest_ticks..=most_ticks).contains(&stepped.ticks) {
        return Err(format!(
            "`ticks` must be the ticks that this step took, from 1 to {most_ticks}"
        ));
    }
    if let Some(questions) = stepped.questions.take().filter(|_| !stepped.done) {
        let questions: Vec<Question> =
            serde_json::from_value(questions).map_err(|why| format!("in `questions`, {why}"))?;
        require_distinct(&questions)?;
        stepped.own_questions = Some(questions);
    }
    Ok(stepped)
}

pub(super) fn read_picture(line: &[u8]) -> Result<Scene, String> {
    let Rendered { png } = read(line)?;
    let bytes = BASE64_STANDARD
        .decode(png.trim())
        .map_err(|why| format!("`png` is not base64: {why}"))?;
    shotclock_raster::scene_of_png(&bytes).map_err(|why| format!("`png` cannot be shown: {why}"))
}

/// Reads `{"error": "..."}`, with which a simulator says why it cannot answer.
pub(super) fn read_refusal(line: &[u8]) -> Option<String> {
    Some(read::<Value>(line).ok()?["error"].as_str()?.to_owned())
}

fn read<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    require_shallow(line)?;
    match serde_json::from_slice(line) {
        Ok(answer) if line.starts_with(b"{") => Ok(answer),
        Err(why) if line.starts_with(b"{") => Err(explain::<T>(line, &why)),
        _ => Err("it is not a JSON object; print anything else to stderr".into()),
    }
}

/// Reads a line that has failed once more, since finding the field at fault is too slow for every line.
fn explain<T: DeserializeOwned>(line: &[u8], why: &serde_json::Error) -> String {
    let at_fault = line.get(why.column().saturating_sub(1)..).unwrap_or_default();
    if at_fault.starts_with(b"NaN") || at_fault.starts_with(b"Infinity") {
        return "JSON has no NaN or Infinity; send a finite number, or null in a state".into();
    }
    if why.is_eof() {
        return "the object does not end on its line; write each answer on one line".into();
    }
    let traced = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(line));
    let why = why.to_string();
    let why = why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why);
    match traced.err().filter(|traced| traced.path().iter().len() > 0) {
        Some(traced) => format!("in `{}`, {why}", traced.path()),
        None => why.to_owned(),
    }
}

fn require_distinct(questions: &[Question]) -> Result<(), String> {
    if questions.len() > MAX_QUESTIONS {
        return Err(format!("it has over {MAX_QUESTIONS} questions"));
    }
    for (place, question) in questions.iter().enumerate() {
        if questions[..place]
            .iter()
            .any(|earlier| earlier.id.eq_ignore_ascii_case(&question.id))
        {
            return Err(format!("two questions have the id `{}`", question.id));
        }
    }
    Ok(())
}
