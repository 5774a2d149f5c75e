//! Makes sure that a program, and everything that it starts, ends when Shotclock does.

use std::io;
use std::process::Command;

/// A process group, which Ctrl-C misses. Dropping this kills it.
pub(crate) struct Group {
    /// It leads the group, and kills it when its own input closes. The system closes that pipe however Shotclock ends,
    /// so this holds after `kill -9` too.
    #[cfg(unix)]
    keeper: std::process::Child,
}

#[cfg(unix)]
impl Group {
    pub fn new(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let keeper = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(keeper.id() as i32);
        Ok(Self { keeper })
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        // The keeper cannot be left to do this, since it is paused too if a program tries to read the terminal.
        let _ = kill_process_group(Pid::from_child(&self.keeper), Signal::KILL);
        let _ = self.keeper.wait();
    }
}

/// Windows cannot kill a group, so there only the program itself is ended.
#[cfg(windows)]
impl Group {
    pub fn new(command: &mut Command) -> io::Result<Self> {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
        Ok(Self {})
    }
}
