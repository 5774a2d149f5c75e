//! The same answers, graded against a range of deadlines.

use std::time::Duration;

use serde::Serialize;
use shotclock_core::is_late;
use shotclock_core::palette::BAD;
use shotclock_verdict::CaseTraits;
use shotclock_verdict::{PlayerAnswers, Ranking};
use shotclock_wording::{message, millis};

use crate::charts::chart::Chart;
use crate::charts::common::{MOST_ROWS, legend, rating_axis};
use crate::charts::plot::{Axis, Plot};
use crate::figures::latency::in_millis;
use crate::figures::summary::Summary;
use crate::findings::pick::Choice;
use crate::sections::shortlist::Shortlist;
use crate::tables::table::Table;

const POINTS_ON_A_CURVE: usize = 160;
/// The slider stops at these numbers times each power of ten, and at fewer of them if it would have too many stops.
const ROUND_NUMBERS: [f64; 13] = [1.0, 1.2, 1.5, 1.8, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 7.0, 8.0];
const MOST_STOPS: usize = 48;
const FEWEST_STOPS: usize = 8;
/// Each stop takes a pass over the answers, so a large run gets only as many stops as this many answers allow.
const ANSWERS_FOR_ALL_STOPS: usize = 400_000;

/// What a report would say under one deadline.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct AtDeadline {
    pub deadline_ms: f64,
    /// The sentences that say what to use.
    pub verdict: Vec<String>,
    /// The name or the spec of what to use.
    pub pick: Option<String>,
    /// The candidates, with the pick among them.
    pub table: Table,
}

/// One player's score as the deadline grows.
struct Curve<'a> {
    name: &'a str,
    /// The mean merit at each of some deadlines.
    points: Vec<f64>,
}

impl<'a> Curve<'a> {
    /// The deadlines must be in rising order.
    fn new(player: &'a PlayerAnswers, cases: &[CaseTraits], deadlines: &[Duration]) -> Self {
        // Each answer adds its gain at the first deadline that it meets.
        let mut gains = vec![0.0; deadlines.len() + 1];
        let (mut merit, mut weight) = (0.0, 0.0);
        for (answer, case) in player.answers.iter().zip(cases) {
            let first_met = deadlines.partition_point(|&deadline| is_late(answer.latency(), Some(deadline)));
            gains[first_met] += case.weight * f64::from(answer.merit - answer.unanswered_merit);
            merit += case.weight * f64::from(answer.unanswered_merit);
            weight += case.weight;
        }
        let point = |gain: &f64| {
            merit += gain;
            merit / weight
        };
        Self {
            name: &player.name,
            points: gains[..deadlines.len()].iter().map(point).collect(),
        }
    }
}

/// Returns the players whose answers show what they would do under another deadline. A hybrid's depend on its own.
fn players(summary: &Summary) -> Vec<&PlayerAnswers> {
    let players = summary
        .answers
        .iter()
        .flat_map(|answers| &answers.players)
        .zip(&summary.setup.entrants);
    let regradable =
        players.filter(|(player, entrant)| !player.answers.is_empty() && !player.is_control && !entrant.is_hybrid());
    regradable.map(|(player, _)| player).collect()
}

/// Returns the shortest and the longest deadline worth showing, in milliseconds, if any answer took time.
fn range_ms(summary: &Summary) -> Option<[f64; 2]> {
    let names: Vec<&str> = players(summary).iter().map(|player| player.name.as_str()).collect();
    let timed = || {
        summary
            .players
            .iter()
            .filter(|player| player.is_timed() && names.contains(&player.name.as_str()))
    };
    let shortest = timed().filter_map(|player| player.latency_ms.p50).reduce(f64::min)?;
    let longest = timed().filter_map(|player| player.latency_ms.p99).reduce(f64::max)?;
    let low = summary.deadline_ms.map_or(shortest, |deadline| deadline.min(shortest));
    let high = summary.deadline_ms.map_or(longest, |deadline| deadline.max(longest));
    Some([(low / 2.0).max(0.01), (high * 1.5).max(0.1)])
}

