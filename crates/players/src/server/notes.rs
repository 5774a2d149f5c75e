//! Reads what a server says about how it served a call: how long it worked, and which host it used.

use std::time::Duration;

use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::json::items;
use crate::text::one_line;

const SECOND: f64 = 1.0;
const MILLISECOND: f64 = 1e-3;
const NANOSECOND: f64 = 1e-9;

pub(super) fn time_in_body(reply: &Value) -> Option<Duration> {
    let number = |pointer: &str| reply.pointer(pointer)?.as_f64();
    let sum = |main, further| Some(number(main)? + number(further).unwrap_or(0.0));
    // In order, the places of Groq, Cerebras, llama.cpp, Ollama and OpenRouter.
    first_time([
        (sum("/usage/total_time", "/usage/queue_time"), SECOND),
        (number("/time_info/total_time"), SECOND),
        (sum("/timings/predicted_ms", "/timings/prompt_ms"), MILLISECOND),
        (number("/total_duration"), NANOSECOND),
        (number("/openrouter_metadata/generation_time"), MILLISECOND),
    ])
}

pub(super) fn time_in_headers(headers: &HeaderMap) -> Option<Duration> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let number = |text: Option<&str>| text?.trim().parse().ok();
    let metrics = text("server-timing").unwrap_or_default().split(',');
    let mut googles = metrics.filter(|metric| metric.trim().starts_with("gfet4t7"));
    first_time([
        (number(text("openai-processing-ms")), MILLISECOND),
        (number(text("fireworks-server-processing-time")), SECOND),
        // The time behind the provider's own load balancer, for those that use Envoy.
        (number(text("x-envoy-upstream-service-time")), MILLISECOND),
        (number(googles.find_map(|it| it.split("dur=").nth(1))), MILLISECOND),
    ])
}

/// Takes numbers with their units, and rounds to a microsecond. A negative time, or one over a day, is not a call's.
fn first_time(times: impl IntoIterator<Item = (Option<f64>, f64)>) -> Option<Duration> {
    let mut seconds = times.into_iter().filter_map(|(number, unit)| Some(number? * unit));
    let seconds = seconds.find(|seconds| (0.0..86_400.0).contains(seconds))?;
    Some(Duration::from_micros((seconds * 1e6).round() as u64))
}

/// The host that a gateway passed the call on to.
pub(super) fn host_in(reply: &Value) -> Option<String> {
    let endpoints = items(&reply["openrouter_metadata"]["endpoints"]["available"]);
    let selected = endpoints.iter().find(|endpoint| endpoint["selected"] == true);
    let name = reply["provider"].as_str().or_else(|| selected?["provider"].as_str())?;
    Some(one_line(name)).filter(|name| !name.is_empty())
}
