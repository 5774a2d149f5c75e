//! The matches with their scores.

use shotclock_core::Role;
use shotclock_wording::{Argument, Message, NO_VALUE, message};

use crate::figures::match_line::MatchLine;
use crate::figures::summary::Summary;
use crate::findings::highlights::Highlight;
use crate::tables::draft::{Column, Draft};
use shotclock_wording::figure;

/// A report lists this many matches, or seeds of a solo task. `--matches` lists them all.
const ROWS_SHOWN: usize = 12;
/// In a solo task, this many players get a column.
const PLAYERS_SHOWN: usize = 12;

fn match_columns<'a, T: 'a>(summary: &'a Summary, line: fn(&T) -> &MatchLine) -> Vec<Column<'a, T>> {
    let players = move |row: &T| match &line(row).seats[..] {
        [first, second] => message!("cell-versus", first = &**first, second = &**second).into(),
        seats => Argument::from(seats.concat()),
    };
    let scores = move |row: &T| {
        let scores = line(row)
            .scores
            .iter()
            .map(|score| figure(summary.setup.metric.score(score.merit)));
        scores.collect::<Vec<_>>().join("-")
    };
    vec![
        Column::figure(message!("column-match"), move |row| line(row).id.to_string()),
        Column::figure(message!("column-seed"), move |row| line(row).seed.to_string()),
        Column::words(message!("column-players"), players),
        Column::figure(message!("column-score"), scores),
    ]
}

pub(crate) fn all(summary: &Summary) -> Draft {
    Draft::new(
        message!("table-matches"),
        &summary.matches,
        match_columns(summary, |line| line),
    )
}

/// The first matches. Head to head, those with the most models in them come first.
pub(crate) fn first(summary: &Summary) -> Draft {
    if summary.setup.seats == 1 {
        return first_seeds(summary);
    }
    let models_in = |line: &MatchLine| {
        let roles = line
            .scores
            .iter()
            .map(|score| summary.setup.entrants[score.player].role);
        roles.filter(|&role| role == Role::Model).count()
    };
    let with_models = |count: usize| summary.matches.iter().filter(move |line| models_in(line) == count);
    let lines = [2, 1, 0].into_iter().flat_map(with_models).take(ROWS_SHOWN);
    let note =
        (summary.matches.len() > ROWS_SHOWN).then(|| message!("note-more-matches", count = summary.matches_total));
    Draft::new(message!("table-matches"), lines, match_columns(summary, |line| line)).with_note(note)
}

/// A row for each seed, and a column for each player.
fn first_seeds(summary: &Summary) -> Draft {
    let seeds: Vec<&[MatchLine]> = summary
        .matches
        .chunk_by(|a, b| a.seed == b.seed)
        .take(ROWS_SHOWN)
        .collect();
    let mut columns = vec![Column::figure(message!("column-seed"), |lines: &&[MatchLine]| {
        lines[0].seed.to_string()
    })];
    for (place, player) in (1..).zip(summary.ranked_first()).take(PLAYERS_SHOWN) {
        let score = move |lines: &&[MatchLine]| {
            let own = lines.iter().find(|line| *line.seats[0] == player.name);
            own.map_or(NO_VALUE.to_owned(), |line| {
                figure(summary.setup.metric.score(line.scores[0].merit))
            })
        };
        let column = Column::figure(Message::verbatim(&player.name), score).with_id(format!("player-{place}"));
        columns.push(column.with_definition(message!("definition-player-score")));
    }
    let is_cut = summary.seeds > ROWS_SHOWN as u64 || summary.players.len() > PLAYERS_SHOWN;
    let note = is_cut.then(|| message!("note-more-matches", count = summary.matches_total));
    Draft::new(message!("table-matches"), &seeds, columns).with_note(note)
}

pub(crate) fn worth_watching(summary: &Summary, highlights: &[Highlight]) -> Draft {
    type Row<'a> = (&'a MatchLine, &'static str);
    let line = |id| summary.matches.iter().find(|line| line.id == id);
    let row = |highlight: &Highlight| Some((line(highlight.match_id)?, highlight.reason));
    let rows: Vec<Row> = highlights.iter().filter_map(row).collect();
    let mut columns = match_columns(summary, |&(line, _): &Row| line);
    let reason = |&(_, reason): &Row| message!("cell-reason", reason);
    columns.push(Column::words(message!("column-reason"), reason));
    Draft::new(message!("table-highlights"), &rows, columns)
}
