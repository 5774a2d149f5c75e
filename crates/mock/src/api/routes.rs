//! Which API is served at which path.

use crate::api::anthropic::Anthropic;
use crate::api::decisions::Decisions;
use crate::api::gemini::Gemini;
use crate::api::interface::Api;
use crate::api::ollama::Ollama;
use crate::api::openai::OpenAi;
use crate::api::system_one::SystemOne;

pub(crate) fn api_at(path: &str) -> Option<&'static dyn Api> {
    let is_azure_deployment = path.starts_with("/openai/deployments/") && path.ends_with("/chat/completions");
    let is_gemini_model = path.starts_with("/v1/models/") || path.starts_with("/v1beta/models/");
    match path {
        "/v1/chat/completions" | "/api/v1/chat/completions" | "/openai/v1/chat/completions" => Some(&OpenAi),
        _ if is_azure_deployment => Some(&OpenAi),
        "/api/chat" => Some(&Ollama),
        "/v1/decisions" => Some(&Decisions),
        "/v1/messages" => Some(&Anthropic),
        "/v1/systemone" | "/api/v1/systemone" | "/typesafe/v1/systemone" => Some(&SystemOne),
        _ if is_gemini_model && path.ends_with(":generateContent") => Some(&Gemini),
        _ => None,
    }
}
