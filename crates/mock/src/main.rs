//! Runs the mock as a program, for benchmarks and for the tests of the page.

use clap::Parser;
use shotclock_mock::{Config, Mock};

fn main() {
    let mock = Mock::start(Config::parse());
    println!("{}", mock.url());
    loop {
        std::thread::park();
    }
}
