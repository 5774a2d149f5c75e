//! Runs untrusted JavaScript. Each script gets processes of its own, so that none can hang, starve or crash another.
//!
//! A game supplies a host script, whose value is a function `(setup, now) => ({start, ask, settle, fail})`. An engine
//! reads that script and its setup, one line each, and then answers each line with one line. It is sent `start`, the
//! game's questions, and then `end`, after which nothing of that game may be left.

mod deno;
mod process;
mod protocol;
mod quickjs;
mod sandboxes;
mod watchdog;

pub use self::protocol::{Engine, SandboxError, Script};
pub use self::quickjs::{COMMAND, launch_with, serve};
pub use self::sandboxes::{Sandboxes, Session};
