//! The limits that providers put on a schema that they enforce.

use serde_json::Value;

use crate::json::{Object, items};

/// OpenAI allows a list of more than this many values only so many characters.
const LONG_LIST_VALUES: usize = 250;
const LONG_LIST_CHARACTERS: usize = 15_000;

#[derive(Clone, Copy)]
pub(crate) struct SchemaLimits {
    /// The most enum values in the whole schema.
    values: usize,
    /// The most characters in all of its values and names.
    characters: usize,
}

impl SchemaLimits {
    pub const OPENAI: Self = Self {
        values: 1000,
        characters: 120_000,
    };
    pub const CEREBRAS: Self = Self {
        values: 500,
        characters: 5000,
    };

    /// Returns the schema without the lists of options that do not fit. The prompt still lists them, and the answer is
    /// still checked against them. It is `None` if even the names of the fields do not fit.
    pub fn fit(self, schema: &Value) -> Option<Value> {
        let mut schema = schema.clone();
        while !self.allow(&schema) {
            let fields = schema["properties"].as_object_mut()?.values_mut();
            let lists = fields.filter(|field| field.get("enum").is_some());
            let worst = lists.max_by_key(|field| (!self.allow(field), characters(&values_in(field))))?;
            worst.as_object_mut()?.shift_remove("enum");
        }
        Some(schema)
    }

    fn allow(self, schema: &Value) -> bool {
        let parts = parts_of(schema);
        let lists: Vec<_> = parts.iter().map(|part| values_in(part)).collect();
        let names = parts.iter().flat_map(|part| items(&part["required"]));
        let texts: Vec<_> = names.filter_map(Value::as_str).chain(lists.concat()).collect();
        let is_too_long = |list: &Vec<&str>| list.len() > LONG_LIST_VALUES && characters(list) > LONG_LIST_CHARACTERS;
        let is_forbidden = |character: char| character == '"' || character.is_control();
        lists.iter().map(Vec::len).sum::<usize>() <= self.values
            && characters(&texts) <= self.characters
            && !lists.iter().any(is_too_long)
            && !texts.iter().any(|text| text.contains(is_forbidden))
    }
}

fn parts_of(schema: &Value) -> Vec<&Value> {
    let fields = schema["properties"].as_object().into_iter().flat_map(Object::values);
    let inner = fields.chain(schema.get("items")).flat_map(parts_of);
    inner.chain([schema]).collect()
}

fn values_in(schema: &Value) -> Vec<&str> {
    items(&schema["enum"]).iter().filter_map(Value::as_str).collect()
}

fn characters(texts: &[&str]) -> usize {
    texts.iter().map(|text| text.chars().count()).sum()
}
