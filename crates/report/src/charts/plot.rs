//! Axes and marks for charts, drawn as scenes like everything else.

use shotclock_core::palette::{INK, MUTED, PANEL, RULE};
use shotclock_core::{Colour, Font, Point, Scene};
use shotclock_wording::{Message, whole};

use crate::figures::summary::Summary;

const WIDTH: f32 = 760.0;
const NARROW_WIDTH: f32 = 380.0;
pub(crate) const LABEL: Font = Font::new(13.0, INK);
pub(crate) const NOTE: Font = Font::new(12.0, MUTED);
pub(crate) const MARGIN: f32 = 24.0;
const TITLE_HEIGHT: f32 = 56.0;
const AXIS_HEIGHT: f32 = 56.0;
const ROW_HEIGHT: f32 = 30.0;
/// A narrow chart has each name on a line of its own, above its row.
pub(crate) const NAME_HEIGHT: f32 = 18.0;
const NAME_WIDTH: f32 = 240.0;

/// A range of values with round ends.
pub(crate) struct Axis {
    title: Message,
    ticks: Vec<f64>,
    logarithmic: bool,
    show: fn(f64) -> String,
}

impl Axis {
    pub fn linear(title: Message, values: impl IntoIterator<Item = f64>, show: fn(f64) -> String) -> Self {
        let (low, high) = extent(values);
        let span = if high > low { high - low } else { 1.0 };
        let power = 10f64.powf((span / 6.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|lead| lead * power)
            .find(|step| span / step <= 7.0)
            .unwrap_or(10.0 * power);
        let first = (low / step).floor() as i64;
        let last = ((low + span) / step - 1e-9).ceil() as i64;
        Self {
            title,
            ticks: (first..=last).map(|n| n as f64 * step).collect(),
            logarithmic: false,
            show,
        }
    }

    /// For positive values that may span several powers of ten.
    pub fn log(title: Message, values: impl IntoIterator<Item = f64>, show: fn(f64) -> String) -> Self {
        let (low, high) = extent(values.into_iter().filter(|&value| value > 0.0));
        let leads: &[f64] = if high / low > 300.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
        let all: Vec<f64> = (-9..12)
            .flat_map(|power| leads.iter().map(move |lead| lead * 10f64.powi(power)))
            .collect();
        let first = all.partition_point(|&tick| tick < low).saturating_sub(1);
        let last = all
            .partition_point(|&tick| tick <= high)
            .clamp(first + 1, all.len() - 1);
        Self {
            title,
            ticks: all[first.min(last - 1)..=last].to_vec(),
            logarithmic: true,
            show,
        }
    }

    pub fn titled(self, title: Message) -> Self {
        Self { title, ..self }
    }

    pub fn ends(&self) -> [f64; 2] {
        [self.ticks[0], self.ticks[self.ticks.len() - 1]]
    }

    /// From 0 at the first tick to 1 at the last.
    fn along(&self, value: f64) -> f32 {
        let scaled = |value: f64| {
            if self.logarithmic {
                value.max(self.ticks[0]).ln()
            } else {
                value
            }
        };
        let [first, last] = self.ends().map(scaled);
        ((scaled(value) - first) / (last - first)).clamp(0.0, 1.0) as f32
    }
}

fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let spans = values
        .into_iter()
        .filter(|value| value.is_finite())
        .map(|value| (value, value));
    spans
        .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
        .unwrap_or((1.0, 1.0))
}

pub(crate) fn chart_width(summary: &Summary) -> f32 {
    if summary.has_narrow_charts { NARROW_WIDTH } else { WIDTH }
}

/// Writes text that has only so much room. It is made up to a third smaller before it is cut short.
pub(crate) fn write_within(scene: &mut Scene, at: Point, text: &str, font: Font, room: f32) {
    let scale = (0.99 * room / font.width(text)).clamp(0.67, 1.0);
    let font = Font {
        size: font.size * scale,
        ..font
    };
    scene.text(at, font.fit(text, room), font);
}

