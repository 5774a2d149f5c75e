//! Which tables a report has, and what is in them.

use std::collections::BTreeSet;

use shotclock_core::{ClockKind, Unit};
use shotclock_stats::Interval;

use super::format::{NONE, count, dollars, millis, number, or_none, percent, whole};
use super::table::{Column, Table, figure, words};
use super::{Blunder, Calibrated, Contender, Curve, DrillFindings, Latency, Report, Standing, Sweep};
use crate::{Format, Role};

impl Report {
    /// The game, the clock and the sample, in a line or two.
    pub fn conditions(&self) -> Vec<String> {
        let mut clock = vec![format!("{} clock", self.clock.name())];
        clock.extend(self.think_time_ms.filter(|&ms| ms > 0.0).map(|ms| format!("think time {}", millis(ms))));
        clock.extend(self.deadline_ms.map(|ms| format!("deadline {}", millis(ms))));
        clock.extend((self.pace != 1.0).then(|| format!("pace {}", self.pace)));
        let measures = match (self.clock, self.deadline_ms) {
            _ if self.sweep.is_some() => "each player at each delay",
            (ClockKind::Paused, None) => "judgement alone",
            (ClockKind::Paused, Some(_)) => "judgement in time",
            _ => "judgement and speed",
        };
        let settings: Vec<String> = self.settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let unit = self.setup.unit();
        let mut sample = vec![match self.complete {
            true => format!("{} from {}", count(self.seeds, unit), self.first_seed),
            false => format!(
                "Unfinished: {} of {} from {}",
                whole(self.seeds),
                count(self.seeds_planned, unit),
                self.first_seed
            ),
        }];
        sample.extend((self.format != Format::Drill).then(|| count(self.matches.len() as u64, "match")));
        sample.extend((self.format == Format::UntilDecided).then(|| "played until decided".to_owned()));
        sample.extend(self.shard.map(|shard| format!("shard {shard}")));
        let mut lines = vec![
            format!("{}: {} ({measures})", self.setup.title(), clock.join(", ")),
            format!("{}; {}", sample.join(", "), settings.join(" ")),
        ];
        lines.extend(self.timekeeping());
        lines
    }

    fn timekeeping(&self) -> Option<String> {
        let timings = || self.matches.iter().filter_map(|line| line.timing.as_deref());
        let worst = timings().map(|timing| timing.lateness_p99_ms).reduce(f64::max)?;
        let retaken = timings().filter(|timing| timing.take > 1).count() as u64;
        Some(format!(
            "99% of ticks were within {} of the wall clock; {} played again",
            millis(worst),
            count(retaken, "match")
        ))
    }

    pub fn tables(&self) -> Vec<Table> {
        let (models, builtins): (Vec<_>, Vec<_>) = self.players.iter().partition(|player| player.role == Role::Model);
        let listed = [&models[..], &builtins].concat();
        let ranked =
            |title, players: &[&Standing]| self.results(title, players).ranked(players.iter().map(|p| p.merit()));
        let mut tables = Vec::new();
        if let Some(sweep) = &self.sweep {
            tables.push(curves(sweep));
        } else if self.seeds > 0 && models.is_empty() {
            tables.push(ranked("Standings", &builtins));
        } else if self.seeds > 0 {
            tables.extend([
                self.authors(),
                ranked("Standings", &models),
                self.results("Reference and controls", &builtins),
            ]);
        }
        if self.seeds > 0 {
            tables.extend(
                (self.format == Format::Tournament || self.format == Format::UntilDecided).then(|| self.play(&listed)),
            );
            tables.extend(self.drill.iter().flat_map(drill));
            tables.extend([failures(&listed), hybrids(&listed), self.speed(&models), by_shard(&models)]);
            tables.extend(self.bot_tables());
        }
        tables.push(spend(&listed));
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    fn results(&self, title: &str, players: &[&Standing]) -> Table {
        let record = figure("W-L-D", |p: &Standing| format!("{}-{}-{}", p.wins, p.losses, p.draws));
        let label = &self.setup.score_label;
        let mut columns = match (&self.format, self.setup.seats) {
            (Format::Drill, _) => {
                let regret = |p: &Standing| {
                    p.rating.map(|r| Interval { value: 0.0 - r.value, low: 0.0 - r.high, high: 0.0 - r.low })
                };
                let mut columns = with_interval(&format!("Regret, in {label}"), regret, number);
                columns.extend(self.figures().skip(1));
                columns
            }
            (_, 1) => {
                let mut columns = with_interval(&format!("Mean {label}"), |p: &Standing| p.rating, number);
                columns.extend([figure("Spread", |p: &Standing| or_none(p.score_sd, number)), record]);
                columns
            }
            _ => {
                let mut columns =
                    with_interval("Elo", |p: &Standing| p.rating, |elo| format!("{:+}", elo.round() as i64));
                columns.push(record);
                columns.push(figure("Points", |p: &Standing| or_none(p.points, percent)));
                columns
                    .push(figure(&capitalised(label), |p: &Standing| format!("{}-{}", p.score_total, p.score_against)));
                columns
            }
        };
        columns.push(figure("Failed", |p: &Standing| or_none(p.failure_rate(), percent)));
        let is_model = players.first().is_some_and(|player| player.role == Role::Model);
        if players.iter().any(|player| player.latency_ms.max > Some(0.0)) {
            columns.push(figure(if is_model { "Latency" } else { "Set delay" }, |p: &Standing| {
                or_none(p.latency_ms.p50.filter(|_| p.bot.is_none()), millis)
            }));
        }
        if self.setup.seats == 1 && self.format != Format::Drill {
            columns.push(words("Endings", |p: &Standing| tallied(&p.endings)));
        }
        by_player(title, players, columns)
    }

    /// The models that wrote several programs.
    fn authors(&self) -> Table {
        let mut columns = vec![
            words("Model", |c: &Contender| c.name.clone()),
            figure("Programs", |c: &Contender| c.players.len().to_string()),
        ];
        columns.extend(with_interval(
            &format!("Mean {}", self.setup.score_label),
            |c: &Contender| Some(c.rating),
            number,
        ));
        let authors = self.contenders.iter().filter(|contender| contender.players.len() > 1);
        Table::new("By the model that wrote them", authors.filter(|_| self.format != Format::Drill), columns)
    }

    fn play(&self, players: &[&Standing]) -> Table {
        by_player("Play", players, self.figures().collect())
    }

    fn figures(&self) -> impl Iterator<Item = Column<'_, Standing>> {
        self.setup.figures.iter().map(|shown| {
            figure(&shown.label, move |player: &Standing| {
                let value = player.stats.get(&*shown.key).and_then(|value| value.as_f64());
                match shown.unit {
                    Unit::Rate => or_none(value, percent),
                    Unit::Mean => or_none(value, number),
                    Unit::Total => or_none(value, |total| whole(total as u64)),
                }
            })
        })
    }

