//! A loopback server that speaks every API that Shotclock calls, and rejects what the real one is known to reject.
//!
//! Its answers come from a hash of the request. They test the code around a model, and say nothing about any model's
//! skill or speed.

mod api;
mod call;
mod check;
mod config;
mod log;
mod mock;
mod render;
mod schema;
mod server;
mod timer;

pub use config::{Canned, Config, Rewrite, Vendor};
pub use log::{Outcome, Received};
pub use mock::Mock;
