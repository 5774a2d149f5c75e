//! A table of plain cells, for any format to lay out.

use serde::Serialize;

use shotclock_wording::{Language, list, message};

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Table {
    /// An id that stays the same in every language and release.
    pub id: String,
    pub title: String,
    /// Whether it ranks players by their results, which makes it one of the tables to show first.
    pub is_ranking: bool,
    pub columns: Vec<Heading>,
    pub rows: Vec<Vec<String>>,
    /// A remark to go below it.
    pub note: Option<String>,
    #[serde(skip)]
    pub(crate) language: Language,
}

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Heading {
    /// An id that stays the same in every language and release.
    pub id: String,
    pub label: String,
    /// What its cells mean, in a sentence.
    pub definition: String,
    /// Whether its cells are figures, which are aligned on the right.
    pub numeric: bool,
}

impl Table {
    /// Each column's heading with its definition. Neighbours that share a definition are listed together.
    pub(crate) fn definitions(&self) -> Vec<String> {
        let alike = self.columns.chunk_by(|a, b| a.definition == b.definition);
        let line = |columns: &[Heading]| {
            let labels: Vec<&str> = columns.iter().map(|column| column.label.as_str()).collect();
            message!("defined", headings = list(&labels), definition = &columns[0].definition)
                .in_language(self.language)
        };
        alike.map(line).collect()
    }
}

/// Separates the rankings that a report starts with from the tables that follow them.
pub(crate) fn split_after_rankings(tables: &[Table]) -> (&[Table], &[Table]) {
    tables.split_at(tables.iter().take_while(|table| table.is_ranking).count())
}
