//! The tables that every kind of experiment has, and the columns that their own tables are made of.

use std::collections::BTreeSet;

use shotclock_core::{Figure, Metric, Ratio, Unit};
use shotclock_verdict::stats::Interval;
use shotclock_wording::{Message, NO_VALUE, cost, message, millis, number, percent, whole};

use crate::figures::bot_standing::{BotError, BotStanding};
use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::tables::draft::{Column, Draft, tallied};

/// How many of a bot's errors get a row. JSON has them all.
const ERRORS_SHOWN: usize = 3;

pub(crate) type PlayerColumn<'a> = Column<'a, Standing>;

pub(crate) fn by_player<'a>(
    title: Message,
    players: impl IntoIterator<Item = &'a Standing>,
    mut columns: Vec<PlayerColumn>,
) -> Draft {
    columns.insert(0, PlayerColumn::player(|player| &player.name));
    Draft::new(title, players, columns)
}

/// The standings of the models, and below them those of the other players. With no models, everyone is ranked.
/// Each has the `results` columns for its players, its failures and latency, and then the `last` columns.
pub(crate) fn standings<'a>(
    summary: &Summary,
    results: impl Fn(&[&Standing]) -> Vec<PlayerColumn<'a>>,
    last: impl Fn() -> Option<PlayerColumn<'a>>,
) -> Vec<Draft> {
    let table = |title, players: &[&Standing]| {
        let mut columns = results(players);
        let failed = PlayerColumn::optional(message!("column-failed"), percent, Standing::failure_rate);
        columns.push(match summary.engine {
            Some(_) => failed.with_definition(message!("definition-failed-with-bots")),
            None => failed,
        });
        if players.iter().any(|player| player.is_timed()) {
            let label = if players[0].is_model() {
                message!("column-latency")
            } else {
                message!("column-set-delay")
            };
            columns.push(PlayerColumn::optional(label, millis, |player| {
                player.latency_ms.p50.filter(|_| player.bot.is_none())
            }));
        }
        columns.extend(last());
        by_player(title, players.iter().copied(), columns).marked_as_ranking()
    };
    let players = summary.ranked_first();
    let (ranked, others) = players.split_at(summary.ranked().len());
    let place = |player: &&Standing| (summary.ranking.points_among_models(&player.name), player.rank_key());
    vec![
        table(message!("table-standings"), ranked).numbered(ranked.iter().map(place)),
        table(message!("table-references"), others),
    ]
}

/// A rating that is a mean merit, as a mean score.
pub(crate) fn as_score(metric: &Metric, rating: Interval) -> Interval {
    let [value, a, b] = [rating.value, rating.low, rating.high].map(|merit| metric.score(merit));
    Interval {
        value,
        low: a.min(b),
        high: a.max(b),
    }
}

/// The columns of a solo task's mean score.
pub(crate) fn mean_score(summary: &Summary) -> [PlayerColumn<'_>; 2] {
    PlayerColumn::with_interval(summary.mean_score_label(), summary.score_format(), |player| {
        Some(as_score(&summary.setup.metric, player.rating?))
    })
}

pub(crate) fn own_figure(figure: &Figure) -> PlayerColumn<'_> {
    let show = match figure.unit {
        Unit::Rate => percent,
        Unit::Mean => number,
        Unit::Total => |total| whole(total as u64),
    };
    let label = message!("heading-figure", key = &*figure.key, label = &*figure.label);
    let column = PlayerColumn::optional(label, show, |player| player.figure(&figure.key));
    column
        .with_id(format!("figure-{}", figure.key))
        .with_definition(message!(
            "definition-figure",
            key = &*figure.key,
            label = &*figure.label
        ))
}

/// How the players answered: their failures, their speed, and for bots their errors.
pub(crate) fn conduct(summary: &Summary) -> Vec<Draft> {
    let mut tables = vec![
        failures(summary),
        hybrids(summary),
        speed(summary),
        latency_by_shard(summary),
    ];
    if let Some(engine) = &summary.engine {
        tables.extend([bot_times(summary, engine), bot_errors(summary)]);
    }
    tables
}

