//! Result against answer delay: what each player loses to judgement, and what to slowness.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use shotclock_record::{Entrant, Setup};
use shotclock_verdict::stats::{clustered_difference, holm, mean};
use shotclock_wording::{Message, label, message};

use super::simulator;
use crate::figures::latency::in_millis;
use crate::figures::match_line::MatchLine;
use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::sections::sweep_tolerance::{Point, Tolerance};

/// What a sweep found. Its results are negated if lower is better.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Sweep {
    /// What a result is: the percentage of points against the opponent, or else the task's score.
    pub measure: String,
    /// The same, for any language.
    #[serde(skip)]
    pub(crate) measured_as: Message,
    /// One curve for each player, best first by the result at its own latency.
    pub curves: Vec<Curve>,
    /// The delays at which two players change places.
    pub crossings: Vec<Crossing>,
    /// The name of the `random` that tolerances are measured against, if there is one.
    #[serde(skip)]
    pub(crate) control: Option<String>,
}

/// One player's results at each delay.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Curve {
    pub name: String,
    /// A model's median latency, or a built-in player's set delay.
    pub own_latency_ms: f64,
    /// The delay that this latency makes. A simulator's ticks can be long, so there it is rounded up to a whole one.
    #[serde(skip)]
    pub(crate) own_delay_ms: f64,
    /// Whether that latency was measured, and not set.
    pub latency_is_measured: bool,
    /// Its result at each delay, shortest first.
    pub points: Vec<Point>,
    /// Its result at its own latency, read off the curve. Past either end, the nearest point stands in.
    pub at_own_latency: f64,
    /// How far it is behind `cpu` at the shortest delay, or behind the best player if the task has no `cpu`.
    pub lost_to_judgement: f64,
    /// How far it falls from the shortest delay to its own latency.
    pub lost_to_slowness: f64,
    /// How much delay it can take. It is known if the sweep has `random`, and this player is shown to beat it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub tolerance: Option<Tolerance>,
}

/// A slow player is ahead of a fast one, at the fast one's own latency, only if it answers by a deadline.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Crossing {
    pub slow: String,
    pub fast: String,
    pub deadline_ms: f64,
    /// Whether the slow player's lead at the fast one's latency is more than chance.
    pub decided: bool,
}

/// One player's result on each seed, by delay.
type ResultsByDelay = BTreeMap<Duration, Vec<f64>>;

impl Sweep {
    /// The summary's players must be in the setup's order. Returns `None` if no seed is finished.
    pub(crate) fn new(summary: &Summary) -> Option<Self> {
        let setup = &summary.setup;
        let results = results_by_player(setup, &summary.matches)?;
        let opponent = setup.sweep_opponent().map(|place| &setup.entrants[place]);
        let swept: Vec<usize> = (0..setup.entrants.len())
            .filter(|&place| Some(place) != setup.sweep_opponent())
            .collect();
        let all_results = || results.iter().flat_map(BTreeMap::values).flatten().copied();
        let origin = setup.metric.origin(all_results());
        let furthest = all_results().fold(0.0, |most: f64, result| most.max((result - origin).abs()));
        let range = if opponent.is_some() {
            100.0
        } else {
            setup.metric.range().unwrap_or(furthest)
        };
        let clamp = |result: f64| {
            if opponent.is_some() {
                result.clamp(0.0, 100.0)
            } else {
                setup.metric.clamp_merit(result)
            }
        };
        let point = |(delay, by_seed): (Duration, Vec<f64>)| {
            Some(Point {
                delay_ms: in_millis(delay),
                result: mean(&by_seed, range)?.interval().map(clamp),
                by_seed,
            })
        };
        let points_of = |by_delay: ResultsByDelay| {
            by_delay
                .into_iter()
                .map(point)
                .collect::<Option<Vec<_>>>()
                .filter(|points| !points.is_empty())
        };
        let points: Vec<Vec<Point>> = results.into_iter().map(points_of).collect::<Option<_>>()?;

        let place_of_plain = |kind: &str| {
            let is_plain = |entrant: &Entrant| entrant.spec.kind == kind && entrant.spec.options.is_empty();
            swept.iter().map(|&place| &setup.entrants[place]).position(is_plain)
        };
        let reference = place_of_plain("cpu");
        let control = place_of_plain("random");
        let control_results = control.map(|place| points[place][0].by_seed.clone());
        let undelayed = |points: &Vec<Point>| points[0].result.value;
        let ideal = reference.and_then(|reference| points.get(reference)).map(undelayed);
        let ideal = ideal.or(points.iter().map(undelayed).reduce(f64::max))?;
        let mut curves: Vec<Curve> = points
            .into_iter()
            .zip(swept.iter().map(|&place| &summary.players[place]))
            .map(|(points, player)| Curve::new(setup, player, points, ideal, control_results.as_deref()))
            .collect();
        curves.sort_by(|a, b| b.at_own_latency.total_cmp(&a.at_own_latency));

        let baseline_name = reference.or(control).map(|place| setup.entrants[swept[place]].name());
        let rivals: Vec<&Curve> = curves
            .iter()
            .filter(|curve| Some(curve.name.as_str()) != baseline_name)
            .collect();
        let crossings = crossings(&rivals, range);
        let measured_as = match opponent {
            Some(opponent) => message!("sweep-share-of-points", opponent = opponent.name()),
            None => label(&setup.metric.unit),
        };
        Some(Self {
            measure: measured_as.to_string(),
            measured_as,
            curves,
            crossings,
            control: control.map(|place| setup.entrants[swept[place]].name().to_owned()),
        })
    }
}

