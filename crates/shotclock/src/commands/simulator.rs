//! The flags that every command which can start a simulator takes.

use clap::Args;
use shotclock_core::{Error, Result, SimulatorSource};
use shotclock_players::parse_duration;
use shotclock_record::RunFile;
use shotclock_tasks::{SimulatorOptions, parse_source};

use crate::terminal::require_trust;

#[derive(Args)]
pub struct SimulatorArgs {
    /// Let a file start programs and send keys to its own URLs, without asking
    #[arg(long)]
    pub trust: bool,
    /// Start this in place of a stored run's own simulator, such as after it has moved
    #[arg(long, value_name = "COMMAND", help_heading = "Simulators")]
    pub simulator: Option<String>,
    /// How long a simulator may take over one line, and half of what it may take to start [default: 30s]
    #[arg(long, value_name = "TIME", help_heading = "Simulators")]
    pub sim_timeout: Option<String>,
}

impl SimulatorArgs {
    pub fn options(&self) -> Result<SimulatorOptions> {
        let source = |text: &String| {
            parse_source(text).unwrap_or_else(|| SimulatorSource::Command {
                command: text.clone(),
                folder: String::new(),
            })
        };
        let timeout = self.sim_timeout.as_deref().map(parse_duration).transpose();
        Ok(SimulatorOptions {
            replacement: self.simulator.as_ref().map(source),
            function: None,
            timeout: timeout.map_err(|why| Error::Input(format!("`sim-timeout`: {why}")))?,
            is_trusted: self.trust,
        })
    }

    /// Returns the options for driving a stored run's simulator, once the user has allowed that.
    pub fn options_for(&self, run: &RunFile) -> Result<SimulatorOptions> {
        let options = self.options()?;
        let simulator = run.setup.simulator.as_ref();
        if let Some(facts) = simulator.and_then(|simulator| options.trust_needed(&simulator.source)) {
            require_trust(&format!("in {}, {facts}", run.path().display()))?;
        }
        Ok(SimulatorOptions {
            is_trusted: true,
            ..options
        })
    }
}
