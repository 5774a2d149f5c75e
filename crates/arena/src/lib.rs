//! Turns a request into a run.
//!
//! A [`RunRequest`] says what the user wants, whether it came from the command line, the page or Python. A [`RunPlan`]
//! checks and costs it, and an [`OpenRun`] plays it. Tasks come from a [`Catalogue`], so nothing here names one.
mod addition;
mod catalogue;
mod check;
mod estimate;
mod estimate_text;
mod export;
mod given;
mod hybrid;
mod learner;
mod live_clock;
mod live_matches;
mod match_runner;
mod match_seats;
mod new_setup;
mod open_run;
mod options;
mod pacer;
mod plan;
mod player;
mod production;
mod reading;
mod removal;
mod request;
mod request_file;
mod roster;
mod scheduler;
mod seat;
mod source;
mod sweep;
mod trial;
mod verify;
mod workload;

pub use catalogue::Catalogue;
pub use check::{CheckResult, check, check_with_simulator};
pub use estimate::{Estimate, PlayerEstimate};
pub use export::{ExportFormat, ExportOptions, export};
pub use live_matches::{LiveMatch, LiveMatches, MatchSoFar};
pub use open_run::{OpenRun, Progress};
pub use options::{OPTIONS, RunOption, group};
pub use plan::RunPlan;
pub use production::{Decided, Decider, Deployment, HourlyCap, NoAnswer};
pub use request::{Experiment, RunRequest, SourceFile, Subject};
pub use roster::{enter, require_fileless};
pub use source::{simulator_trust_needed, stored_simulator, stored_task};
pub use trial::RequestPreview;
pub use verify::{Verification, stored_episode_setup, verified_replay, verify};
