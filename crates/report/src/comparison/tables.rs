//! A comparison as text and as Markdown.

use std::fmt;

use shotclock_wording::{Message, failure, message, one_line, percent, whole};

use super::pairing::{ChangedCase, PlayerChange};
use super::run_comparison::RunComparison;
use crate::formats::markdown::{bullets, plain_table};
use crate::sections::cases::shortened;
use crate::tables::draft::{Column, Draft};
use crate::tables::table::Table;

const CASES_SHOWN: usize = 10;

type CaseOfPlayer<'a> = (&'a str, &'a ChangedCase);

impl RunComparison {
    pub fn markdown(&self) -> String {
        let title = message!("compare-title").in_language(self.language);
        format!(
            "# {title}\n\n{}{}",
            bullets(&self.verdict),
            String::from_iter(self.tables().iter().map(plain_table))
        )
    }

    fn tables(&self) -> Vec<Table> {
        let share = |label, of: fn(&PlayerChange) -> f64| {
            Column::figure(label, move |player: &PlayerChange| percent(of(player)))
        };
        let count = |label, of: fn(&PlayerChange) -> usize| {
            Column::figure(label, move |player: &PlayerChange| whole(of(player) as u64))
        };
        let mut columns = vec![
            Column::player(|player: &PlayerChange| &player.name),
            count(message!("column-cases"), |player| player.cases),
            share(message!("column-old"), |player| player.score.old),
            share(message!("column-new"), |player| player.score.new),
        ];
        let points = |share: f64| format!("{:+.1}", share * 100.0);
        columns.extend(Column::with_interval(
            message!("column-change"),
            points,
            |player: &PlayerChange| Some(player.score.change),
        ));
        columns.extend([
            share(message!("column-old-late"), |player| player.late.old),
            share(message!("column-new-late"), |player| player.late.new),
            count(message!("column-broken"), |player| player.broken.len()),
            count(message!("column-fixed"), |player| player.fixed.len()),
        ]);
        let drafts = [
            Draft::new(message!("table-changes"), &self.players, columns).marked_as_ranking(),
            self.cases_table(message!("table-broken"), |player| &player.broken),
            self.cases_table(message!("table-fixed"), |player| &player.fixed),
        ];
        drafts
            .into_iter()
            .map(|draft| draft.in_language(self.language))
            .filter(|table| !table.rows.is_empty())
            .collect()
    }

    fn cases_table(&self, title: Message, of: fn(&PlayerChange) -> &[ChangedCase]) -> Draft {
        let rows = self
            .players
            .iter()
            .flat_map(|player| of(player).iter().take(CASES_SHOWN).map(|case| (&*player.name, case)));
        let answer = |label, run: usize| {
            Column::words(label, move |(_, case): &CaseOfPlayer| {
                case.failures[run].map_or_else(
                    || Message::verbatim(shortened(&case.answers[run])),
                    |why| failure(why.name()),
                )
            })
        };
        let columns = vec![
            Column::player(|row: &CaseOfPlayer| row.0),
            Column::figure(message!("column-line"), |(_, case): &CaseOfPlayer| {
                case.line.to_string()
            }),
            Column::words(message!("column-case"), |(_, case): &CaseOfPlayer| case.text.clone()),
            answer(message!("column-old"), 0),
            answer(message!("column-new"), 1),
        ];
        let is_cut = self.players.iter().any(|player| of(player).len() > CASES_SHOWN);
        Draft::new(title, &Vec::from_iter(rows), columns)
            .with_note(is_cut.then(|| message!("note-first-changed", most = CASES_SHOWN)))
    }
}

impl fmt::Display for RunComparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.verdict
            .iter()
            .try_for_each(|line| writeln!(f, "{}", one_line(line)))?;
        self.tables().iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}
