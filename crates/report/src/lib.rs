//! What a run shows: its verdict, tables and charts.
//!
//! Everything here is derived from the run file alone. No match is played again, and nothing here knows how a run is
//! made. Every sentence and heading is a message of `shotclock_wording`, with a stable id.
#![warn(missing_docs)]

mod answers;
mod bot_standing;
mod breakdowns;
mod by_deadline;
mod calibration;
mod case_rows;
mod cautions;
mod chart;
mod charts;
mod conditions;
mod csv;
mod draft;
mod explanation;
mod highlights;
mod latency;
mod markdown;
mod markdown_text;
mod match_line;
mod match_log;
mod match_tables;
mod measured;
mod options;
mod picking;
mod plot;
mod provenance;
mod report;
mod section;
mod sections;
mod standing;
mod summary;
mod table;
mod tables;
mod tally;
mod text;
mod usage;

pub use bot_standing::{BotError, BotStanding};
pub use by_deadline::{AtDeadline, ScoreAtDeadline};
pub use calibration::Calibrated;
pub use case_rows::{CaseAnswer, CaseFilter, CasePage, CaseRow, Shown};
pub use chart::Chart;
pub use explanation::Explanation;
pub use highlights::Highlight;
pub use latency::Latency;
pub use match_line::MatchLine;
pub use match_log::{Decision, MatchLog, Observed};
pub use options::ReportOptions;
pub use provenance::Provenance;
pub use report::Report;
pub use sections::case_findings::{CaseFindings, ConfusionCount, SuspectCase};
pub use sections::drill::{Blunder, DrillFindings};
pub use sections::sweep_curves::{Crossing, Curve, Point, Sweep};
pub use sections::sweep_tolerance::Tolerance;
pub use standing::{Record, Standing};
pub use summary::{Newcomer, Summary};
pub use table::{Heading, Table};
pub use usage::{DroppedCalls, Usage};
