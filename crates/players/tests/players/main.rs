//! Every test here talks to a mock on loopback, or to a program that it writes itself.

mod asks;
mod bills;
mod caching;
#[cfg(unix)]
mod exec;
mod faults;
mod keys;
mod logged;
mod matches;
mod ollama;
mod pictures;
mod presets;
mod reports;
mod sdk;
mod setup;
mod support;
mod transport;
