//! Chooses and sets up the adapter that turns a player's asks into requests, and its responses into decisions.

mod chat;
mod prompt;
mod questions;
mod sheet;

use crate::call::Request;
use serde_json::json;
use shotclock_core::Result;
use shotclock_core::call::{FUNCTION_KIND, Spec};
use shotclock_wording::{Message, message};

use self::chat::Chat;
use self::prompt::CHAT_TEMPLATE;
pub use self::prompt::ChatPrompt;
use self::questions::Questions;
use crate::api::{Anthropic, ChatApi, Decisions, Envelope, Gemini, Lines, Ollama, OpenAi, QuestionApi, SystemOne};
use crate::provider::{Api, CHAT_OPTIONS, ExtraFields, Provider, Target, Tuning, is_exec};
use crate::template::Template;

const LIMIT_OPTIONS: &[&str] = &["max_questions", "max_options", "max_bytes"];

pub(crate) enum Adapter {
    Chat(Chat),
    Questions(Questions),
}

/// The code that speaks an API.
enum Implementation {
    Chat(&'static dyn ChatApi),
    Questions(&'static dyn QuestionApi),
}

fn implementation(api: Api) -> Implementation {
    match api {
        Api::SystemOne => Implementation::Questions(&SystemOne),
        Api::Decisions => Implementation::Questions(&Decisions),
        Api::Anthropic => Implementation::Chat(&Anthropic),
        Api::Gemini => Implementation::Chat(&Gemini),
        Api::ChatCompletions => Implementation::Chat(&OpenAi),
        Api::Ollama => Implementation::Chat(&Ollama),
    }
}

/// Returns the template that words a player's requests unless it has `prompt=`. With no player, it is a chat model's.
pub fn default_template(spec: Option<&Spec>) -> Result<&'static str> {
    let Some(spec) = spec else { return Ok(CHAT_TEMPLATE) };
    if is_exec(spec) || spec.kind == FUNCTION_KIND {
        return Ok(Lines.default_template());
    }
    Ok(match implementation(Provider::of(spec)?.api) {
        Implementation::Chat(_) => CHAT_TEMPLATE,
        Implementation::Questions(api) => api.default_template(),
    })
}

/// Whether a player is a model that is sent messages.
pub fn is_chat_model(spec: &Spec) -> bool {
    Provider::of(spec).is_ok_and(|provider| provider.api.is_chat())
}

/// Whether a player's template refers to a variable. The default ones refer to all that they need.
pub fn template_uses(spec: &Spec, variable: &str) -> bool {
    Template::of(spec, "").is_ok_and(|template| template.uses(variable))
}

impl Adapter {
    pub fn options(api: Api) -> Vec<&'static str> {
        match implementation(api) {
            Implementation::Chat(api) => [CHAT_OPTIONS, api.options()].concat(),
            Implementation::Questions(_) => LIMIT_OPTIONS.to_vec(),
        }
    }

    pub fn for_server(spec: &Spec, target: &Target, mut extra_fields: ExtraFields) -> Result<Self> {
        let api = match implementation(target.provider.api) {
            Implementation::Chat(api) => api,
            Implementation::Questions(api) => {
                return Questions::new(spec, api, &target.model, extra_fields).map(Self::Questions);
            }
        };
        let tuning = Tuning::new(spec, target.clone())?;
        api.check(&tuning).map_err(|why| spec.error(why))?;
        api.translate(&mut extra_fields);
        Ok(Self::Chat(Chat {
            api,
            tuning,
            prompt: ChatPrompt::of(spec)?,
            extra_fields,
        }))
    }

    pub fn for_program(spec: &Spec) -> Result<Self> {
        Questions::new(spec, &Lines, "", ExtraFields(json!({}))).map(Self::Questions)
    }

    pub fn within_size_limit(&self, request: Request) -> Result<Request, Message> {
        match self {
            Self::Chat(_) => chat::within_size_limit(request),
            Self::Questions(_) => Ok(request),
        }
    }

    pub fn envelope(&self) -> &'static dyn Envelope {
        match self {
            Self::Chat(chat) => chat.api,
            Self::Questions(questions) => questions.api,
        }
    }

    pub fn chat(&self) -> Result<&Chat, Message> {
        match self {
            Self::Chat(chat) => Ok(chat),
            Self::Questions(_) => Err(message!("player-writes-no-text")),
        }
    }
}
