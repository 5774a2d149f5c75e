//! The commands. Each reads its arguments, calls the crate that does the work, and prints the result.

pub mod answer;
mod check;
pub mod compare;
pub mod export;
pub mod html;
pub mod label;
mod page;
mod play;
mod prompt;
mod read;
pub mod simulator;
pub mod video;
mod write;

use clap::CommandFactory;
use shotclock_arena::Experiment;
use shotclock_core::{Error, Result};

use crate::cli::{Cli, Command};
use crate::exit::Exit;

pub fn dispatch(command: Command) -> Result<Exit> {
    let done = match command {
        Command::Run(args) => return play::run(&args, Experiment::Tournament),
        Command::Drill(args) => return play::run(&args, Experiment::Drill),
        Command::Sweep(args) => return play::run(&args, Experiment::Sweep),
        Command::Resume(args) => return play::resume(&args),
        Command::Merge {
            shards,
            out,
            json,
            language,
        } => return read::merge(&shards, &out, json, &language),
        Command::Report(args) => return read::report(&args),
        Command::Answer(args) => answer::answer(&args),
        Command::Compare(args) => return compare::compare(&args),
        Command::Export(args) => export::export(args),
        Command::Label(args) => label::label(args),
        Command::Template { player } => prompt::template(player.as_deref()),
        Command::Verify { run, simulator } => read::verify(&run, &simulator),
        Command::Video(args) => video::video(&args),
        Command::Serve { run, port } => crate::server::serve(run.as_deref(), port),
        Command::Page { out } => page::save(&out),
        Command::Check(args) => check::check(&args),
        Command::Write(args) => write::write(&args),
        Command::Completions { shell } => completions(shell),
        Command::ServeBot => shotclock_bots::serve().map_err(Error::Failed),
    };
    done.map(|()| Exit::Done)
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "shotclock", &mut script);
    crate::terminal::print(&String::from_utf8_lossy(&script), false)
}
