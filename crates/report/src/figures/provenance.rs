//! What was measured, and when.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use shotclock_record::Entrant;
use shotclock_wording::NO_VALUE;

/// Options that change neither what a model is sent nor which one answers.
const NEUTRAL_OPTIONS: [&str; 6] = ["concurrency", "key_env", "local", "price_in", "price_out", "prompt"];

/// What a player was, and when it was called.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ts_rs::TS)]
pub struct Provenance {
    /// The model that was asked for, or the command.
    pub model: Option<String>,
    /// Its options, as they were given. Of a path, only the file's name is kept.
    pub options: BTreeMap<String, String>,
    pub prompt_hash: Option<String>,
    /// The version of its embedding model.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub revision: Option<String>,
    /// The day of its first scored call, in UTC.
    pub measured_from: Option<String>,
    /// The day of its last one.
    pub measured_to: Option<String>,
}

impl Provenance {
    pub(crate) fn of(entrant: &Entrant) -> Self {
        let spec = &entrant.spec;
        let mut options = spec.options.clone();
        for (_, path) in options
            .iter_mut()
            .filter(|(key, _)| ["prompt", "train"].contains(&key.as_str()))
        {
            *path = Path::new(path).file_name().unwrap_or_default().display().to_string();
        }
        Self {
            model: spec.model.clone(),
            options,
            prompt_hash: spec.template_hash(),
            revision: entrant.training.as_ref().and_then(|training| training.revision.clone()),
            ..Self::default()
        }
    }

    /// Notes a call that was sent at this time, in RFC 3339.
    pub(crate) fn note_call(&mut self, sent: &str) {
        let day = sent.split('T').next();
        if self.measured_from.is_none() || day < self.measured_from.as_deref() {
            self.measured_from = day.map(str::to_owned);
        }
        if day > self.measured_to.as_deref() {
            self.measured_to = day.map(str::to_owned);
        }
    }

    /// Writes the day or the days, as an interval of ISO 8601.
    pub(crate) fn days(&self) -> String {
        match self.measured_from.as_ref().zip(self.measured_to.as_ref()) {
            Some((from, to)) if from == to => from.clone(),
            Some((from, to)) => format!("{from}/{to}"),
            None => NO_VALUE.into(),
        }
    }

    /// Writes the options as they would be typed, without the template.
    pub(crate) fn typed_options(&self) -> String {
        let options = self.options.iter().filter(|(key, _)| *key != "prompt");
        options
            .map(|(key, value)| format!("{key}={value}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub(crate) fn differing_options<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let keys = self
            .options
            .keys()
            .chain(other.options.keys().filter(|key| !self.options.contains_key(*key)));
        let keys = keys.map(String::as_str).filter(|key| !NEUTRAL_OPTIONS.contains(key));
        keys.filter(|key| self.options.get(*key) != other.options.get(*key))
    }
}
