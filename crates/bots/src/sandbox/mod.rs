//! Runs untrusted JavaScript. Each script gets processes of its own, so that none can hang, starve or crash another.
//!
//! A game supplies a host script, whose value is a function `(setup, now) => ({start, play, abort, isOver})`. An engine
//! reads that script and its setup, one line each. After that, each line that it reads deals a whole game. It writes
//! the host's lines until that game is over, without waiting for replies, and then leaves nothing of the game behind.

mod engine;
mod pool;
mod quickjs;

pub use self::engine::{Engine, Script};
pub use self::pool::{SandboxError, Sandboxes};
pub use self::quickjs::serve;
