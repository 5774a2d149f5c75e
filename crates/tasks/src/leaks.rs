//! Finds columns that are a code for a label, such as its number.

use std::collections::HashMap;

use serde_json::Value;

use crate::labels::key_of;
use crate::table::excerpt;

/// A code is no longer than this, so only this much of a value is compared.
const CODE_CHARS: usize = 400;

/// Watches whether one column's values map one-to-one onto one label's.
#[derive(Default)]
pub(crate) struct LeakWatch {
    label_by_value: HashMap<String, usize>,
    rows: usize,
}

impl LeakWatch {
    /// Takes a row, and returns whether the column may still be a code.
    pub fn admits(&mut self, value: &Value, label: usize) -> bool {
        let key = key_of(&excerpt(value, CODE_CHARS));
        self.rows += 1;
        match self.label_by_value.get(&key) {
            Some(&known) => known == label,
            None => {
                let is_first_value = self.label_by_value.values().all(|&known| known != label);
                self.label_by_value.insert(key, label);
                is_first_value
            }
        }
    }

    /// Any column maps onto labels that never repeat, so that shows nothing.
    pub fn is_leak(&self) -> bool {
        self.label_by_value.len() > 1 && self.rows > self.label_by_value.len()
    }
}
