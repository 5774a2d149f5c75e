//! Checks a JSON schema against an API's rules, and makes up a value that fits it.

use serde_json::{Map, Value};
use shotclock_core::Rng;

use crate::api::{Checked, ensure, only};

pub(crate) struct Dialect {
    /// The keywords allowed besides the basic ones.
    pub keywords: &'static [&'static str],
    /// Whether objects must forbid other properties.
    pub closed: bool,
    pub all_required: bool,
    pub max_min_items: u64,
    /// The most enum values in the whole schema, and what the API says to more.
    pub max_enum_values: (usize, &'static str),
}

impl Dialect {
    pub fn check(&self, schema: &Value) -> Checked {
        ensure(schema["type"] == "object", "schema: the root must be an object")?;
        let (most, complaint) = self.max_enum_values;
        ensure(self.enum_values(schema)? <= most, complaint)
    }

    fn enum_values(&self, schema: &Value) -> Checked<usize> {
        let basic =
            ["type", "properties", "required", "additionalProperties", "enum", "items", "minItems", "description"];
        only(schema, &[&basic, self.keywords].concat())?;
        ensure(schema["minItems"].as_u64().unwrap_or(0) <= self.max_min_items, "schema: `minItems` is too large")?;
        match schema["type"].as_str() {
            Some("object") => {
                ensure(!self.closed || schema["additionalProperties"] == false, "schema: objects must be closed")?;
                let required =
                    |name: &str| schema["required"].as_array().is_some_and(|all| all.iter().any(|n| n == name));
                let properties = schema["properties"].as_object().into_iter().flatten();
                properties
                    .map(|(name, property)| {
                        ensure(!self.all_required || required(name), "schema: every property must be required")?;
                        self.enum_values(property)
                    })
                    .sum()
            }
            Some("array") => self.enum_values(&schema["items"]),
            kind => {
                let values = schema["enum"].as_array().map(Vec::len);
                ensure(kind.is_some() && values != Some(0), "schema: a type is missing or an enum is empty")?;
                Ok(values.unwrap_or(0))
            }
        }
    }
}

/// An array of objects gets one row for each value of their first property, which is how a table names its rows.
pub(crate) fn instance(schema: &Value, rng: &mut Rng) -> Value {
    match (schema["properties"].as_object(), schema["enum"].as_array()) {
        (Some(properties), _) => properties
            .iter()
            .map(|(name, property)| (name.clone(), instance(property, rng)))
            .collect::<Map<_, _>>()
            .into(),
        (_, Some(values)) => values[rng.below(values.len())].clone(),
        _ => match schema["items"]["properties"].as_object().and_then(|properties| properties.iter().next()) {
            Some((key, ids)) => {
                let row = |id: &Value| {
                    let mut row = instance(&schema["items"], rng);
                    row[key] = id.clone();
                    row
                };
                ids["enum"].as_array().into_iter().flatten().map(row).collect()
            }
            None => Value::Null,
        },
    }
}
