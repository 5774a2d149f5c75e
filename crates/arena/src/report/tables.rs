//! A report as tables of plain cells, for any format to lay out.

use std::collections::BTreeSet;

use serde::Serialize;
use shotclock_core::{ClockKind, Unit};

use super::format::{NONE, count, dollars, millis, number, or_none, percent, whole};
use super::{Report, Standing};
use crate::Role;

#[derive(Clone, Debug, Serialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Heading>,
    pub rows: Vec<Vec<String>>,
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Heading {
    pub label: String,
    pub numeric: bool,
}

struct Column<'a> {
    heading: Heading,
    cell: Box<dyn Fn(&Standing) -> String + 'a>,
}

fn figure<'a>(label: &str, cell: impl Fn(&Standing) -> String + 'a) -> Column<'a> {
    Column { heading: Heading { label: label.to_owned(), numeric: true }, cell: Box::new(cell) }
}

fn words<'a>(label: &str, cell: impl Fn(&Standing) -> String + 'a) -> Column<'a> {
    Column { heading: Heading { label: label.to_owned(), numeric: false }, cell: Box::new(cell) }
}

impl Table {
    fn new(title: &str, players: &[&Standing], mut columns: Vec<Column>) -> Self {
        columns.insert(0, words("Player", |player| player.name.clone()));
        let rows = players.iter().map(|player| columns.iter().map(|column| (column.cell)(player)).collect()).collect();
        let columns = columns.into_iter().map(|column| column.heading).collect();
        Self { title: title.to_owned(), columns, rows, note: None }
    }

    /// Numbers the rows. Those that `merit` cannot tell apart share a place.
    fn ranked<M: PartialEq>(mut self, players: &[&Standing], merit: impl Fn(&Standing) -> M) -> Self {
        self.columns.insert(0, Heading { label: "#".into(), numeric: true });
        for (row, player) in self.rows.iter_mut().zip(players) {
            let ahead = players.iter().take_while(|other| merit(other) != merit(player)).count();
            row.insert(0, (ahead + 1).to_string());
        }
        self
    }

    fn noting(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }
}

impl Report {
    /// The game, the clock and the sample, in a line or two.
    pub fn conditions(&self) -> Vec<String> {
        let mut clock = vec![format!("{} clock", self.clock.name())];
        clock.extend(self.think_time_ms.filter(|&ms| ms > 0.0).map(|ms| format!("think time {}", millis(ms))));
        clock.extend(self.deadline_ms.map(|ms| format!("deadline {}", millis(ms))));
        clock.extend((self.pace != 1.0).then(|| format!("pace {}", self.pace)));
        let measures = if self.clock == ClockKind::Paused { "judgement alone" } else { "judgement and speed" };
        let measures =
            if self.deadline_ms.is_some() && self.clock == ClockKind::Paused { "judgement in time" } else { measures };
        let settings: Vec<String> = self.settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let seeds = match self.complete {
            true => count(self.seeds, "seed"),
            false => format!("{} of {} (unfinished)", whole(self.seeds), count(self.seeds_planned, "seed")),
        };
        vec![
            format!("{}: {} ({measures})", self.game, clock.join(", ")),
            format!(
                "{seeds} from {}, {}; {}",
                self.first_seed,
                count(self.matches.len() as u64, "match"),
                settings.join(" ")
            ),
        ]
    }

