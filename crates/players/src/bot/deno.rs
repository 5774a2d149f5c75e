//! Deno, with no permissions.

use std::process::Command;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

const FLAGS: [&str; 8] = [
    "run",
    "--quiet",
    "--no-prompt",
    "--no-remote",
    "--no-npm",
    "--no-config",
    "--no-code-cache",
    // The heap's limit is above the watchdog's, which names the cause. Other games keep the other cores busy, so a
    // collector with helper threads would only wait for them.
    "--v8-flags=--max-old-space-size=1024,--single-threaded-gc",
];

pub(super) fn command() -> Result<Command, String> {
    let missing = "it is not on PATH; install Deno 2.8 or later (https://deno.com), or give `--engine quickjs`";
    let mut command = Command::new(which::which("deno").map_err(|_| missing)?);
    let driver = utf8_percent_encode(include_str!("deno.js"), NON_ALPHANUMERIC);
    command.args(FLAGS).arg(format!("data:text/javascript,{driver}"));
    Ok(command)
}
