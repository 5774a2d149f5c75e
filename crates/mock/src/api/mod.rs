//! The APIs, with one to a file.

mod anthropic;
mod decisions;
mod gemini;
pub(crate) mod interface;
mod ollama;
mod openai;
pub(crate) mod routes;
mod system_one;