    fn speed(&self, models: &[&Standing]) -> Table {
        let mut models: Vec<_> = models.iter().copied().filter(|model| model.latency_ms.max > Some(0.0)).collect();
        models.sort_by(|a, b| a.latency_ms.p50.unwrap_or(0.0).total_cmp(&b.latency_ms.p50.unwrap_or(0.0)));
        let mut columns: Vec<Column<Standing>> = vec![
            figure("p50", |p: &Standing| or_none(p.latency_ms.p50, millis)),
            figure("p95", |p: &Standing| or_none(p.latency_ms.p95, millis)),
            figure("p99", |p: &Standing| or_none(p.latency_ms.p99, millis)),
            figure("Mean", |p: &Standing| or_none(p.latency_ms.mean, millis)),
        ];
        if models.iter().any(|model| model.usage.server_time_ms.is_some()) {
            columns.push(figure("Server's own p50", |p: &Standing| {
                or_none(p.usage.server_time_ms.and_then(|time| time.p50), millis)
            }));
        }
        if self.deadline_ms.is_some() {
            columns.push(figure("Within deadline", |p: &Standing| or_none(p.within_deadline, percent)));
        }
        if models.iter().any(|model| model.usage.retry_rate > Some(0.0)) {
            columns.push(figure("Mean with retries", |p: &Standing| {
                or_none(p.usage.latency_with_retries_ms.mean, millis)
            }));
        }
        columns.push(figure("Calls at once", |p: &Standing| {
            p.usage.concurrency.map_or(NONE.into(), |most| most.to_string())
        }));
        by_player("Speed", &models, columns).ranked(models.iter().map(|model| model.latency_ms.p50))
    }
}

fn by_player(title: &str, players: &[&Standing], mut columns: Vec<Column<Standing>>) -> Table {
    columns.insert(0, words("Player", |player: &Standing| player.name.clone()));
    Table::new(title, players.iter().copied(), columns)
}

fn with_interval<'a, T>(
    label: &str,
    of: impl Fn(&T) -> Option<Interval> + Copy + 'a,
    show: fn(f64) -> String,
) -> Vec<Column<'a, T>> {
    let range =
        move |row: &T| of(row).map_or(NONE.into(), |range| format!("{} to {}", show(range.low), show(range.high)));
    vec![figure(label, move |row| or_none(of(row).map(|range| range.value), show)), figure("95% interval", range)]
}

fn tallied(counts: &std::collections::BTreeMap<String, u64>) -> String {
    counts.iter().map(|(what, times)| format!("{} {what}", whole(*times))).collect::<Vec<_>>().join(", ")
}

