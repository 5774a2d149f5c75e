//! Players that are not built in. This crate knows asks, and no game.
//!
//! A [`Model`] turns an ask into requests, and responses into a decision. Only [`Model::send`] touches the outside
//! world, so the same responses always give the same decision and the same bill.

pub mod bot;
mod call;
mod chat;
mod endpoint;
mod exec;
mod fault;
mod function;
mod http;
mod keys;
mod model;
mod prices;
mod prompt;
mod provider;
mod questions;
mod redact;
mod reply;
mod spec;
mod stopwatch;
mod text;
mod tuning;
mod vetting;
mod wire;

pub use call::{AbandonedCall, Attempt, Decision, Delivery, Fault, Line, Receipt, Request, Response, Usage, Written};
pub use function::{FUNCTION_KIND, Function};
pub use keys::Keys;
pub use model::Model;
pub use prices::{Price, PriceSource, Prices, Quote};
pub use provider::{KINDS, key_variables};
pub use spec::{SetupError, Spec, parse_duration};
pub use text::read_text;
pub use vetting::{require_no_key, storable, trust_needed};
