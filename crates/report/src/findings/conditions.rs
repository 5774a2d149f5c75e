//! The task, the clock and the sample, in a line or two.

use shotclock_wording::{Message, label, message, millis, with_commas};

use crate::figures::summary::Summary;
use crate::sections::simulator;

pub(crate) fn conditions(summary: &Summary, measures: Message) -> Vec<Message> {
    let settings: Vec<String> = summary
        .settings
        .iter()
        .map(|(key, value)| format!("{key}={value}"))
        .collect();
    let clock = message!(
        "conditions-clock",
        title = summary.setup.title(),
        details = clock(summary),
        measures
    );
    let sample = match settings.is_empty() {
        true => sample(summary),
        false => message!(
            "conditions-sample",
            details = sample(summary),
            settings = settings.join(" ")
        ),
    };
    [clock, sample].into_iter().chain(timekeeping(summary)).collect()
}

fn clock(summary: &Summary) -> Message {
    let details = [
        Some(message!("condition-clock", kind = label(summary.clock.name()))),
        simulator::condition(&summary.setup),
        summary
            .think_time_ms
            .filter(|&ms| ms > 0.0)
            .map(|ms| message!("condition-think-time", time = millis(ms))),
        summary
            .deadline_ms
            .map(|ms| message!("condition-deadline", time = millis(ms))),
        (summary.pace != 1.0).then(|| message!("condition-pace", pace = summary.pace.to_string())),
    ];
    with_commas(details.into_iter().flatten().collect())
}

fn sample(summary: &Summary) -> Message {
    let planned = message!(
        "seeds",
        count = summary.seeds_planned,
        noun = summary.setup.source.seed_noun()
    );
    let seeds = match summary.seeds == summary.seeds_planned {
        true => message!("condition-seeds"),
        false => message!("condition-unfinished", finished = summary.seeds),
    };
    let matches = summary
        .setup
        .source
        .plays_whole_matches()
        .then(|| message!("matches", count = summary.matches_total));
    with_details(
        summary,
        seeds
            .with("seeds", planned)
            .with("first", summary.first_seed.to_string()),
        matches,
    )
}

/// Adds to the size of a sample one `detail`, and then how the sample was cut short or split.
pub(crate) fn with_details(summary: &Summary, sample: Message, detail: Option<Message>) -> Message {
    let details = [
        Some(sample),
        detail,
        summary.setup.until_decided.then(|| message!("condition-until-decided")),
        summary
            .shard
            .map(|shard| message!("condition-shard", shard = shard.to_string())),
    ];
    with_commas(details.into_iter().flatten().collect())
}

fn timekeeping(summary: &Summary) -> Option<Message> {
    let timings = || summary.matches.iter().filter_map(|line| line.timing.as_deref());
    let worst = timings().map(|timing| timing.lateness_p99_ms).reduce(f64::max)?;
    let played_again = timings().filter(|timing| timing.take > 1).count() as u64;
    Some(message!(
        "condition-real-time",
        time = millis(worst),
        matches = message!("matches", count = played_again)
    ))
}
