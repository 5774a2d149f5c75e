//! What was measured, and when.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use shotclock_record::Entrant;
use shotclock_wording::{Message, NO_VALUE, list, message};

use crate::figures::standing::Standing;

/// Options that change neither what a model is sent nor which one answers.
const NEUTRAL_OPTIONS: [&str; 5] = ["concurrency", "key_env", "price_in", "price_out", "prompt"];

/// What a player was, and when it was called.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ts_rs::TS)]
pub struct Provenance {
    /// The model that was asked for, or the command.
    pub model: Option<String>,
    /// Its options, as they were given. Of a template's path, only the file's name is kept.
    pub options: BTreeMap<String, String>,
    pub prompt_hash: Option<String>,
    /// The day of its first scored call, in UTC.
    pub measured_from: Option<String>,
    /// The day of its last one.
    pub measured_to: Option<String>,
}

impl Provenance {
    pub(crate) fn of(entrant: &Entrant) -> Self {
        let spec = &entrant.spec;
        let mut options = spec.options.clone();
        if let Some(path) = options.get_mut("prompt") {
            *path = Path::new(path).file_name().unwrap_or_default().display().to_string();
        }
        Self {
            model: spec.model.clone(),
            options,
            prompt_hash: spec.template_hash(),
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

    fn differing_options<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let keys = self
            .options
            .keys()
            .chain(other.options.keys().filter(|key| !self.options.contains_key(*key)));
        let keys = keys.map(String::as_str).filter(|key| !NEUTRAL_OPTIONS.contains(key));
        keys.filter(|key| self.options.get(*key) != other.options.get(*key))
    }
}

/// Says what the difference between two players is, where they are one model and there is only one thing that it can be.
pub(crate) fn comparisons_of_one_model(players: &[&Standing]) -> Vec<Message> {
    let mut names_by_cause = BTreeMap::<(usize, Cause), Vec<&str>>::new();
    for (place, player) in players.iter().enumerate() {
        let mut earlier = players[..place].iter().enumerate();
        if let Some((first, cause)) = earlier.find_map(|(first, other)| Some((first, Cause::between(other, player)?))) {
            let names = names_by_cause
                .entry((first, cause))
                .or_insert_with(|| vec![&players[first].name]);
            names.push(&player.name);
        }
    }
    let finding = |((_, cause), names): ((usize, Cause), Vec<&str>)| {
        let finding = match cause {
            Cause::Prompt => message!("difference-is-prompt"),
            Cause::Reason => message!("difference-is-reason"),
            Cause::Day => message!("difference-is-day"),
        };
        finding.with("players", list(&names))
    };
    names_by_cause.into_iter().map(finding).collect()
}

/// Says so if the players' latencies were not all measured on the same days.
pub(crate) fn different_days(players: &[&Standing]) -> Option<Message> {
    let mut days: Vec<String> = players.iter().map(|player| player.usage.provenance.days()).collect();
    days.sort();
    days.dedup();
    (days.len() > 1).then(|| message!("caution-different-days", days = list(&days)))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Prompt,
    Reason,
    Day,
}

impl Cause {
    fn between(a: &Standing, b: &Standing) -> Option<Self> {
        let is_one_kind = a.kind == b.kind;
        let [a, b] = [a, b].map(|player| &player.usage.provenance);
        let is_one_model = is_one_kind && a.model.is_some() && a.model == b.model;
        let options: Vec<&str> = a.differing_options(b).collect();
        match (&options[..], a.prompt_hash != b.prompt_hash) {
            _ if !is_one_model => None,
            ([], true) => Some(Self::Prompt),
            (["reason"], false) => Some(Self::Reason),
            ([], false) => (a.measured_from != b.measured_from).then_some(Self::Day),
            _ => None,
        }
    }
}
