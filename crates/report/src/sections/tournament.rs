//! What a tournament adds to a report: its standings, and how the players played.

use crate::charts::plot::short_name;
use shotclock_core::Font;
use shotclock_core::palette::{BAD, GOOD, INK, RULE};
use shotclock_verdict::Contender;
use shotclock_wording::{Message, label, message, number, percent};

use crate::charts::chart::Chart;
use crate::charts::common::ratings;
use crate::charts::plot::{LABEL, MARGIN, NAME_HEIGHT, NOTE, as_percent, chart_width, panel, write_within};
use crate::figures::standing::{Record, Standing};
use crate::figures::summary::Summary;
use crate::findings::explanation;
use crate::sections::breakdowns;
use crate::sections::section::Section;
use crate::tables::common::{PlayerColumn, as_score, by_player, mean_score, own_figure, standings};
use crate::tables::draft::{Column, Draft, tallied};

/// A larger field shows its leaders in the head-to-head grid.
const MOST_IN_GRID: usize = 10;

pub(crate) struct Tournament;

impl Section for Tournament {
    fn findings(&self, summary: &Summary) -> Vec<Message> {
        summary.ranking_findings(true)
    }

    fn explanation(&self, summary: &Summary, player: &Standing) -> Vec<Message> {
        explanation::of_matches(summary, player)
    }

    fn tables(&self, summary: &Summary) -> Vec<Draft> {
        let mut tables = vec![authors(summary)];
        let endings = || {
            Some(PlayerColumn::words(message!("column-endings"), |player| {
                tallied(&player.endings, |ending| {
                    message!("ending", ending, label = label(ending))
                })
            }))
        };
        tables.extend(match summary.setup.seats {
            1 => standings(summary, |players| solo_results(summary, players), endings),
            _ => standings(summary, |players| head_to_head_results(summary, players), || None),
        });
        tables.extend(breakdowns::tables(summary));
        let figures: Vec<_> = summary.setup.figures.iter().map(own_figure).collect();
        if !figures.is_empty() {
            tables.push(by_player(message!("table-play"), summary.ranked_first(), figures));
        }
        tables
    }

    fn charts(&self, summary: &Summary) -> Vec<Chart> {
        let rankings = ratings(summary).into_iter().chain(head_to_head_grid(summary));
        rankings.chain(breakdowns::charts(summary)).collect()
    }
}

/// The bots that forfeited every game before they scored.
pub(crate) fn non_starters(players: &[Standing]) -> Vec<&str> {
    let is_non_starter = |player: &&Standing| {
        let forfeits: u64 = player.failures.values().sum();
        player.bot.is_some() && forfeits == player.matches && player.score_total == 0.0
    };
    players.iter().filter(is_non_starter).map(|bot| &*bot.name).collect()
}

fn wins_losses_draws(record: Record) -> String {
    format!("{}-{}-{}", record.wins, record.losses, record.draws)
}

/// A player's record among the models, if it has one, and otherwise against everyone.
fn main_record(player: &Standing) -> Record {
    player.among_models.unwrap_or_else(|| player.overall())
}

fn are_rival_models(players: &[&Standing]) -> bool {
    players.iter().any(|player| player.among_models.is_some())
}

fn record_column<'a>(players: &[&Standing]) -> PlayerColumn<'a> {
    let label = if are_rival_models(players) {
        message!("column-among-models")
    } else {
        message!("column-record")
    };
    PlayerColumn::figure(label, |player| wins_losses_draws(main_record(player)))
}

fn solo_results<'a>(summary: &'a Summary, players: &[&Standing]) -> Vec<PlayerColumn<'a>> {
    let spread = PlayerColumn::optional(message!("column-spread"), number, |player| player.score_sd);
    mean_score(summary)
        .into_iter()
        .chain([spread, record_column(players)])
        .collect()
}

