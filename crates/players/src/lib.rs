//! Players that are not built in. This crate knows asks, and no game.

mod call;
mod spec;

pub use call::{Decision, Delivery, Fault, Line, Receipt, Request, Response, Usage};
pub use spec::{SetupError, Spec, parse_duration};
