//! The numbers that a user may change in a game.

use std::collections::BTreeMap;
use std::ops::{Index, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::unknown::unknown;

/// A whole number that users may set.
#[derive(Debug)]
pub struct Setting {
    /// Users name the setting by this key, as in `--set KEY=VALUE`.
    pub key: &'static str,
    /// The setting has this value unless it is changed.
    pub default: u32,
    /// The default grows in proportion when this other setting is raised above its own.
    pub grows_with: Option<&'static Setting>,
    /// Only these values are allowed.
    pub range: RangeInclusive<u32>,
    /// This phrase says what the number means.
    pub help: &'static str,
}

impl Setting {
    fn default_beside(&self, chosen: &Settings) -> u32 {
        let grown = self.grows_with.and_then(|other| {
            let value = chosen.0.get(other.key)?;
            Some(self.default.saturating_mul(*value).div_ceil(other.default))
        });
        grown.map_or(self.default, |grown| grown.clamp(self.default, *self.range.end()))
    }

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
    /// Returns the defaults of a task's `known` settings, with `changes` applied.
    ///
    /// # Errors
    /// Fails if a key is unknown or a value is out of range.
    pub fn new<K: AsRef<str>, V: ToString>(
        task: &str,
        known: &[Setting],
        changes: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self, String> {
        let mut settings = Self::default();
        for (key, value) in changes {
            let key = key.as_ref().trim().replace('-', "_");
            let Some(setting) = known.iter().find(|setting| setting.key.eq_ignore_ascii_case(&key)) else {
                return Err(unknown(
                    &format!("{task} setting"),
                    &key,
                    known.iter().map(|setting| setting.key),
                ));
            };
            settings
                .0
                .insert(setting.key.to_owned(), setting.parse(&value.to_string())?);
        }
        for setting in known {
            let default = setting.default_beside(&settings);
            settings.0.entry(setting.key.to_owned()).or_insert(default);
        }
        Ok(settings)
    }

    pub(crate) fn defaults(settings: &[Setting]) -> Self {
        Self(
            settings
                .iter()
                .map(|setting| (setting.key.to_owned(), setting.default))
                .collect(),
        )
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
