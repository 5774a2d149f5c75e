//! Reads the counts of tokens that a reply reports.

use serde_json::Value;

use crate::call::Usage;

/// The tokens of one call.
#[derive(Default)]
pub(crate) struct Tokens {
    pub usage: Usage,
    /// This many of the input tokens were written to the provider's cache.
    pub cache_write: u32,
}

impl Tokens {
    /// Reads usage in OpenAI's layout, in which each endpoint has its own names for the input and the output.
    pub fn in_openai_layout(reply: &Value, input_name: &str, output_name: &str) -> Option<Self> {
        let usage = &reply["usage"];
        let input_details = &usage[format!("{input_name}_details")];
        let output_details = &usage[format!("{output_name}_details")];
        let input_tokens = given_count(&usage[input_name])?;
        // Some compatible servers count reasoning in the total alone.
        let rest_of_total = given_count(&usage["total_tokens"]).and_then(|total| total.checked_sub(input_tokens));
        let output_tokens = given_count(&usage[output_name]).max(rest_of_total)?;
        // DeepSeek, Together, Mistral and llama.cpp have names of their own for the cached tokens.
        let cached = [
            &input_details["cached_tokens"],
            &usage["prompt_cache_hit_tokens"],
            &usage["cached_tokens"],
            &usage["num_cached_tokens"],
            &reply["timings"]["cache_n"],
        ];
        // LiteLLM keeps Anthropic's name for the tokens that were written.
        let written = [
            &input_details["cache_write_tokens"],
            &usage["cache_creation_input_tokens"],
        ];
        let tokens = Self {
            usage: Usage {
                input_tokens,
                output_tokens,
                reasoning_tokens: count(&output_details["reasoning_tokens"]),
                cached_tokens: cached.into_iter().find_map(given_count).unwrap_or(0),
            },
            cache_write: written.into_iter().find_map(given_count).unwrap_or(0),
        };
        tokens.if_plausible(&reply["choices"][0]["message"])
    }

    /// Returns these counts, unless they cannot be true of a reply with this content.
    pub fn if_plausible(mut self, content: &Value) -> Option<Self> {
        let Usage {
            input_tokens,
            output_tokens,
            reasoning_tokens,
            cached_tokens,
        } = self.usage;
        let cached = cached_tokens.saturating_add(self.cache_write);
        let is_plausible = input_tokens > 0 && cached <= input_tokens && (output_tokens > 0 || !has_text(content));
        // Some servers leave reasoning out of the output, although they bill it.
        if reasoning_tokens > output_tokens {
            self.usage.output_tokens = output_tokens.saturating_add(reasoning_tokens);
        }
        is_plausible.then_some(self)
    }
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
            .any(|(name, value)| name != "role" && name != "type" && has_text(value)),
        _ => false,
    }
}
