//! One match in a list of them.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use shotclock_core::{Result, Tick};
use shotclock_record::{MatchRecord, RunFile, Setup, Timing};
use shotclock_verdict::Score;

use crate::figures::latency::in_millis;

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct MatchLine {
    pub id: u64,
    pub seed: u64,
    /// In a sweep, the delay at which it was played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub delay_ms: Option<f64>,
    /// The name of the player in each seat. Lines share these, since there can be millions.
    pub seats: Vec<Arc<str>>,
    /// Each seat's score, negated if lower is better.
    #[serde(serialize_with = "merits")]
    #[ts(as = "Vec<f64>")]
    pub scores: Vec<Score>,
    pub ticks: Tick,
    pub hash: String,
    /// Under the live clock, how well it kept real time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub timing: Option<Box<Timing>>,
}

impl MatchLine {
    /// Reads the finished matches among these. A deadline grades single decisions again.
    pub fn read(run: &RunFile, ids: impl IntoIterator<Item = u64>, deadline: Option<Duration>) -> Result<Vec<Self>> {
        let names = player_names(&run.setup);
        let records = ids
            .into_iter()
            .filter_map(|id| run.match_under(id, deadline).transpose());
        records
            .map(|record| Ok(Self::new(&run.setup, record?, &names)))
            .collect()
    }

    pub(crate) fn new(setup: &Setup, record: MatchRecord, names: &[Arc<str>]) -> Self {
        Self {
            id: record.id,
            seed: record.seed,
            delay_ms: setup.delay_of(record.id).map(in_millis),
            seats: record.seats.iter().map(|seat| names[seat.player].clone()).collect(),
            scores: record.scores(),
            ticks: record.ticks,
            hash: record.hash,
            timing: record.timing.map(Box::new),
        }
    }
}

impl AsRef<[Score]> for MatchLine {
    fn as_ref(&self) -> &[Score] {
        &self.scores
    }
}

pub(crate) fn player_names(setup: &Setup) -> Vec<Arc<str>> {
    setup.entrants.iter().map(|entrant| entrant.name().into()).collect()
}

/// A whole number is written without a decimal point.
fn merits<S: serde::Serializer>(scores: &[Score], serializer: S) -> Result<S::Ok, S::Error> {
    let number = |&Score { merit, .. }: &Score| match merit == (merit as i64) as f64 {
        true => serde_json::Value::from(merit as i64),
        false => serde_json::Value::from(merit),
    };
    serializer.collect_seq(scores.iter().map(number))
}