/// Models that have met each other lead with those matches. Other players lead with their rating.
fn head_to_head_results<'a>(summary: &'a Summary, players: &[&Standing]) -> Vec<PlayerColumn<'a>> {
    let metric = &summary.setup.metric;
    let elo = PlayerColumn::with_interval(
        message!("column-elo"),
        |elo| format!("{:+}", elo.round() as i64),
        |player| player.rating,
    );
    let points = PlayerColumn::optional(message!("column-points"), percent, |player| {
        summary.ranking.points_among_models(&player.name).or(player.points)
    });
    let label = message!("column-totals", unit = &metric.unit, label = capitalised(&metric.unit));
    let totals = PlayerColumn::figure(label, |player| {
        let record = main_record(player);
        format!(
            "{}-{}",
            metric.score(record.score_total),
            metric.score(record.score_against)
        )
    });
    let results = [record_column(players), points, totals];
    if !are_rival_models(players) {
        return elo.into_iter().chain(results).collect();
    }
    let overall = PlayerColumn::figure(message!("column-overall"), |player| wins_losses_draws(player.overall()));
    let has_other_players = players.len() < summary.players.len();
    results
        .into_iter()
        .chain(has_other_players.then_some(overall))
        .chain(elo)
        .collect()
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// The models that wrote several programs.
fn authors(summary: &Summary) -> Draft {
    let mut columns = vec![
        Column::words(message!("column-model"), |author: &Contender| author.name.clone()),
        Column::figure(message!("column-programs"), |author: &Contender| {
            author.players.len().to_string()
        }),
    ];
    let score = |author: &Contender| Some(as_score(&summary.setup.metric, author.rating));
    columns.extend(Column::with_interval(summary.mean_score_label(), number, score));
    let authors = summary
        .ranking
        .contenders
        .iter()
        .filter(|contender| contender.players.len() > 1);
    Draft::new(message!("table-authors"), authors, columns).marked_as_ranking()
}

fn head_to_head_grid(summary: &Summary) -> Option<Chart> {
    const TOP: f32 = 84.0;
    const ROW_HEIGHT: f32 = 38.0;

    let pairings = Some(&summary.ranking.head_to_head).filter(|pairings| !pairings.is_empty())?;
    let share_of_points = |name: &str, other: &str| {
        pairings.iter().find_map(|pairing| match &pairing.players {
            [first, second] if first == name && second == other => Some(pairing.points),
            [first, second] if first == other && second == name => Some(1.0 - pairing.points),
            _ => None,
        })
    };
    let names: Vec<&str> = summary
        .players
        .iter()
        .take(MOST_IN_GRID)
        .map(|player| player.name.as_str())
        .collect();
    let is_narrow = summary.has_narrow_charts;
    let left = if is_narrow { MARGIN } else { 230.0 };
    let name_height = if is_narrow { NAME_HEIGHT + 4.0 } else { 0.0 };
    let grid_width = chart_width(summary) - left - MARGIN;
    let column_width = grid_width / names.len() as f32;
    let top_of = |row: usize| TOP + (name_height + ROW_HEIGHT) * row as f32;
    let mut scene = panel(summary, message!("chart-head-to-head"), top_of(names.len()) + MARGIN);
    for (row, name) in names.iter().enumerate() {
        let y = top_of(row) + name_height;
        let above_column = [left + column_width * (row as f32 + 0.5), TOP - 10.0];
        if is_narrow {
            // The columns have no room for names, so the players are numbered.
            let number = (row + 1).to_string();
            write_within(
                &mut scene,
                [left, y - 4.0],
                &format!("{number}. {name}"),
                LABEL,
                grid_width,
            );
            scene.text(above_column, number, NOTE.centred());
        } else {
            scene.text(
                [left - 12.0, y + 23.0],
                short_name(summary, name, LABEL, left - 28.0),
                LABEL.right(),
            );
            scene.text(
                above_column,
                short_name(summary, name, NOTE, column_width - 6.0),
                NOTE.centred(),
            );
        }
        for (column, other) in names.iter().enumerate() {
            let x = left + column_width * column as f32;
            let cell = [x + 1.5, y + 1.5, column_width - 3.0, ROW_HEIGHT - 3.0];
            let Some(share) = share_of_points(name, other) else {
                scene.rect(cell, 5.0, RULE.alpha(0.35));
                continue;
            };
            let tint = if share > 0.5 { GOOD } else { BAD };
            scene.rect(cell, 5.0, RULE);
            scene.rect(cell, 5.0, tint.alpha((share as f32 - 0.5).abs() * 1.1));
            let font = Font::new(14.0, INK).bold().centred();
            write_within(
                &mut scene,
                [x + column_width / 2.0, y + 24.0],
                &as_percent(share),
                font,
                column_width - 3.0,
            );
        }
    }
    Some(Chart::new(summary, message!("caption-head-to-head"), scene))
}
