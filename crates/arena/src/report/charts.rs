//! Which charts a report has. One with nothing to show is left out.

use std::collections::BTreeSet;

use serde::Serialize;
use shotclock_core::palette::{self, BAD, GOOD, INK, MUTED, PANEL, RULE};
use shotclock_core::{Colour, Font, Scene};
use shotclock_stats::Interval;

use super::format::{millis, whole};
use super::plot::{Axis, LABEL, NOTE, Plot, WIDTH, panel};
use super::{Report, Standing};
use crate::{Format, Role};

/// A larger field shows its leaders. The tables have everyone.
const MOST_ROWS: usize = 24;
const MOST_IN_GRID: usize = 10;

#[derive(Clone, Debug, Serialize)]
pub struct Chart {
    /// Fit for a file name.
    pub id: &'static str,
    /// How to read it.
    pub caption: &'static str,
    pub scene: Scene,
}

impl Report {
    pub fn charts(&self) -> Vec<Chart> {
        let latency = |player: &Standing| player.latency_ms.p50;
        let cost = |player: &Standing| Some(player.usage.cost_usd? * 1000.0 / player.decisions.max(1) as f64);
        let charts = [
            (
                "ratings",
                "Each dot is an estimate, and its bar the 95% interval. Two bars can overlap and the verdict still tell the players apart, since it compares them seed by seed.",
                self.ratings(),
            ),
            ("head-to-head", "The share of points that each row took from each column.", self.grid()),
            (
                "sweep",
                "Each line is one player with its answers made to land after each delay. The ring marks its own latency.",
                self.curves(),
            ),
            (
                "strength-latency",
                "Up is stronger and left is faster. Only measured latencies are shown.",
                self.strength_against("latency", "Median latency", latency, millis),
            ),
            (
                "strength-cost",
                "Up is stronger and left is cheaper. Models of unknown price are left out.",
                self.strength_against("cost", "Cost of 1,000 decisions", cost, |usd| format!("${}", plain(usd))),
            ),
            (
                "latency",
                "The dot is the median, the thick bar reaches the 95th percentile and the thin one the 99th.",
                self.latency_spread(),
            ),
            ("failures", "The share of each player's decisions that failed, by kind.", self.failure_bars()),
            (
                "calibration",
                "How often an option was the oracle's pick, against the probability given to it. The dashed line is perfect.",
                self.reliability(),
            ),
        ];
        charts.into_iter().filter_map(|(id, caption, scene)| Some(Chart { id, caption, scene: scene? })).collect()
    }

    /// The same in every chart, and in the videos.
    fn colour(&self, name: &str) -> Colour {
        let among = |name: &str| self.setup.entrants.iter().position(|entrant| entrant.name() == name);
        let group =
            || self.contenders.iter().find(|contender| contender.name == name).and_then(|c| among(&c.players[0]));
        among(name).or_else(group).map_or(MUTED, palette::player)
    }

    /// What a rating measures.
    fn scale(&self) -> String {
        match (&self.format, self.setup.seats) {
            (Format::Drill, _) => format!("Regret in {}, negated", self.setup.score_label),
            (_, 1) => format!("Mean {}", self.setup.score_label),
            _ => "Elo, with the field's mean at 0".into(),
        }
    }

    fn ratings(&self) -> Option<Scene> {
        let shown = &self.contenders[..self.contenders.len().min(MOST_ROWS)];
        let is_drill = self.format == Format::Drill;
        let signed = |value: f64| if is_drill { 0.0 - value } else { value };
        let measure = if is_drill {
            format!("Mean regret in {} (lower is better)", self.setup.score_label)
        } else {
            self.scale()
        };
        let axis = Axis::linear(&measure, shown.iter().flat_map(|c| [c.rating.low, c.rating.high].map(signed)), plain);
        let names: Vec<_> = shown.iter().map(|contender| &*contender.name).collect();
        let mut plot =
            Plot::rows(&format!("Ratings: {}, {} clock", self.setup.title(), self.clock.name()), axis, &names, &[]);
        for (row, contender) in shown.iter().enumerate() {
            let (Interval { value, low, high }, colour) = (contender.rating, self.colour(&contender.name));
            let [value, low, high] = [value, low, high].map(|x| plot.in_row(row, signed(x)));
            plot.scene.path([low, high], colour.alpha(0.5).stroke(5.0));
            plot.dot(value, colour);
        }
        (!shown.is_empty()).then_some(plot.scene)
    }

