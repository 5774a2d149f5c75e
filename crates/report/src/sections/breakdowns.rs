//! The tables and charts of what a task counts in order to explain a result.

use shotclock_core::{Breakdown, BreakdownKind};
use shotclock_wording::{Message, message, percent, whole};

use crate::charts::chart::Chart;
use crate::charts::common::{MOST_ROWS, colour, stacked_shares};
use crate::charts::plot::{Axis, Plot, as_percent, plain};
use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::tables::common::{PlayerColumn, by_player};
use crate::tables::draft::Draft;

/// More lines than this would hide each other.
const MOST_RACERS: usize = 10;

pub(crate) fn of_kind(summary: &Summary, kind: BreakdownKind) -> impl Iterator<Item = &Breakdown> {
    summary
        .setup
        .breakdowns
        .iter()
        .filter(move |breakdown| breakdown.kind == kind)
}

pub(crate) fn part_name(breakdown: &Breakdown, part: &str) -> Message {
    about_part(message!("part-name"), breakdown, part)
}

fn part_heading(breakdown: &Breakdown, part: &str) -> Message {
    about_part(message!("heading-part"), breakdown, part)
}

fn about_part(message: Message, breakdown: &Breakdown, part: &str) -> Message {
    message
        .with("key", format!("{}-{part}", breakdown.key))
        .with("part", part)
}

fn title(breakdown: &Breakdown) -> Message {
    message!("table-breakdown", key = &*breakdown.key)
}

/// The players that have anything to count in a breakdown.
fn counted<'a>(summary: &'a Summary, breakdown: &Breakdown) -> Vec<&'a Standing> {
    let mut players = summary.ranked_first();
    players.retain(|player| total(player, breakdown) > 0);
    players
}

fn total(player: &Standing, breakdown: &Breakdown) -> u64 {
    player.counts(breakdown).iter().sum()
}

fn share(player: &Standing, breakdown: &Breakdown, part: usize) -> f64 {
    player.counts(breakdown)[part] as f64 / total(player, breakdown) as f64
}

/// A table of causes for each kind of setback. A cause that never arose has no column.
pub(crate) fn tables(summary: &Summary) -> Vec<Draft> {
    let table = |breakdown: &Breakdown| {
        let players = counted(summary, breakdown);
        let mut columns = vec![PlayerColumn::figure(message!("column-total"), |player| {
            whole(total(player, breakdown))
        })];
        for (place, part) in breakdown.parts.iter().enumerate() {
            if players.iter().any(|player| player.counts(breakdown)[place] > 0) {
                let cell = move |player: &Standing| percent(share(player, breakdown, place));
                let column = PlayerColumn::figure(part_heading(breakdown, part), cell)
                    .with_id(format!("{}-{part}", breakdown.key))
                    .with_definition(about_part(message!("definition-part"), breakdown, part));
                columns.push(column);
            }
        }
        by_player(title(breakdown), players, columns).with_id(format!("table-{}", breakdown.key))
    };
    of_kind(summary, BreakdownKind::Setbacks).map(table).collect()
}

/// Charts the first breakdown of each kind that has a picture.
pub(crate) fn charts(summary: &Summary) -> Vec<Chart> {
    let first = |kind| of_kind(summary, kind).next();
    let charts = [
        first(BreakdownKind::Race).and_then(|breakdown| race(summary, breakdown)),
        first(BreakdownKind::Gains).and_then(|breakdown| mix(summary, breakdown, "gains")),
        first(BreakdownKind::Setbacks).and_then(|breakdown| mix(summary, breakdown, "setbacks")),
    ];
    charts.into_iter().flatten().collect()
}

fn mix(summary: &Summary, breakdown: &Breakdown, id: &'static str) -> Option<Chart> {
    let mut players = counted(summary, breakdown);
    players.truncate(MOST_ROWS);
    let parts: Vec<Message> = breakdown
        .parts
        .iter()
        .map(|part| part_heading(breakdown, part))
        .collect();
    let scene = stacked_shares(
        summary,
        title(breakdown),
        message!("axis-share"),
        &players,
        &parts,
        |player, part| share(player, breakdown, part),
    )?;
    Some(Chart {
        id: id.into(),
        ..Chart::new(summary, message!("caption-breakdown"), scene)
    })
}

fn mean_scores(player: &Standing, race: &Breakdown) -> Vec<f64> {
    let totals = player.counts(race).into_iter();
    totals
        .map(|total| total as f64 / player.matches.max(1) as f64)
        .collect()
}

/// Whether a player was ahead of every other ranked player at each step of a race. It is empty if there is no contest.
pub(crate) fn leading_steps(summary: &Summary, player: &Standing, race: &Breakdown) -> Vec<bool> {
    let (own, rivals): (Vec<_>, Vec<_>) = summary.ranked().into_iter().partition(|it| it.name == player.name);
    if own.is_empty() || rivals.is_empty() {
        return Vec::new();
    }
    let rivals: Vec<Vec<f64>> = rivals.iter().map(|rival| mean_scores(rival, race)).collect();
    let steps = mean_scores(player, race).into_iter().enumerate();
    steps
        .map(|(step, score)| rivals.iter().all(|rival| score > rival[step]))
        .collect()
}

fn race(summary: &Summary, breakdown: &Breakdown) -> Option<Chart> {
    let mut players = summary.ranked();
    players.retain(|player| total(player, breakdown) > 0);
    players.truncate(MOST_RACERS);
    let lines: Vec<Vec<f64>> = players.iter().map(|player| mean_scores(player, breakdown)).collect();
    let legend: Vec<_> = players
        .iter()
        .map(|player| (player.name.as_str(), colour(summary, &player.name)))
        .collect();
    let x = Axis::linear(message!("axis-share-played"), [0.0, 1.0], as_percent);
    let y = Axis::linear(
        summary.mean_score_label(),
        lines.iter().flatten().copied().chain([0.0]),
        plain,
    );
    let mut plot = Plot::xy(summary, message!("chart-race"), x, y, &legend);
    for (line, &(_, colour)) in lines.iter().zip(&legend) {
        let scores = [0.0].iter().chain(line).enumerate();
        let points: Vec<_> = scores
            .map(|(step, &score)| plot.at(step as f64 / line.len() as f64, score))
            .collect();
        plot.scene.path(points, colour.stroke(2.5));
    }
    (!lines.is_empty()).then(|| Chart::new(summary, message!("caption-race"), plot.scene))
}
