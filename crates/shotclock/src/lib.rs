//! The `shotclock` command, and the server behind its page.
mod catalogue;
mod cli;
mod commands;
mod endpoint;
mod episode_show;
mod exit;
mod ffmpeg;
mod film;
mod flags;
mod footage;
mod look;
mod match_video;
mod server;
mod signals;
mod terminal;
mod video_style;
mod views;

use std::ffi::OsString;

use clap::Parser;

pub use catalogue::Games;
pub use terminal::Bar;

/// Runs a command line and returns its exit code.
pub fn main(args: impl IntoIterator<Item = OsString>) -> u8 {
    let args: Vec<OsString> = args.into_iter().collect();
    let command = match cli::Cli::try_parse_from(&args) {
        Ok(cli) => cli.command,
        Err(usage) => {
            // With the output closed, there is nobody to tell.
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    match commands::dispatch(command) {
        Ok(exit) => exit as u8,
        Err(error) => {
            terminal::say(format_args!("error: {error}"));
            terminal::suggest_command(&args, &error.clone().into());
            exit::Exit::from(&error) as u8
        }
    }
}
