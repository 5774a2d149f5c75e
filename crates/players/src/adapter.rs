//! Chooses and sets up the adapter that turns a player's asks into requests, and its responses into decisions.

use shotclock_core::Ask;

use crate::call::{Decision, Line, Request};
use crate::chat::Chat;
use crate::error::SetupError;
use crate::function::FUNCTION_KIND;
use crate::prompt::{CHAT_TEMPLATE, ChatPrompt};
use crate::provider::{Api, Provider, is_exec};
use crate::questions::Questions;
use crate::spec::Spec;
use crate::template::Template;
use crate::tuning::{CHAT_OPTIONS, ExtraFields, Target, Tuning};
use crate::wire::anthropic::Anthropic;
use crate::wire::api::{ChatApi, Envelope, Limits, QuestionApi};
use crate::wire::decisions::Decisions;
use crate::wire::gemini::Gemini;
use crate::wire::lines::Lines;
use crate::wire::ollama::Ollama;
use crate::wire::openai::OpenAi;
use crate::wire::system_one::SystemOne;

const LIMIT_OPTIONS: &[&str] = &["max_questions", "max_options", "max_bytes"];
/// With a provider's own additions, this stays below every long-context price. The lowest starts at 100,000 tokens.
const MAX_CHAT_BYTES: usize = 96_000;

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
pub fn default_template(spec: Option<&Spec>) -> Result<&'static str, SetupError> {
    let Some(spec) = spec else { return Ok(CHAT_TEMPLATE) };
    if is_exec(spec) || spec.kind == FUNCTION_KIND {
        return Ok(Lines.default_template());
    }
    Ok(match implementation(Provider::of(spec)?.api) {
        Implementation::Chat(_) => CHAT_TEMPLATE,
        Implementation::Questions(api) => api.default_template(),
    })
}

/// Returns whether a player is a model that is sent messages.
pub fn is_chat_model(spec: &Spec) -> bool {
    Provider::of(spec).is_ok_and(|provider| provider.api.is_chat())
}

/// Returns whether a player's template refers to a variable. The default ones refer to all that they need.
pub fn template_uses(spec: &Spec, variable: &str) -> bool {
    Template::of(spec, "").is_ok_and(|template| template.uses(variable))
}

impl Adapter {
    /// The options that the adapter for an API reads.
    pub fn options(api: Api) -> Vec<&'static str> {
        match implementation(api) {
            Implementation::Chat(api) => [CHAT_OPTIONS, api.options()].concat(),
            Implementation::Questions(_) => LIMIT_OPTIONS.to_vec(),
        }
    }

    pub fn for_server(spec: &Spec, target: Target, mut extra_fields: ExtraFields) -> Result<Self, SetupError> {
        match implementation(target.provider.api) {
            Implementation::Chat(api) => {
                let tuning = Tuning::new(spec, target)?;
                api.translate(&mut extra_fields);
                match api.objection(spec, &tuning) {
                    Some(objection) => Err(spec.error(objection)),
                    None => Ok(Self::Chat(Chat {
                        api,
                        tuning,
                        prompt: ChatPrompt::of(spec)?,
                        extra_fields,
                    })),
                }
            }
            Implementation::Questions(api) => {
                let limits = limits(spec, api.limits(&target.model))?;
                Ok(Self::Questions(Questions {
                    api,
                    model: target.model,
                    extra_fields,
                    limits,
                    template: Template::of(spec, api.default_template()).map_err(|why| spec.error(why))?,
                }))
            }
        }
    }

    /// The adapter for a program or a function.
    pub fn for_program(spec: &Spec) -> Result<Self, SetupError> {
        let limits = Lines.limits("");
        Ok(Self::Questions(Questions {
            api: &Lines,
            template: Template::of(spec, Lines.default_template()).map_err(|why| spec.error(why))?,
            model: String::new(),
            extra_fields: ExtraFields::default(),
            limits,
        }))
    }

    pub fn envelope(&self) -> &'static dyn Envelope {
        match self {
            Self::Chat(chat) => chat.api,
            Self::Questions(questions) => questions.api,
        }
    }

    /// The requests of the first try at an ask.
    pub fn requests(&self, ask: &Ask) -> Result<Vec<Request>, String> {
        match self {
            Self::Chat(chat) if chat.tuning.sends_picture && ask.picture.is_none() => {
                Err("this task is not played from a picture; remove `observe=image`, or play dash or a simulator that renders".into())
            }
            Self::Chat(chat) => Ok(vec![within_size_limit(chat.first_request(ask)?)?]),
            Self::Questions(questions) => {
                let parts = questions.split(ask, &questions.state(ask)?)?;
                Ok(parts.into_iter().map(|part| part.request).collect())
            }
        }
    }

    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        match self {
            Self::Chat(chat) => chat.answer(ask, line).await,
            Self::Questions(questions) => questions.answer(ask, line).await,
        }
    }

    /// This adapter as one that writes text.
    pub fn writer(&self) -> Result<&Chat, String> {
        match self {
            Self::Chat(chat) => Ok(chat),
            Self::Questions(_) => Err("it answers questions and writes no text; use a chat model".into()),
        }
    }

    pub fn write_request(&self, prompt: &str) -> Result<Request, String> {
        within_size_limit(self.writer()?.write_request(prompt))
    }
}

fn within_size_limit(request: Request) -> Result<Request, String> {
    match request.text_bytes() {
        ..=MAX_CHAT_BYTES => Ok(request),
        size => Err(format!("the request takes {size} bytes; the limit is {MAX_CHAT_BYTES}")),
    }
}

/// The API's usual limits, with the player's options in their place.
fn limits(spec: &Spec, usual: Limits) -> Result<Limits, SetupError> {
    let option = |key| spec.value(key, "a whole number from 1 up", |&limit: &usize| limit > 0);
    Ok(Limits {
        max_questions: option("max_questions")?.unwrap_or(usual.max_questions),
        max_options: option("max_options")?.unwrap_or(usual.max_options),
        max_bytes: option("max_bytes")?.unwrap_or(usual.max_bytes),
        ..usual
    })
}
