//! Finds columns that give a label away, such as a numeric code for it.

use std::collections::HashMap;

use serde_json::Value;

use crate::labels::key_of;

/// Watches whether one column's values map one-to-one onto one label's.
#[derive(Default)]
pub(crate) struct LeakWatch {
    label_by_value: HashMap<String, usize>,
    rows: usize,
    is_ruled_out: bool,
}

impl LeakWatch {
    pub fn add(&mut self, value: &Value, label: usize) {
        if self.is_ruled_out || value.is_null() {
            return;
        }
        let key = key_of(&value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        if key.is_empty() {
            return;
        }
        self.rows += 1;
        self.is_ruled_out = match self.label_by_value.get(&key) {
            Some(&known) => known != label,
            None => {
                let label_has_another_value = self.label_by_value.values().any(|&known| known == label);
                self.label_by_value.insert(key, label);
                label_has_another_value
            }
        };
    }

    /// Any column maps onto labels that never repeat, so that shows nothing.
    pub fn is_leak(&self) -> bool {
        !self.is_ruled_out && self.label_by_value.len() > 1 && self.rows > self.label_by_value.len()
    }
}
