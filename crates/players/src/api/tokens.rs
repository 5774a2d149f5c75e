//! Reads the counts of tokens that a reply reports.

use serde_json::Value;
use shotclock_core::call::Usage;

/// Reads usage in OpenAI's layout, in which each endpoint has its own names for the input and the output.
pub(super) fn usage_in_openai_layout(reply: &Value, input_name: &str, output_name: &str) -> Option<Usage> {
    let usage = &reply["usage"];
    let input_details = &usage[format!("{input_name}_details")];
    let input_tokens = given_count(&usage[input_name])?;
    // Some compatible servers count reasoning in the total alone.
    let rest_of_total = given_count(&usage["total_tokens"]).and_then(|total| total.checked_sub(input_tokens));
    // DeepSeek, Together, Mistral and llama.cpp have names of their own for the cached tokens.
    let cached = [
        &input_details["cached_tokens"],
        &usage["prompt_cache_hit_tokens"],
        &usage["cached_tokens"],
        &usage["num_cached_tokens"],
        &reply["timings"]["cache_n"],
    ];
    let written = given_count(&input_details["cache_write_tokens"]);
    let counts = Usage {
        input_tokens,
        output_tokens: given_count(&usage[output_name]).max(rest_of_total)?,
        reasoning_tokens: count(&usage[format!("{output_name}_details")]["reasoning_tokens"]),
        cached_tokens: cached.into_iter().find_map(given_count).unwrap_or(0),
        // LiteLLM keeps Anthropic's name for these.
        cache_write_tokens: written.unwrap_or(count(&usage["cache_creation_input_tokens"])),
    };
    if_plausible(counts, &reply["choices"][0]["message"])
}

/// Returns these counts, unless they cannot be true of a reply with this content.
pub(super) fn if_plausible(mut usage: Usage, content: &Value) -> Option<Usage> {
    let cached = usage.cached_tokens.saturating_add(usage.cache_write_tokens);
    let counts_the_output = usage.output_tokens > 0 || !has_text(content);
    // Some servers leave reasoning out of the output, although they bill it.
    if usage.reasoning_tokens > usage.output_tokens {
        usage.output_tokens = usage.output_tokens.saturating_add(usage.reasoning_tokens);
    }
    (counts_the_output && usage.input_tokens >= cached.max(1)).then_some(usage)
}

/// A number of tokens. Servers that do not count them send nothing, null or -1.
pub(crate) fn given_count(value: &Value) -> Option<u32> {
    value.as_f64().filter(|count| *count >= 0.0).map(|count| count as u32)
}

/// A number of tokens that is only a detail of another, or 0 if the reply gives none.
pub(crate) fn count(value: &Value) -> u32 {
    given_count(value).unwrap_or(0)
}

/// Whether a value holds any text, at any depth, other than its labels.
pub(crate) fn has_text(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => items.iter().any(has_text),
        Value::Object(fields) => fields
            .iter()
            .any(|(key, it)| key != "role" && key != "type" && has_text(it)),
        _ => false,
    }
}
