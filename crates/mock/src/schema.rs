//! Checks a JSON schema against an API's rules, and makes up a value that fits it.

use serde_json::Value;
use shotclock_core::Rng;

use crate::check::{Checked, allow_only, items, require};

const BASIC_KEYWORDS: &[&str] = &[
    "type",
    "properties",
    "required",
    "additionalProperties",
    "enum",
    "items",
    "description",
];

/// The schemas that one API accepts.
pub(crate) struct SchemaRules {
    /// The keywords allowed besides the basic ones.
    pub keywords: &'static [&'static str],
    /// Whether objects must forbid other properties.
    pub needs_closed_objects: bool,
    pub needs_all_required: bool,
    pub highest_min_items: u64,
    /// The most enum values in the whole schema.
    pub max_enum_values: usize,
    /// What the API says if there are more.
    pub too_large_message: &'static str,
}

impl SchemaRules {
    /// Anthropic's real limit is unpublished. This one passes an array of rows and fails a hundred flat questions.
    pub const CLAUDE: Self = Self {
        keywords: &["const", "pattern", "minItems"],
        needs_closed_objects: true,
        needs_all_required: false,
        highest_min_items: 1,
        max_enum_values: 300,
        too_large_message: "The compiled grammar is too large",
    };

    pub fn check(&self, schema: &Value) -> Checked {
        require(schema["type"] == "object", "schema: the root must be an object")?;
        require(
            self.check_and_count_enum_values(schema)? <= self.max_enum_values,
            self.too_large_message,
        )
    }

    fn check_and_count_enum_values(&self, schema: &Value) -> Checked<usize> {
        allow_only(schema, &[BASIC_KEYWORDS, self.keywords].concat()).map_err(|mut rejection| {
            rejection.message.insert_str(0, "schema: ");
            rejection
        })?;
        require(
            schema["minItems"].as_u64().unwrap_or(0) <= self.highest_min_items,
            "schema: `minItems` is too large",
        )?;
        match schema["type"].as_str() {
            Some("object") => self.check_object(schema),
            Some("array") => self.check_and_count_enum_values(&schema["items"]),
            kind => {
                let values = schema["enum"].as_array().map(Vec::len);
                require(
                    kind.is_some() && values != Some(0),
                    "schema: a type is missing or an enum is empty",
                )?;
                Ok(values.unwrap_or(0))
            }
        }
    }

    fn check_object(&self, schema: &Value) -> Checked<usize> {
        let is_closed = schema["additionalProperties"] == false;
        require(
            is_closed || !self.needs_closed_objects,
            "schema: objects must be closed",
        )?;
        let mut enum_values = 0;
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let is_required = items(&schema["required"]).iter().any(|required| required == name);
            require(
                is_required || !self.needs_all_required,
                "schema: every property must be required",
            )?;
            enum_values += self.check_and_count_enum_values(property)?;
        }
        Ok(enum_values)
    }
}

pub(crate) fn instance(schema: &Value, rng: &mut Rng) -> Value {
    if let Some(properties) = schema["properties"].as_object() {
        return properties
            .iter()
            .map(|(name, property)| (name.clone(), instance(property, rng)))
            .collect();
    }
    if let Some(values) = schema["enum"].as_array() {
        return values[rng.below(values.len())].clone();
    }
    if schema["type"] == "string" {
        return "It seems best.".into();
    }
    // An array of objects gets one row for each value of their first property, which is how a table names its rows.
    let row_schema = &schema["items"];
    let Some((id_field, id_schema)) = row_schema["properties"]
        .as_object()
        .and_then(|fields| fields.iter().next())
    else {
        return Value::Null;
    };
    let row = |id: &Value| {
        let mut row = instance(row_schema, rng);
        row[id_field] = id.clone();
        row
    };
    items(&id_schema["enum"]).iter().map(row).collect()
}
