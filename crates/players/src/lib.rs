//! The players that are not built in: models behind an API, programs and functions. This crate knows no game.
//!
//! A [`Model`] turns an ask into requests, and the responses to them into a decision. Only sending a request touches
//! the outside world, so the same responses always give the same decision and the same bill.

mod adapter;
mod api;
mod call;
mod exec;
mod fault;
mod json;
mod keys;
mod model;
mod prices;
mod provider;
mod reply;
mod server;
mod stopwatch;
mod template;
mod text;
mod vetting;

pub use adapter::{ChatPrompt, default_template, is_chat_model, template_uses};
pub use call::{AbandonedCall, Attempt, Decision, Line, Request, Written};
pub use exec::Function;
pub use keys::Keys;
pub use model::{DEFAULT_TIMEOUT, Model};
pub use prices::Prices;
pub use provider::{key_variables, kinds};
pub use shotclock_core::call::{
    Delivery, FUNCTION_KIND, Fault, Price, PriceSource, Quote, Receipt, Response, Spec, Usage, parse_duration,
};
pub use template::{Messages, serve_template};
pub use text::{read_template, read_text};
pub use vetting::{require_no_key, storable, trust_needed};
