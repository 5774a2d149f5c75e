//! Puts asks to a player that takes typed questions and writes no text.

use std::time::Duration;

use futures_util::future::join_all;
use shotclock_core::{Ask, BLANK, Failure, Picks, Question};

use crate::call::{Decision, Line, Request, Response};
use crate::delivery::delivered;
use crate::reply::{Flaw, decide};
use crate::template::{Template, Variables};
use crate::tuning::ExtraFields;
use crate::verdict::{Verdict, judge};
use crate::wire::api::{Limits, QuestionApi};

pub(crate) struct Questions {
    pub api: &'static dyn QuestionApi,
    pub model: String,
    pub extra_fields: ExtraFields,
    pub limits: Limits,
    pub template: Template,
}

/// Some of an ask's questions, and the request that carries them.
pub(crate) struct Part {
    questions: Vec<Question>,
    pub request: Request,
}

impl Questions {
    /// Puts an ask's state into words.
    pub fn state(&self, ask: &Ask) -> Result<String, String> {
        Ok(self.template.render(&Variables::of(ask))?.joined())
    }

    /// Splits an ask, in order, into parts that each fit the server.
    pub fn split(&self, ask: &Ask, state: &str) -> Result<Vec<Part>, String> {
        let questions = ask.flatten();
        let Limits {
            min_options,
            max_options,
            max_questions,
            ..
        } = self.limits;
        for question in questions.iter() {
            let count = question.options.len();
            if !(min_options..=max_options).contains(&count) {
                let allowed = format!("this server takes {min_options} to {max_options} (`max_options`)");
                return Err(format!("question `{}` has {count} options, and {allowed}", question.id));
            }
        }
        let mut parts = Vec::new();
        for chunk in questions.chunks(max_questions) {
            self.halve_to_fit(ask, state, chunk, &mut parts)?;
        }
        Ok(parts)
    }

    fn halve_to_fit(
        &self,
        ask: &Ask,
        state: &str,
        questions: &[Question],
        parts: &mut Vec<Part>,
    ) -> Result<(), String> {
        let body = self
            .extra_fields
            .added_to(self.api.body(&self.model, ask, state, questions));
        let size = body.len();
        let limit = self.limits.max_bytes;
        if size <= limit {
            let max_output_tokens = questions.iter().map(most_answer_tokens).sum();
            let request = Request {
                body,
                max_output_tokens,
                image_bytes: 0,
            };
            parts.push(Part {
                questions: questions.to_vec(),
                request,
            });
            return Ok(());
        }
        if let [alone] = questions {
            return Err(format!(
                "question `{}` alone takes {size} bytes, and `max_bytes` is {limit}",
                alone.id
            ));
        }
        questions
            .chunks(questions.len().div_ceil(2))
            .try_for_each(|half| self.halve_to_fit(ask, state, half, parts))
    }

    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        let state = self.state(ask).map_err(|why| line.refuse(why))?;
        let parts = match self.split(ask, &state) {
            Ok(parts) => parts,
            // The ask has outgrown the server's limits since the run began.
            Err(why) => {
                return Ok(decide(
                    Picks::new(),
                    false,
                    Some(Flaw::new(Failure::Truncated, why)),
                    Duration::ZERO,
                ));
            }
        };
        // Every part is awaited even if one fails, because each is paid for.
        let calls = (0..)
            .zip(&parts)
            .map(|(number, part)| line.call(number, part.request.clone()));
        let responses = join_all(calls).await.into_iter().collect::<Result<Vec<_>, _>>()?;
        let verdicts = parts
            .iter()
            .zip(&responses)
            .flat_map(|(part, response)| self.read_part(part, response));
        let latency = line.latency_of_parts(responses.iter().map(|response| response.latency));
        Ok(combine(ask, verdicts.collect(), latency))
    }

    fn read_part(&self, part: &Part, response: &Response) -> Vec<Result<Verdict, Flaw>> {
        let reply = delivered(response);
        let read_question = |(index, question)| {
            let reply = reply.as_ref().map_err(Flaw::clone)?;
            judge(question, self.api.answer(reply, index, question)?)
        };
        part.questions.iter().enumerate().map(read_question).collect()
    }
}

/// A generous bound on the tokens of one answer with its probabilities.
fn most_answer_tokens(question: &Question) -> u32 {
    64 + 32 * question.options.len() as u32
}

/// Makes one decision from the verdict on each question.
fn combine(ask: &Ask, verdicts: Vec<Result<Verdict, Flaw>>, latency: Duration) -> Decision {
    let mut picks: Picks = verdicts
        .iter()
        .map(|verdict| verdict.as_ref().map_or(BLANK, |valid| valid.pick))
        .collect();
    if let Some(table) = &ask.table {
        // A row is kept whole or not at all.
        let rows = picks[ask.questions.len()..].chunks_mut(table.columns.len().max(1));
        rows.filter(|row| row.contains(&BLANK)).for_each(|row| row.fill(BLANK));
    }
    // A timeout comes first, since a game treats it unlike a bad reply.
    let flaws = verdicts.iter().filter_map(|verdict| verdict.as_ref().err());
    let flaw = flaws.min_by_key(|flaw| !flaw.failure.is_slowness()).cloned();
    let mut decision = decide(picks, ask.table.is_some(), flaw, latency);
    if decision.note.is_none() {
        decision.note = verdicts.iter().flatten().find_map(|verdict| verdict.oddity.clone());
    }
    if verdicts.iter().flatten().any(|verdict| !verdict.chances.is_empty()) {
        let chances = |verdict: Result<Verdict, Flaw>| verdict.map(|valid| valid.chances).unwrap_or_default();
        decision.probabilities = verdicts.into_iter().map(chances).collect();
    }
    decision
}
