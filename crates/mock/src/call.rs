//! One request as an API sees it, and the made-up answer to it.

use std::collections::BTreeMap;

use serde_json::Value;
use shotclock_core::Rng;

use crate::check::{Checked, Rejection, known_model};
use crate::config::Vendor;
use crate::schema::instance;

const BYTES_PER_TOKEN: usize = 4;

pub(crate) struct Call<'a> {
    pub path: &'a str,
    pub headers: &'a BTreeMap<String, String>,
    pub raw_body: &'a str,
    pub body: &'a Value,
    pub vendor: Vendor,
    /// What a chat model writes when it has no schema.
    pub free_text: &'a str,
    /// What a chat model must write, whatever the schema.
    pub forced_text: Option<String>,
}

/// What a chat model wrote.
pub(crate) struct Writing {
    pub text: String,
    /// Whether the token cap cut it short.
    pub is_cut: bool,
}

impl<'a> Call<'a> {
    pub fn header(&self, name: &str) -> Option<&'a str> {
        self.headers.get(name).map(String::as_str)
    }

    pub fn bearer_token(&self) -> Option<&'a str> {
        self.header("authorization")?.strip_prefix("Bearer ")
    }

    pub fn model(&self) -> Checked<&'a str> {
        let model = self.body["model"].as_str();
        known_model(model.ok_or_else(|| Rejection::new(400, "`model` is required"))?)
    }

    /// Random numbers that depend on the request alone.
    pub fn rng(&self) -> Rng {
        Rng::stream(0, self.raw_body)
    }

    pub fn input_tokens(&self) -> usize {
        count_tokens(self.raw_body)
    }

    /// Calls the named tool, or else any of these, each of which is a name and a schema. Returns the name and arguments.
    pub fn call_tool(
        &self,
        tools: impl Iterator<Item = (&'a Value, &'a Value)>,
        named: &Value,
    ) -> Option<(&'a Value, Value)> {
        let tools: Vec<_> = tools
            .filter(|(name, _)| self.forced_text.is_none() && (named.is_null() || *name == named))
            .collect();
        let mut rng = self.rng();
        let (name, schema) = tools.get(rng.below(tools.len().max(1)))?;
        Some((name, instance(schema, &mut rng)))
    }

    pub fn write(&self, schema: Option<&Value>, token_cap: &Value) -> Writing {
        let mut text = match (&self.forced_text, schema) {
            (Some(text), _) => text.clone(),
            (None, Some(schema)) => instance(schema, &mut self.rng()).to_string(),
            (None, None) => self.free_text.to_owned(),
        };
        let room = token_cap
            .as_u64()
            .map_or(usize::MAX, |cap| cap as usize * BYTES_PER_TOKEN);
        let is_cut = text.len() > room;
        text.truncate(text.floor_char_boundary(room));
        Writing { text, is_cut }
    }
}

pub(crate) fn count_tokens(text: &str) -> usize {
    text.len().div_ceil(BYTES_PER_TOKEN)
}

/// A decision model's opinion of a question's options.
pub(crate) struct Distribution {
    /// The index of the likeliest option.
    pub favourite: usize,
    /// Each option's probability, rounded to two decimals as the real ones are.
    pub chances: Vec<f64>,
}

impl Distribution {
    pub fn new(options: usize, rng: &mut Rng) -> Self {
        let favourite = rng.below(options);
        let chance = |index| 0.4 / options as f64 + if index == favourite { 0.6 } else { 0.0 };
        Self {
            favourite,
            chances: (0..options)
                .map(|index| (chance(index) * 100.0).round() / 100.0)
                .collect(),
        }
    }

    /// The mean index, before any rounding.
    pub fn mean(&self) -> f64 {
        0.6 * self.favourite as f64 + 0.2 * (self.chances.len() - 1) as f64
    }
}
