//! How a simulator's program is started.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::json;
use shotclock_core::SimulatorSource;
use shotclock_process::Program;
use shotclock_process::redact::Redactor;
use shotclock_wording::{Message, message};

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
    /// Started in place of the run's own simulator, which may have moved.
    pub replacement: Option<SimulatorSource>,
    /// For an environment that a function makes, this line tells the Python package how to make it.
    pub function: Option<String>,
    /// The simulator has this long to answer a line, and twice as long for its first.
    pub timeout: Option<Duration>,
    /// Whether the user allows a simulator that a file names to be started.
    pub is_trusted: bool,
}

impl SimulatorOptions {
    /// Says what the user must still agree to before this simulator, read from a file, is started.
    pub fn trust_needed(&self, source: &SimulatorSource) -> Option<Message> {
        match source {
            _ if self.is_trusted || self.replacement.is_some() || self.function.is_some() => None,
            SimulatorSource::Command { command, .. } => Some(message!(
                "simulator-runs-command",
                command = command.escape_debug().to_string()
            )),
            // An id can name any module to import.
            SimulatorSource::Gymnasium(id) => {
                Some(message!("simulator-runs-python", id = id.escape_debug().to_string()))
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
    pub fn new(source: &SimulatorSource, options: &SimulatorOptions, redactor: Redactor) -> Result<Self, Message> {
        let (program, preamble) = match (options.replacement.as_ref().unwrap_or(source), &options.function) {
            (_, Some(function)) => (python_host()?, format!("{function}\n")),
            (SimulatorSource::Command { command, folder }, _) => {
                (Program::parse(command, folder, EXAMPLE)?, String::new())
            }
            (SimulatorSource::Gymnasium(id), _) => (python_host()?, format!("{}\n", json!({ "id": id }))),
            (SimulatorSource::Function, None) => {
                return Err(message!("simulator-needs-function"));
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

fn python_host() -> Result<Program, Message> {
    let interpreter = PYTHON.get().ok_or(message!("simulator-needs-python"))?;
    Ok(Program {
        name: interpreter.display().to_string(),
        // With -P, a file of the user's such as random.py cannot take the place of a module that the package needs.
        arguments: ["-P", "-m", "shotclock._simulator"].map(str::to_owned).into(),
        folder: ".".into(),
    })
}
