//! The one table and the two charts that show the pick beside its rivals.

use shotclock_core::palette::INK;
use shotclock_core::{Colour, Point};
use shotclock_verdict::stats::Interval;
use shotclock_verdict::{Candidate, Selection};
use shotclock_wording::{Message, cost, message, millis, percent};

use crate::charts::chart::Chart;
use crate::charts::common::{MOST_ROWS, colour, rating_axis};
use crate::charts::plot::{Axis, Plot, as_percent, plain};
use crate::figures::summary::Summary;
use crate::tables::common::as_score;
use crate::tables::draft::{Column, Draft};

/// The candidates that are worth showing, best first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shortlist {
    rows: Vec<Candidate>,
    pick: Option<String>,
    cheaper: Option<String>,
}

impl Shortlist {
    pub fn new(
        Selection {
            candidates,
            baseline,
            pick,
        }: &Selection,
    ) -> Self {
        let pick = pick.as_ref().ok();
        let mut list = Self {
            rows: Vec::new(),
            pick: pick.map(|pick| pick.winner.player.clone()),
            cheaper: pick.and_then(|pick| Some(pick.cheaper.as_ref()?.player.clone())),
        };
        let held_out = |candidate: &Candidate| candidate.score_on_held_out_cases.map(|score| score.value);
        let is_promising = |hybrid: &Candidate| {
            candidates
                .iter()
                .all(|other| other.is_worked_out() || held_out(other) < held_out(hybrid))
        };
        let is_offered = |candidate: &Candidate| [&list.pick, &list.cheaper].contains(&&Some(candidate.player.clone()));
        let shown = candidates
            .iter()
            .filter(|it| !it.is_worked_out() || is_offered(it) || is_promising(it));
        list.rows = shown.chain(baseline).cloned().collect();
        list
    }

    pub fn has_worked_out_hybrid(&self) -> bool {
        self.rows.iter().any(Candidate::is_worked_out)
    }

    /// A score that can be compared with every other row's, since it covers the same cases.
    fn comparable(&self, row: &Candidate) -> Option<Interval> {
        if self.has_worked_out_hybrid() && !row.is_worked_out() {
            row.score_on_held_out_cases
        } else {
            Some(row.score)
        }
    }

    fn is_pick(&self, row: &Candidate) -> bool {
        self.pick.as_ref() == Some(&row.player)
    }

    pub fn table(&self, summary: &Summary) -> Draft {
        let (metric, show) = (&summary.setup.metric, summary.score_format());
        let standing = |row: &Candidate| match Some(&row.player) {
            _ if self.is_pick(row) => message!("cell-pick"),
            name if name == self.cheaper.as_ref() => message!("cell-cheaper"),
            name if name == summary.objective.current.as_ref() => message!("cell-current"),
            _ if !row.meets_requirements() => message!("cell-fails-requirement"),
            _ => Message::verbatim(""),
        };
        let mut columns = vec![
            Column::player(|row: &Candidate| &row.player),
            Column::words(message!("column-advice"), standing),
        ];
        let mut score_label = summary.mean_score_label();
        if self.has_worked_out_hybrid() {
            let on_all = |row: &Candidate| Some(metric.score(row.score_on_all_cases));
            columns.push(Column::optional(
                std::mem::replace(&mut score_label, message!("column-held-out")),
                show,
                on_all,
            ));
        }
        columns.extend(Column::with_interval(score_label, show, |row| {
            Some(as_score(metric, self.comparable(row)?))
        }));
        columns.extend([
            Column::optional(message!("column-no-answer"), percent, |row: &Candidate| Some(row.late)),
            Column::figure(message!("column-p95"), |row: &Candidate| millis(row.latency_p95_ms)),
            Column::optional(message!("column-cost-per-1000"), cost, |row: &Candidate| {
                row.cost_per_1000_usd
            }),
        ]);
        let has_threshold = self
            .rows
            .iter()
            .any(|row| row.hybrid.as_ref().is_some_and(|it| it.below > Some(0.0)));
        let notes = [
            self.has_worked_out_hybrid().then(|| message!("note-held-out")),
            has_threshold.then(|| message!("note-confidence")),
        ];
        let note = notes
            .into_iter()
            .flatten()
            .reduce(|first, second| message!("two-sentences", first, second));
        Draft::new(message!("table-choices"), &self.rows, columns)
            .with_note(note)
            .marked_as_ranking()
    }

