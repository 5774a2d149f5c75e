//! Puts asks and prompts to a model that writes text.

use std::ops::Add;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_core::call::Response;
use shotclock_core::open_answer::{self, ANSWER};
use shotclock_core::{Ask, Failure, Input, Question};
use shotclock_wording::{Message, message};

use super::prompt::ChatPrompt;
use super::sheet::AnswerSheet;
use crate::api::LoggedChat;
use crate::api::{ChatApi, Prompt};
use crate::call::{Decision, Line, Request, Written};
use crate::json::field;
use crate::provider::{Effort, ExtraFields, LeastThinking, Tuning};
use crate::reply::{Flaw, answer_text, confidence, decide, delivered, sole_object};
use crate::reply::{decide_open, open_picks};
use crate::template::{Messages, Variables};
use crate::text::{in_one_line, one_line};

const PLAN_TRIES: u32 = 3;
/// So few flaws are quoted that a retry is hardly longer than the first try, which a small context has to hold.
const FLAWS_QUOTED: usize = 3;
/// The default caps allow for an answer of this many bytes.
const USUAL_ANSWER_BYTES: usize = 256;
/// The quotes, colon, comma and spaces of one field of an answer.
const PUNCTUATION_BYTES: usize = 8;

/// With a provider's own additions, this stays below every long-context price. The lowest starts at 100,000 tokens.
const MAX_CHAT_BYTES: usize = 96_000;

pub(crate) struct Chat {
    pub api: &'static dyn ChatApi,
    pub tuning: Tuning,
    pub prompt: ChatPrompt,
    pub extra_fields: ExtraFields,
}

