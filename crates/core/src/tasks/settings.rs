//! The numbers that a user may change in a game.

use std::collections::BTreeMap;
use std::ops::{Index, RangeInclusive};

use serde::{Deserialize, Serialize};
use shotclock_wording::{Message, message};

use crate::unknown::unknown;

/// A whole number that users may set.
#[derive(Debug)]
pub struct Setting {
    pub key: &'static str,
    pub default: u32,
    /// The default grows in proportion when this other setting is raised above its own.
    pub grows_with: Option<&'static Setting>,
    pub range: RangeInclusive<u32>,
    /// A phrase that says what the number means.
    pub help: &'static str,
}

impl Setting {
    pub const fn new(key: &'static str, default: u32, range: RangeInclusive<u32>, help: &'static str) -> Self {
        Self {
            key,
            default,
            grows_with: None,
            range,
            help,
        }
    }

    pub const fn growing_with(mut self, other: &'static Self) -> Self {
        self.grows_with = Some(other);
        self
    }

    fn default_beside(&self, chosen: &Settings) -> u32 {
        let grown = self.grows_with.and_then(|other| {
            let value = chosen.0.get(other.key)?;
            Some(self.default.saturating_mul(*value).div_ceil(other.default))
        });
        grown.map_or(self.default, |grown| grown.clamp(self.default, *self.range.end()))
    }

    pub(crate) fn parse(&self, text: &str) -> Result<u32, Message> {
        let number = text.trim().parse().ok().filter(|number| self.range.contains(number));
        number.ok_or_else(|| {
            let [min, max] = [self.range.start(), self.range.end()].map(u32::to_string);
            let text = text.escape_debug().to_string();
            message!("setting-out-of-range", key = self.key, help = self.help, min, max, text)
        })
    }
}

/// A value for every one of a game's settings. Index it with a [`Setting`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Settings(BTreeMap<String, u32>);

impl Settings {
    /// Returns the defaults of a task's `known` settings, with `changes` applied.
    ///
    /// # Errors
    /// Fails if a key is unknown or a value is out of range.
    pub fn new<K: AsRef<str>, V: ToString>(
        task: &str,
        known: &[Setting],
        changes: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self, Message> {
        let mut settings = Self::default();
        for (key, value) in changes {
            let key = key.as_ref().trim().replace('-', "_");
            let setting = known.iter().find(|setting| setting.key.eq_ignore_ascii_case(&key));
            let keys = known.iter().map(|setting| setting.key);
            let setting = setting.ok_or_else(|| unknown(&format!("{task} setting"), &key, keys))?;
            let value = setting.parse(&value.to_string())?;
            settings.0.insert(setting.key.to_owned(), value);
        }
        for setting in known {
            let default = setting.default_beside(&settings);
            settings.0.entry(setting.key.to_owned()).or_insert(default);
        }
        Ok(settings)
    }

    pub(crate) fn defaults(settings: &[Setting]) -> Self {
        let pairs = settings.iter().map(|setting| (setting.key.to_owned(), setting.default));
        Self(pairs.collect())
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
