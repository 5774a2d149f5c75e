//! Runs the mock as a program, for benchmarks and for the tests of the page.

use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use clap::Parser;
use shotclock_mock::{Config, Mock};

/// A stand-in for the model APIs on 127.0.0.1. Prints its URL, then serves until killed; GET /log lists the requests.
#[derive(Parser)]
struct Args {
    /// 0 takes any free port
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// How long each reply takes
    #[arg(long, default_value = "0s", value_parser = humantime::parse_duration)]
    latency: Duration,
    /// The share of requests that get a 429, a 5xx or a dropped connection
    #[arg(long, default_value_t = 0.0)]
    faults: f64,
    /// Picks which requests those are
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The made-up key that requests must carry
    #[arg(long)]
    key: Option<String>,
    /// Repeat the key in every reply
    #[arg(long)]
    echo_key: bool,
    /// What a chat model writes when given no schema
    #[arg(long)]
    text: Option<String>,
    /// Leave bodies and headers out of the log
    #[arg(long)]
    lean_log: bool,
}

fn main() -> ExitCode {
    let Args {
        port,
        latency,
        faults,
        seed,
        key,
        echo_key,
        text,
        lean_log,
    } = Args::parse();
    match Mock::try_start(Config {
        port,
        latency,
        faults,
        seed,
        key,
        echo_key,
        text,
        lean_log,
        ..Config::default()
    }) {
        Ok(mock) => {
            println!("{}", mock.url());
            loop {
                thread::park();
            }
        }
        Err(error) => {
            eprintln!("cannot listen on port {port}: {error}");
            ExitCode::FAILURE
        }
    }
}