fn duration(ms: f64) -> Duration {
    Duration::from_micros((ms * 1e3).round() as u64)
}

/// Returns some round deadlines that are worth trying, and the report's own.
pub(crate) fn stops(summary: &Summary) -> Vec<Duration> {
    let Some([low, high]) = range_ms(summary) else {
        return Vec::new();
    };
    let players = players(summary);
    let answer_count: usize = players.iter().map(|player| player.answers.len()).sum();
    let most_stops = (ANSWERS_FOR_ALL_STOPS / answer_count.max(1)).clamp(FEWEST_STOPS, MOST_STOPS);
    let round = (-2..8).flat_map(|power| ROUND_NUMBERS.map(|number| number * 10f64.powi(power)));
    let in_range: Vec<f64> = round.filter(|ms| (low..=high).contains(ms)).collect();
    let stops = in_range
        .iter()
        .rev()
        .step_by(in_range.len().div_ceil(most_stops).max(1));
    let mut deadlines: Vec<Duration> = stops
        .map(|&ms| duration(ms))
        .chain(summary.setup.clock.deadline)
        .collect();
    deadlines.sort();
    deadlines.dedup();
    deadlines
}

pub(crate) fn at_deadlines(summary: &Summary) -> Vec<AtDeadline> {
    let at_deadline = |deadline: Duration| {
        let ranking = Ranking::of_answers(&summary.setup.contest(), summary.answers.as_ref()?, Some(deadline));
        let choice = Choice::new(summary, &ranking, Some(deadline))?;
        Some(AtDeadline {
            deadline_ms: in_millis(deadline),
            verdict: summary.language.lines(&choice.findings()),
            table: Shortlist::new(&choice.selection)
                .table(summary)
                .in_language(summary.language),
            pick: choice.selection.pick.ok().map(|pick| pick.winner.player),
        })
    };
    stops(summary).into_iter().filter_map(at_deadline).collect()
}

pub(crate) fn chart(summary: &Summary) -> Option<Chart> {
    let x = Axis::log(message!("axis-deadline"), range_ms(summary)?, millis);
    let [low, high] = x.ends();
    let steps = (0..POINTS_ON_A_CURVE).map(|step| step as f64 / (POINTS_ON_A_CURVE - 1) as f64);
    let deadlines: Vec<Duration> = steps.map(|along| duration(low * (high / low).powf(along))).collect();
    let cases = &summary.answers.as_ref()?.cases;
    let curves: Vec<Curve> = players(summary)
        .into_iter()
        .take(MOST_ROWS)
        .map(|player| Curve::new(player, cases, &deadlines))
        .collect();
    let merits = curves.iter().flat_map(|curve| &curve.points).copied();
    let deadline_label = message!("mark-deadline").in_language(summary.language);
    let mut legend = legend(summary, curves.iter().map(|curve| curve.name));
    legend.extend(summary.deadline_ms.map(|_| (deadline_label.as_str(), BAD)));
    let mut plot = Plot::xy(
        summary,
        message!("chart-by-deadline"),
        x,
        rating_axis(summary, merits),
        &legend,
    );
    if let Some(deadline) = summary.deadline_ms {
        let line = [f64::MIN, f64::MAX].map(|y| plot.at(deadline, y));
        plot.scene.path(line, BAD.dashed(1.5, 4.0));
    }
    for (curve, (_, colour)) in curves.iter().zip(&legend) {
        let points = deadlines
            .iter()
            .zip(&curve.points)
            .map(|(&deadline, &merit)| plot.at(in_millis(deadline), merit));
        let points: Vec<_> = points.collect();
        plot.scene.path(points, colour.stroke(2.5));
    }
    Some(Chart::new(summary, message!("caption-by-deadline"), plot.scene))
}
