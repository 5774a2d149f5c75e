mod check;
mod play;
mod read;

use shotclock_arena::Result;

use crate::cli::Command;

pub fn dispatch(command: Command) -> Result<()> {
    match command {
        Command::Run(args) => play::run(&args),
        Command::Resume(args) => play::resume(&args),
        Command::Report(args) => read::report(&args),
        Command::Verify { run } => read::verify(&run),
        Command::Check(args) => check::check(&args),
    }
}
