//! Writes an answer as a chat completion, or as a stream that holds all of it.

use std::time::SystemTime;

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use shotclock_arena::Decided;
use shotclock_core::Ask;
use shotclock_core::open_answer::{self, ANSWER};

pub fn completion(ask: &Ask, decided: &Decided, is_stream: bool) -> Response {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let answer = decided.answer.get(ANSWER).unwrap_or_default();
    let mut message = match ask.state.get("tools") {
        Some(_) => open_answer::as_message(answer, &format!("call_{:x}", now.as_nanos())),
        None => json!({"role": "assistant", "content": open_answer::written(answer)}),
    };
    let finish_reason = if message.get("tool_calls").is_some() {
        "tool_calls"
    } else {
        "stop"
    };
    let [read, written] = [decided.usage.input_tokens, decided.usage.output_tokens].map(u64::from);
    let reply = |object: &str, field: &str, message: Value| {
        json!({
            "id": format!("chatcmpl-{:x}", now.as_nanos()),
            "object": object,
            "created": now.as_secs(),
            "model": decided.by,
            "choices": [{"index": 0, field: message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
        })
    };
    if !is_stream {
        return Json(reply("chat.completion", "message", message)).into_response();
    }
    for (index, call) in message
        .get_mut("tool_calls")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .enumerate()
    {
        call["index"] = index.into();
    }
    let events = format!(
        "data: {}\n\ndata: [DONE]\n\n",
        reply("chat.completion.chunk", "delta", message)
    );
    ([(header::CONTENT_TYPE, "text/event-stream")], events).into_response()
}
