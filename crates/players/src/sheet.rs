//! Collects a chat model's picks for one ask, over one or more replies.

use shotclock_core::{Ask, BLANK, Failure, Picks, Question, QuestionTable, Row};

use crate::json::{Object, field, items};
use crate::prompt::{ROW_ID, ROWS};
use crate::reply::{Flaw, pick};

/// The picks so far. The first valid answer to a question or a row is kept.
pub(crate) struct AnswerSheet<'a> {
    pub ask: &'a Ask,
    /// The picks for the questions that are not in the table.
    plain: Picks,
    rows: Vec<Picks>,
}

impl<'a> AnswerSheet<'a> {
    pub fn new(ask: &'a Ask) -> Self {
        let rows = ask
            .table
            .as_ref()
            .map(|table| vec![vec![BLANK; table.columns.len()]; table.rows.len()]);
        Self {
            ask,
            plain: vec![BLANK; ask.questions.len()],
            rows: rows.unwrap_or_default(),
        }
    }

    /// The rows of the table that have no answer yet.
    pub fn open_rows(&self) -> Vec<&'a Row> {
        let rows = self.ask.table.iter().flat_map(|table| &table.rows);
        rows.zip(&self.rows)
            .filter(|(_, picks)| picks.contains(&BLANK))
            .map(|(row, _)| row)
            .collect()
    }

    /// Takes what is valid in a reply, and says what is wrong with whatever is still open.
    pub fn fill(&mut self, reply: &Object) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        for (question, slot) in self.ask.questions.iter().zip(&mut self.plain) {
            if *slot != BLANK {
                continue;
            }
            match read_pick(reply, question) {
                Ok(value) => *slot = value,
                Err(flaw) => flaws.push(flaw),
            }
        }
        if let Some(table) = &self.ask.table {
            flaws.extend(self.fill_rows(table, reply));
        }
        flaws
    }

    fn fill_rows(&mut self, table: &QuestionTable, reply: &Object) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        let mut missing = Vec::new();
        for (row, slot) in table.rows.iter().zip(&mut self.rows) {
            if !slot.contains(&BLANK) {
                continue;
            }
            match read_row(reply, row, &table.columns) {
                Some(Ok(picks)) => *slot = picks,
                Some(Err(flaw)) => flaws.push(Flaw::new(flaw.failure, format!("row `{}`: {}", row.id, flaw.note))),
                None => missing.push(row.id.as_str()),
            }
        }
        if !missing.is_empty() {
            let note = format!(
                "{} of {} rows are missing: {}",
                missing.len(),
                table.rows.len(),
                missing.join(", ")
            );
            flaws.push(Flaw::new(Failure::Unparsable, note));
        }
        flaws
    }

    /// Every pick, in the order of [`Ask::flatten`].
    pub fn into_picks(self) -> Picks {
        self.plain.into_iter().chain(self.rows.concat()).collect()
    }
}

fn read_pick(object: &Object, question: &Question) -> Result<u8, Flaw> {
    pick(question, field(Some(object), &question.id))
}

/// The first valid version of a row in a reply, or else the flaw of its last. It is `None` if the reply has no version.
fn read_row(reply: &Object, row: &Row, columns: &[Question]) -> Option<Result<Picks, Flaw>> {
    let is_this_row = |given: &&Object| {
        field(Some(given), ROW_ID)
            .as_str()
            .is_some_and(|id| id.trim().eq_ignore_ascii_case(&row.id))
    };
    let versions = items(field(Some(reply), ROWS))
        .iter()
        .filter_map(|given| given.as_object())
        .filter(is_this_row);
    let readings = versions.map(|given| columns.iter().map(|column| read_pick(given, column)).collect());
    readings.reduce(Result::or)
}
