//! Reads what a server says about how it served a call: how long it worked, and which host it used.

use std::time::Duration;

use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::json::items;
use crate::text::one_line;

const SECOND: f64 = 1.0;
const MILLISECOND: f64 = 1e-3;
const NANOSECOND: f64 = 1e-9;

/// A place where a server reports its own time.
struct Timing {
    /// A header's name, or a JSON pointer into the body.
    place: &'static str,
    /// A pointer to a further part of the time, which is reported separately.
    plus: Option<&'static str>,
    /// The length of its unit, in seconds.
    unit: f64,
}

const IN_BODY: &[Timing] = &[
    // Groq.
    Timing {
        place: "/usage/total_time",
        plus: Some("/usage/queue_time"),
        unit: SECOND,
    },
    // Cerebras.
    Timing {
        place: "/time_info/total_time",
        plus: None,
        unit: SECOND,
    },
    // llama.cpp.
    Timing {
        place: "/timings/predicted_ms",
        plus: Some("/timings/prompt_ms"),
        unit: MILLISECOND,
    },
    // Ollama.
    Timing {
        place: "/total_duration",
        plus: None,
        unit: NANOSECOND,
    },
    Timing {
        place: "/openrouter_metadata/generation_time",
        plus: None,
        unit: MILLISECOND,
    },
];

const IN_HEADERS: &[Timing] = &[
    Timing {
        place: "openai-processing-ms",
        plus: None,
        unit: MILLISECOND,
    },
    Timing {
        place: "fireworks-server-processing-time",
        plus: None,
        unit: SECOND,
    },
    // This is the time behind the provider's own load balancer, for those that use Envoy.
    Timing {
        place: "x-envoy-upstream-service-time",
        plus: None,
        unit: MILLISECOND,
    },
];

/// The server's own time, if the reply's body gives it.
pub(crate) fn time_in_body(reply: &Value) -> Option<Duration> {
    let number = |pointer: &str| reply.pointer(pointer)?.as_f64();
    IN_BODY.iter().find_map(|timing| {
        let total = number(timing.place)? + timing.plus.and_then(number).unwrap_or(0.0);
        duration(total * timing.unit)
    })
}

/// The server's own time, if the reply's headers give it.
pub(crate) fn time_in_headers(headers: &HeaderMap) -> Option<Duration> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let parse = |number: &str, unit: f64| duration(number.trim().parse::<f64>().ok()? * unit);
    let from_table = IN_HEADERS
        .iter()
        .find_map(|timing| parse(text(timing.place)?, timing.unit));
    from_table.or_else(|| {
        // Google's front end reports its time as the metric `gfet4t7`.
        let metric = text("server-timing")?
            .split(',')
            .find(|metric| metric.trim().starts_with("gfet4t7"))?;
        parse(metric.split_once("dur=")?.1, MILLISECOND)
    })
}

/// A time to the nearest microsecond. One that is negative or longer than a day is not a call's.
fn duration(seconds: f64) -> Option<Duration> {
    (0.0..86_400.0)
        .contains(&seconds)
        .then(|| Duration::from_micros((seconds * 1e6).round() as u64))
}

/// The host that a gateway passed the call on to.
pub(crate) fn host(reply: &Value) -> Option<String> {
    let endpoints = items(&reply["openrouter_metadata"]["endpoints"]["available"]);
    let selected = endpoints.iter().find(|endpoint| endpoint["selected"] == true);
    let name = reply["provider"].as_str().or_else(|| selected?["provider"].as_str())?;
    Some(one_line(name)).filter(|name| !name.is_empty())
}
