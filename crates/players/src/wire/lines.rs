//! The lines that an `exec:` program reads and writes.

use serde_json::{Value, json};
use shotclock_core::{Ask, Question};

use crate::json::field;
use crate::prompt::with_delay;
use crate::reply::Flaw;
use crate::tokens::Tokens;
use crate::wire::api::{Envelope, Limits, QuestionApi, RawAnswer, Shape};

pub(crate) struct Lines;

impl Envelope for Lines {
    /// Whatever a program writes is its own doing.
    fn shape(&self, _reply: &Value) -> Shape {
        Shape::Complete
    }

    fn tokens(&self, _reply: &Value) -> Option<Tokens> {
        None
    }
}

impl QuestionApi for Lines {
    fn limits(&self, _model: &str) -> Limits {
        Limits {
            max_questions: usize::MAX,
            min_options: 1,
            max_options: usize::MAX,
            max_bytes: usize::MAX,
        }
    }

    fn body(&self, _model: &str, ask: &Ask, questions: &[Question]) -> Value {
        with_delay(
            json!({"brief": ask.brief, "state": ask.state, "questions": questions}),
            ask,
        )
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
