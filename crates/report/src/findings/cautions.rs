//! What a reader should know before quoting a result.

use std::collections::BTreeMap;
use std::time::Duration;

use shotclock_core::Caution;
use shotclock_record::Entrant;
use shotclock_wording::{Message, forfeits, label, list, message, millis, percent};

use crate::figures::standing::Standing;
use crate::figures::summary::Summary;

/// How many cautions of one kind a large field gets.
const MOST_LINES: usize = 4;
/// A share of failures, or of moves made in a player's place, that changes how its result should be read.
const NOTABLE_SHARE: f64 = 0.2;
/// A share of the time, or of the answers, that this machine's slowness may account for before that is worth saying.
const NOTABLE_LAG: f64 = 0.01;
/// A machine that wakes Shotclock this late on average is busy, and at the second figure it is overloaded.
const BUSY_LAG_MS: f64 = 0.5;
const OVERLOADED_LAG_MS: f64 = 10.0;

/// Names the players that asked for different models and were answered by the same one. Some local servers do that.
pub(crate) fn shared_models(summary: &Summary) -> Vec<Message> {
    let mut askers_by_model = BTreeMap::<&str, Vec<&Entrant>>::new();
    for entrant in summary.setup.entrants.iter().filter(|entrant| !entrant.is_hybrid()) {
        let standing = summary.players.iter().find(|player| player.name == entrant.name());
        for model in standing.iter().flat_map(|player| &player.usage.models) {
            askers_by_model.entry(model).or_default().push(entrant);
        }
    }
    askers_by_model.retain(|_, askers| askers.iter().any(|asker| asker.spec.model != askers[0].spec.model));
    let caution = |(model, askers): (&str, Vec<&Entrant>)| {
        let names: Vec<&str> = askers.iter().map(|asker| asker.name()).collect();
        message!("caution-same-model", players = list(&names), model)
    };
    askers_by_model.into_iter().map(caution).take(MOST_LINES).collect()
}

pub(crate) fn about_models(summary: &Summary) -> Vec<Message> {
    let about = |model: &Standing| {
        let declared = summary
            .setup
            .cautions
            .iter()
            .map(|caution| moves_made_for_it(model, caution));
        let cautions = [
            busy_machine(model),
            too_slow(summary, model),
            failures(model),
            several_hosts(model),
            ignored_token_cap(model),
        ]
        .into_iter()
        .chain(declared);
        cautions
            .flatten()
            .map(|caution| caution.with("player", &model.name))
            .collect::<Vec<_>>()
    };
    summary.models().flat_map(about).take(MOST_LINES).collect()
}

fn busy_machine(model: &Standing) -> Option<Message> {
    let lag_ms = model.usage.machine_lag_ms.filter(|&lag_ms| lag_ms >= BUSY_LAG_MS)?;
    let caution = if model.late_by_lag >= NOTABLE_LAG {
        message!("caution-busy-made-late", share = percent(model.late_by_lag))
    } else if lag_ms >= OVERLOADED_LAG_MS.max(model.latency_ms.p50? * NOTABLE_LAG) {
        message!("caution-busy")
    } else {
        return None;
    };
    Some(caution.with("lag", millis(lag_ms)))
}

fn too_slow(summary: &Summary, model: &Standing) -> Option<Message> {
    let median = model.latency_ms.p50.filter(|_| model.bot.is_none())?;
    summary
        .setup
        .pace_advice(&model.name, Duration::try_from_secs_f64(median / 1e3).ok()?)
}

fn failures(model: &Standing) -> Option<Message> {
    if model.bot.is_some() {
        let causes = model.failures.iter().map(|(&cause, &games)| (cause, games));
        return forfeits(&model.name, model.endings.values().sum(), causes);
    }

    let rate = model.failure_rate().filter(|&rate| rate >= NOTABLE_SHARE)?;
    let (kind, _) = model.failures.iter().max_by_key(|(_, times)| **times)?;
    Some(message!(
        "caution-failures",
        share = percent(rate),
        kind = *kind,
        label = label(kind)
    ))
}

fn several_hosts(model: &Standing) -> Option<Message> {
    let hosts: Vec<&String> = model.usage.hosts.keys().collect();
    (hosts.len() > 1).then(|| message!("caution-several-hosts", hosts = list(&hosts)))
}

fn ignored_token_cap(model: &Standing) -> Option<Message> {
    (model.usage.calls_over_token_cap > 0).then(|| message!("caution-token-cap"))
}

fn moves_made_for_it(model: &Standing, caution: &Caution) -> Option<Message> {
    let made_for_it: f64 = caution.figure_keys.iter().filter_map(|key| model.figure(key)).sum();
    let answered = model.decisions.saturating_sub(model.failures.values().sum()) as f64;
    let share = made_for_it / (made_for_it + answered);
    (share >= NOTABLE_SHARE).then(|| {
        message!(
            "caution-moves-made-for-it",
            share = percent(share),
            id = &*caution.id,
            source = &*caution.made_by
        )
    })
}
