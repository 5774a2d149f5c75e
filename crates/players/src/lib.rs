//! The players that are not built in: models behind an API, programs and functions. This crate knows no game.
//!
//! A [`Model`] turns an ask into requests, and the responses to them into a decision. Only sending a request touches
//! the outside world, so the same responses always give the same decision and the same bill.

#![warn(missing_docs)]

mod adapter;
mod address;
pub mod bot;
mod call;
mod chat;
mod delivery;
mod dotenv;
mod effort;
mod endpoint;
mod error;
mod exec;
mod fault;
mod function;
mod http;
mod json;
mod keys;
mod logprobs;
mod model;
mod pricing;
mod prompt;
mod provider;
mod questions;
mod reply;
mod secrets;
mod server;
mod server_notes;
mod sheet;
mod spec;
mod stopwatch;
mod template;
mod text;
mod tokens;
mod tuning;
mod verdict;
mod vetting;
mod wire;

use shotclock_process::redact;

pub use adapter::{default_template, is_chat_model, template_uses};
pub use call::{AbandonedCall, Attempt, Decision, Delivery, Fault, Line, Receipt, Request, Response, Usage, Written};
pub use error::SetupError;
pub use function::{FUNCTION_KIND, Function};
pub use keys::Keys;
pub use model::{DEFAULT_TIMEOUT, Model};
pub use pricing::list::Prices;
pub use pricing::price::{Price, PriceSource, Quote};
pub use prompt::ChatPrompt;
pub use provider::{KINDS, key_variables};
pub use spec::{Spec, parse_duration};
pub use template::Messages;
pub use text::read_text;
pub use vetting::{require_no_key, storable, trust_needed};
