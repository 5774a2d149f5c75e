use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(shotclock::main(std::env::args_os()))
}
