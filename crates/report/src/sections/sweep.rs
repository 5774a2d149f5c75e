//! What a sweep adds to a report.

use shotclock_verdict::stats::Interval;
use shotclock_wording::{Message, NO_VALUE, message, millis, number};

use super::simulator;
use crate::charts::chart::Chart;
use crate::charts::common::legend;
use crate::charts::plot::{Axis, Plot, plain};
use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::sections::section::Section;
use crate::sections::sweep_curves::{Crossing, Curve, Sweep};
use crate::tables::draft::{Column, Draft};

impl Section for Sweep {
    fn findings(&self, summary: &Summary) -> Vec<Message> {
        let crossings = self
            .crossings
            .iter()
            .filter(|crossing| crossing.decided)
            .map(|crossing| self.explain(crossing));
        let subjects = || {
            self.curves
                .iter()
                .filter(|curve| Some(&curve.name) != self.control.as_ref())
        };
        let tolerances = subjects().flat_map(|curve| self.tolerance_findings(curve));
        let mut findings: Vec<Message> = tolerances
            .chain(crossings)
            .chain(subjects().filter_map(losses))
            .collect();
        if findings.is_empty() {
            findings.push(message!("sweep-no-losses"));
        }
        findings.push(message!("sweep-estimates", measure = self.measured_as.clone()));
        let has_timed_out = |player: &&Standing| player.failures.get("timeout").is_some_and(|&times| times > 0);
        let timed_out = summary.players.iter().filter(has_timed_out);
        findings.extend(timed_out.map(|player| message!("caution-sweep-timeouts", player = &player.name)));
        // Only a run file of format 1 can hold a sweep with a deadline.
        findings.extend(summary.deadline_ms.map(|_| message!("caution-sweep-deadline")));
        findings
    }

    fn tables(&self, _: &Summary) -> Vec<Draft> {
        let show = self.result_format();
        let mut columns = vec![Column::player(|curve: &Curve| &curve.name)];
        for (index, point) in self.curves[0].points.iter().enumerate() {
            let shown = move |Interval { value, low, high }| {
                let between = if low < 0.0 { ", " } else { "-" };
                format!("{} ({}{between}{})", show(value), show(low), show(high))
            };
            let result = move |curve: &Curve| {
                curve
                    .points
                    .get(index)
                    .map_or(NO_VALUE.into(), |point| shown(point.result))
            };
            let column = Column::figure(Message::verbatim(millis(point.delay_ms)), result);
            let column = column.with_definition(message!("definition-delay"));
            columns.push(column.with_id(format!("delay-{}", point.delay_ms)));
        }
        columns.push(Column::figure(
            message!("column-own-latency"),
            |curve: &Curve| match curve.latency_is_measured {
                true => Message::verbatim(millis(curve.own_latency_ms)),
                false => message!("cell-set-delay", time = millis(curve.own_latency_ms)),
            },
        ));
        columns.push(Column::figure(message!("column-result-there"), move |curve: &Curve| {
            show(curve.at_own_latency)
        }));
        let note = message!("note-sweep", measure = self.measured_as.clone());
        vec![Draft::new(message!("table-sweep"), &self.curves, columns).with_note(Some(note))]
    }

    fn charts(&self, summary: &Summary) -> Vec<Chart> {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let x = Axis::linear(message!("axis-delay"), points().map(|point| point.delay_ms), millis);
        let results = points()
            .flat_map(|point| [point.result.low, point.result.high])
            .chain(simulator::tick_ms(&summary.setup).is_none().then_some(0.0));
        let y = Axis::linear(self.measured_as.clone(), results, plain);
        let legend = legend(summary, self.curves.iter().map(|curve| &*curve.name));
        let mut plot = Plot::xy(summary, message!("chart-sweep"), x, y, &legend);
        for (curve, &(_, colour)) in self.curves.iter().zip(&legend) {
            let line = |y_of: fn(Interval) -> f64| -> Vec<_> {
                curve
                    .points
                    .iter()
                    .map(|point| plot.at(point.delay_ms, y_of(point.result)))
                    .collect()
            };
            let middle = line(|result| result.value);
            let band: Vec<_> = line(|result| result.high)
                .into_iter()
                .chain(line(|result| result.low).into_iter().rev())
                .collect();
            plot.scene.path(band, colour.alpha(0.12));
            middle.iter().for_each(|&point| plot.scene.circle(point, 3.0, colour));
            plot.scene.path(middle, colour.stroke(2.0));
        }
        let [_, top] = plot.at(0.0, f64::MAX);
        for (curve, &(_, colour)) in self.curves.iter().zip(&legend) {
            let longest = curve.points.last().map_or(0.0, |point| point.delay_ms);
            let [x, y] = plot.at(curve.own_delay_ms.min(longest), curve.at_own_latency);
            plot.scene.circle([x, y], 7.5, colour.stroke(2.5));
            let offset = if y < top + 20.0 { 14.0 } else { -12.0 };
            plot.label(
                summary,
                [x, y + offset],
                &own_latency_label(curve).in_language(summary.language),
                colour,
            );
        }
        vec![Chart::new(summary, message!("caption-sweep"), plot.scene)]
    }

    fn measures(&self, _: &Summary) -> Message {
        message!("measures-each-delay")
    }
}

impl Sweep {
    fn tolerance_findings(&self, curve: &Curve) -> Vec<Message> {
        match (&curve.tolerance, &self.control) {
            (Some(tolerance), _) => tolerance.findings(&curve.name),
            (None, Some(_)) => vec![message!("sweep-no-lead", player = &curve.name)],
            (None, None) => Vec::new(),
        }
    }

    /// Writes a result with as many decimals as the results' spread calls for.
    fn result_format(&self) -> impl Fn(f64) -> String + Copy + use<> {
        let results = || {
            self.curves
                .iter()
                .flat_map(|curve| &curve.points)
                .map(|point| point.result)
        };
        let highest = results().map(|result| result.high).fold(f64::MIN, f64::max);
        let lowest = results().map(|result| result.low).fold(f64::MAX, f64::min);
        let decimals = (1.0 - (highest - lowest).log10().floor()).clamp(0.0, 6.0) as usize;
        move |result| format!("{result:.decimals$}")
    }

    fn explain(
        &self,
        Crossing {
            slow,
            fast,
            deadline_ms,
            ..
        }: &Crossing,
    ) -> Message {
        let latency_ms = self
            .curves
            .iter()
            .find(|curve| curve.name == *slow)
            .map_or(0.0, |curve| curve.own_latency_ms);
        message!(
            "sweep-crossing",
            slow,
            fast,
            deadline = millis(deadline_ms.round()),
            latency = millis(latency_ms.round())
        )
    }
}

fn losses(curve: &Curve) -> Option<Message> {
    if curve.lost_to_judgement == 0.0 && curve.lost_to_slowness == 0.0 {
        return None;
    }
    let finding = if curve.is_off_the_scale() {
        message!("sweep-losses-beyond")
    } else {
        message!("sweep-losses")
    };
    Some(
        finding
            .with("player", &curve.name)
            .with("judgement", number(curve.lost_to_judgement))
            .with("slowness", number(curve.lost_to_slowness)),
    )
}

fn own_latency_label(curve: &Curve) -> Message {
    let kind = if curve.latency_is_measured { "measured" } else { "set" };
    let mark = message!("mark-own-latency", time = millis(curve.own_latency_ms.round()), kind);
    if curve.is_off_the_scale() {
        message!("mark-off-the-scale", mark)
    } else {
        mark
    }
}
