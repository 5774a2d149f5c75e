//! Puts asks to a player that takes typed questions and writes no text.

use std::iter::zip;
use std::time::Duration;

use futures_util::future::join_all;
use shotclock_core::call::{Response, Spec};
use shotclock_core::{Ask, BLANK, Failure, Picks, Question, Result};
use shotclock_wording::{Message, message};

use crate::api::{Limits, QuestionApi};
use crate::call::{Decision, Line, Request};
use crate::provider::ExtraFields;
use crate::reply::{Flaw, Verdict, decide, delivered, judge};
use crate::reply::{decide_open, open_picks};
use crate::template::{Template, Variables};
use crate::text::in_one_line;

pub(crate) struct Questions {
    pub api: &'static dyn QuestionApi,
    model: String,
    extra_fields: ExtraFields,
    limits: Limits,
    template: Template,
}

/// Some of an ask's questions, and the request that carries them.
type Part = (Vec<Question>, Request);

impl Questions {
    pub fn new(spec: &Spec, api: &'static dyn QuestionApi, model: &str, extra_fields: ExtraFields) -> Result<Self> {
        let option = |key| spec.value(key, message!("wanted-limit"), |&limit: &usize| limit > 0);
        let mut limits = api.limits(model);
        limits.max_questions = option("max_questions")?.unwrap_or(limits.max_questions);
        limits.max_options = option("max_options")?.unwrap_or(limits.max_options);
        limits.max_bytes = option("max_bytes")?.unwrap_or(limits.max_bytes);
        Ok(Self {
            api,
            model: model.to_owned(),
            extra_fields,
            limits,
            template: Template::of(spec, api.default_template())?,
        })
    }

    pub fn requests(&self, ask: &Ask) -> Result<Vec<Request>, Message> {
        let parts = self.split(ask, &self.state(ask)?)?;
        Ok(parts.into_iter().map(|(_, request)| request).collect())
    }

    fn state(&self, ask: &Ask) -> Result<String, Message> {
        Ok(self.template.render(&Variables::of(ask))?.joined())
    }

    /// Splits an ask, in order, into parts that each fit the server.
    fn split(&self, ask: &Ask, state: &str) -> Result<Vec<Part>, Message> {
        if ask.is_open() && !self.api.takes_open_questions() {
            return Err(message!("player-needs-options"));
        }
        let questions = ask.flatten();
        let allowed = self.limits.min_options..=self.limits.max_options;
        if let Some(question) = questions.iter().find(|it| !allowed.contains(&it.options.len())) {
            let [count, least, most] =
                [question.options.len(), *allowed.start(), *allowed.end()].map(|n| n.to_string());
            return Err(message!("question-options", id = &question.id, count, least, most));
        }
        // The next questions to place are at the end. Those that do not fit are put back in halves.
        let mut waiting: Vec<_> = questions.chunks(self.limits.max_questions).rev().collect();
        let mut parts = Vec::new();
        while let Some(questions) = waiting.pop() {
            let body = self.api.body(&self.model, ask, state, questions);
            let request = Request {
                body: self.extra_fields.added_to(body),
                max_output_tokens: questions.iter().map(most_answer_tokens).sum(),
                images: 0,
                image_bytes: 0,
            };
            if request.body.len() <= self.limits.max_bytes {
                parts.push((questions.to_vec(), request));
            } else if let [alone] = questions {
                let [size, limit] = [request.body.len(), self.limits.max_bytes].map(|n| n.to_string());
                return Err(message!("question-too-large", id = &alone.id, size, limit));
            } else {
                waiting.extend(questions.chunks(questions.len().div_ceil(2)).rev());
            }
        }
        Ok(parts)
    }

    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        let state = self.state(ask).map_err(|why| line.refuse(why))?;
        let parts = match self.split(ask, &state) {
            Ok(parts) => parts,
            // The ask has outgrown the server's limits since the run began.
            Err(why) => {
                let flaw = Flaw::new(Failure::Truncated, why);
                return Ok(decide(Picks::new(), false, Some(flaw), Duration::ZERO));
            }
        };
        let (parts, requests): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        // Every part is awaited even if one fails, because each is paid for.
        let calls = (0..).zip(requests).map(|(part, request)| line.call(part, request));
        let responses = join_all(calls).await.into_iter().collect::<Result<Vec<_>, _>>()?;
        if let ([response], true) = (&responses[..], ask.is_open()) {
            return Ok(decide_open(
                delivered(response).and_then(|reply| open_picks(ask, &reply)),
                response.latency,
            ));
        }
        let verdicts = zip(&parts, &responses).flat_map(|(part, response)| self.read_part(part, response));
        let latency = line.latency_of_parts(responses.iter().map(|response| response.latency));
        Ok(combine(ask, verdicts.collect(), latency))
    }

    fn read_part(&self, questions: &[Question], response: &Response) -> Vec<Result<Verdict, Flaw>> {
        let reply = delivered(response);
        let read_question = |(index, question)| {
            let reply = reply.as_ref().map_err(Flaw::clone)?;
            judge(question, self.api.answer(reply, index, question)?)
        };
        questions.iter().enumerate().map(read_question).collect()
    }
}

/// A generous bound on the tokens of one answer with its probabilities.
fn most_answer_tokens(question: &Question) -> u32 {
    64 + 32 * question.options.len() as u32
}

fn combine(ask: &Ask, verdicts: Vec<Result<Verdict, Flaw>>, latency: Duration) -> Decision {
    let mut picks = Picks::from_iter(verdicts.iter().map(|it| it.as_ref().map_or(BLANK, |valid| valid.pick)));
    if let Some(table) = &ask.table {
        // A row is kept whole or not at all.
        let rows = picks[ask.questions.len()..].chunks_mut(table.columns.len().max(1));
        rows.filter(|row| row.contains(&BLANK)).for_each(|row| row.fill(BLANK));
    }
    // A timeout comes first, since a game treats it unlike a bad reply.
    let flaws = verdicts.iter().filter_map(|verdict| verdict.as_ref().err());
    let flaw = flaws.min_by_key(|flaw| !flaw.failure.is_slowness()).cloned();
    let mut decision = decide(picks, ask.table.is_some(), flaw, latency);
    let oddity = verdicts.iter().flatten().find_map(|verdict| verdict.oddity.clone());
    decision.note = decision.note.or(oddity.map(in_one_line));
    if verdicts.iter().flatten().any(|verdict| !verdict.chances.is_empty()) {
        let chances = |verdict: Result<Verdict, Flaw>| verdict.map(|valid| valid.chances).unwrap_or_default();
        decision.probabilities = verdicts.into_iter().map(chances).collect();
    }
    decision
}
