mod check;
mod play;
mod read;
pub mod video;
mod write;

use shotclock_arena::{Error, Result};

use crate::cli::Command;

pub fn dispatch(command: Command) -> Result<()> {
    match command {
        Command::Run(args) => play::run(&args),
        Command::Resume(args) => play::resume(&args),
        Command::Report(args) => read::report(&args),
        Command::Verify { run } => read::verify(&run),
        Command::Video(args) => video::video(&args),
        Command::Check(args) => check::check(&args),
        Command::Write(args) => write::write(&args),
        Command::ServeBot => shotclock_players::bot::serve().map_err(Error::Failed),
    }
}
