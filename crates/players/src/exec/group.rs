//! Makes sure that a program, and everything that it starts, ends when Shotclock does.

use std::io;

use tokio::process::{Child, Command};

/// The command for a keeper, which is a process that leads a process group and kills it when its own input closes.
///
/// The system closes that pipe however Shotclock ends, so this holds after `kill -9` too.
#[cfg(unix)]
pub(crate) fn keeper() -> std::process::Command {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut keeper = std::process::Command::new("/bin/sh");
    keeper
        .args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"])
        .env_clear()
        .process_group(0);
    keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    keeper
}

/// Starts a keeper, and puts the command in its process group.
#[cfg(unix)]
pub(super) fn start_keeper(command: &mut Command) -> io::Result<Option<Child>> {
    let keeper = Command::from(keeper()).spawn()?;
    command.process_group(keeper.id().ok_or(io::ErrorKind::NotFound)? as i32);
    Ok(Some(keeper))
}

/// Other systems have no process groups.
#[cfg(not(unix))]
pub(super) fn start_keeper(_command: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
