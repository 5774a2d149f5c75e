//! Asks for players that take typed questions and write no text.

use futures_util::future::join_all;
use serde_json::Value;
use shotclock_core::{Ask, BLANK, Failure, Input, Question};

use crate::reply::{Flaw, delivered, pick};
use crate::tuning::Tuning;
use crate::wire::{Limits, QuestionApi, Said};
use crate::{Decision, Line, Request};

/// The most that rounding to two decimals moves a probability.
const ROUNDING: f64 = 0.005 + 1e-9;

pub(crate) struct Questions {
    pub api: &'static dyn QuestionApi,
    pub tuning: Tuning,
    pub limits: Limits,
}

/// Some of an ask's questions, and the request that carries them.
pub(crate) struct Part {
    questions: Vec<Question>,
    pub request: Request,
}

impl Questions {
    /// The ask in order, in parts that each fit the server.
    pub fn split(&self, ask: &Ask) -> Result<Vec<Part>, String> {
        let questions = ask.flatten();
        let Limits { min_options, max_options, max_questions, .. } = self.limits;
        if let Some(odd) = questions.iter().find(|q| !(min_options..=max_options).contains(&q.options.len())) {
            let (id, count) = (&odd.id, odd.options.len());
            return Err(format!(
                "question `{id}` has {count} options, and this server takes {min_options} to {max_options} (`max_options`)"
            ));
        }
        let mut parts = Vec::new();
        questions.chunks(max_questions).try_for_each(|chunk| self.halve_to_fit(ask, chunk, &mut parts))?;
        Ok(parts)
    }

    fn halve_to_fit(&self, ask: &Ask, questions: &[Question], parts: &mut Vec<Part>) -> Result<(), String> {
        let body = self.tuning.finish(self.api.body(&self.tuning.model, ask, questions));
        let (size, limit) = (body.len(), self.limits.max_bytes);
        match questions {
            _ if size <= limit => {
                let max_output_tokens = questions.iter().map(|q| 64 + 32 * q.options.len() as u32).sum();
                parts.push(Part {
                    questions: questions.to_vec(),
                    request: Request { body, max_output_tokens, image_bytes: 0 },
                });
                Ok(())
            }
            [alone] => Err(format!("question `{}` alone takes {size} bytes, and `max_bytes` is {limit}", alone.id)),
            _ => questions.chunks(questions.len().div_ceil(2)).try_for_each(|half| self.halve_to_fit(ask, half, parts)),
        }
    }

    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        let parts = match self.split(ask) {
            Ok(parts) => parts,
            Err(why) => return Ok(Decision::unasked(why)),
        };
        // Every part is awaited even if one fails, because each is paid for.
        let responses = join_all((0..).zip(&parts).map(|(number, part)| line.call(number, part.request.clone()))).await;
        let responses = responses.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut verdicts = Vec::new();
        for (part, response) in parts.iter().zip(&responses) {
            let reply = delivered(response);
            verdicts.extend(part.questions.iter().enumerate().map(|(index, question)| {
                judge(question, self.api.said(reply.as_ref().map_err(Flaw::clone)?, index, question)?)
            }));
        }
        let mut picks: Vec<u8> = verdicts.iter().map(|verdict| verdict.as_ref().map_or(BLANK, |v| v.pick)).collect();
        if let Some(table) = &ask.table {
            let rows = picks[ask.questions.len()..].chunks_mut(table.columns.len().max(1));
            rows.filter(|row| row.contains(&BLANK)).for_each(|row| row.fill(BLANK));
        }
        // A timeout comes first, since a game treats it unlike a bad reply.
        let flaws = verdicts.iter().filter_map(|verdict| verdict.as_ref().err());
        let flaw = flaws.min_by_key(|flaw| !flaw.failure.is_slowness()).cloned();
        let latency = responses.iter().map(|response| response.latency).max().unwrap_or_default();
        let mut decision = Decision::settle(picks, ask.table.is_some(), flaw, latency);
        decision.note = decision.note.or_else(|| verdicts.iter().flatten().find_map(|verdict| verdict.oddity.clone()));
        if verdicts.iter().flatten().any(|verdict| !verdict.chances.is_empty()) {
            decision.probabilities = verdicts.into_iter().map(|v| v.map(|v| v.chances).unwrap_or_default()).collect();
        }
        Ok(decision)
    }
}

impl Decision {
    /// For an ask that outgrew the server's limits after the run began.
    fn unasked(why: String) -> Self {
        let input = Input::Failed(Failure::Truncated);
        Self { input, latency: Default::default(), probabilities: Vec::new(), note: Some(why) }
    }
}

struct Verdict {
    pick: u8,
    /// In the order shown; empty if there are none to trust.
    chances: Vec<f64>,
    oddity: Option<String>,
}

fn judge(question: &Question, said: Said) -> Result<Verdict, Flaw> {
    let unparsable = |why: &str| Flaw::new(Failure::Unparsable, format!("`{}` {why}", question.id));
    let within = |number: &Value, top: usize| number.as_f64().filter(|n| (0.0..=top as f64).contains(n));
    let levels = question.options.len();
    let (pick, chances) = match said {
        Said::Choice { choice, chances } => (pick(question, choice)?, chances),
        Said::Yes(chance) => {
            let yes = within(chance, 1).ok_or_else(|| unparsable("has no probability from 0 to 1"))?;
            (
                u8::from(yes > 0.5),
                Some(question.options.iter().map(|o| if o.value == 1 { yes } else { 1.0 - yes }).collect()),
            )
        }
        Said::Score { mean, chances } => {
            let mean = within(mean, levels - 1).ok_or_else(|| unparsable("has no score among its levels"))?;
            let trusted = chances.as_deref().filter(|chances| adds_up(chances));
            // The likeliest level, as for a choice: the mean of two peaks is a level that the model did not want.
            let merit = |at: usize| {
                (trusted.map_or(0.0, |chances| chances[at]), -(f64::from(question.options[at].value) - mean).abs())
            };
            let best = (0..levels).reduce(|best, at| if merit(at) > merit(best) { at } else { best });
            (question.options[best.unwrap_or_default()].value, chances)
        }
    };
    let Some(chances) = chances else { return Ok(Verdict { pick, chances: Vec::new(), oddity: None }) };
    if chances.iter().all(|&chance| chance == 0.0) {
        return Err(unparsable("gives every option a probability of 0"));
    }
    if !adds_up(&chances) {
        let oddity = format!("the probabilities for `{}` do not add up to 1, and were dropped", question.id);
        return Ok(Verdict { pick, chances: Vec::new(), oddity: Some(oddity) });
    }
    let chosen = question.options.iter().zip(&chances).find(|(option, _)| option.value == pick).map_or(0.0, |o| *o.1);
    let contradicted = chances.iter().any(|&chance| chance > chosen + 2.0 * ROUNDING);
    let oddity = contradicted.then(|| format!("the choice for `{}` is not its likeliest option", question.id));
    Ok(Verdict { pick, chances, oddity })
}

fn adds_up(chances: &[f64]) -> bool {
    chances.iter().all(|chance| (0.0..=1.0).contains(chance))
        && (chances.iter().sum::<f64>() - 1.0).abs() <= ROUNDING * chances.len() as f64
}
