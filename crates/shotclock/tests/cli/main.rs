//! The command line, end to end. Every model here is a mock on loopback.

mod bad_input;
mod bots;
mod cap;
mod fairness;
mod field_cases;
mod files;
mod format_1;
mod keys;
mod live;
mod local_models;
mod page_keys;
mod programs;
mod providers;
mod relay;
mod resume;
mod sandbox;
mod server;
mod shards;
mod signals;
mod spend;
mod support;
mod tournament;
mod verdicts;
mod video;
mod write;