impl Chat {
    pub fn first_request(&self, ask: &Ask) -> Result<Request, Message> {
        if self.tuning.sends_picture && ask.picture.is_none() {
            return Err(message!("task-has-no-picture"));
        }
        if ask.is_request {
            return within_size_limit(self.logged_request(LoggedChat(&ask.state))?);
        }
        within_size_limit(self.request(&AnswerSheet::new(ask), &[])?)
    }

    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        if ask.is_open() {
            return self.answer_open(ask, line).await;
        }
        let is_plan = ask.table.is_some();
        let tries = if is_plan { PLAN_TRIES } else { 1 };
        let mut sheet = AnswerSheet::new(ask);
        let mut flaws = Vec::new();
        let mut latency = Duration::ZERO;
        let mut reason = None;
        let mut last_response = None;
        for part in 0..tries {
            let request = self.request(&sheet, &flaws).map_err(|why| line.refuse(why))?;
            let response = last_response.insert(line.call(part, request).await?);
            latency += response.latency;
            flaws = match self.text(response).and_then(|text| sole_object(&text)) {
                Ok(object) => {
                    let name = self.prompt.reason_field(ask);
                    reason = reason.or_else(|| Some(field(Some(&object), &name?).as_str()?.to_owned()));
                    sheet.fill(&object)
                }
                Err(flaw) => vec![flaw],
            };
            if flaws.first().is_none_or(|flaw| flaw.failure == Failure::Timeout) {
                break;
            }
        }
        let mut decision = decide(sheet.into_picks(), is_plan, flaws.into_iter().next(), latency);
        decision.reason = reason;
        if let Input::Answer(picks) = &decision.input
            && let Some(response) = last_response.filter(|_| self.tuning.wants_logprobs && !is_plan)
            && let Ok(reply) = delivered(&response)
        {
            decision.confidence = confidence(&self.api.logprobs(&reply), ask, picks);
        }
        Ok(decision)
    }

    async fn answer_open<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        let response = line
            .call(0, self.first_request(ask).map_err(|why| line.refuse(why))?)
            .await?;
        let reply = delivered(&response);
        let fields = reply
            .as_ref()
            .map_err(Flaw::clone)
            .and_then(|reply| match ask.is_request {
                true => Ok(json!({ANSWER: self.calls_or_text(reply)?})),
                false => sole_object(&answer_text(&self.api.text(reply)?)?).map(Value::Object),
            });
        let reason = self.prompt.reason_field(ask).zip(fields.as_ref().ok());
        let reason = reason.and_then(|(name, fields)| Some(fields[name].as_str()?.to_owned()));
        let chance_of_all = |reply| {
            self.api
                .logprobs(&reply)
                .iter()
                .filter_map(|token| token.logprob)
                .reduce(f64::add)
                .map_or(0.0, f64::exp)
        };
        Ok(Decision {
            reason,
            confidence: reply.ok().filter(|_| self.tuning.wants_logprobs).map(chance_of_all),
            ..decide_open(fields.and_then(|fields| open_picks(ask, &fields)), response.latency)
        })
    }

    fn calls_or_text(&self, reply: &Value) -> Result<Value, Flaw> {
        match (self.api.text(reply), open_answer::of_calls(self.api.tool_calls(reply))) {
            (Err(flaw), Some(calls)) if flaw.failure == Failure::Empty => Ok(calls),
            (Ok(_), Some(calls)) => Ok(calls),
            (text, _) => Ok(answer_text(&text?)?.into()),
        }
    }

    fn logged_request(&self, request: LoggedChat) -> Result<Request, Message> {
        if self.prompt.is_changed() {
            return Err(message!("chat-own-prompt"));
        }
        let images = request.images()?;
        let max_tokens = self
            .tuning
            .max_tokens
            .or(request.token_cap())
            .unwrap_or_else(|| self.token_cap(None));
        Ok(Request {
            max_output_tokens: max_tokens,
            images: images.len(),
            image_bytes: images.iter().map(|url| url.len()).sum(),
            body: self
                .extra_fields
                .added_to(self.api.logged_body(&self.tuning, request, max_tokens)?),
        })
    }

    pub fn write_request(&self, prompt: &str) -> Result<Request, Message> {
        within_size_limit(self.encode(Prompt {
            user: prompt,
            max_tokens: self.token_cap(None),
            ..Prompt::default()
        }))
    }

    pub fn written(&self, response: &Response) -> Written {
        let text = self.text(response);
        Written {
            note: text.as_ref().err().map(|flaw| in_one_line(flaw.note.clone())),
            text: text.map_err(|flaw| flaw.failure),
            latency: response.latency,
        }
    }

    /// The request for whatever is still open on the sheet, after a reply that had these flaws.
    fn request(&self, sheet: &AnswerSheet, flaws: &[Flaw]) -> Result<Request, Message> {
        let ask = sheet.ask;
        let picture = ask.picture.as_ref().filter(|_| self.tuning.sends_picture);
        let png = picture.map(|picture| shotclock_raster::png(&picture.scene, 1.0));
        let mut variables = Variables::of(ask);
        variables.state = picture.map_or(&ask.state, |picture| &picture.state);
        if let Some(table) = &mut variables.table {
            table.rows = sheet.open_rows();
        }
        let Messages { system, mut user } = self.prompt.render(ask, variables)?;
        if !flaws.is_empty() {
            user += "\n\nYour last reply had faults. Its valid rows are kept, and no longer listed above.";
            let quoted = flaws.iter().take(FLAWS_QUOTED);
            user.extend(quoted.map(|flaw| format!("\n- {}", feedback(flaw))));
        }
        // Shuffled options make a system message that lists them differ every time, and caching it would only cost more.
        let system_varies = ask.is_state_last && ask.questions.iter().any(|question| question.is_shuffled);
        let schema = || self.prompt.schema(ask, self.api.row_limits(&self.tuning));
        Ok(self.encode(Prompt {
            system: Some(system.as_str()).filter(|system| !system.is_empty()),
            marks_system: self.tuning.marks_prefix && !system_varies,
            user: &user,
            png: png.as_deref(),
            schema: self.tuning.sends_schema.then(schema),
            max_tokens: self.token_cap(ask.table.is_none().then_some(ask)),
        }))
    }

    fn encode(&self, prompt: Prompt) -> Request {
        let base64_length = |png: &[u8]| png.len().div_ceil(3) * 4;
        Request {
            max_output_tokens: prompt.max_tokens,
            images: prompt.png.iter().count(),
            image_bytes: prompt.png.map_or(0, base64_length),
            body: self.extra_fields.added_to(self.api.body(&self.tuning, prompt)),
        }
    }

    /// The cap on the tokens of a reply, thinking included. A plan or free text is longer than the answer to a move.
    fn token_cap(&self, move_asked: Option<&Ask>) -> u32 {
        let Tuning { target, effort, .. } = &self.tuning;
        // Where a rate limit counts the cap, unused room slows the run, so the cap follows how much the model may think.
        let (for_a_move, for_long_text) = match (target.provider.rate_limits_the_cap, effort) {
            (true, Some(Effort::Least(LeastThinking::Off))) => (512, 4096),
            (true, Some(Effort::Named(level))) if !["minimal", "low"].contains(&level.as_str()) => (8192, 16_384),
            (false, _) if !target.is_local() => (8192, 16_384),
            _ => (2048, 4096),
        };
        let usual = move_asked.map_or(for_long_text, |ask| for_a_move + room_for_long_answer(ask));
        self.tuning.max_tokens.unwrap_or(usual)
    }

    fn text(&self, response: &Response) -> Result<String, Flaw> {
        answer_text(&self.api.text(&delivered(response)?)?)
    }
}

pub(crate) fn within_size_limit(request: Request) -> Result<Request, Message> {
    let [size, limit] = [request.text_bytes(), MAX_CHAT_BYTES].map(|bytes| bytes.to_string());
    let fitting = Some(request).filter(|request| request.text_bytes() <= MAX_CHAT_BYTES);
    fitting.ok_or(message!("request-too-large", size, limit))
}

/// The further tokens that the longest answer to many questions can need. No token is shorter than a byte.
fn room_for_long_answer(ask: &Ask) -> u32 {
    let longest_field = |question: &Question| {
        let longest_option = question.options.iter().map(|option| option.id.len()).max();
        question.id.len() + longest_option.unwrap_or(0) + PUNCTUATION_BYTES
    };
    let bytes: usize = ask.questions.iter().map(longest_field).sum();
    bytes.saturating_sub(USUAL_ANSWER_BYTES) as u32
}

/// A flaw in words for the model, which can do nothing about the user's options.
fn feedback(flaw: &Flaw) -> String {
    match flaw.failure {
        Failure::Truncated => "it was cut off for length; write compact JSON".into(),
        Failure::Empty | Failure::Refused => "it gave no answer".into(),
        _ => format!("{:.100}", one_line(&flaw.note.to_string())),
    }
}
