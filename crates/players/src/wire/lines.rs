//! The lines that an `exec:` program reads and writes.

use serde_json::{Value, json};
use shotclock_core::{Ask, Question};

use super::{Envelope, Limits, QuestionApi, Said, Tokens, choice};
use crate::reply::{Flaw, field};

pub(crate) struct Lines;

impl Envelope for Lines {
    fn is_whole(&self, _: &Value) -> bool {
        true
    }

    fn tokens(&self, _: &Value) -> Option<Tokens> {
        None
    }
}

impl QuestionApi for Lines {
    fn limits(&self) -> Limits {
        Limits { max_questions: usize::MAX, min_options: 1, max_options: usize::MAX, max_bytes: usize::MAX }
    }

    fn body(&self, _: &str, ask: &Ask, questions: &[Question]) -> Value {
        json!({"brief": ask.brief, "state": ask.state, "questions": questions})
    }

    fn said<'a>(&self, reply: &'a Value, _: usize, question: &Question) -> Result<Said<'a>, Flaw> {
        let answer = field(reply.as_object(), &question.id);
        Ok(if answer.is_object() { choice(answer, question) } else { Said::Choice { choice: answer, chances: None } })
    }
}