impl Curve {
    fn new(setup: &Setup, player: &Standing, points: Vec<Point>, ideal: f64, control: Option<&[f64]>) -> Self {
        let tolerance = control.and_then(|control| Tolerance::of(&points, control));
        let own_latency_ms = player.latency_ms.p50.unwrap_or(0.0);
        let undelayed = points[0].result.value;
        let tick_ms = simulator::tick_ms(setup).map(|tick_ms| tick_ms / setup.clock.pace);
        let own_delay_ms = tick_ms.map_or(own_latency_ms, |tick_ms| (own_latency_ms / tick_ms).ceil() * tick_ms);
        let at_own_latency = mean_at(&points, own_delay_ms);
        Self {
            name: player.name.clone(),
            own_latency_ms,
            own_delay_ms,
            latency_is_measured: player.is_model(),
            points,
            tolerance,
            at_own_latency,
            lost_to_judgement: ideal - undelayed,
            lost_to_slowness: undelayed - at_own_latency,
        }
    }

    /// Whether its own latency is past the longest delay.
    pub(crate) fn is_off_the_scale(&self) -> bool {
        self.points
            .last()
            .is_some_and(|last| self.own_latency_ms > last.delay_ms)
    }
}

/// Returns the results of every player but the opponent, in order.
fn results_by_player(setup: &Setup, matches: &[MatchLine]) -> Option<Vec<ResultsByDelay>> {
    let mut results = vec![ResultsByDelay::new(); setup.entrants.len()];
    // Head to head, a player's two matches at one delay are next to each other, and it is in the first seat of the first.
    for both_ends in matches.chunks(setup.seats) {
        let player = both_ends[0].scores[0].player;
        let result = |line: &MatchLine| match line.scores[..] {
            [first, second] if first.player == player => 100.0 * first.points_against(second),
            [first, second] => 100.0 * second.points_against(first),
            _ => line.scores[0].merit,
        };
        let delay = setup.scheduled_match(both_ends[0].id)?.delay?;
        let on_seed = both_ends.iter().map(result).sum::<f64>() / both_ends.len() as f64;
        results.get_mut(player)?.entry(delay).or_default().push(on_seed);
    }
    if let Some(opponent) = setup.sweep_opponent() {
        results.remove(opponent);
    }
    Some(results)
}

fn crossings(rivals: &[&Curve], range: f64) -> Vec<Crossing> {
    let pairs = rivals
        .iter()
        .flat_map(|&slow| rivals.iter().map(move |&fast| [slow, fast]));
    let pairs: Vec<[&Curve; 2]> = pairs
        .filter(|[slow, fast]| slow.own_delay_ms > fast.own_delay_ms)
        .collect();
    let p_value = |[slow, fast]: &[&Curve; 2]| {
        let [slow, fast] = [slow, fast].map(|curve| results_at(&curve.points, fast.own_delay_ms));
        clustered_difference(&[&slow], &[&fast], range).map_or(1.0, |lead| lead.p_value())
    };
    let decided = holm(&pairs.iter().map(p_value).collect::<Vec<_>>());
    pairs
        .iter()
        .zip(decided)
        .filter_map(|([slow, fast], decided)| crossing(slow, fast, decided))
        .collect()
}

/// Where a player that is slower, and better at an equal delay, falls to what the faster one gets.
fn crossing(slow: &Curve, fast: &Curve, decided: bool) -> Option<Crossing> {
    let level = fast.at_own_latency;
    if mean_at(&slow.points, fast.own_delay_ms) <= level {
        return None;
    }
    let falls_through = |[before, after]: &&[Point; 2]| {
        after.delay_ms > fast.own_delay_ms && before.result.value > level && after.result.value <= level
    };
    let [before, after] = slow.points.array_windows().find(falls_through)?;
    let along = (before.result.value - level) / (before.result.value - after.result.value);
    let deadline_ms = before.delay_ms + (after.delay_ms - before.delay_ms) * along;
    Some(Crossing {
        slow: slow.name.clone(),
        fast: fast.name.clone(),
        deadline_ms,
        decided,
    })
}

/// Each seed's result at a delay, on the straight line between the points on either side.
fn results_at(points: &[Point], delay_ms: f64) -> Vec<f64> {
    let next = points.partition_point(|point| point.delay_ms < delay_ms);
    let before = &points[next.saturating_sub(1)];
    let after = &points[next.min(points.len() - 1)];
    let span = after.delay_ms - before.delay_ms;
    let along = if span > 0.0 {
        (delay_ms - before.delay_ms) / span
    } else {
        0.0
    };
    before
        .by_seed
        .iter()
        .zip(&after.by_seed)
        .map(|(before, after)| before + (after - before) * along)
        .collect()
}

fn mean_at(points: &[Point], delay_ms: f64) -> f64 {
    mean(&results_at(points, delay_ms), 0.0).map_or(0.0, |result| result.value)
}
