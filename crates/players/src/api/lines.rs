//! The lines that an `exec:` program reads and writes.

use serde_json::{Value, json};
use shotclock_core::{Ask, Question};

use super::interface::{Envelope, Limits, QuestionApi, Shape};
use crate::json::field;
use crate::reply::{Flaw, RawAnswer};

pub(crate) struct Lines;

impl Envelope for Lines {
    /// Whatever a program writes is its own doing.
    fn shape(&self, _reply: &Value) -> Shape {
        Shape::Complete
    }
}

impl QuestionApi for Lines {
    fn limits(&self, _model: &str) -> Limits {
        Limits {
            max_questions: usize::MAX,
            min_options: 0,
            max_options: usize::MAX,
            max_bytes: usize::MAX,
        }
    }

    fn takes_open_questions(&self) -> bool {
        true
    }

    fn default_template(&self) -> &'static str {
        include_str!("../templates/program.jinja")
    }

    fn body(&self, _model: &str, ask: &Ask, state: &str, questions: &[Question]) -> Value {
        let state: Value = serde_json::from_str(state).unwrap_or_else(|_| state.into());
        let mut line = json!({"brief": ask.brief, "state": state, "questions": questions});
        if let Some(delay) = ask.delay {
            line["answer_delay_ticks"] = delay.answer_delay_ticks.into();
            line["tick_ms"] = delay.tick_ms.into();
        }
        line
    }

    fn answer<'a>(&self, reply: &'a Value, _index: usize, question: &Question) -> Result<RawAnswer<'a>, Flaw> {
        let answer = field(reply.as_object(), &question.id);
        if answer.is_object() {
            return Ok(RawAnswer::choice(answer, question));
        }
        Ok(RawAnswer::Choice {
            choice: answer,
            chances: None,
        })
    }
}
