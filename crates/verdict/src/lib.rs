//! Turns scores into a ranking, and a ranking into a verdict.
//!
//! This crate reads no file, so a run's report and the page's own contests are judged by the same code.
mod agreement;
mod answers;
mod case_facts;
mod champion;
mod change;
mod contest;
mod evidence;
mod findings;
mod goal;
mod objective;
mod pace;
mod pick;
mod ranking;
mod sample;
mod solo;
pub mod stats;
mod stopping;

pub use agreement::{Labelled, Labelling};
pub use answers::{Agreement, Answers, PlayerAnswers, StoredAnswer};
pub use case_facts::{describe_cases, first_lines};
pub use change::{Change, ChangeVerdict};
pub use contest::{Contest, Group, RankedPlayer, Score};
pub use findings::{CostOfSeed, VerdictTerms, rounded_up};
pub use goal::{CaseTraits, Goal, Scored};
pub use objective::{Measure, Objective, Requirement};
pub use pace::pace_advice;
pub use pick::{
    Candidate, CheckedRequirement, Halves, MaybeCheaper, NoPick, Outcome, Pick, PickTerms, Selection, Switch, pick,
    work_out,
};
pub use ranking::{Comparison, Contender, HeadToHead, Ranking};
pub use stopping::{StoppingRule, round_containing};