    pub fn charts(&self, summary: &Summary) -> Vec<Chart> {
        let marks = self.rows.iter().filter_map(|row| Some((row, self.comparable(row)?)));
        let marks: Vec<(&Candidate, Interval)> = marks.take(MOST_ROWS).collect();
        if marks.is_empty() {
            return Vec::new();
        }
        vec![self.scores(summary, &marks), self.trade_off(summary, &marks)]
    }

    fn scores(&self, summary: &Summary, marks: &[(&Candidate, Interval)]) -> Chart {
        let axis = Axis::linear(
            self.axis_title(summary),
            marks.iter().flat_map(|(_, score)| [score.low, score.high]),
            as_percent,
        );
        let names: Vec<&str> = marks.iter().map(|(row, _)| row.player.as_str()).collect();
        let title = message!("chart-case-scores", title = summary.setup.title());
        let mut plot = Plot::rows(summary, title, axis, &names, &[]);
        for (place, (row, score)) in marks.iter().enumerate() {
            let points = [score.low, score.value, score.high].map(|x| plot.in_row(place, x));
            self.mark(summary, &mut plot, row, points);
        }
        Chart::new(summary, message!("caption-pick"), plot.scene)
    }

    /// Plots the score against the cost if the costs differ, and otherwise against the time.
    fn trade_off(&self, summary: &Summary, marks: &[(&Candidate, Interval)]) -> Chart {
        let is_control = |name: &str| {
            summary
                .answers
                .iter()
                .flat_map(|it| &it.players)
                .any(|it| it.is_control && it.name == name)
        };
        let marks = || marks.iter().filter(|(row, _)| !is_control(&row.player));
        let costs: Option<Vec<f64>> = marks().map(|(row, _)| row.cost_per_1000_usd).collect();
        let (title, xs, axis) = match costs.filter(|costs| costs.iter().any(|&cost| cost > 0.0)) {
            Some(costs) => {
                let axis = Axis::linear(
                    message!("axis-cost-per-1000"),
                    costs.iter().copied().chain([0.0]),
                    |usd| format!("${}", plain(usd)),
                );
                (message!("chart-pick-cost"), costs, axis)
            }
            None => {
                let times: Vec<f64> = marks().map(|(row, _)| row.latency_p95_ms).collect();
                (
                    message!("chart-pick-time"),
                    times.clone(),
                    Axis::log(message!("axis-p95"), times, millis),
                )
            }
        };
        let scores = rating_axis(summary, marks().flat_map(|(_, score)| [score.low, score.high]))
            .titled(self.axis_title(summary));
        let mut plot = Plot::xy(summary, title, axis, scores, &[]);
        for ((row, score), x) in marks().zip(xs) {
            let points = [score.low, score.value, score.high].map(|y| plot.at(x, y));
            let colour = self.mark(summary, &mut plot, row, points);
            plot.label(summary, points[1], &row.player, colour);
        }
        Chart::new(summary, message!("caption-pick-trade-off"), plot.scene)
    }

    fn axis_title(&self, summary: &Summary) -> Message {
        let measure = summary.mean_score_label();
        if self.has_worked_out_hybrid() {
            message!("axis-held-out", measure)
        } else {
            measure
        }
    }

    fn mark(&self, summary: &Summary, plot: &mut Plot, row: &Candidate, [low, at, high]: [Point; 3]) -> Colour {
        let colour = if row.is_worked_out() {
            INK
        } else {
            colour(summary, &row.player)
        };
        plot.scene.path([low, high], colour.alpha(0.5).stroke(4.0));
        if self.is_pick(row) {
            plot.scene.circle(at, 9.5, colour);
        }
        plot.dot(at, colour);
        colour
    }
}
