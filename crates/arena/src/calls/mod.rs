//! Every call to a model goes through here, to be paced, capped, recorded and retried.

mod account;
mod budget;
mod caller;
mod context;
mod earlier_prices;
mod gate;
mod queues;
mod session;
mod spend;
mod turns;
mod warm_up;

pub(crate) use account::{Account, Stoppage};
pub(crate) use budget::SeedEstimate;
pub(crate) use caller::Caller;
pub(crate) use context::CallContext;
pub(crate) use earlier_prices::earlier_prices;
pub(crate) use queues::{Queue, queues};
pub(crate) use session::CallSession;
pub use spend::Caps;
pub(crate) use spend::Spend;
pub(crate) use warm_up::{WarmedUp, warm_up};
