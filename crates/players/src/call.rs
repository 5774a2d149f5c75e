//! The values that pass between a model and the code that paces, stores and pays for its calls.

use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::Value;
use shotclock_core::call::{Delivery, Response};
use shotclock_core::{Failure, Input};
use shotclock_wording::Message;

use crate::json::leading_value;

/// The longest reply that is read. A hundred thousand tokens take well under half of it.
pub(crate) const MAX_REPLY_BYTES: usize = 2 << 20;

/// Carries a model's requests.
///
/// The arena's line stores, paces, retries and pays for each request, or finds its stored response. So an adapter sees
/// only responses that are the model's own doing.
pub trait Line: Sync {
    /// Why a request could not be carried.
    type Error: Send;

    /// Carries one request. `part` numbers an ask's requests from 0, which are its pieces or its tries at a plan.
    fn call(&self, part: u32, request: Request) -> impl Future<Output = Result<Response, Self::Error>> + Send;

    /// Makes the error for an ask that the player's template cannot put into words, which is not the model's doing.
    fn refuse(&self, why: Message) -> Self::Error;

    /// Returns how long an ask took, given how long each of its parts did. By default they go side by side.
    fn latency_of_parts(&self, parts: impl Iterator<Item = Duration>) -> Duration {
        parts.max().unwrap_or_default()
    }
}

/// One request, exactly as it is stored. It holds no key.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// The JSON that is sent.
    pub body: String,
    /// The reply can be billed for at most this many tokens.
    pub max_output_tokens: u32,
    pub images: usize,
    pub image_bytes: usize,
}

impl Request {
    /// Counts the bytes that are read as text. An image is billed by its size in pixels instead.
    pub fn text_bytes(&self) -> usize {
        self.body.len() - self.image_bytes
    }

    /// Returns the part of a request's body that says what is asked, without the settings that say how to answer.
    ///
    /// A resumed run finds its stored replies by this, so a release that changes those settings buys none of them again.
    pub fn words_in(body: &str) -> String {
        let body: Value = serde_json::from_str(body).unwrap_or_default();
        let mut words = Vec::new();
        for field in ["system", "messages", "systemInstruction", "contents", "brief", "input"] {
            collect_words(&body[field], &mut words);
        }
        let state = match &body["state"] {
            Value::String(text) => with_sorted_keys(text),
            state => with_sorted_keys(&state.to_string()),
        };
        let words = with_sorted_keys(&words.join("\n"));
        format!("{words}\n{state}\n{}", body["questions"])
    }
}

/// Collects the roles, pictures and texts of messages, in an order that does not depend on the API's layout.
fn collect_words<'a>(value: &'a Value, words: &mut Vec<&'a str>) {
    const FIELDS: &[&str] = &[
        "role",
        "images",
        "image_url",
        "url",
        "source",
        "inlineData",
        "data",
        "content",
        "parts",
        "text",
    ];
    match value {
        Value::String(text) => words.push(text.trim_start_matches("data:image/png;base64,")),
        Value::Array(items) => items.iter().for_each(|item| collect_words(item, words)),
        Value::Object(_) => FIELDS.iter().for_each(|field| collect_words(&value[field], words)),
        _ => {}
    }
}

/// Sorts the keys of each JSON object in a text, since older releases ignored a template's `sort_keys`.
fn with_sorted_keys(mut text: &str) -> String {
    let mut sorted = String::new();
    while let Some(start) = text.find('{') {
        let (mut object, length) = leading_value(&text.as_bytes()[start..]).unwrap_or((Value::Null, 1));
        object.sort_all_objects();
        sorted += &format!("{}{object}", &text[..start]);
        text = &text[start + length..];
    }
    sorted + text
}

/// How one attempt at a request went.
pub struct Attempt {
    pub response: Response,
    /// Set if the attempt timed out, and the server or function may still be working on it.
    pub abandoned: Option<AbandonedCall>,
    /// Whether a program was ended by a signal, such as a job scheduler sends to every process of a job.
    pub ended_by_signal: bool,
}

/// Ends when the work on a call that timed out does. Dropping it closes the call's connection.
pub type AbandonedCall = BoxFuture<'static, ()>;

impl Attempt {
    /// An attempt that had no reply within `timeout`, and whose `work` may still be going on.
    pub(crate) fn timed_out(timeout: Duration, work: impl Future + Send + 'static) -> Self {
        Self {
            abandoned: Some(work.map(drop).boxed()),
            ..Response::new(Delivery::TimedOut, String::new(), timeout).into()
        }
    }
}

impl From<Response> for Attempt {
    fn from(response: Response) -> Self {
        Self {
            response,
            abandoned: None,
            ended_by_signal: false,
        }
    }
}

/// A model's answer to one ask.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The answer, or the way in which the model failed to give one.
    pub input: Input,
    /// Parts that were sent side by side take as long as the slowest. Successive parts and tries add up.
    pub latency: Duration,
    /// Each question has the chance given to each option in the order shown, or nothing if the model gave none.
    pub probabilities: Vec<Vec<f64>>,
    /// Derived from a chat model's logprobs, if they were asked for and given.
    pub confidence: Option<f64>,
    /// A chat model's reason, if it was asked for one.
    pub reason: Option<String>,
    /// What was wrong or odd about the reply, and how to fix it if that is known.
    pub note: Option<Message>,
}

/// A model's reply to a prompt for free text.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// The text without any thinking, or the way in which the model failed to write one.
    pub text: Result<String, Failure>,
    /// What was wrong with the reply, and how to fix it if that is known.
    pub note: Option<Message>,
    pub latency: Duration,
}
