//! The form of each API's requests and replies, with one API to a file.

mod anthropic;
mod decisions;
mod finish;
mod gemini;
mod interface;
mod lines;
mod logged;
mod ollama;
mod openai;
mod system_one;
mod tokens;

pub(crate) use self::anthropic::Anthropic;
pub(crate) use self::decisions::Decisions;
pub(crate) use self::gemini::Gemini;
pub(crate) use self::interface::{ChatApi, Envelope, Limits, Prompt, QuestionApi, RowLimits, Shape};
pub(crate) use self::lines::Lines;
pub(crate) use self::logged::LoggedChat;
pub(crate) use self::ollama::Ollama;
pub(crate) use self::openai::OpenAi;
pub(crate) use self::system_one::SystemOne;
