//! Turns scores into a ranking, and a ranking into a verdict.
//!
//! This crate reads no file, so a run's report and the page's own contests are judged by the same code.
mod answers;
mod case_facts;
mod champion;
mod contest;
mod evidence;
mod findings;
mod hybrid;
mod pace;
mod pick;
mod ranking;
mod sample;
mod solo;
pub mod stats;
mod stopping;

pub use answers::{PlayerAnswers, StoredAnswer};
pub use case_facts::{describe_cases, first_lines};
pub use contest::{Contest, Group, RankedPlayer, Score};
pub use findings::{CostOfSeed, VerdictTerms};
pub use pace::pace_advice;
pub use pick::{Candidate, NoPick, Pick, PickTerms, pick};
pub use ranking::{Comparison, Contender, HeadToHead, Ranking};
pub use stopping::{StoppingRule, round_containing};