    fn grid(&self) -> Option<Scene> {
        self.head_to_head.first()?;
        let names: Vec<&str> = self.players.iter().take(MOST_IN_GRID).map(|player| &*player.name).collect();
        let (left, top, height) = (190.0, 84.0, 38.0);
        let width = (WIDTH - left - 24.0) / names.len() as f32;
        let mut scene = panel("Head to head", top + height * names.len() as f32 + 24.0);
        for (row, name) in names.iter().enumerate() {
            let y = top + height * row as f32;
            scene.text([left - 12.0, y + 23.0], LABEL.fit(name, left - 36.0), LABEL.right());
            scene.text([left + width * (row as f32 + 0.5), top - 10.0], NOTE.fit(name, width - 6.0), NOTE.centred());
            for (column, other) in names.iter().enumerate() {
                let area = [left + width * column as f32 + 1.5, y + 1.5, width - 3.0, height - 3.0];
                let Some(pair) =
                    self.head_to_head.iter().find(|h| h.players == [*name, *other] || h.players == [*other, *name])
                else {
                    scene.rect(area, 5.0, RULE.alpha(0.35));
                    continue;
                };
                let share = if pair.players[0] == *name { pair.points } else { 1.0 - pair.points };
                scene.rect(area, 5.0, RULE.mix(if share > 0.5 { GOOD } else { BAD }, (share as f32 - 0.5).abs() * 1.1));
                scene.text(
                    [area[0] + area[2] / 2.0, y + 24.0],
                    as_percent(share),
                    Font::new(14.0, INK).bold().centred(),
                );
            }
        }
        Some(scene)
    }

    fn curves(&self) -> Option<Scene> {
        let sweep = self.sweep.as_ref()?;
        let points = || sweep.curves.iter().flat_map(|curve| &curve.points);
        let x = Axis::linear("Answer delay", points().map(|point| point.delay_ms), millis);
        let y = Axis::linear(&sweep.measure, points().map(|point| point.result.high).chain([0.0]), plain);
        let legend: Vec<_> = sweep.curves.iter().map(|curve| (&*curve.name, self.colour(&curve.name))).collect();
        let mut plot = Plot::xy("Result against answer delay", x, y, &legend);
        for (curve, &(_, colour)) in sweep.curves.iter().zip(&legend) {
            let line = |y: fn(Interval) -> f64| {
                curve.points.iter().map(|p| plot.at(p.delay_ms, y(p.result))).collect::<Vec<_>>()
            };
            let (middle, low, high) = (line(|r| r.value), line(|r| r.low), line(|r| r.high));
            plot.scene.path(high.into_iter().chain(low.into_iter().rev()), colour.alpha(0.12));
            middle.iter().for_each(|&point| plot.scene.circle(point, 3.0, colour));
            plot.scene.path(middle, colour.stroke(2.0));
        }
        for (curve, &(_, colour)) in sweep.curves.iter().zip(&legend) {
            let longest = curve.points.last()?.delay_ms;
            let at = plot.at(curve.own_latency_ms.min(longest), curve.at_own_latency);
            plot.scene.circle(at, 7.5, colour.stroke(2.5));
            let kind = if curve.latency_is_measured { "measured" } else { "set" };
            let beyond = if curve.own_latency_ms > longest { ", off the scale" } else { "" };
            plot.label(
                [at[0], at[1] + if at[1] < plot.at(0.0, f64::MAX)[1] + 20.0 { 14.0 } else { -12.0 }],
                &format!("{} {kind}{beyond}", millis(curve.own_latency_ms.round())),
                colour,
            );
        }
        Some(plot.scene)
    }

    fn strength_against(
        &self,
        what: &str,
        axis: &str,
        of: impl Fn(&Standing) -> Option<f64>,
        show: fn(f64) -> String,
    ) -> Option<Scene> {
        let placed = self.models().filter_map(|model| Some((model, of(model).filter(|&x| x > 0.0)?, model.rating?)));
        let placed: Vec<_> = placed.take(MOST_ROWS).collect();
        let x = Axis::log(axis, placed.iter().map(|(_, x, _)| *x), show);
        let y = Axis::linear(&self.scale(), placed.iter().flat_map(|(.., rating)| [rating.low, rating.high]), plain);
        let mut plot = Plot::xy(&format!("Strength against {what}"), x, y, &[]);
        for &(model, x, rating) in &placed {
            let (at, colour) = (plot.at(x, rating.value), self.colour(&model.name));
            plot.scene.path([plot.at(x, rating.low), plot.at(x, rating.high)], colour.alpha(0.5).stroke(4.0));
            plot.dot(at, colour);
            plot.label(at, &model.name, colour);
        }
        (!placed.is_empty()).then_some(plot.scene)
    }

