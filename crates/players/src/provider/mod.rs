//! The providers, and what a player's options say about how to reach one and what to ask of it.

mod address;
mod effort;
mod endpoint;
mod extra_fields;
mod schema_limits;
mod table;
mod tuning;

pub(crate) use self::address::{Target, base_url, is_own};
pub(crate) use self::effort::LeastThinking;
pub(crate) use self::endpoint::{ENDPOINT_OPTIONS, Endpoint};
pub(crate) use self::extra_fields::{BODY_OPTIONS, ExtraFields};
pub(crate) use self::table::{Api, PROVIDERS, Provider, Schemas, ThinkingSwitch, is_exec};
pub use self::table::{key_variables, kinds};
pub(crate) use self::tuning::{CHAT_OPTIONS, Effort, Tuning};
