use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{Index, RangeInclusive};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Channel, Clock, ClockKind, Game, Picks, Tempo, unknown};

/// Everything about a game that is the same in every match.
#[derive(Debug)]
pub struct Rules {
    pub name: &'static str,
    /// Goes up whenever stored inputs would play out differently.
    pub version: u32,
    /// 1 for a solo game, 2 for head to head.
    pub seats: usize,
    pub tempo: Tempo,
    pub default_clock: ClockKind,
    pub default_think_time: Duration,
    pub settings: &'static [Setting],
    /// The game's own statistics.
    pub figures: &'static [Figure],
    /// What a score counts, such as "goals".
    pub score_label: &'static str,
    /// The ways `cpu` can play. The first is the default.
    pub styles: &'static [&'static str],
    pub start: fn(&Settings, seed: u64) -> Box<dyn Game>,
    /// What `fixed` answers on a channel, given its `answer=`.
    pub constant: fn(answer: Option<&str>, Channel) -> Result<Picks, String>,
    /// A move as `answer=` would give it, with no match in play. `None` if the picks are no move.
    pub spell: fn(picks: &[u8]) -> Option<String>,
}

/// A whole number that users may set.
#[derive(Debug)]
pub struct Setting {
    pub key: &'static str,
    pub default: u32,
    pub range: RangeInclusive<u32>,
    pub help: &'static str,
}

/// A value for every one of a game's settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(BTreeMap<String, u32>);

/// How a statistic is named and shown. A run keeps its own copy, so that it outlives the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub key: Cow<'static, str>,
    pub label: Cow<'static, str>,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// A mean from 0 to 1, shown as a percentage.
    Rate,
    Mean,
    /// The sum itself.
    Total,
}

impl Figure {
    pub const fn new(key: &'static str, label: &'static str, unit: Unit) -> Self {
        Self { key: Cow::Borrowed(key), label: Cow::Borrowed(label), unit }
    }
}

impl Rules {
    /// The defaults, with `changes` checked and applied.
    pub fn configure<K: AsRef<str>, V: ToString>(
        &self,
        changes: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Settings, String> {
        let mut settings = self.defaults();
        for (key, value) in changes {
            let (key, value) = (key.as_ref().trim().replace('-', "_"), value.to_string());
            let Some(setting) = self.settings.iter().find(|setting| setting.key.eq_ignore_ascii_case(&key)) else {
                return Err(unknown(&format!("{} setting", self.name), &key, self.settings.iter().map(|s| s.key)));
            };
            let number =
                value.trim().parse().ok().filter(|number| setting.range.contains(number)).ok_or_else(|| {
                    let (low, high, value) = (setting.range.start(), setting.range.end(), value.escape_debug());
                    format!("`{key}` ({}) takes a whole number from {low} to {high}, not `{value}`", setting.help)
                })?;
            settings.0.insert(setting.key.to_owned(), number);
        }
        Ok(settings)
    }

    pub fn defaults(&self) -> Settings {
        Settings(self.settings.iter().map(|setting| (setting.key.to_owned(), setting.default)).collect())
    }

    /// A clock of this kind, with the game's usual think time.
    pub fn clock(&self, kind: ClockKind) -> Clock {
        Clock { kind, think_time: self.default_think_time, deadline: None, pace: 1.0 }
    }
}

impl Settings {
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
