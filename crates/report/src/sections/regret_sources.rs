//! Where a drill's regret came from: each question, lateness, and failure.

use shotclock_core::{Drill, Figure};
use shotclock_wording::{Message, label, message, number};

use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::findings::explanation::largest;
use crate::tables::common::{PlayerColumn, by_player};
use crate::tables::draft::Draft;

/// The source of regret that a figure measures, if it measures one.
pub(super) fn source_of(figure: &Figure) -> Option<&str> {
    figure.key.strip_prefix(Drill::REGRET_FROM)
}

/// Each source that cost anyone anything, with the key of its figure.
fn sources(summary: &Summary) -> Vec<(&str, &str)> {
    let is_costly = |figure: &&Figure| {
        let mut costs = summary.players.iter().filter_map(|player| player.figure(&figure.key));
        costs.any(|cost| cost != 0.0)
    };
    let costly = summary.setup.figures.iter().filter(is_costly);
    costly
        .filter_map(|figure| Some((source_of(figure)?, &*figure.key)))
        .collect()
}

/// Names the largest sources of a player's regret, unless that regret may be nothing but the rollouts' noise.
pub(super) fn explanation(summary: &Summary, player: &Standing) -> Option<Message> {
    let costs = sources(summary).into_iter();
    let costs = costs.filter_map(|(source, key)| Some((source, player.figure(key).filter(|&cost| cost > 0.0)?)));
    let costs: Vec<(&str, f64)> = costs.collect();
    if costs.is_empty() {
        return None;
    }
    if player.rating?.high >= 0.0 {
        return Some(message!("why-no-clear-regret"));
    }
    let total: f64 = costs.iter().map(|(_, cost)| cost).sum();
    let shares = costs
        .iter()
        .map(|&(source, cost)| (message!("regret-source", source, label = label(source)), cost / total));
    Some(message!("why-regret", parts = largest(shares.collect())))
}

/// It is empty if there is only one source, which would repeat the standings.
pub(super) fn table(summary: &Summary) -> Draft {
    let sources = sources(summary);
    let players = if sources.len() > 1 {
        summary.ranked_first()
    } else {
        Vec::new()
    };
    let columns = sources.into_iter().map(|(source, key)| {
        let heading = message!("heading-regret-source", source);
        PlayerColumn::optional(heading, number, move |player| player.figure(key))
            .with_id(format!("figure-{key}"))
            .with_definition(message!("definition-regret-source", source))
    });
    by_player(message!("table-regret-sources"), players, columns.collect())
}
