//! The questions that can be put to stored answers without paying for them again.

use std::time::Duration;

use shotclock_core::call::{parse_duration, plain_number};
use shotclock_core::{Error, Result, unknown};
use shotclock_verdict::Objective;
use shotclock_wording::{Language, Message, message};

const KEYS: [&str; 6] = [
    "deadline",
    "max_cost_per_1000",
    "current",
    "margin",
    "require",
    "weight",
];

/// How to read a run. Only cases and drills take a deadline or a cost, and only cases an objective.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReportOptions {
    /// The deadline to grade the answers against, in place of the run's own.
    pub deadline: Option<Duration>,
    /// The most that the pick may cost for 1,000 decisions, in US dollars.
    pub max_usd_per_1000: Option<f64>,
    /// Each part that is given replaces the run's own.
    pub objective: Objective,
    /// The language of the sentences, tables and charts.
    pub language: Language,
}

impl ReportOptions {
    /// Reads the options as users write them, each as a key and a value.
    pub fn parse<K: AsRef<str>>(language: Language, given: impl IntoIterator<Item = (K, String)>) -> Result<Self> {
        let mut options = Self {
            language,
            ..Self::default()
        };
        for (key, text) in given {
            let key = key.as_ref();
            let invalid = |why| Error::Input(message!("flag-invalid", option = key.replace('_', "-"), why));
            match key {
                "deadline" => options.deadline = Some(parse_duration(&text).map_err(invalid)?),
                "max_cost_per_1000" => options.max_usd_per_1000 = Some(dollars(&text).map_err(invalid)?),
                _ if KEYS.contains(&key) => options.objective.set(key, text.trim()).map_err(invalid)?,
                _ => return Err(Error::Input(unknown("option", key, KEYS))),
            }
        }
        Ok(options)
    }

    pub fn has_key(key: &str) -> bool {
        KEYS.contains(&key)
    }
}

fn dollars(text: &str) -> Result<f64, Message> {
    let usd = plain_number(text).trim_start_matches('$').parse().ok();
    usd.filter(|usd: &f64| usd.is_finite() && *usd >= 0.0)
        .ok_or(message!("option-not-dollars", text))
}
