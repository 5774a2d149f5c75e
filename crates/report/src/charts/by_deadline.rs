//! The same answers, graded against a range of deadlines.

use std::time::Duration;

use serde::Serialize;
use shotclock_core::is_late;
use shotclock_core::palette::BAD;
use shotclock_verdict::{PlayerAnswers, Ranking};
use shotclock_wording::{message, millis};

use crate::charts::chart::Chart;
use crate::charts::common::{MOST_ROWS, legend, rating_axis};
use crate::charts::plot::{Axis, Plot};
use crate::figures::latency::in_millis;
use crate::figures::summary::Summary;
use crate::findings::pick::Choice;

const POINTS_ON_A_CURVE: usize = 160;
/// The slider stops at these numbers times each power of ten, and at fewer of them if it would have too many stops.
const ROUND_NUMBERS: [f64; 13] = [1.0, 1.2, 1.5, 1.8, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 7.0, 8.0];
const MOST_STOPS: usize = 48;
const FEWEST_STOPS: usize = 6;
/// Each stop takes a pass over the answers, so a large run gets only as many stops as this many answers allow.
const ANSWERS_FOR_ALL_STOPS: usize = 4_000_000;

/// What a report would say under one deadline.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct AtDeadline {
    pub deadline_ms: f64,
    /// The sentences that say what to use.
    pub verdict: Vec<String>,
    /// The name or the spec of what to use.
    pub pick: Option<String>,
    /// Each player's result, in the setup's order.
    pub scores: Vec<ScoreAtDeadline>,
}

/// One player's result under one deadline.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct ScoreAtDeadline {
    pub player: String,
    /// Its mean score, negated if lower is better.
    pub score_mean: f64,
    /// That score as a table shows it.
    pub shown: String,
    /// The share of its answers that are in time.
    pub in_time: f64,
}

/// One player's score as the deadline grows.
struct Curve<'a> {
    name: &'a str,
    /// The mean merit and the share in time, at each of some deadlines.
    points: Vec<(f64, f64)>,
}

impl<'a> Curve<'a> {
    /// The deadlines must be in rising order.
    fn new(player: &'a PlayerAnswers, deadlines: &[Duration]) -> Self {
        // Each answer adds its gain at the first deadline that it meets.
        let mut gains = vec![(0.0, 0.0); deadlines.len() + 1];
        let mut merit = 0.0;
        for answer in &player.answers {
            let first_met = deadlines.partition_point(|&deadline| is_late(answer.latency(), Some(deadline)));
            gains[first_met].0 += f64::from(answer.merit) - f64::from(answer.unanswered_merit);
            gains[first_met].1 += 1.0;
            merit += f64::from(answer.unanswered_merit);
        }
        let count = player.answers.len() as f64;
        let mut in_time = 0.0;
        let point = |(gain, answers): &(f64, f64)| {
            merit += gain;
            in_time += answers;
            (merit / count, in_time / count)
        };
        Self {
            name: &player.name,
            points: gains[..deadlines.len()].iter().map(point).collect(),
        }
    }
}

fn players(summary: &Summary) -> Vec<&PlayerAnswers> {
    let answers = summary.answers.iter().filter(|answers| answers.can_regrade);
    answers.flat_map(|answers| answers.regradable(&summary.setup)).collect()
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

/// Grades the answers against round deadlines, and against the report's own.
pub(crate) fn at_deadlines(summary: &Summary) -> Vec<AtDeadline> {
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

    let curves: Vec<Curve> = players.iter().map(|player| Curve::new(player, &deadlines)).collect();
    let at_deadline = |(place, &deadline): (usize, &Duration)| {
        let everyone = summary.answers.iter().flat_map(|answers| &answers.players);
        let merits = everyone.map(|player| player.merits(Some(deadline)).collect());
        let ranking = Ranking::of_solo_merits(&summary.setup.contest(), merits.collect());
        let choice = Choice::new(summary, &ranking, Some(deadline));
        let score = |curve: &Curve| {
            let (score_mean, in_time) = curve.points[place];
            let shown = summary.score_format()(summary.setup.metric.score(score_mean));
            ScoreAtDeadline {
                player: curve.name.to_owned(),
                score_mean,
                shown,
                in_time,
            }
        };
        AtDeadline {
            deadline_ms: in_millis(deadline),
            verdict: summary.language.lines(&choice.findings()),
            pick: choice.pick.ok().map(|pick| pick.player),
            scores: curves.iter().map(score).collect(),
        }
    };
    deadlines.iter().enumerate().map(at_deadline).collect()
}

pub(crate) fn chart(summary: &Summary) -> Option<Chart> {
    let x = Axis::log(message!("axis-deadline"), range_ms(summary)?, millis);
    let [low, high] = x.ends();
    let steps = (0..POINTS_ON_A_CURVE).map(|step| step as f64 / (POINTS_ON_A_CURVE - 1) as f64);
    let deadlines: Vec<Duration> = steps.map(|along| duration(low * (high / low).powf(along))).collect();
    let curves: Vec<Curve> = players(summary)
        .into_iter()
        .take(MOST_ROWS)
        .map(|player| Curve::new(player, &deadlines))
        .collect();
    let merits = curves.iter().flat_map(|curve| &curve.points).map(|&(merit, _)| merit);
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
            .map(|(&deadline, &(merit, _))| plot.at(in_millis(deadline), merit));
        let points: Vec<_> = points.collect();
        plot.scene.path(points, colour.stroke(2.5));
    }
    Some(Chart::new(summary, message!("caption-by-deadline"), plot.scene))
}
