//! The charts that several kinds of experiment have. One with nothing to show is left out.

use std::collections::BTreeSet;

use shotclock_core::palette::{self, BAD, MUTED};
use shotclock_core::{Colour, Role, Scene};
use shotclock_verdict::stats::Interval;
use shotclock_wording::{Message, label, message, millis};

use crate::charts::chart::Chart;
use crate::charts::plot::{Axis, Plot, as_percent, plain};
use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::tables::common::as_score;

/// A larger field shows its leaders. The tables have everyone.
pub(crate) const MOST_ROWS: usize = 24;

/// The colour of a player or a group, which is the same in every chart and in the videos.
pub(crate) fn colour(summary: &Summary, name: &str) -> Colour {
    let place_of = |name: &str| summary.setup.entrants.iter().position(|entrant| entrant.name() == name);
    let group = || summary.ranking.contenders.iter().find(|group| group.name == name);
    let place = place_of(name).or_else(|| place_of(&group()?.players[0]));
    place.map_or(MUTED, |place| summary.colours.of(name, place))
}

/// Pairs each name with its colour.
pub(crate) fn legend<'a>(summary: &Summary, names: impl Iterator<Item = &'a str>) -> Vec<(&'a str, Colour)> {
    names.map(|name| (name, colour(summary, name))).collect()
}

/// Whether ratings are negated scores, which are to be shown as the scores themselves.
fn is_lower_better(summary: &Summary) -> bool {
    summary.setup.seats == 1 && !summary.setup.metric.higher_is_better
}

fn rating_axis_title(summary: &Summary) -> Message {
    match summary.setup.seats {
        1 if is_lower_better(summary) => message!("axis-lower-is-better", measure = summary.mean_score_label()),
        1 => summary.mean_score_label(),
        _ => message!("axis-elo"),
    }
}

/// An axis of ratings on which stronger is up, so that where lower is better its scale runs downwards.
pub(crate) fn rating_axis(summary: &Summary, ratings: impl IntoIterator<Item = f64>) -> Axis {
    let show = if is_lower_better(summary) {
        |merit: f64| plain(-merit)
    } else {
        tick_format(summary)
    };
    Axis::linear(rating_axis_title(summary), ratings, show)
}

fn tick_format(summary: &Summary) -> fn(f64) -> String {
    if summary.is_score_a_share() { as_percent } else { plain }
}

pub(crate) fn ratings(summary: &Summary) -> Option<Chart> {
    let contenders = &summary.ranking.contenders;
    let contenders = contenders
        .get(..contenders.len().min(MOST_ROWS))
        .filter(|shown| !shown.is_empty())?;
    let shown = |rating| {
        if is_lower_better(summary) {
            as_score(&summary.setup.metric, rating)
        } else {
            rating
        }
    };
    let ratings: Vec<Interval> = contenders.iter().map(|contender| shown(contender.rating)).collect();
    let axis = Axis::linear(
        rating_axis_title(summary),
        ratings.iter().flat_map(|rating| [rating.low, rating.high]),
        tick_format(summary),
    );
    let names: Vec<&str> = contenders.iter().map(|contender| contender.name.as_str()).collect();
    let title = message!(
        "chart-ratings",
        clock = label(summary.clock.name()),
        title = summary.setup.title()
    );
    let mut plot = Plot::rows(summary, title, axis, &names, &[]);
    for (row, (name, rating)) in names.iter().zip(ratings).enumerate() {
        let colour = colour(summary, name);
        let [low, at, high] = [rating.low, rating.value, rating.high].map(|x| plot.in_row(row, x));
        plot.scene.path([low, high], colour.alpha(0.5).stroke(5.0));
        plot.dot(at, colour);
    }
    Some(Chart::new(summary, message!("caption-ratings"), plot.scene))
}

pub(crate) fn common(summary: &Summary) -> Vec<Chart> {
    let charts = [
        strength_against_latency(summary),
        strength_against_cost(summary),
        latency_spread(summary),
        failures(summary),
    ];
    charts.into_iter().flatten().collect()
}

fn strength_against_latency(summary: &Summary) -> Option<Chart> {
    let axis = |values| Axis::log(message!("axis-median-latency"), values, millis);
    let scene = strength_against(summary, message!("chart-strength-latency"), axis, |model| {
        model.latency_ms.p50
    })?;
    Some(Chart::new(summary, message!("caption-strength-latency"), scene))
}

fn strength_against_cost(summary: &Summary) -> Option<Chart> {
    let by_bills = |model: &Standing| Some(model.usage.billed_usd? * 1000.0 / model.decisions.max(1) as f64);
    let cost = |model: &Standing| model.cost_per_1000_usd.or(by_bills(model));
    let axis = |values| Axis::log(message!("axis-cost"), values, |usd| format!("${}", plain(usd)));
    let scene = strength_against(summary, message!("chart-strength-cost"), axis, cost)?;
    Some(Chart::new(summary, message!("caption-strength-cost"), scene))
}

