//! Every call to a model goes through here, to be queued, capped, recorded and retried.
//!
//! A [`CallSession`] opens a file for calls, and a [`Caller`] makes one player's. This crate knows no task or report.
mod account;
mod budget;
mod caller;
mod context;
mod gate;
mod halt;
mod lag;
mod old_prices;
mod queues;
mod readiness;
mod rejections;
mod resources;
mod session;
mod spend;
mod threads;
mod turns;
mod warm_up;

pub use account::{Account, Arrival, ClockHolds, READYING_ASK};
pub use budget::{Budget, SeedEstimate};
pub use caller::{AskLine, Caller};
pub use context::CallContext;
pub use halt::{Halt, Stop};
pub use old_prices::require_old_prices;
pub use queues::{MOST_IN_FLIGHT, Queue, queues};
pub use resources::{NamedModel, PlayerResources};
pub use session::CallSession;
pub use spend::{Spend, explain_price, price_under_cap, require_cap_can_hold};
pub use threads::runtime;
pub use warm_up::{WarmedUp, warm_up};
