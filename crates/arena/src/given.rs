//! Reads the text that was given for an option.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use shotclock_core::call::plain_number;
use shotclock_core::call::{Spec, parse_duration};
use shotclock_core::{ClockKind, Error, Result, unknown};
use shotclock_verdict::Objective;
use shotclock_wording::{Message, message};

const MAX_DELAYS: u64 = 50;

#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub key: &'static str,
    pub text: &'a str,
}

impl Given<'_> {
    /// Names the option in an error about its value.
    pub fn check<T>(self, value: Result<T, impl Into<Message>>) -> Result<T> {
        value.map_err(|why| {
            Error::Input(message!(
                "flag-invalid",
                option = self.key.replace('_', "-"),
                why = why.into()
            ))
        })
    }

    pub fn set_in(self, objective: &mut Objective) -> Result<()> {
        self.check(objective.set(self.key, self.text))
    }

    pub fn player(self) -> Result<Spec> {
        self.text.parse()
    }

    pub fn names(self) -> impl Iterator<Item = String> {
        self.text.split([',', '，', '、']).map(|name| name.trim().to_owned())
    }

    pub fn time(self) -> Result<Duration> {
        self.check(parse_duration(self.text))
    }

    pub fn switch(self) -> Result<bool> {
        let text = self.text;
        self.check(
            text.to_lowercase()
                .parse()
                .map_err(|_| message!("option-not-a-switch", text)),
        )
    }

    pub fn whole_number(self, range: RangeInclusive<u64>) -> Result<u64> {
        let why = if *range.end() == u64::MAX {
            message!("option-not-whole-from")
        } else {
            message!("option-not-whole")
        };
        self.within(plain_number(self.text).parse().ok(), range, why)
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64> {
        self.within(
            plain_number(self.text).parse().ok(),
            range,
            message!("option-not-a-number"),
        )
    }

    pub fn dollars(self) -> Result<f64> {
        Self {
            text: self.text.trim_start_matches(['$', '＄']),
            ..self
        }
        .number(0.0..=1e6)
    }

    pub fn setting(self) -> Result<(String, String)> {
        let text = self.text;
        let (key, value) = self.check(
            text.split_once('=')
                .ok_or_else(|| message!("option-not-a-setting", text)),
        )?;
        Ok((key.to_owned(), value.to_owned()))
    }

    pub fn clock(self) -> Result<ClockKind> {
        let found = ClockKind::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(self.text));
        found.ok_or_else(|| Error::Input(unknown("clock", self.text, ClockKind::ALL.map(ClockKind::name))))
    }

    pub fn delays(self) -> Result<Vec<Duration>> {
        let delays: BTreeSet<_> =
            self.check(self.names().map(|time| parse_duration(&time)).collect::<Result<_, _>>())?;
        let delays = Some(Vec::from_iter(delays)).filter(|delays| (2..=MAX_DELAYS).contains(&(delays.len() as u64)));
        self.check(delays.ok_or_else(|| message!("option-delay-count", max_delays = MAX_DELAYS)))
    }

    fn within<T: PartialOrd + Display>(self, value: Option<T>, range: RangeInclusive<T>, why: Message) -> Result<T> {
        let why = why.with("text", self.text).with("low", range.start().to_string());
        self.check(
            value
                .filter(|value| range.contains(value))
                .ok_or(why.with("high", range.end().to_string())),
        )
    }
}
