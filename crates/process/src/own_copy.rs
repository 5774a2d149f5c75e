//! Starts another copy of Shotclock, to be a sandbox.

use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use shotclock_wording::Message;

/// The argument that makes the command line serve as a sandbox.
pub const SANDBOX_COMMAND: &str = "serve-quickjs";

static LAUNCHER: OnceLock<(PathBuf, Vec<String>)> = OnceLock::new();

/// Says how to start Shotclock's command line, where the running executable is something else, such as Python.
pub fn launch_with(program: PathBuf, arguments: Vec<String>) {
    LAUNCHER.get_or_init(|| (program, arguments));
}

pub fn own_copy() -> Result<Command, Message> {
    let (program, arguments) = match LAUNCHER.get() {
        Some(launcher) => launcher.clone(),
        None => (
            std::env::current_exe().map_err(|why| Message::verbatim(why.to_string()))?,
            Vec::new(),
        ),
    };
    let mut command = Command::new(program);
    command.args(arguments).arg(SANDBOX_COMMAND);
    Ok(command)
}
