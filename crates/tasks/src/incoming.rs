//! Makes a request that comes in production into the ask that a run's cases were.

use serde_json::{Map, Value, json};
use shotclock_core::{Ask, Case, CaseSet, Choice, NamedAnswer, Question, QuestionKind, unknown};
use shotclock_wording::{Message, list, message};

use crate::chat_log::take_request;
use crate::logged::wording;

/// What the requests for one run's decision must be like.
pub struct Incoming {
    /// It has no state.
    usual: Ask,
    columns: Vec<String>,
    first_state: Value,
    /// Whether the cases were System One requests, each with a whole state and its own wording.
    is_logged: bool,
}

pub struct SystemOneRequest {
    pub ask: Ask,
    /// The questions in the caller's words, with the values that the run gives their options.
    asked: Vec<Question>,
}

impl Incoming {
    pub fn new(set: &CaseSet, first: &Case) -> Self {
        let first_state: Value = serde_json::from_str(&first.state).unwrap_or_default();
        let usual = Ask {
            brief: set.brief.clone(),
            questions: set.questions.iter().map(Question::from).collect(),
            is_state_last: true,
            is_request: set.is_chat,
            ..Ask::default()
        };
        let is_logged = set.sent == ["state"] && first_state.get("state").is_none();
        Self {
            usual,
            columns: set.sent.clone(),
            first_state,
            is_logged,
        }
    }

    /// Reads one case's columns. Any that the run did not send are left out.
    pub fn columns(&self, body: &Value) -> Result<Ask, Message> {
        if self.usual.is_request {
            return Err(message!("answer-other-route", route = "/v1/chat/completions"));
        }
        let cell = |column: &String| {
            let given = body
                .get(column)
                .or_else(|| column.split('.').try_fold(body, |value, name| value.get(name)));
            let given = given.ok_or_else(|| message!("answer-lacks-column", column, columns = list(&self.columns)))?;
            // Every cell of a CSV file is text.
            let is_text = self.first_state[column].is_string() && (given.is_number() || given.is_boolean());
            Ok((
                column.clone(),
                if is_text {
                    given.to_string().into()
                } else {
                    given.clone()
                },
            ))
        };
        let mut state: Value = self.columns.iter().map(cell).collect::<Result<_, Message>>()?;
        if self.is_logged {
            state = state["state"].take();
        }
        Ok(Ask {
            state,
            ..self.usual.clone()
        })
    }

    pub fn chat(&self, body: Value) -> Result<Ask, Message> {
        if !self.usual.is_request {
            return Err(message!("answer-other-route", route = "/decide"));
        }
        let messages = body["messages"].as_array().filter(|messages| !messages.is_empty());
        if !messages.is_some_and(|messages| messages.iter().all(|message| message["role"].is_string())) {
            return Err(message!("answer-needs-messages"));
        }
        if body["n"].as_u64() > Some(1) {
            return Err(message!("answer-one-choice"));
        }
        let state = take_request(&mut Map::from_iter([("request".into(), body)])).into();
        Ok(Ask {
            state,
            ..self.usual.clone()
        })
    }

    pub fn system_one(&self, body: &Value) -> Result<SystemOneRequest, Message> {
        if self.usual.is_open() && !self.usual.is_request {
            return Err(message!("answer-other-route", route = "/decide"));
        }
        let state = body.get("state").ok_or(message!("answer-needs-state"))?;
        // Shotclock's own requests put the brief beside the state.
        let state = state.get("brief").and(state.get("state")).unwrap_or(state);
        let mut ask = match &self.columns[..] {
            [only] if self.is_logged || !state.is_object() => self.columns(&json!({only: state})),
            _ => self.columns(state),
        }?;
        let questions = body["questions"].as_object().filter(|questions| !questions.is_empty());
        let questions = questions.ok_or(message!("answer-needs-state"))?.iter();
        let asked: Vec<Question> = questions
            .map(|(id, question)| self.question(id, question))
            .collect::<Result<_, _>>()?;
        if self.is_logged {
            ask.questions = ask
                .questions
                .iter()
                .filter_map(|usual| reworded(usual, &asked))
                .collect();
        }
        Ok(SystemOneRequest { ask, asked })
    }

