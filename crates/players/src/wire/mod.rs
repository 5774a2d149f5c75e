//! Each API's request and reply, one to a file.

mod anthropic;
mod decisions;
mod gemini;
mod lines;
mod openai;
mod system_one;

use serde_json::Value;
use shotclock_core::{Ask, Failure, Question};

pub(crate) use self::{
    anthropic::Anthropic, decisions::Decisions, gemini::Gemini, lines::Lines, openai::OpenAi, system_one::SystemOne,
};
use crate::reply::{Flaw, field};
use crate::tuning::Tuning;
use crate::{Spec, Usage};

#[derive(Clone, Copy)]
pub(crate) enum Api {
    Chat(&'static dyn ChatApi),
    Questions(&'static dyn QuestionApi),
}

/// What surrounds the answer in a reply.
pub(crate) trait Envelope: Sync {
    /// Whether this has the shape of a reply. If not, the server is at fault and not the model.
    fn is_whole(&self, reply: &Value) -> bool;

    fn tokens(&self, reply: &Value) -> Option<Tokens>;

    fn model<'a>(&self, reply: &'a Value) -> Option<&'a str> {
        reply["model"].as_str()
    }
}

/// An API that takes a prompt and writes text.
pub(crate) trait ChatApi: Envelope {
    /// A null field at the top level is left out.
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value;

    fn text(&self, reply: &Value) -> Result<String, Flaw>;

    /// Whether a schema may say `maxItems`.
    fn bounds_arrays(&self) -> bool {
        false
    }

    /// Why the API is known to turn down these options.
    fn objection(&self, _spec: &Spec, _tuning: &Tuning) -> Option<&'static str> {
        None
    }

    /// The options that this API takes beyond those of every chat API.
    fn options(&self) -> &'static [&'static str] {
        &[]
    }
}

/// An API that takes typed questions.
pub(crate) trait QuestionApi: Envelope {
    fn limits(&self) -> Limits;

    fn body(&self, model: &str, ask: &Ask, questions: &[Question]) -> Value;

    /// What the reply says to the request's question number `index`.
    fn said<'a>(&self, reply: &'a Value, index: usize, question: &Question) -> Result<Said<'a>, Flaw>;
}

pub(crate) struct Prompt<'a> {
    pub system: Option<&'a str>,
    pub user: &'a str,
    /// An image that goes before the user's words.
    pub png: Option<&'a [u8]>,
    pub schema: Option<Value>,
    pub max_tokens: u32,
}

/// What one request may hold.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub max_questions: usize,
    pub min_options: usize,
    pub max_options: usize,
    pub max_bytes: usize,
}

/// An answer as given, not yet checked. Chances are in the order shown.
pub(crate) enum Said<'a> {
    Choice { choice: &'a Value, chances: Option<Vec<f64>> },
    Score { mean: &'a Value, chances: Option<Vec<f64>> },
    Yes(&'a Value),
}

/// The cached tokens are part of the usage's input tokens.
#[derive(Default)]
pub(crate) struct Tokens {
    pub usage: Usage,
    pub cache_read: u32,
    pub cache_write: u32,
}

/// A number of tokens. Servers that do not count them send nothing, null or -1.
fn given_count(value: &Value) -> Option<u32> {
    value.as_f64().filter(|count| *count >= 0.0).map(|count| count as u32)
}

/// A number of tokens that is only a detail of another, or 0 where the reply gives none.
fn count(value: &Value) -> u32 {
    given_count(value).unwrap_or(0)
}

impl Tokens {
    /// These figures, unless they cannot be true of a reply that `has_text`, or of any reply.
    fn if_plausible(self, has_text: bool) -> Option<Self> {
        let Usage { input_tokens, output_tokens, reasoning_tokens } = self.usage;
        let cached = self.cache_read.saturating_add(self.cache_write);
        let plausible = input_tokens > 0 && cached <= input_tokens && (output_tokens > 0 || !has_text);
        // Some servers leave reasoning out of the output, although they bill it.
        let output_tokens = if reasoning_tokens > output_tokens {
            output_tokens.saturating_add(reasoning_tokens)
        } else {
            output_tokens
        };
        plausible.then_some(Self { usage: Usage { output_tokens, ..self.usage }, ..self })
    }
}

/// Whether a value holds any text, at any depth, other than its labels.
fn has_text(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => items.iter().any(has_text),
        Value::Object(fields) => fields.iter().any(|(name, value)| name != "role" && name != "type" && has_text(value)),
        _ => false,
    }
}

/// Reads usage in OpenAI's layout, whose two sides have different names on each endpoint.
fn openai_tokens(reply: &Value, input: &str, output: &str) -> Option<Tokens> {
    let usage = &reply["usage"];
    let detail = |side: &str, name: &str| count(&usage[format!("{side}_details")][name]);
    let input_tokens = given_count(&usage[input])?;
    // Some compatible servers count reasoning in the total alone.
    let rest_of_total = given_count(&usage["total_tokens"]).and_then(|total| total.checked_sub(input_tokens));
    let output_tokens = given_count(&usage[output]).max(rest_of_total)?;
    let tokens = Tokens {
        usage: Usage { input_tokens, output_tokens, reasoning_tokens: detail(output, "reasoning_tokens") },
        cache_read: detail(input, "cached_tokens"),
        cache_write: detail(input, "cache_write_tokens"),
    };
    tokens.if_plausible(has_text(&reply["choices"][0]["message"]))
}

/// A choice with, perhaps, a map from option ids to probabilities.
fn choice<'a>(answer: &'a Value, question: &Question) -> Said<'a> {
    let given = answer["probabilities"].as_object().filter(|given| !given.is_empty());
    let chances = question.options.iter().map(|option| field(given, &option.id).as_f64().unwrap_or(0.0));
    Said::Choice { choice: &answer["choice"], chances: given.map(|_| chances.collect()) }
}

fn out_of_tokens() -> Flaw {
    Flaw::new(Failure::Truncated, "the reply ran out of tokens; raise `max_tokens` or lower `effort`")
}

fn refused(why: &str) -> Flaw {
    Flaw::new(Failure::Refused, format!("refused: {why}"))
}

fn stopped(reason: &str) -> Flaw {
    Flaw::new(Failure::Unparsable, format!("the reply stopped with `{reason}`"))
}
