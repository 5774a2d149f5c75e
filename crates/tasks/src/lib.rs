//! Users' own decisions as tasks. A file of labelled cases becomes a [`CaseTask`], and a program that simulates a
//! world becomes a [`SimulatorTask`]. Nothing here knows a player.
mod case_file;
mod case_line;
mod case_reader;
mod case_store;
mod case_task;
mod chat_log;
mod copies;
mod gathering;
mod incoming;
mod input_columns;
mod label_columns;
mod labels;
mod leaks;
mod logged;
mod preview;
mod reading;
mod simulator;
mod survey;
mod table;

pub use case_file::{CaseFile, QuestionWording};
pub use case_line::case_line;
pub use case_store::CaseStore;
pub use case_task::{CaseTask, TASK_NAME};
pub use incoming::{Incoming, SystemOneRequest};
pub use preview::Preview;
pub use reading::{read_alike, read_cases, read_label_sheet};
pub use simulator::{
    EpisodePlayback, Probe, ProbeLength, SimulatorEpisode, SimulatorOptions, SimulatorTask, parse_source, use_python,
};
pub use survey::DEFAULT_BRIEF;
pub use table::Source;
