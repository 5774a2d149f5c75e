//! Puts one of a run's players to work on real requests. Nothing here is stored.

mod decider;
mod deployment;
mod health;
mod hourly_cap;
mod served_model;

pub use decider::{Decided, Decider};
pub use deployment::Deployment;
pub use hourly_cap::HourlyCap;
pub use served_model::NoAnswer;