    pub fn tables(&self) -> Vec<Table> {
        let everyone: Vec<&Standing> = self.players.iter().collect();
        let (models, builtins): (Vec<_>, Vec<_>) = everyone.iter().partition(|player| player.role == Role::Model);
        let mut tables = Vec::new();
        if self.seeds > 0 {
            if models.is_empty() {
                tables.push(self.results("Standings", &builtins).ranked(&builtins, |player| player.merit(&self.setup)));
            } else {
                tables.push(self.results("Models", &models).ranked(&models, |player| player.merit(&self.setup)));
                tables.push(self.results("Reference and controls", &builtins));
            }
            let listed = [models.clone(), builtins].concat();
            tables.extend([self.play(&listed), failures(&listed), self.speed(&models)]);
            tables.extend(self.bot_tables());
        }
        tables.push(spend(&models));
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    fn results(&self, title: &str, players: &[&Standing]) -> Table {
        let record = figure("W-L-D", |p| format!("{}-{}-{}", p.wins, p.losses, p.draws));
        let label = capitalised(&self.setup.score_label);
        let mut columns = match self.setup.seats {
            1 => vec![
                figure(&format!("Mean {}", self.setup.score_label), |p| or_none(p.score_mean, number)),
                figure("Spread", |p| or_none(p.score_sd, |sd| format!("±{}", number(sd)))),
                record,
            ],
            _ => vec![
                record,
                figure("Points", |p| or_none(p.points, percent)),
                figure(&label, |p| format!("{}-{}", p.score_total, p.score_against)),
            ],
        };
        columns.push(figure("Failed", |p| or_none(p.failure_rate(), percent)));
        let is_model = players.first().is_some_and(|player| player.role == Role::Model);
        if players.iter().any(|player| is_model && player.bot.is_none() || player.latency_ms.max > Some(0.0)) {
            let latency = |p: &Standing| or_none(p.latency_ms.p50.filter(|_| p.bot.is_none()), millis);
            columns.push(figure(if is_model { "Latency" } else { "Set delay" }, latency));
        }
        if self.setup.seats == 1 {
            columns.push(words("Endings", |p| {
                p.endings.iter().map(|(ending, times)| format!("{times} {ending}")).collect::<Vec<_>>().join(", ")
            }));
        }
        Table::new(title, players, columns)
    }

    fn play(&self, players: &[&Standing]) -> Table {
        let columns = self.setup.figures.iter().map(|shown| {
            figure(&shown.label, move |player| {
                let value = player.stats.get(&*shown.key).and_then(|value| value.as_f64());
                match shown.unit {
                    Unit::Rate => or_none(value, percent),
                    Unit::Mean => or_none(value, number),
                    Unit::Total => or_none(value, |total| whole(total as u64)),
                }
            })
        });
        Table::new("Play", players, columns.collect())
    }

    fn speed(&self, models: &[&Standing]) -> Table {
        let mut models: Vec<_> =
            models.iter().copied().filter(|model| model.latency_ms.p50.is_some() && model.bot.is_none()).collect();
        models.sort_by(|a, b| a.latency_ms.p50.unwrap_or(0.0).total_cmp(&b.latency_ms.p50.unwrap_or(0.0)));
        let mut columns = vec![
            figure("p50", |p| or_none(p.latency_ms.p50, millis)),
            figure("p95", |p| or_none(p.latency_ms.p95, millis)),
            figure("p99", |p| or_none(p.latency_ms.p99, millis)),
            figure("Mean", |p| or_none(p.latency_ms.mean, millis)),
        ];
        if self.deadline_ms.is_some() {
            columns.push(figure("Within deadline", |p| or_none(p.within_deadline, percent)));
        }
        if models.iter().any(|model| model.usage.retry_rate > Some(0.0)) {
            columns.push(figure("Mean with retries", |p| or_none(p.usage.latency_with_retries_ms.mean, millis)));
        }
        columns.push(figure("Calls at once", |p| p.usage.concurrency.map_or(NONE.into(), |most| most.to_string())));
        Table::new("Speed", &models, columns).ranked(&models, |model| model.latency_ms.p50)
    }
}

fn failures(players: &[&Standing]) -> Table {
    let failing: Vec<_> = players.iter().copied().filter(|player| !player.failures.is_empty()).collect();
    let kinds: BTreeSet<&str> = failing.iter().flat_map(|player| player.failures.keys().copied()).collect();
    let by_kind = kinds.into_iter().map(|kind| {
        let share = move |p: &Standing| p.failures.get(kind).map(|&times| times as f64 / p.decisions as f64);
        figure(kind, move |player| or_none(share(player), percent))
    });
    Table::new("Failures", &failing, [figure("Decisions", |p| whole(p.decisions))].into_iter().chain(by_kind).collect())
}

fn spend(models: &[&Standing]) -> Table {
    let callers: Vec<_> = models.iter().copied().filter(|model| model.usage.calls > 0).collect();
    let columns = vec![
        figure("Calls", |p| whole(p.usage.calls)),
        figure("Retried", |p| or_none(p.usage.retry_rate, percent)),
        figure("Tokens in", |p| whole(p.usage.input_tokens)),
        figure("Tokens out", |p| whole(p.usage.output_tokens)),
        figure("Reasoning", |p| whole(p.usage.reasoning_tokens)),
        figure("Cost", |p| p.usage.cost_usd.map_or("unknown".into(), dollars)),
        words("Answered by", |p| p.usage.models.iter().cloned().collect::<Vec<_>>().join(", ")),
    ];
    let unbilled: u64 = callers.iter().map(|model| model.usage.unbilled_calls).sum();
    let note = format!("Cost counts {} that left no bill at the most each can have cost.", count(unbilled, "call"));
    Table::new("Spend", &callers, columns).noting((unbilled > 0).then_some(note))
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
