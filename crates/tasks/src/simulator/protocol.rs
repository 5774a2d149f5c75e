//! The lines that pass between Shotclock and a simulator, and the rules that its answers must keep.

use std::ops::RangeInclusive;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shotclock_core::{Question, Scene, SimulatorDescription, Tick};
use shotclock_wording::{Message, message};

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
    /// Read only if the episode goes on, since a final state may well have a question with no options.
    questions: Option<Value>,
    #[serde(skip)]
    pub own_questions: Option<Vec<Question>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Rendered {
    png: String,
}

pub(super) fn read_description(line: &[u8]) -> Result<SimulatorDescription, Message> {
    let description: SimulatorDescription = read(line)?;
    let SimulatorDescription {
        name, questions, idle, ..
    } = &description;
    require_distinct(questions)?;
    let why = if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
        message!("simulator-bad-name", max_name_chars = MAX_NAME_CHARS)
    } else if !TICK_MS.contains(&description.tick_ms) {
        message!(
            "simulator-bad-tick",
            low = TICK_MS.start().to_string(),
            high = TICK_MS.end().to_string()
        )
    } else if !(1..=MAX_TICKS).contains(&description.max_ticks) {
        message!("simulator-bad-max-ticks", max_ticks = MAX_TICKS.to_string())
    } else if description
        .score_range
        .is_some_and(|[lowest, highest]| lowest >= highest)
    {
        message!("simulator-bad-range")
    } else if let Some(question) = questions.iter().find(|question| !idle.contains_key(&question.id)) {
        message!("simulator-bad-idle", id = &question.id)
    } else {
        return Ok(description);
    };
    Err(why)
}

pub(super) fn read_start(line: &[u8]) -> Result<Started, Message> {
    let started: Started = read(line)?;
    started.questions.as_deref().map_or(Ok(()), require_distinct)?;
    Ok(started)
}

pub(super) fn read_step(line: &[u8], most_ticks: Tick) -> Result<Stepped, Message> {
    let mut stepped: Stepped = read(line)?;
    let fewest_ticks = Tick::from(!stepped.done);
    if !(fewest_ticks..=most_ticks).contains(&stepped.ticks) {
        return Err(message!("simulator-bad-ticks", most_ticks = most_ticks.to_string()));
    }
    if let Some(questions) = stepped.questions.take().filter(|_| !stepped.done) {
        let questions: Vec<Question> = serde_json::from_value(questions)
            .map_err(|why| message!("simulator-in-field", field = "questions", why = why.to_string()))?;
        require_distinct(&questions)?;
        stepped.own_questions = Some(questions);
    }
    Ok(stepped)
}

pub(super) fn read_picture(line: &[u8]) -> Result<Scene, Message> {
    let Rendered { png } = read(line)?;
    let bytes = BASE64_STANDARD
        .decode(png.trim())
        .map_err(|why| message!("simulator-png-not-base64", why = why.to_string()))?;
    shotclock_raster::scene_of_png(&bytes).map_err(|why| message!("simulator-bad-png", why))
}

/// Reads `{"error": "..."}`, with which a simulator says why it cannot answer.
pub(super) fn read_refusal(line: &[u8]) -> Option<String> {
    Some(read::<Value>(line).ok()?["error"].as_str()?.to_owned())
}

fn read<T: DeserializeOwned>(line: &[u8]) -> Result<T, Message> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    require_shallow(line)?;
    match serde_json::from_slice(line) {
        Ok(answer) if line.starts_with(b"{") => Ok(answer),
        Err(why) if line.starts_with(b"{") => Err(explain::<T>(line, &why)),
        _ => Err(message!("simulator-not-json")),
    }
}

/// Reads a line that has failed once more, since finding the field at fault is too slow for every line.
fn explain<T: DeserializeOwned>(line: &[u8], why: &serde_json::Error) -> Message {
    let at_fault = line.get(why.column().saturating_sub(1)..).unwrap_or_default();
    if at_fault.starts_with(b"NaN") || at_fault.starts_with(b"Infinity") {
        return message!("simulator-not-finite");
    }
    if why.is_eof() {
        return message!("simulator-split-line");
    }
    let traced = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(line));
    let why = why.to_string();
    let why = why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why);
    match traced.err().filter(|traced| traced.path().iter().len() > 0) {
        Some(traced) => message!("simulator-in-field", field = traced.path().to_string(), why),
        None => Message::verbatim(why),
    }
}

fn require_distinct(questions: &[Question]) -> Result<(), Message> {
    if questions.len() > MAX_QUESTIONS {
        return Err(message!("simulator-too-many-questions", max_questions = MAX_QUESTIONS));
    }
    for (place, question) in questions.iter().enumerate() {
        if questions[..place]
            .iter()
            .any(|earlier| earlier.id.eq_ignore_ascii_case(&question.id))
        {
            return Err(message!("simulator-same-question", id = &question.id));
        }
    }
    Ok(())
}