fn strength_against(
    summary: &Summary,
    title: Message,
    axis: impl Fn(Vec<f64>) -> Axis,
    x_of: impl Fn(&Standing) -> Option<f64>,
) -> Option<Scene> {
    let mark = |model| Some((model, x_of(model).filter(|&x| x > 0.0)?, model.rating?));
    let marks: Vec<(&Standing, f64, Interval)> = summary.models().filter_map(mark).take(MOST_ROWS).collect();
    let x = axis(marks.iter().map(|&(_, x, _)| x).collect());
    let y = rating_axis(summary, marks.iter().flat_map(|(.., rating)| [rating.low, rating.high]));
    let measure = match summary.is_score_a_share() {
        true => message!("measure-score"),
        false => message!("measure-strength"),
    };
    let mut plot = Plot::xy(summary, title.with("measure", measure), x, y, &[]);
    for &(model, x, rating) in &marks {
        let colour = colour(summary, &model.name);
        let [low, at, high] = [rating.low, rating.value, rating.high].map(|y| plot.at(x, y));
        plot.scene.path([low, high], colour.alpha(0.5).stroke(4.0));
        plot.dot(at, colour);
        plot.label(summary, at, &model.name, colour);
    }
    (!marks.is_empty()).then_some(plot.scene)
}

fn latency_spread(summary: &Summary) -> Option<Chart> {
    let percentiles = |model: &Standing| {
        let median = model.latency_ms.p50.filter(|&median| median > 0.0)?;
        Some([median, model.latency_ms.p95?, model.latency_ms.p99?])
    };
    let timed = summary
        .models()
        .filter_map(|model| Some((model.name.as_str(), percentiles(model)?)));
    let (names, spreads): (Vec<_>, Vec<_>) = timed.take(MOST_ROWS).unzip();
    let axis = Axis::log(
        message!("axis-latency"),
        spreads.iter().flatten().copied().chain(summary.deadline_ms),
        millis,
    );
    let deadline_label = message!("mark-deadline").in_language(summary.language);
    let legend = Vec::from_iter(summary.deadline_ms.map(|_| (deadline_label.as_str(), BAD)));
    let mut plot = Plot::rows(summary, message!("chart-latency"), axis, &names, &legend);
    if let Some(deadline) = summary.deadline_ms {
        let [x, top] = plot.in_row(0, deadline);
        plot.scene
            .path([[x, top - 15.0], plot.at(deadline, 0.0)], BAD.dashed(1.5, 4.0));
    }
    for (row, (name, spread)) in names.iter().zip(spreads).enumerate() {
        let [p50, p95, p99] = spread.map(|ms| plot.in_row(row, ms));
        let colour = colour(summary, name);
        plot.scene.path([p50, p99], colour.alpha(0.6).stroke(2.0));
        plot.scene.path([p50, p95], colour.alpha(0.6).stroke(7.0));
        plot.dot(p50, colour);
    }
    (!names.is_empty()).then(|| Chart::new(summary, message!("caption-latency"), plot.scene))
}

fn failures(summary: &Summary) -> Option<Chart> {
    let failing = summary
        .players
        .iter()
        .filter(|player| player.role != Role::Control && player.has_failed_moves());
    let failing: Vec<&Standing> = failing.take(MOST_ROWS).collect();
    let kinds: BTreeSet<&str> = failing
        .iter()
        .flat_map(|player| player.failures.keys().copied())
        .collect();
    let kinds = Vec::from_iter(kinds);
    let parts: Vec<Message> = kinds.iter().map(|&kind| message!("heading-failure", kind)).collect();
    let share = |player: &Standing, part: usize| {
        let times = player.failures.get(kinds[part]);
        times.map_or(0.0, |&times| times as f64 / player.decisions as f64)
    };
    let axis_title = message!("axis-share-of-decisions");
    let scene = stacked_shares(summary, message!("chart-failures"), axis_title, &failing, &parts, share)?;
    Some(Chart::new(summary, message!("caption-failures"), scene))
}

/// Draws a bar for each player, made of its `share` of each part.
pub(crate) fn stacked_shares(
    summary: &Summary,
    title: Message,
    axis_title: Message,
    players: &[&Standing],
    parts: &[Message],
    share: impl Fn(&Standing, usize) -> f64,
) -> Option<Scene> {
    let names: Vec<&str> = players.iter().map(|player| player.name.as_str()).collect();
    let labels = summary.language.lines(parts);
    let mut shown: Vec<usize> = (0..parts.len()).collect();
    shown.retain(|&part| players.iter().any(|player| share(player, part) > 0.0));
    let legend: Vec<_> = shown
        .iter()
        .map(|&part| (labels[part].as_str(), palette::player(part + 1)))
        .collect();
    let totals = players
        .iter()
        .map(|player| shown.iter().map(|&part| share(player, part)).sum());
    let axis = Axis::linear(axis_title, totals.chain([0.0]), as_percent);
    let mut plot = Plot::rows(summary, title, axis, &names, &legend);
    for (row, player) in players.iter().enumerate() {
        let mut reached = 0.0;
        for (&part, &(_, colour)) in shown.iter().zip(&legend) {
            let [left, y] = plot.in_row(row, reached);
            reached += share(player, part);
            let [right, _] = plot.in_row(row, reached);
            plot.scene.rect([left, y - 8.0, right - left, 16.0], 0.0, colour);
        }
    }
    (!players.is_empty()).then_some(plot.scene)
}
