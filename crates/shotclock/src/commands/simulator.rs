//! The flags that every command which can start a simulator takes.

use clap::Args;
use shotclock_arena::{RunRequest, group, simulator_trust_needed};
use shotclock_core::{Result, SimulatorSource};
use shotclock_record::RunFile;
use shotclock_tasks::{SimulatorOptions, parse_source};

use crate::flags::Flags;
use crate::terminal::require_trust;

#[derive(Args)]
pub struct SimulatorArgs {
    /// Let a file start programs and send keys to its own URLs, without asking
    #[arg(long)]
    pub trust: bool,
    /// Start this in place of a stored run's own simulator, such as after it has moved
    #[arg(long, value_name = "COMMAND", help_heading = "Simulators")]
    pub simulator: Option<String>,
    #[command(flatten)]
    flags: Flags<{ group::SIMULATOR }>,
}

impl SimulatorArgs {
    pub fn apply_to(&self, mut request: RunRequest) -> Result<RunRequest> {
        let source = |text: &String| {
            parse_source(text).unwrap_or_else(|| SimulatorSource::Command {
                command: text.clone(),
                folder: String::new(),
            })
        };
        request.set_all(&self.flags.0)?;
        request.simulator.replacement = self.simulator.as_ref().map(source);
        request.simulator.is_trusted = self.trust;
        Ok(request)
    }

    /// Returns the options for driving a stored run's simulator, once the user has allowed that.
    pub fn options_for(&self, run: &RunFile) -> Result<SimulatorOptions> {
        let options = self.apply_to(RunRequest::default())?.simulator;
        simulator_trust_needed(run, &options).map_or(Ok(()), require_trust)?;
        Ok(SimulatorOptions {
            is_trusted: true,
            ..options
        })
    }
}
