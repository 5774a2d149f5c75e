//! What a simulator adds to a report, whatever was played on it.

use shotclock_record::Setup;
use shotclock_wording::{Message, message, millis, percent};

use crate::figures::summary::Summary;

const NOTABLE_LAG: f64 = 0.01;

pub(crate) fn tick_ms(setup: &Setup) -> Option<f64> {
    setup
        .source
        .simulation()
        .map(|simulation| simulation.description.tick_ms)
}

pub(crate) fn condition(setup: &Setup) -> Option<Message> {
    tick_ms(setup).map(|tick_ms| message!("condition-tick", time = millis(tick_ms)))
}

pub(crate) fn cautions(summary: &Summary) -> Vec<Message> {
    let Some(tick_ms) = tick_ms(&summary.setup) else {
        return Vec::new();
    };
    let timings = summary.matches.iter().filter_map(|line| line.timing.as_deref());
    let lag_ms: f64 = timings.map(|timing| timing.simulator_lag_ms).sum();
    let ticks: f64 = summary.matches.iter().map(|line| f64::from(line.ticks)).sum();
    let lag_share = lag_ms / (lag_ms + ticks * tick_ms / summary.pace);
    let cautions = [
        (!summary.setup.source.is_repeatable()).then(|| message!("caution-not-repeatable")),
        (lag_share > NOTABLE_LAG).then(|| message!("caution-slow-simulator", share = percent(lag_share))),
    ];
    cautions.into_iter().flatten().collect()
}
