//! The questions that can be put to stored answers without paying for them again.

use std::time::Duration;

use shotclock_core::call::parse_duration;
use shotclock_core::{Error, Result};
use shotclock_wording::{Language, Message, message};

/// How to read a run. Only cases and drills take a deadline or a cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReportOptions {
    /// The deadline to grade the answers against, in place of the run's own.
    pub deadline: Option<Duration>,
    /// The most that the pick may cost for 1,000 decisions, in US dollars.
    pub max_usd_per_1000: Option<f64>,
    /// The language of the sentences, tables and charts.
    pub language: Language,
}

impl ReportOptions {
    /// Reads the options as users write them.
    pub fn parse(deadline: Option<&str>, max_usd_per_1000: Option<&str>) -> Result<Self> {
        let invalid = |option: &str, why: Message| Error::Input(message!("flag-invalid", option, why));
        let dollars = |text: &str| {
            let usd = text
                .trim()
                .trim_start_matches('$')
                .parse()
                .ok()
                .filter(|usd: &f64| usd.is_finite() && *usd >= 0.0);
            usd.ok_or_else(|| invalid("max-cost-per-1000", message!("option-not-dollars", text)))
        };
        Ok(Self {
            deadline: deadline
                .map(parse_duration)
                .transpose()
                .map_err(|why| invalid("deadline", why))?,
            max_usd_per_1000: max_usd_per_1000.map(dollars).transpose()?,
            language: Language::default(),
        })
    }
}
