//! The command line, end to end. Every model here is a mock on loopback.

mod bad_input;
mod bots;
mod keys;
mod live;
mod programs;
mod providers;
mod resume;
mod sandbox;
mod server;
mod shards;
mod spend;
mod support;
mod tournament;
mod verdicts;
mod video;
mod write;