fn failures(summary: &Summary) -> Draft {
    let failing = || {
        summary
            .ranked_first()
            .into_iter()
            .filter(|player| player.has_failed_moves())
    };
    let kinds: BTreeSet<&str> = failing().flat_map(|player| player.failures.keys().copied()).collect();
    let mut columns = vec![PlayerColumn::figure(message!("column-decisions"), |player| {
        whole(player.decisions)
    })];
    for kind in kinds {
        let share = move |player: &Standing| Some(*player.failures.get(kind)? as f64 / player.decisions as f64);
        let column = PlayerColumn::optional(message!("heading-failure", kind), percent, share);
        let definition = message!("definition-failure", kind);
        columns.push(column.with_id(format!("failure-{kind}")).with_definition(definition));
    }
    by_player(message!("table-failures"), failing(), columns)
}

fn hybrids(summary: &Summary) -> Draft {
    let hybrids = summary
        .ranked_first()
        .into_iter()
        .filter(|player| !player.decided_by.is_empty());
    let moves = PlayerColumn::words(message!("column-moves-decided"), |player| {
        tallied(&player.decided_by, |half| Message::verbatim(half))
    });
    by_player(message!("table-hybrids"), hybrids, vec![moves])
}

fn speed(summary: &Summary) -> Draft {
    let mut models: Vec<&Standing> = summary.models().filter(|model| model.is_timed()).collect();
    models.sort_by(|a, b| {
        a.latency_ms
            .p50
            .unwrap_or(0.0)
            .total_cmp(&b.latency_ms.p50.unwrap_or(0.0))
    });
    let time = |label, value: fn(&Standing) -> Option<f64>| PlayerColumn::optional(label, millis, value);
    let mut columns = vec![
        time(message!("column-p50"), |model| model.latency_ms.p50),
        time(message!("column-p95"), |model| model.latency_ms.p95),
        time(message!("column-p99"), |model| model.latency_ms.p99),
        time(message!("column-mean"), |model| model.latency_ms.mean),
    ];
    if models.iter().any(|model| model.usage.server_time_ms.is_some()) {
        columns.push(time(message!("column-server-time"), |model| {
            model.usage.server_time_ms?.p50
        }));
    }
    if summary.deadline_ms.is_some() {
        columns.push(PlayerColumn::optional(
            message!("column-within-deadline"),
            percent,
            |model| model.within_deadline,
        ));
    }
    if models.iter().any(|model| model.usage.retry_rate > Some(0.0)) {
        columns.push(time(message!("column-mean-with-retries"), |model| {
            model.usage.latency_with_retries_ms.mean
        }));
    }
    columns.push(PlayerColumn::figure(message!("column-concurrency"), |model| {
        model.usage.concurrency.map_or(NO_VALUE.into(), |most| most.to_string())
    }));
    by_player(message!("table-speed"), models.iter().copied(), columns)
        .numbered(models.iter().map(|model| model.latency_ms.p50))
}

fn latency_by_shard(summary: &Summary) -> Draft {
    type Row<'a> = (&'a Standing, usize);
    let mut rows = Vec::new();
    for model in summary.models().filter(|model| model.is_timed()) {
        rows.extend((0..model.latency_by_shard_ms.len()).map(|shard| (model, shard)));
    }
    let latency = |&(model, shard): &Row| model.latency_by_shard_ms[shard];
    let columns = vec![
        Column::player(|(model, _): &Row| &model.name),
        Column::figure(message!("column-shard"), |(_, shard): &Row| (shard + 1).to_string()),
        Column::optional(message!("column-p50"), millis, |row| latency(row).p50),
        Column::optional(message!("column-p95"), millis, |row| latency(row).p95),
    ];
    Draft::new(message!("table-shard-latency"), &rows, columns)
}

