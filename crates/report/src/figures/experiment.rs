//! The name that a report's JSON gives to what was played.

use std::time::Duration;

use serde::Serialize;
use shotclock_record::{Setup, TaskSource};

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    Tournament,
    UntilDecided,
    Drill,
    Cases,
    CasesUntilDecided,
    Sweep {
        #[ts(type = "Array<{ secs: number, nanos: number }>")]
        delays: Vec<Duration>,
    },
}

impl Experiment {
    pub(crate) fn of(setup: &Setup) -> Self {
        match (&setup.source, setup.sweep.clone(), setup.until_decided) {
            (_, Some(delays), _) => Self::Sweep { delays },
            (TaskSource::Drill, ..) => Self::Drill,
            (TaskSource::Cases(_), _, false) => Self::Cases,
            (TaskSource::Cases(_), _, true) => Self::CasesUntilDecided,
            (.., false) => Self::Tournament,
            (.., true) => Self::UntilDecided,
        }
    }
}
