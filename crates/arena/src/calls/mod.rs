//! Every paid call goes through here, to be paced, capped, journalled and retried.

mod account;
mod budget;
mod exchange;
mod gate;
mod switchboard;

pub(crate) use account::{Account, Stoppage};
pub use budget::Caps;
pub(crate) use budget::{Budget, Spend};
pub(crate) use exchange::{Exchange, gates};
pub(crate) use gate::Gate;
pub(crate) use switchboard::{Caller, Switchboard};
