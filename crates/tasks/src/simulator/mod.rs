//! A user's simulator as a task. docs/your-decision/simulators.md gives the protocol.

mod connection;
mod episode;
mod launch;
mod nesting;
mod playback;
mod pool;
mod probe;
mod protocol;
mod task;

pub use episode::SimulatorEpisode;
pub use launch::{SimulatorOptions, parse_source, use_python};
pub use playback::EpisodePlayback;
pub use probe::{Probe, ProbeLength};
pub use task::SimulatorTask;
