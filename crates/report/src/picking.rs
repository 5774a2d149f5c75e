//! Names the player or the hybrid to use, and says how sure that is.

use std::time::Duration;

use shotclock_core::Role;
use shotclock_record::Setup;
use shotclock_verdict::{Candidate, Pick, PickTerms};
use shotclock_wording::{Message, cost, list, message, millis, percent};

use crate::draft::{Column, Draft};
use crate::latency::in_millis;
use crate::summary::Summary;
use crate::tables::as_score;

pub(crate) fn pick(summary: &Summary, deadline: Option<Duration>) -> Option<Pick> {
    let answers = summary.answers.as_ref().filter(|answers| answers.can_regrade)?;
    let terms = PickTerms {
        metric: &summary.setup.metric,
        deadline,
        max_usd_per_1000: summary.max_usd_per_1000,
    };
    let mut pick = shotclock_verdict::pick(&answers.players, &terms)?;
    let specs = pick
        .candidates
        .iter_mut()
        .map(|candidate| &mut candidate.player)
        .chain([&mut pick.player]);
    specs.for_each(|spec| make_runnable(spec, &summary.setup));
    Some(pick)
}

/// Replaces any name in a hybrid's spec that could not be read back there.
fn make_runnable(spec: &mut String, setup: &Setup) {
    let places = 0..setup.entrants.len();
    let name = |place: usize| setup.entrants[place].name();
    if places.clone().any(|place| name(place) == spec) {
        return;
    }
    let mut longest_first: Vec<usize> = places.collect();
    longest_first.sort_by_key(|&place| std::cmp::Reverse(name(place).len()));
    for place in longest_first {
        *spec = spec.replace(name(place), &setup.name_as_half(place));
    }
}

/// The sentences that say what to use under a deadline.
pub(crate) fn findings(summary: &Summary, pick: Option<&Pick>, deadline: Option<Duration>) -> Vec<Message> {
    let ceiling = summary.max_usd_per_1000.map(cost);
    let Some(pick) = pick else {
        return Vec::from_iter(ceiling.map(|ceiling| message!("pick-none-affordable", ceiling = ceiling)));
    };
    let mut findings = vec![headline(summary, pick, deadline)];
    if pick.is_hybrid {
        findings.push(message!("pick-hybrid", single = &pick.best_single));
    }
    let mut level_with = pick.level_with.clone();
    if let Some((cheaper, usd)) = pick.cheaper.as_ref().zip(pick.cost_per_1000_usd) {
        level_with.retain(|name| *name != cheaper.player);
        let own_cost = cheaper
            .cost_per_1000_usd
            .map_or_else(|| message!("pick-no-charge").into(), cost);
        findings.push(message!(
            "pick-cheaper",
            player = &cheaper.player,
            cost = own_cost,
            against = cost(usd)
        ));
    }
    if !level_with.is_empty() {
        findings.push(message!("pick-level", players = list(&level_with), pick = &pick.player));
    }
    if let Some(ceiling) = ceiling.filter(|_| !pick.over_ceiling.is_empty()) {
        findings.push(message!(
            "pick-over-ceiling",
            players = list(&pick.over_ceiling),
            ceiling = ceiling
        ));
    }
    if !pick.cut_short.is_empty() {
        findings.push(message!("pick-cut-short", players = list(&pick.cut_short)));
    }
    findings
}

fn headline(summary: &Summary, pick: &Pick, deadline: Option<Duration>) -> Message {
    let show = summary.score_format();
    let score = as_score(&summary.setup.metric, pick.score);
    let mut controls = summary.players.iter().filter(|player| player.role == Role::Control);
    // The players are in order, so this is the best control.
    let headline = match controls.next() {
        Some(control) if control.score_mean >= Some(pick.score.value) => {
            message!("pick-no-better", control = &control.name)
        }
        Some(control) if control.score_mean >= Some(pick.score.low) => {
            message!("pick-unproven", control = &control.name)
        }
        _ => message!("pick-use"),
    };
    let result = match (&summary.setup.cases, deadline) {
        (Some(_), Some(deadline)) => message!("pick-right-in-time", deadline = millis(in_millis(deadline))),
        (Some(_), None) => message!("pick-right"),
        (None, _) => message!("pick-score", measure = summary.mean_score_label()),
    };
    let result = result
        .with("score", show(score.value))
        .with("low", show(score.low))
        .with("high", show(score.high));
    headline.with("player", &pick.player).with("result", result)
}

/// The promising hybrids that the stored answers allow, beside the best single model.
pub(crate) fn hybrids_table(summary: &Summary, pick: Option<&Pick>) -> Draft {
    let candidates = pick.iter().flat_map(|pick| &pick.candidates);
    // The candidates are in order, so these are the hybrids that scored higher than the best single model.
    let is_best_single = |candidate: &&Candidate| pick.is_some_and(|pick| pick.best_single == candidate.player);
    let ahead = candidates.clone().take_while(|candidate| !is_best_single(candidate));
    let mut rows: Vec<&Candidate> = ahead.filter(|candidate| candidate.slow_share.is_some()).collect();
    if !rows.is_empty() {
        rows.extend(candidates.filter(is_best_single));
    }
    let score = |candidate: &Candidate| Some(as_score(&summary.setup.metric, candidate.score));
    let mut columns = vec![Column::words(message!("column-player"), |candidate: &Candidate| {
        candidate.player.clone()
    })];
    columns.extend(Column::with_interval(
        summary.mean_score_label(),
        summary.score_format(),
        score,
    ));
    columns.push(Column::optional(
        message!("column-slow-share"),
        percent,
        |candidate: &Candidate| candidate.slow_share,
    ));
    columns.push(Column::optional(
        message!("column-cost-per-1000"),
        cost,
        |candidate: &Candidate| candidate.cost_per_1000_usd,
    ));
    Draft::new(message!("table-possible-hybrids"), rows, columns).with_note(Some(message!("note-possible-hybrids")))
}
