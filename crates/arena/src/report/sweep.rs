//! Result against answer delay: what each player loses to judgement, and what to slowness.

use std::collections::BTreeMap;

use serde::Serialize;
use shotclock_stats::{Interval, clustered_difference, holm, mean};

use super::format::{millis, number};
use super::{MatchLine, Standing};
use crate::{Format, Setup};

#[derive(Clone, Debug, Serialize)]
pub struct Sweep {
    /// What a result is: the share of points against the opponent, in percent, or the game's score.
    pub measure: String,
    /// By result at their own latency, best first.
    pub curves: Vec<Curve>,
    pub crossings: Vec<Crossing>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    pub name: String,
    /// A model's median latency, or a built-in's set delay.
    pub own_latency_ms: f64,
    pub latency_is_measured: bool,
    pub points: Vec<Point>,
    /// Read off the curve. Past its ends, the nearest point stands in.
    pub at_own_latency: f64,
    /// How far it is behind `cpu` at the shortest delay.
    pub lost_to_judgement: f64,
    /// How far it falls from the shortest delay to its own latency.
    pub lost_to_slowness: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Point {
    pub delay_ms: f64,
    pub result: Interval,
    #[serde(skip)]
    by_seed: Vec<f64>,
}

/// The `slow` player is ahead of the `fast` one, at the fast one's own latency, only if it answers by this deadline.
#[derive(Clone, Debug, Serialize)]
pub struct Crossing {
    pub slow: String,
    pub fast: String,
    pub deadline_ms: f64,
    /// Whether the slow player's lead at the fast one's latency is more than chance.
    pub decided: bool,
}

impl Sweep {
    /// `standings` are in the setup's order.
    pub(super) fn new(setup: &Setup, standings: &[Standing], matches: &[MatchLine]) -> Option<Self> {
        if !matches!(setup.format, Format::Sweep { .. }) || matches.is_empty() {
            return None;
        }
        let (top, measure) = match setup.entrants.get(setup.swept()) {
            Some(opponent) => (100.0, format!("% of points against {}", opponent.name())),
            None => (setup.best_score, setup.score_label.clone()),
        };
        let mut results = vec![BTreeMap::<_, Vec<f64>>::new(); setup.swept()];
        for lineup in matches.chunks(setup.seats) {
            let player = lineup[0].scoreline[0].0;
            let result = |line: &MatchLine| match line.scoreline[..] {
                [(first, a), (_, b)] => {
                    50.0 + 50.0 * f64::from(if first == player { a.total_cmp(&b) } else { b.total_cmp(&a) } as i8)
                }
                _ => line.scores[0],
            };
            let on_seed = lineup.iter().map(result).sum::<f64>() / lineup.len() as f64;
            results.get_mut(player)?.entry(setup.fixture(lineup[0].id)?.delay?).or_default().push(on_seed);
        }
        let points = |by_delay: &BTreeMap<std::time::Duration, Vec<f64>>| -> Option<Vec<Point>> {
            let point = |(delay, seeds): (&std::time::Duration, &Vec<f64>)| {
                let result = mean(seeds, top)?.interval().map(|result| result.clamp(0.0, top));
                Some(Point { delay_ms: delay.as_micros() as f64 / 1e3, result, by_seed: seeds.clone() })
            };
            by_delay.iter().map(point).collect::<Option<Vec<_>>>().filter(|points| !points.is_empty())
        };
        let curves: Vec<Vec<Point>> = results.iter().map(points).collect::<Option<_>>()?;
        let reference =
            setup.entrants.iter().position(|entrant| entrant.spec.kind == "cpu" && entrant.spec.options.is_empty())?;
        let ideal = curves.get(reference)?[0].result.value;
        let curve = |(points, standing): (Vec<Point>, &Standing)| {
            let own_latency_ms = standing.latency_ms.p50.unwrap_or(0.0);
            let (at_once, at_own_latency) = (points[0].result.value, mean_at(&points, own_latency_ms));
            Curve {
                name: standing.name.clone(),
                own_latency_ms,
                latency_is_measured: standing.role == crate::Role::Model,
                points,
                at_own_latency,
                lost_to_judgement: ideal - at_once,
                lost_to_slowness: at_once - at_own_latency,
            }
        };
        let mut curves: Vec<Curve> = curves.into_iter().zip(standings).map(curve).collect();
        let reference = curves[reference].name.clone();
        curves.sort_by(|a, b| b.at_own_latency.total_cmp(&a.at_own_latency));
        let rivals = || curves.iter().filter(|curve| curve.name != reference);
        let pairs = rivals().flat_map(|slow| rivals().map(move |fast| (slow, fast)));
        let pairs: Vec<_> = pairs.filter(|(slow, fast)| slow.own_latency_ms > fast.own_latency_ms).collect();
        let p_value = |&(slow, fast): &(&Curve, &Curve)| {
            let [a, b] = [slow, fast].map(|curve| results_at(&curve.points, fast.own_latency_ms));
            clustered_difference(&[&a], &[&b], top).map_or(1.0, |lead| lead.p_value())
        };
        let decided = holm(&pairs.iter().map(p_value).collect::<Vec<_>>());
        let crossings =
            pairs.iter().zip(decided).filter_map(|((slow, fast), decided)| crossing(slow, fast, decided)).collect();
        Some(Self { measure, curves, crossings })
    }