fn bot_times(summary: &Summary, engine: &str) -> Draft {
    fn bot(player: &Standing) -> Option<&BotStanding> {
        player.bot.as_ref()
    }
    let timed = summary
        .players
        .iter()
        .filter(|player| bot(player).is_some_and(|bot| bot.move_ms.is_some()));
    let columns = vec![
        PlayerColumn::words(message!("column-bot"), |player| player.name.clone()),
        PlayerColumn::optional(message!("column-mean"), millis, |player| bot(player)?.move_ms),
        PlayerColumn::optional(message!("column-slowest"), millis, |player| {
            bot(player)?.slowest_move_ms
        }),
        PlayerColumn::words(message!("column-file"), |player| {
            bot(player).map(|bot| bot.file.clone()).unwrap_or_default()
        }),
    ];
    Draft::new(message!("table-bot-times", engine), timed, columns)
}

fn bot_errors(summary: &Summary) -> Draft {
    type Row<'a> = (&'a str, &'a BotError);
    let mut rows = Vec::new();
    let mut has_more = false;
    for player in &summary.players {
        let Some(bot) = &player.bot else { continue };
        rows.extend(bot.errors.iter().take(ERRORS_SHOWN).map(|error| (&*player.name, error)));
        has_more |= bot.errors.len() > ERRORS_SHOWN;
    }
    let columns = vec![
        Column::words(message!("column-bot"), |&(name, _): &Row| name.to_owned()),
        Column::figure(message!("column-games"), |(_, error): &Row| whole(error.games)),
        Column::figure(message!("column-first-seed"), |(_, error): &Row| {
            error.first_seed.to_string()
        }),
        Column::words(message!("column-cause"), |(_, error): &Row| error.error.0.clone()),
    ];
    let note = has_more.then(|| message!("note-commonest-errors", count = ERRORS_SHOWN as u64));
    Draft::new(message!("table-bot-errors"), &rows, columns).with_note(note)
}

/// Every call that was made, and what it cost.
pub(crate) fn spend(summary: &Summary) -> Draft {
    let callers = || {
        summary
            .ranked_first()
            .into_iter()
            .filter(|player| player.usage.calls > 0)
    };
    // Every call has some input, so a total of none means that the player reports no usage.
    let tokens = |label, count: fn(&Standing) -> u64| {
        PlayerColumn::figure(label, move |player| {
            if player.usage.input_tokens == 0 {
                NO_VALUE.into()
            } else {
                whole(count(player))
            }
        })
    };
    let mut columns = vec![
        PlayerColumn::figure(message!("column-calls"), |player| whole(player.usage.calls)),
        PlayerColumn::optional(message!("column-retried"), percent, |player| player.usage.retry_rate),
        tokens(message!("column-tokens-in"), |player| player.usage.input_tokens),
        tokens(message!("column-tokens-out"), |player| player.usage.output_tokens),
        tokens(message!("column-reasoning"), |player| player.usage.reasoning_tokens),
        PlayerColumn::figure(message!("column-cost"), |player| {
            player.usage.cost_usd.map_or_else(|| message!("unknown").into(), cost)
        }),
    ];
    if callers().any(|player| player.usage.cached_tokens > 0) {
        let share =
            |player: &Standing| Ratio::new(player.usage.cached_tokens as f64, player.usage.input_tokens as f64).mean();
        columns.insert(3, PlayerColumn::optional(message!("column-cached"), percent, share));
    }
    if callers().any(|player| !player.usage.hosts.is_empty()) {
        columns.push(PlayerColumn::words(message!("column-hosts"), |player| {
            tallied(&player.usage.hosts, |host| Message::verbatim(host))
        }));
    }
    let unbilled: u64 = callers().map(|player| player.usage.unbilled_calls).sum();
    let note = (unbilled > 0).then(|| message!("note-unbilled", calls = message!("calls", count = unbilled)));
    by_player(message!("table-spend"), callers(), columns).with_note(note)
}
