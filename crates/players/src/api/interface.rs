//! What every API provides, and the values that pass to and from one.

use serde_json::Value;
use shotclock_core::call::Usage;
use shotclock_core::{Ask, Question};
use shotclock_wording::Message;

use super::logged::LoggedChat;
use super::tokens::usage_in_openai_layout;
use crate::provider::{ExtraFields, Tuning};
use crate::reply::{Flaw, Logprob, RawAnswer};

/// The parts of a reply that surround its answer.
pub(crate) trait Envelope: Sync {
    fn shape(&self, reply: &Value) -> Shape;

    fn usage(&self, reply: &Value) -> Option<Usage> {
        usage_in_openai_layout(reply, "input_tokens", "output_tokens")
    }

    /// The id of the model that replied.
    fn model<'a>(&self, reply: &'a Value) -> Option<&'a str> {
        reply["model"].as_str()
    }
}

/// How much of a reply a body holds. Anything short of a complete one is the server's failure and not the model's.
#[derive(Debug, PartialEq)]
pub(crate) enum Shape {
    Complete,
    /// The server stopped the model, for this reason.
    Interrupted(String),
    /// It has this API's form, with no reply inside.
    Hollow,
    /// It does not have this API's form.
    Foreign,
}

impl Shape {
    /// The shape of an incomplete body, given the fields that only this API's replies have.
    pub fn incomplete(reply: &Value, own_fields: &[&str]) -> Self {
        if own_fields.iter().any(|name| reply.get(name).is_some()) {
            Self::Hollow
        } else {
            Self::Foreign
        }
    }
}

/// An API that takes a prompt and writes text.
pub(crate) trait ChatApi: Envelope {
    /// The request's body. A null field at its top level is left out.
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value;

    /// The body that says what a user's own request does. It fails if that cannot be done faithfully.
    fn logged_body(&self, tuning: &Tuning, request: LoggedChat, max_tokens: u32) -> Result<Value, Message>;

    /// The tools that the model called, each as its name and arguments.
    fn tool_calls(&self, reply: &Value) -> Vec<Value>;

    /// What the model wrote, which may still have its thinking in it.
    fn text(&self, reply: &Value) -> Result<String, Flaw>;

    /// The tokens of a reply, if it gives their probabilities.
    fn logprobs(&self, _reply: &Value) -> Vec<Logprob> {
        Vec::new()
    }

    /// Moves a player's extra fields to where this API reads them.
    fn translate(&self, _extra: &mut ExtraFields) {}

    /// Which limits a schema may put on the number of a table's rows.
    fn row_limits(&self, _tuning: &Tuning) -> RowLimits {
        RowLimits::AtLeastOne
    }

    /// Refuses options that the API is known to reject.
    fn check(&self, _tuning: &Tuning) -> Result<(), Message> {
        Ok(())
    }

    fn options(&self) -> &'static [&'static str] {
        &[]
    }
}

pub(crate) trait QuestionApi: Envelope {
    fn limits(&self, model: &str) -> Limits;

    /// Whether its players can answer a question that has no options.
    fn takes_open_questions(&self) -> bool {
        false
    }

    /// The template that writes its `state` unless the player has one.
    fn default_template(&self) -> &'static str;

    /// The request's body. `state` is what the template wrote.
    fn body(&self, model: &str, ask: &Ask, state: &str, questions: &[Question]) -> Value;

    fn answer<'a>(&self, reply: &'a Value, index: usize, question: &Question) -> Result<RawAnswer<'a>, Flaw>;
}

/// Which limits a schema puts on the number of a table's rows. Servers differ in which they accept.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowLimits {
    None,
    AtLeastOne,
    /// There must be at least one row, and no more than the table has.
    Both,
}

/// What a chat model is sent.
#[derive(Default)]
pub(crate) struct Prompt<'a> {
    pub system: Option<&'a str>,
    /// Whether the system message is marked for the provider to cache.
    pub marks_system: bool,
    pub user: &'a str,
    /// An image that goes before the user's words.
    pub png: Option<&'a [u8]>,
    pub schema: Option<Value>,
    pub max_tokens: u32,
}

/// What one request of typed questions may hold.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub max_questions: usize,
    pub min_options: usize,
    pub max_options: usize,
    pub max_bytes: usize,
}
