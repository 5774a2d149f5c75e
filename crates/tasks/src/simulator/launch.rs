//! How a simulator's program is started.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::json;
use shotclock_core::SimulatorSource;
use shotclock_process::Program;
use shotclock_process::redact::Redactor;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const EXAMPLE: &str = "sim:python3 robot.py";

static PYTHON: OnceLock<PathBuf> = OnceLock::new();

/// Names the interpreter that has the Python package, which is what runs Gymnasium environments.
pub fn use_python(interpreter: PathBuf) {
    PYTHON.get_or_init(|| interpreter);
}

/// What a user may say about starting a simulator. A run stores none of it.
#[derive(Clone, Debug, Default)]
pub struct SimulatorOptions {
    /// This is started in place of the run's own simulator, which may have moved.
    pub replacement: Option<SimulatorSource>,
    /// For an environment that a function makes, this line tells the Python package how to make it.
    pub function: Option<String>,
    /// The simulator has this long to answer a line, and twice as long for its first.
    pub timeout: Option<Duration>,
    /// This is true if the user allows a simulator that a file names to be started.
    pub is_trusted: bool,
}

impl SimulatorOptions {
    /// Says what the user must still agree to before this simulator, read from a file, is started.
    pub fn trust_needed(&self, source: &SimulatorSource) -> Option<String> {
        match source {
            _ if self.is_trusted || self.replacement.is_some() || self.function.is_some() => None,
            SimulatorSource::Command { command, .. } => {
                Some(format!("the simulator runs the command `{}`", command.escape_debug()))
            }
            // An id can name any module to import.
            SimulatorSource::Gymnasium(id) => {
                Some(format!("the simulator runs the Python code of `{}`", id.escape_debug()))
            }
            SimulatorSource::Function => None,
        }
    }
}

/// All that is needed to start a simulator.
pub(super) struct Launch {
    pub(super) program: Program,
    /// The program reads this before the protocol begins.
    pub(super) preamble: String,
    pub(super) timeout: Duration,
    pub(super) redactor: Arc<Redactor>,
}

/// Reads `sim:COMMAND` or `gym:ID`. It returns `None` for any other text.
pub fn parse_source(text: &str) -> Option<SimulatorSource> {
    let (kind, rest) = text.split_once([':', '：'])?;
    match kind.trim().to_lowercase().as_str() {
        "sim" => Some(SimulatorSource::Command {
            command: rest.trim().to_owned(),
            folder: String::new(),
        }),
        "gym" => Some(SimulatorSource::Gymnasium(rest.trim().to_owned())),
        _ => None,
    }
}

impl Launch {
    /// Finds the program. It starts nothing.
    pub fn new(source: &SimulatorSource, options: &SimulatorOptions, redactor: Redactor) -> Result<Self, String> {
        let (program, preamble) = match (options.replacement.as_ref().unwrap_or(source), &options.function) {
            (_, Some(function)) => (python_host()?, format!("{function}\n")),
            (SimulatorSource::Command { command, folder }, _) => {
                (Program::parse(command, folder, EXAMPLE)?, String::new())
            }
            (SimulatorSource::Gymnasium(id), _) => (python_host()?, format!("{}\n", json!({ "id": id }))),
            (SimulatorSource::Function, None) => {
                return Err(
                    "a run cannot store the Python function that makes its environment; pass it as \
                            `environment=` in Python, or give --simulator with a script that serves it"
                        .into(),
                );
            }
        };
        program.command()?;
        Ok(Self {
            program,
            preamble,
            timeout: options.timeout.unwrap_or(DEFAULT_TIMEOUT),
            redactor: Arc::new(redactor),
        })
    }
}

fn python_host() -> Result<Program, String> {
    let interpreter = PYTHON.get().ok_or(
        "Gymnasium environments need Shotclock's Python package; run `pip install '.[gymnasium]'` in Shotclock's \
         source folder, and use the `shotclock` command that it installs",
    )?;
    Ok(Program {
        name: interpreter.display().to_string(),
        // With -P, a file of the user's such as random.py cannot take the place of a module that the package needs.
        arguments: ["-P", "-m", "shotclock._simulator"].map(str::to_owned).into(),
        folder: ".".into(),
    })
}