    fn latency_spread(&self) -> Option<Scene> {
        let spread = |model: &Standing| Some([model.latency_ms.p50?, model.latency_ms.p95?, model.latency_ms.p99?]);
        let timed =
            self.models().filter_map(|model| Some((&*model.name, spread(model).filter(|[median, ..]| *median > 0.0)?)));
        let (names, spreads): (Vec<_>, Vec<_>) = timed.take(MOST_ROWS).unzip();
        let axis = Axis::log("Latency", spreads.iter().flatten().copied().chain(self.deadline_ms), millis);
        let legend: Vec<_> = self.deadline_ms.map(|_| ("deadline", BAD)).into_iter().collect();
        let mut plot = Plot::rows("Latency spread", axis, &names, &legend);
        if let Some(deadline) = self.deadline_ms {
            let ([x, top], [_, bottom]) = (plot.in_row(0, deadline), plot.at(deadline, 0.0));
            plot.scene.path([[x, top - 15.0], [x, bottom]], BAD.dashed(1.5, 4.0));
        }
        for (row, (name, spread)) in names.iter().zip(spreads).enumerate() {
            let ([p50, p95, p99], colour) = (spread.map(|ms| plot.in_row(row, ms)), self.colour(name));
            plot.scene.path([p50, p99], colour.alpha(0.6).stroke(2.0));
            plot.scene.path([p50, p95], colour.mix(PANEL, 0.4).stroke(7.0));
            plot.dot(p50, colour);
        }
        (!names.is_empty()).then_some(plot.scene)
    }

    fn failure_bars(&self) -> Option<Scene> {
        let failing = self.players.iter().filter(|player| player.role != Role::Control && !player.failures.is_empty());
        let failing: Vec<_> = failing.take(MOST_ROWS).collect();
        let kinds: BTreeSet<&str> = failing.iter().flat_map(|player| player.failures.keys().copied()).collect();
        let legend: Vec<_> =
            kinds.into_iter().enumerate().map(|(index, kind)| (kind, palette::player(index + 1))).collect();
        let axis = Axis::linear(
            "Share of decisions",
            failing.iter().filter_map(|p| p.failure_rate()).chain([0.0]),
            as_percent,
        );
        let mut plot =
            Plot::rows("Failures", axis, &failing.iter().map(|player| &*player.name).collect::<Vec<_>>(), &legend);
        for (row, player) in failing.iter().enumerate() {
            let mut reached = 0.0;
            for (kind, colour) in &legend {
                let [left, y] = plot.in_row(row, reached);
                reached += player.failures.get(kind).map_or(0.0, |&times| times as f64 / player.decisions as f64);
                plot.scene.rect([left, y - 8.0, plot.in_row(row, reached)[0] - left, 16.0], 0.0, *colour);
            }
        }
        (!failing.is_empty()).then_some(plot.scene)
    }

    fn reliability(&self) -> Option<Scene> {
        let players = &self.drill.as_ref()?.calibration;
        let legend: Vec<_> = players.iter().map(|player| (&*player.name, self.colour(&player.name))).collect();
        let axis = |title| Axis::linear(title, [0.0, 1.0], as_percent);
        let mut plot =
            Plot::xy("Calibration", axis("Probability given"), axis("Share that were the oracle's pick"), &legend);
        plot.scene.path([plot.at(0.0, 0.0), plot.at(1.0, 1.0)], MUTED.dashed(1.0, 5.0));
        for (player, &(_, colour)) in players.iter().zip(&legend) {
            let points: Vec<_> = player.bins.iter().map(|bin| plot.at(bin.stated, bin.observed)).collect();
            // A dot's size shows how many forecasts it rests on.
            player
                .bins
                .iter()
                .zip(&points)
                .for_each(|(bin, &at)| plot.scene.circle(at, 2.5 + 1.5 * (bin.forecasts as f32).log10(), colour));
            plot.scene.path(points, colour.stroke(1.5));
        }
        (!players.is_empty()).then_some(plot.scene)
    }

    fn models(&self) -> impl Iterator<Item = &Standing> {
        self.players.iter().filter(|player| player.role == Role::Model)
    }
}

/// A round number, without the dust that arithmetic leaves on it.
fn plain(value: f64) -> String {
    match value.abs() {
        size @ 1000.0.. => format!("{}{}", if value < 0.0 { "-" } else { "" }, whole(size.round() as u64)),
        _ => ((value * 1e9).round() / 1e9 + 0.0).to_string(),
    }
}

fn as_percent(share: f64) -> String {
    format!("{}%", plain((share * 1000.0).round() / 10.0))
}