fn curves(sweep: &Sweep) -> Table {
    let mut columns = vec![words("Player", |curve: &Curve| curve.name.clone())];
    columns.extend(sweep.curves[0].points.iter().enumerate().map(|(index, point)| {
        let shown = |Interval { value, low, high }| format!("{value:.0} ({low:.0}-{high:.0})");
        figure(&millis(point.delay_ms), move |curve: &Curve| {
            curve.points.get(index).map_or(NONE.into(), |p| shown(p.result))
        })
    }));
    columns.push(figure("Own latency", |curve: &Curve| {
        format!("{}{}", millis(curve.own_latency_ms), if curve.latency_is_measured { "" } else { " (set)" })
    }));
    columns.push(figure("Result there", |curve: &Curve| format!("{:.0}", curve.at_own_latency)));
    Table::new("Result by answer delay", &sweep.curves, columns)
        .noting(format!("Measured as {}, with 95% intervals.", sweep.measure))
}

fn drill(findings: &DrillFindings) -> [Table; 2] {
    let calibration =
        vec![words("Player", |c: &Calibrated| c.name.clone()), figure("Brier score", |c: &Calibrated| number(c.brier))];
    let worst = vec![
        figure("Match", |b: &Blunder| b.match_id.to_string()),
        words("Player", |b: &Blunder| b.name.clone()),
        figure("Regret", |b: &Blunder| number(b.regret)),
        words("Answer", |b: &Blunder| if b.answer.is_empty() { "(failed)".into() } else { b.answer.clone() }),
        words("Best", |b: &Blunder| b.best.clone()),
    ];
    [
        Table::new("Calibration", &findings.calibration, calibration),
        Table::new("Worst decisions", &findings.worst, worst),
    ]
}

fn hybrids(players: &[&Standing]) -> Table {
    let hybrids: Vec<_> = players.iter().copied().filter(|player| !player.decided_by.is_empty()).collect();
    by_player("Hybrids", &hybrids, vec![words("Moves decided", |p: &Standing| tallied(&p.decided_by))])
}

fn by_shard(models: &[&Standing]) -> Table {
    type Row<'a> = (&'a str, usize, &'a Latency);
    let timed = models.iter().filter(|model| model.latency_ms.max > Some(0.0));
    let rows: Vec<Row> = timed
        .flat_map(|model| (1..).zip(&model.latency_by_shard_ms).map(|(shard, latency)| (&*model.name, shard, latency)))
        .collect();
    let columns = vec![
        words("Player", |(name, ..): &Row| name.to_string()),
        figure("Shard", |(_, shard, _): &Row| shard.to_string()),
        figure("p50", |(.., latency): &Row| or_none(latency.p50, millis)),
        figure("p95", |(.., latency): &Row| or_none(latency.p95, millis)),
    ];
    Table::new("Latency by shard", &rows, columns)
}

fn failures(players: &[&Standing]) -> Table {
    let failing: Vec<_> = players.iter().copied().filter(|player| !player.failures.is_empty()).collect();
    let kinds: BTreeSet<&str> = failing.iter().flat_map(|player| player.failures.keys().copied()).collect();
    let by_kind = kinds.into_iter().map(|kind| {
        let share = move |p: &Standing| p.failures.get(kind).map(|&times| times as f64 / p.decisions as f64);
        figure(kind, move |player| or_none(share(player), percent))
    });
    by_player(
        "Failures",
        &failing,
        [figure("Decisions", |p: &Standing| whole(p.decisions))].into_iter().chain(by_kind).collect(),
    )
}

fn spend(models: &[&Standing]) -> Table {
    let callers: Vec<_> = models.iter().copied().filter(|model| model.usage.calls > 0).collect();
    // Every call has some input, so a total of none means that the player reports no usage.
    let tokens = |p: &Standing, tokens| if p.usage.input_tokens == 0 { NONE.into() } else { whole(tokens) };
    let mut columns: Vec<Column<Standing>> = vec![
        figure("Calls", |p: &Standing| whole(p.usage.calls)),
        figure("Retried", |p: &Standing| or_none(p.usage.retry_rate, percent)),
        figure("Tokens in", |p: &Standing| tokens(p, p.usage.input_tokens)),
        figure("Tokens out", |p: &Standing| tokens(p, p.usage.output_tokens)),
        figure("Reasoning", |p: &Standing| tokens(p, p.usage.reasoning_tokens)),
        figure("Cost", |p: &Standing| p.usage.cost_usd.map_or("unknown".into(), dollars)),
        words("Answered by", |p: &Standing| p.usage.models.iter().cloned().collect::<Vec<_>>().join(", ")),
    ];
    if callers.iter().any(|model| !model.usage.hosts.is_empty()) {
        columns.push(words("Calls by host", |p: &Standing| tallied(&p.usage.hosts)));
    }
    let unbilled: u64 = callers.iter().map(|model| model.usage.unbilled_calls).sum();
    let note = format!("Cost counts {} that left no bill at the most each can have cost.", count(unbilled, "call"));
    by_player("Spend", &callers, columns).noting((unbilled > 0).then_some(note))
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
