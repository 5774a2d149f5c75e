//! Puts asks and prompts to a model that writes text.

use std::time::Duration;

use shotclock_core::{Ask, Failure, Input, Question};

use crate::call::{Decision, Line, Request, Response, Written};
use crate::delivery::delivered;
use crate::effort::LeastThinking;
use crate::json::field;
use crate::logprobs;
use crate::prompt::ChatPrompt;
use crate::reply::{Flaw, answer_text, decide, sole_object};
use crate::sheet::AnswerSheet;
use crate::template::{Messages, Variables};
use crate::tuning::{Effort, ExtraFields, Tuning};
use crate::wire::api::{ChatApi, Prompt};

const PLAN_TRIES: u32 = 3;
/// So few flaws are quoted that a retry is hardly longer than the first try, which a small context has to hold.
const FLAWS_QUOTED: usize = 3;
/// The default caps allow for an answer of this many bytes.
const USUAL_ANSWER_BYTES: usize = 256;
/// The quotes, colon, comma and spaces of one field of an answer.
const PUNCTUATION_BYTES: usize = 8;

/// The default caps on the tokens of a reply, thinking included.
struct TokenCaps {
    for_a_move: u32,
    /// A plan or free text is longer than a move.
    for_long_text: u32,
}

const ROOMY_CAPS: TokenCaps = TokenCaps {
    for_a_move: 8192,
    for_long_text: 16_384,
};
const MODEST_CAPS: TokenCaps = TokenCaps {
    for_a_move: 2048,
    for_long_text: 4096,
};
const CAPS_WITHOUT_THINKING: TokenCaps = TokenCaps {
    for_a_move: 512,
    for_long_text: 4096,
};

pub(crate) struct Chat {
    pub api: &'static dyn ChatApi,
    pub tuning: Tuning,
    pub prompt: ChatPrompt,
    pub extra_fields: ExtraFields,
}

impl Chat {
    pub fn first_request(&self, ask: &Ask) -> Result<Request, String> {
        self.request(&AnswerSheet::new(ask), &[])
    }

    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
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
                    let given = self
                        .prompt
                        .reason_field(ask)
                        .and_then(|name| field(Some(&object), &name).as_str());
                    reason = reason.or(given.map(str::to_owned));
                    sheet.fill(&object)
                }
                Err(flaw) => vec![flaw],
            };
            if flaws.first().is_none_or(|flaw| flaw.failure == Failure::Timeout) {
                break;
            }
        }
        let decision = decide(sheet.into_picks(), is_plan, flaws.into_iter().next(), latency);
        let confidence = match (&decision.input, last_response) {
            (Input::Answer(picks), Some(response)) if self.tuning.wants_logprobs && !is_plan => delivered(&response)
                .ok()
                .and_then(|reply| logprobs::confidence(&self.api.logprobs(&reply), ask, picks)),
            _ => None,
        };
        Ok(Decision {
            confidence,
            reason,
            ..decision
        })
    }

    pub fn write_request(&self, prompt: &str) -> Request {
        let max_tokens = self.tuning.max_tokens.unwrap_or(self.token_caps().for_long_text);
        self.encode(Prompt {
            system: None,
            marks_system: false,
            user: prompt,
            png: None,
            schema: None,
            max_tokens,
        })
    }

    pub fn written(&self, response: &Response) -> Written {
        let text = self.text(response);
        let note = text.as_ref().err().map(|flaw| flaw.note.clone());
        Written {
            text: text.map_err(|flaw| flaw.failure),
            note,
            latency: response.latency,
        }
    }

    /// The request for whatever is still open on the sheet, after a reply that had these flaws.
    fn request(&self, sheet: &AnswerSheet, flaws: &[Flaw]) -> Result<Request, String> {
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
            user.extend(
                flaws
                    .iter()
                    .take(FLAWS_QUOTED)
                    .map(|flaw| format!("\n- {}", feedback(flaw))),
            );
        }
        // Shuffled options make a system message that lists them differ every time, and caching it would only cost more.
        let system_varies = ask.is_state_last && ask.questions.iter().any(|question| question.is_shuffled);
        let caps = self.token_caps();
        let default_cap = if ask.table.is_some() {
            caps.for_long_text
        } else {
            caps.for_a_move + room_for_long_answer(ask)
        };
        Ok(self.encode(Prompt {
            system: Some(system.as_str()).filter(|system| !system.is_empty()),
            marks_system: self.tuning.marks_prefix && !system_varies,
            user: &user,
            png: png.as_deref(),
            schema: self
                .tuning
                .sends_schema
                .then(|| self.prompt.schema(ask, self.api.row_limits(&self.tuning))),
            max_tokens: self.tuning.max_tokens.unwrap_or(default_cap),
        }))
    }

    fn encode(&self, prompt: Prompt) -> Request {
        let base64_length = |png: &[u8]| png.len().div_ceil(3) * 4;
        Request {
            max_output_tokens: prompt.max_tokens,
            image_bytes: prompt.png.map_or(0, base64_length),
            body: self.extra_fields.added_to(self.api.body(&self.tuning, prompt)),
        }
    }

    /// Where a rate limit counts the cap, unused room slows the run, so the cap follows how much the model may think.
    fn token_caps(&self) -> TokenCaps {
        let Tuning { target, effort, .. } = &self.tuning;
        if !target.provider.dialect.rate_limits_the_cap {
            return if target.is_local { MODEST_CAPS } else { ROOMY_CAPS };
        }
        match effort {
            Some(Effort::Least(LeastThinking::Off)) => CAPS_WITHOUT_THINKING,
            Some(Effort::Named(level)) if !["minimal", "low"].contains(&level.as_str()) => ROOMY_CAPS,
            _ => MODEST_CAPS,
        }
    }

    fn text(&self, response: &Response) -> Result<String, Flaw> {
        answer_text(&self.api.text(&delivered(response)?)?)
    }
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
        _ => format!("{:.100}", flaw.note),
    }
}
