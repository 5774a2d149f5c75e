//! Collects a chat model's picks for one ask, over one or more replies.

use std::iter::zip;

use shotclock_core::{Ask, BLANK, Picks, Question, QuestionTable, Row};
use shotclock_wording::message;

use super::prompt::{ROW_ID, ROWS};
use crate::json::{Object, field, items};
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
        let blank_rows = |table: &QuestionTable| vec![vec![BLANK; table.columns.len()]; table.rows.len()];
        Self {
            ask,
            plain: vec![BLANK; ask.questions.len()],
            rows: ask.table.as_ref().map(blank_rows).unwrap_or_default(),
        }
    }

    /// The rows of the table that have no answer yet.
    pub fn open_rows(&self) -> Vec<&'a Row> {
        let rows = self.ask.table.iter().flat_map(|table| &table.rows);
        let open = rows.zip(&self.rows).filter(|(_, picks)| picks.contains(&BLANK));
        open.map(|(row, _)| row).collect()
    }

    /// Takes what is valid in a reply, and says what is wrong with whatever is still open.
    pub fn fill(&mut self, reply: &Object) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        for (question, slot) in zip(&self.ask.questions, &mut self.plain).filter(|(_, slot)| **slot == BLANK) {
            match read_pick(reply, question) {
                Ok(value) => *slot = value,
                Err(flaw) => flaws.push(flaw),
            }
        }
        let Some(table) = &self.ask.table else { return flaws };
        let mut missing = Vec::new();
        for (row, slot) in zip(&table.rows, &mut self.rows).filter(|(_, slot)| slot.contains(&BLANK)) {
            match read_row(reply, row, &table.columns) {
                Some(Ok(picks)) => *slot = picks,
                Some(Err(Flaw { failure, note })) => {
                    flaws.push(Flaw::new(failure, message!("reply-row", id = &row.id, note)))
                }
                None => missing.push(row.id.as_str()),
            }
        }
        if !missing.is_empty() {
            let [count, total] = [missing.len(), table.rows.len()].map(|n| n.to_string());
            let note = message!("reply-rows-missing", count, total, ids = missing.join(", "));
            flaws.push(Flaw::unparsable(note));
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
        let id = field(Some(given), ROW_ID).as_str();
        id.is_some_and(|id| id.trim().eq_ignore_ascii_case(&row.id))
    };
    let rows = items(field(Some(reply), ROWS)).iter();
    let versions = rows.filter_map(|given| given.as_object()).filter(is_this_row);
    let readings = versions.map(|given| columns.iter().map(|column| read_pick(given, column)).collect());
    readings.reduce(Result::or)
}
