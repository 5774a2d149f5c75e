//! What a run shows: its verdict, tables and charts.
//!
//! Everything here is derived from the run file alone. No match is played again, and nothing here knows how a run is
//! made. Every sentence and heading is a message of `shotclock_wording`, with a stable id.
mod charts;
mod comparison;
mod figures;
mod findings;
mod formats;
mod match_log;
mod options;
mod report;
mod sections;
mod tables;

pub use charts::by_deadline::AtDeadline;
pub use charts::chart::Chart;
pub use comparison::RunComparison;
pub use figures::bot_standing::{BotError, BotStanding};
pub use figures::latency::Latency;
pub use figures::match_line::MatchLine;
pub use figures::provenance::Provenance;
pub use figures::standing::{LabelResult, Record, Standing};
pub use figures::summary::{Newcomer, Summary};
pub use figures::usage::{DroppedCalls, Usage};
pub use findings::explanation::Explanation;
pub use findings::highlights::Highlight;
pub use match_log::{LoggedDecision, MatchLog, Observed};
pub use options::ReportOptions;
pub use report::Report;
pub use sections::calibration::Calibrated;
pub use sections::case_findings::{CaseFindings, ConfusionCount, SuspectCase};
pub use sections::case_index::{CaseFilter, CaseIndex, CaseOrder, CasePage, Shown};
pub use sections::case_rows::{CaseAnswer, CaseRow, each_row};
pub use sections::disputes::{Dispute, Disputes, label_sheet};
pub use sections::drill::{Blunder, DrillFindings};
pub use sections::mistakes::Mistake;
pub use sections::sweep_curves::{Crossing, Curve, Sweep};
pub use sections::sweep_tolerance::{Point, Tolerance};
pub use shotclock_verdict::ChangeVerdict;
pub use tables::table::{Heading, Table};