    pub(super) fn findings(&self) -> Vec<String> {
        let own =
            |name: &str| self.curves.iter().find(|curve| curve.name == name).map_or(0.0, |curve| curve.own_latency_ms);
        let crossings = self.crossings.iter().filter(|crossing| crossing.decided).map(|Crossing { slow, fast, deadline_ms, .. }| {
            let (deadline, takes) = (millis(deadline_ms.round()), millis(own(slow).round()));
            format!("{slow} and {fast} change places at about {deadline}: {slow} leads if it answers by then, and it takes {takes}.")
        });
        let losses =
            self.curves.iter().filter(|curve| curve.lost_to_judgement != 0.0 || curve.lost_to_slowness != 0.0).map(
                |curve| {
                    let (judgement, slowness) = (number(curve.lost_to_judgement), number(curve.lost_to_slowness));
                    let beyond = curve.points.last().is_some_and(|last| curve.own_latency_ms > last.delay_ms);
                    let beyond = if beyond { " or more, since it is slower than the longest delay" } else { "" };
                    format!("{} loses {judgement} to judgement and {slowness} to slowness{beyond}.", curve.name)
                },
            );
        let unit = format!("These are estimates, measured as {}. The table has their intervals.", self.measure);
        let mut lines: Vec<String> = crossings.chain(losses).collect();
        if lines.is_empty() {
            lines.push("Nobody loses anything to judgement, or to slowness at its own latency.".into());
        }
        lines.push(unit);
        lines
    }
}

/// Each seed's result, on the straight line between the delays on either side.
fn results_at(points: &[Point], delay_ms: f64) -> Vec<f64> {
    let after = points.partition_point(|point| point.delay_ms < delay_ms);
    let (a, b) = (&points[after.saturating_sub(1)], &points[after.min(points.len() - 1)]);
    let along = if a.delay_ms < b.delay_ms { (delay_ms - a.delay_ms) / (b.delay_ms - a.delay_ms) } else { 0.0 };
    a.by_seed.iter().zip(&b.by_seed).map(|(a, b)| a + (b - a) * along).collect()
}

fn mean_at(points: &[Point], delay_ms: f64) -> f64 {
    mean(&results_at(points, delay_ms), 0.0).map_or(0.0, |result| result.value)
}

/// Where a player that is slower, and better at an equal delay, falls to what the faster one gets.
fn crossing(slow: &Curve, fast: &Curve, decided: bool) -> Option<Crossing> {
    let level = fast.at_own_latency;
    if mean_at(&slow.points, fast.own_latency_ms) <= level {
        return None;
    }
    let falls = |pair: &&[Point]| {
        pair[1].delay_ms > fast.own_latency_ms && pair[0].result.value > level && pair[1].result.value <= level
    };
    let [a, b] = slow.points.windows(2).find(falls)? else { return None };
    let deadline_ms =
        a.delay_ms + (b.delay_ms - a.delay_ms) * (a.result.value - level) / (a.result.value - b.result.value);
    Some(Crossing { slow: slow.name.clone(), fast: fast.name.clone(), deadline_ms, decided })
}
