//! The numbers that a user may change in a game.

use std::collections::BTreeMap;
use std::ops::{Index, RangeInclusive};

use serde::{Deserialize, Serialize};

/// A whole number that users may set.
#[derive(Debug)]
pub struct Setting {
    /// Users name the setting by this key, as in `--set KEY=VALUE`.
    pub key: &'static str,
    /// The setting has this value unless it is changed.
    pub default: u32,
    /// Only these values are allowed.
    pub range: RangeInclusive<u32>,
    /// This phrase says what the number means.
    pub help: &'static str,
}

impl Setting {
    /// Reads a value that a user gave.
    pub(crate) fn parse(&self, text: &str) -> Result<u32, String> {
        let number = text.trim().parse().ok().filter(|number| self.range.contains(number));
        number.ok_or_else(|| {
            format!(
                "`{}` ({}) takes a whole number from {} to {}, not `{}`",
                self.key,
                self.help,
                self.range.start(),
                self.range.end(),
                text.escape_debug()
            )
        })
    }
}

/// A value for every one of a game's settings. Index it with a [`Setting`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Settings(BTreeMap<String, u32>);

impl Settings {
    pub(crate) fn defaults(settings: &[Setting]) -> Self {
        Self(
            settings
                .iter()
                .map(|setting| (setting.key.to_owned(), setting.default))
                .collect(),
        )
    }

    pub(crate) fn set(&mut self, setting: &Setting, value: u32) {
        self.0.insert(setting.key.to_owned(), value);
    }

    /// Returns each key with its value, in the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(key, value)| (key.as_str(), *value))
    }
}

impl Index<&Setting> for Settings {
    type Output = u32;

    fn index(&self, setting: &Setting) -> &u32 {
        &self.0[setting.key]
    }
}
