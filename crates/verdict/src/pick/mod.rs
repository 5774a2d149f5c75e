//! Which model, or which hybrid of two, to use.

mod candidate;
mod cheaper;
mod choice;
mod field;
mod hybrid;
mod search;

pub use candidate::{Candidate, CheckedRequirement, Halves};
pub use cheaper::MaybeCheaper;
pub use choice::{NoPick, Pick, Selection, Switch, pick};
pub use field::PickTerms;
pub use hybrid::{Outcome, work_out};