pub(crate) fn panel(summary: &Summary, title: Message, height: f32) -> Scene {
    let mut scene = Scene::new(chart_width(summary), height, PANEL);
    let room = scene.width - 2.0 * MARGIN;
    let title = title.in_language(summary.language);
    write_within(&mut scene, [MARGIN, 34.0], &title, Font::new(17.0, INK).bold(), room);
    scene
}

/// A panel with an x axis, and either a y axis or a row for each name.
pub(crate) struct Plot {
    pub scene: Scene,
    x: Axis,
    y: Option<Axis>,
    /// The left, top, right and bottom of the area that marks go in.
    edges: [f32; 4],
    row_height: f32,
    labels: Vec<LabelSpace>,
}

struct LabelSpace {
    left: f32,
    right: f32,
    baseline: f32,
}

impl Plot {
    pub fn rows(summary: &Summary, title: Message, x: Axis, names: &[&str], legend: &[(&str, Colour)]) -> Self {
        if summary.has_narrow_charts {
            return Self::rows_under_names(summary, title, x, names, legend);
        }
        let left = names
            .iter()
            .map(|name| LABEL.width(name))
            .fold(0.0, f32::max)
            .min(NAME_WIDTH)
            + MARGIN
            + 16.0;
        let mut plot = Self::new(summary, title, x, None, left, ROW_HEIGHT * names.len() as f32, legend);
        for (row, name) in names.iter().enumerate() {
            let at = [left - 16.0, plot.in_row(row, 0.0)[1] + 4.5];
            plot.scene
                .text(at, short_name(summary, name, LABEL, NAME_WIDTH), LABEL.right());
        }
        plot
    }

    fn rows_under_names(summary: &Summary, title: Message, x: Axis, names: &[&str], legend: &[(&str, Colour)]) -> Self {
        let row_height = NAME_HEIGHT + ROW_HEIGHT;
        let mut plot = Self::new(summary, title, x, None, MARGIN, row_height * names.len() as f32, legend);
        plot.row_height = row_height;
        let room = plot.scene.width - 2.0 * MARGIN;
        for (row, name) in names.iter().enumerate() {
            let at = [MARGIN + 4.0, plot.in_row(row, 0.0)[1] - ROW_HEIGHT / 2.0];
            write_within(&mut plot.scene, at, name, LABEL, room);
        }
        plot
    }

    pub fn xy(summary: &Summary, title: Message, x: Axis, y: Axis, legend: &[(&str, Colour)]) -> Self {
        let left = y
            .ticks
            .iter()
            .map(|&tick| NOTE.width(&(y.show)(tick)))
            .fold(0.0, f32::max)
            + MARGIN
            + 10.0;
        Self::new(summary, title, x, Some(y), left, 300.0, legend)
    }

    fn new(
        summary: &Summary,
        title: Message,
        x: Axis,
        y: Option<Axis>,
        left: f32,
        height: f32,
        legend: &[(&str, Colour)],
    ) -> Self {
        let top = TITLE_HEIGHT + if y.is_some() { 22.0 } else { 0.0 };
        let right = chart_width(summary) - if summary.has_narrow_charts { 1.5 } else { 2.0 } * MARGIN;
        let bottom = top + height;
        let edges = [left, top, right, bottom];
        let mut scene = panel(summary, title, bottom + AXIS_HEIGHT);
        let mut free_from = f32::MIN;
        for &tick in &x.ticks {
            let at = left + (right - left) * x.along(tick);
            scene.path([[at, top], [at, bottom]], RULE.stroke(1.0));
            let label = (x.show)(tick);
            let half = NOTE.width(&label) / 2.0;
            if at - half >= free_from {
                free_from = at + half + 8.0;
                scene.text([at, bottom + 20.0], label, NOTE.centred());
            }
        }
        let middle = (left + right) / 2.0;
        let room = 2.0 * middle.min(scene.width - middle) - 8.0;
        let x_title = x.title.in_language(summary.language);
        write_within(&mut scene, [middle, bottom + 42.0], &x_title, NOTE.centred(), room);
        if let Some(y) = &y {
            for &tick in &y.ticks {
                let at = bottom - height * y.along(tick);
                scene.path([[left, at], [right, at]], RULE.stroke(1.0));
                scene.text([left - 10.0, at + 4.0], (y.show)(tick), NOTE.right());
            }
            let y_title = y.title.in_language(summary.language);
            write_within(&mut scene, [MARGIN, top - 18.0], &y_title, NOTE, right - MARGIN);
        }
        let mut at = [scene.width, scene.height - 16.0];
        for (name, colour) in legend {
            let name = short_name(summary, name, LABEL, NAME_WIDTH);
            let width = LABEL.width(&name) + 34.0;
            if at[0] + width > scene.width {
                at = [MARGIN, at[1] + 24.0];
                scene.height += 24.0;
            }
            scene.circle([at[0] + 5.0, at[1] - 4.5], 5.0, *colour);
            scene.text([at[0] + 16.0, at[1]], name, LABEL);
            at[0] += width;
        }
        Self {
            scene,
            x,
            y,
            edges,
            row_height: ROW_HEIGHT,
            labels: Vec::new(),
        }
    }

