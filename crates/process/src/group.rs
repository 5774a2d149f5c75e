//! Makes sure that a program, and everything that it starts, ends when Shotclock does.

use std::io;
use std::process::{Child, Command};

/// The command for a keeper, which is a process that leads a process group and kills it when its own input closes.
///
/// The system closes that pipe however Shotclock ends, so this holds after `kill -9` too.
#[cfg(unix)]
pub fn keeper() -> Command {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut keeper = Command::new("/bin/sh");
    keeper
        .args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"])
        .env_clear()
        .process_group(0);
    keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    keeper
}

/// Starts a keeper, and puts the command in its process group. Waiting for the keeper kills the group.
#[cfg(unix)]
pub fn join_new_group(command: &mut Command) -> io::Result<Option<Child>> {
    let keeper = keeper().spawn()?;
    std::os::unix::process::CommandExt::process_group(command, keeper.id() as i32);
    Ok(Some(keeper))
}

/// Other systems have no process groups.
#[cfg(not(unix))]
pub fn join_new_group(_command: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