    fn question(&self, id: &str, given: &Value) -> Result<Question, Message> {
        let known = &self.usual.questions;
        let usual = known.iter().find(|question| question.id == id);
        let usual = usual.ok_or_else(|| unknown("question", id, known.iter().map(|question| &question.id)))?;
        let given = wording(id, given)?;
        let kind = given.kind.unwrap_or(usual.kind);
        let ids: Vec<&str> = usual.options.iter().map(|option| &*option.id).collect();
        let has_all = given.options.len() == ids.len();
        let unfit = || message!("answer-other-options", id, options = list(&ids));
        let mut options = Vec::<Choice>::new();
        for (place, (id, text)) in given.options.into_iter().enumerate() {
            let is_by_place = kind != QuestionKind::Choice && usual.kind != QuestionKind::Choice && has_all;
            let found = if is_by_place {
                Some(usual.by_value()[place])
            } else {
                usual.option(&id)
            };
            let found = found.filter(|found| options.iter().all(|earlier| earlier.value != found.value));
            options.push(Choice {
                id,
                text,
                value: found.ok_or_else(unfit)?.value,
            });
        }
        if options.is_empty() || !(has_all || self.is_logged) {
            return Err(unfit());
        }
        let text = given.text.unwrap_or_else(|| usual.text.clone());
        Ok(Question {
            kind,
            text,
            options,
            ..usual.clone()
        })
    }
}

/// One of the run's questions in the caller's words, if the caller asks it.
fn reworded(usual: &Question, asked: &[Question]) -> Option<Question> {
    let mut question = asked.iter().find(|question| question.id == usual.id)?.clone();
    question
        .options
        .iter_mut()
        .for_each(|option| option.id = id_in(usual, option).to_owned());
    Some(question)
}

fn id_in<'a>(question: &'a Question, option: &Choice) -> &'a str {
    question
        .options
        .iter()
        .find(|own| own.value == option.value)
        .map_or("", |own| &own.id)
}

impl SystemOneRequest {
    /// The `answers` of its reply. If the player gave no probabilities, its answer has them all.
    pub fn answers(&self, answer: &NamedAnswer, probabilities: &Map<String, Value>) -> Value {
        let answer_to = |asked: &Question| {
            let own = self.ask.questions.iter().find(|own| own.id == asked.id)?;
            let picked = answer.get(&own.id)?;
            let chosen = asked.options.iter().find(|option| picked == id_in(own, option))?;
            let chance = |option: &Choice| match probabilities.get(&own.id) {
                Some(chances) => chances[id_in(own, option)].as_f64().unwrap_or(0.0),
                None => f64::from(option.value == chosen.value),
            };
            let chances: Vec<f64> = asked.options.iter().map(chance).collect();
            Some((asked.id.clone(), written_answer(asked, chosen, &chances)))
        };
        self.asked.iter().filter_map(answer_to).collect()
    }
}

fn written_answer(asked: &Question, chosen: &Choice, chances: &[f64]) -> Value {
    let mut sorted = chances.to_vec();
    sorted.sort_by(|a, b| b.total_cmp(a));
    let confidence = sorted[0] - sorted.get(1).unwrap_or(&0.0);
    let ids = || asked.options.iter().map(|option| &option.id);
    let probabilities: Value = ids().zip(chances.iter().copied()).collect();
    match asked.kind {
        QuestionKind::YesNo => json!({"type": "noul", "noul": chances[1]}),
        QuestionKind::Score => {
            let mean: f64 = (0..)
                .zip(chances)
                .map(|(level, chance)| f64::from(level) * chance)
                .sum();
            let legend: Value = ids().zip(asked.options.iter().map(|option| &*option.text)).collect();
            json!({"type": "score", "score": mean, "confidence": confidence, "legend": legend, "probabilities": probabilities})
        }
        _ => json!({"type": "choice", "choice": chosen.id, "confidence": confidence, "probabilities": probabilities}),
    }
}