    pub fn in_row(&self, row: usize, x: f64) -> Point {
        [
            self.at(x, 0.0)[0],
            self.edges[1] + self.row_height * (row + 1) as f32 - ROW_HEIGHT / 2.0,
        ]
    }

    pub fn at(&self, x: f64, y: f64) -> Point {
        let [left, top, right, bottom] = self.edges;
        [
            left + (right - left) * self.x.along(x),
            bottom - (bottom - top) * self.y.as_ref().map_or(0.0, |axis| axis.along(y)),
        ]
    }

    pub fn dot(&mut self, at: Point, colour: Colour) {
        self.scene.circle(at, 7.0, PANEL);
        self.scene.circle(at, 5.0, colour);
    }

    /// Names a point, on the side that has room and clear of earlier names.
    pub fn label(&mut self, summary: &Summary, [x, y]: Point, name: &str, colour: Colour) {
        let name = short_name(summary, name, LABEL, NAME_WIDTH);
        let width = LABEL.width(&name);
        let fits_on_the_right = x + 12.0 + width < self.scene.width - 8.0;
        let left = if fits_on_the_right {
            x + 12.0
        } else {
            (x - 12.0 - width).max(8.0)
        };
        let font = if fits_on_the_right { LABEL } else { LABEL.right() };
        let is_free = |line: &f32| {
            self.labels
                .iter()
                .all(|other| left > other.right || left + width < other.left || (line - other.baseline).abs() >= 15.0)
        };
        // The nearest lines are tried first, below and above in turn.
        let offsets = (0..6u8).map(f32::from).flat_map(|step| [step, -1.0 - step]);
        // A name that has room on neither side must keep clear of its own point.
        let reaches_the_point = (left..left + width + 6.0).contains(&x);
        let offsets = offsets.filter(|offset| !reaches_the_point || offset.abs() >= 2.0);
        let mut lines = offsets.map(|offset| y + 4.5 + 8.0 * offset);
        let line = lines.find(is_free).unwrap_or(y + 4.5);
        self.labels.push(LabelSpace {
            left,
            right: left + width,
            baseline: line,
        });
        self.scene.text(
            [if left > x { left } else { left + width }, line],
            name,
            Font { colour, ..font },
        );
    }
}

/// A round number, without the tiny errors that arithmetic leaves in it.
pub(crate) fn plain(value: f64) -> String {
    match value.abs() {
        size @ 1000.0.. => format!("{}{}", if value < 0.0 { "-" } else { "" }, whole(size.round() as u64)),
        _ => ((value * 1e9).round() / 1e9 + 0.0).to_string(),
    }
}

/// A share from 0 to 1 as a percentage, to one decimal at most.
pub(crate) fn as_percent(share: f64) -> String {
    format!("{}%", plain((share * 1000.0).round() / 10.0))
}

/// Cuts a name short, so that it can still be told from those of the run's other players.
pub(crate) fn short_name(summary: &Summary, name: &str, font: Font, room: f32) -> String {
    font.fit_among(name, summary.players.iter().map(|player| &*player.name), room)
}
