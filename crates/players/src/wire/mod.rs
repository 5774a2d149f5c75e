//! The form of each API's requests and replies, with one API to a file.

pub(crate) mod anthropic;
pub(crate) mod api;
pub(crate) mod decisions;
mod finish;
pub(crate) mod gemini;
pub(crate) mod lines;
pub(crate) mod ollama;
pub(crate) mod openai;
pub(crate) mod schema_limits;
pub(crate) mod system_one;
