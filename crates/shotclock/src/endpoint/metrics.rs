//! Counts replies, and writes figures in Prometheus's text format.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::time::Duration;

use axum::http::StatusCode;

const BOUNDS_SECONDS: [f64; 13] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 5.0, 10.0];

#[derive(Clone, Default)]
pub struct Counts {
    by_status: BTreeMap<u16, u64>,
    by_player: BTreeMap<String, u64>,
    /// The requests that were put to a player, and how many of those had no answer by the deadline.
    decisions: u64,
    late: u64,
    within_bounds: [u64; BOUNDS_SECONDS.len()],
    seconds: f64,
}

#[derive(Default)]
pub struct Figures(pub String);

impl Counts {
    pub fn add_reply(&mut self, status: StatusCode) {
        *self.by_status.entry(status.as_u16()).or_default() += 1;
    }

    pub fn add_decision(&mut self, by: Option<&str>, time: Duration, deadline: Option<Duration>) {
        if let Some(name) = by {
            *self.by_player.entry(name.to_owned()).or_default() += 1;
        }
        self.decisions += 1;
        self.late += u64::from(by.is_none() || deadline.is_some_and(|deadline| time > deadline));
        self.seconds += time.as_secs_f64();
        for (count, bound) in self.within_bounds.iter_mut().zip(BOUNDS_SECONDS) {
            *count += u64::from(time.as_secs_f64() <= bound);
        }
    }

    pub fn figures(&self) -> Figures {
        let mut figures = Figures::default();
        figures.by_label("replies_total", "status", &self.by_status);
        figures.by_label("answers_total", "by", &self.by_player);
        figures.single("late_total", self.late);
        figures.declare("decision_seconds", "histogram");
        let bounds = BOUNDS_SECONDS.iter().map(f64::to_string).chain(["+Inf".into()]);
        for (bound, count) in bounds.zip(self.within_bounds.iter().chain([&self.decisions])) {
            figures.line(format_args!("decision_seconds_bucket{{le=\"{bound}\"}}"), count);
        }
        figures.line("decision_seconds_sum", self.seconds);
        figures.line("decision_seconds_count", self.decisions);
        figures
    }
}

impl Figures {
    pub fn single(&mut self, name: &str, value: impl Display) {
        self.declare(name, kind_of(name));
        self.line(name, value);
    }

    pub fn by_label(
        &mut self,
        name: &str,
        label: &str,
        values: impl IntoIterator<Item = (impl ToString, impl Display)>,
    ) {
        self.declare(name, kind_of(name));
        for (key, value) in values {
            self.line(
                format_args!("{name}{{{label}={}}}", serde_json::Value::from(key.to_string())),
                value,
            );
        }
    }

    fn declare(&mut self, name: &str, kind: &str) {
        let _ = writeln!(self.0, "# TYPE shotclock_{name} {kind}");
    }

    fn line(&mut self, name: impl Display, value: impl Display) {
        let _ = writeln!(self.0, "shotclock_{name} {value}");
    }
}

fn kind_of(name: &str) -> &'static str {
    if name.ends_with("_total") { "counter" } else { "gauge" }
}
