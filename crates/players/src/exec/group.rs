//! Makes sure that a program, and everything that it starts, ends when Shotclock does.

use std::io;

use tokio::process::{Child, Command};

/// Starts a keeper, and puts the command in its process group.
#[cfg(unix)]
pub(super) fn start_keeper(command: &mut Command) -> io::Result<Option<Child>> {
    let keeper = Command::from(shotclock_process::keeper()).spawn()?;
    command.process_group(keeper.id().ok_or(io::ErrorKind::NotFound)? as i32);
    Ok(Some(keeper))
}

/// Other systems have no process groups.
#[cfg(not(unix))]
pub(super) fn start_keeper(_command: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
