//! A table that has yet to be worded in a language.

use std::collections::BTreeMap;

use shotclock_verdict::stats::Interval;
use shotclock_wording::{Argument, Language, Message, NO_VALUE, message, with_commas};

use crate::tables::table::{Heading, Table};

/// A [`Table`] whose words are still messages.
pub(crate) struct Draft {
    id: String,
    title: Message,
    pub is_ranking: bool,
    columns: Vec<DraftHeading>,
    rows: Vec<Vec<Argument>>,
    note: Option<Message>,
}

struct DraftHeading {
    id: String,
    label: Message,
    definition: Message,
    numeric: bool,
}

/// A heading, and how to fill its cell in a row about a `T`.
pub(crate) struct Column<'a, T> {
    heading: DraftHeading,
    cell: Box<dyn Fn(&T) -> Argument + 'a>,
}

impl DraftHeading {
    fn new(label: Message, numeric: bool) -> Self {
        Self {
            id: label.id.to_string(),
            definition: message!("definition", column = &*label.id),
            label,
            numeric,
        }
    }
}

impl<'a, T> Column<'a, T> {
    pub fn figure<C: Into<Argument>>(label: Message, cell: impl Fn(&T) -> C + 'a) -> Self {
        Self {
            heading: DraftHeading::new(label, true),
            cell: Box::new(move |row| cell(row).into()),
        }
    }

    pub fn words<C: Into<Argument>>(label: Message, cell: impl Fn(&T) -> C + 'a) -> Self {
        let mut column = Self::figure(label, cell);
        column.heading.numeric = false;
        column
    }

    pub fn player(name: impl Fn(&T) -> &str + 'a) -> Self {
        Self::words(message!("column-player"), move |row| name(row).to_owned())
    }

    /// A column of figures that may be missing.
    pub fn optional<C: Into<Argument> + 'a>(
        label: Message,
        show: fn(f64) -> C,
        value: impl Fn(&T) -> Option<f64> + 'a,
    ) -> Self {
        Self::figure(label, move |row| {
            value(row).map_or(Argument::from(NO_VALUE), |value| show(value).into())
        })
    }

    pub fn with_interval(
        label: Message,
        show: fn(f64) -> String,
        of: impl Fn(&T) -> Option<Interval> + Copy + 'a,
    ) -> [Self; 2] {
        let bounds = move |row: &T| {
            of(row).map_or(Argument::from(NO_VALUE), |it| {
                message!("cell-range", low = show(it.low), high = show(it.high)).into()
            })
        };
        [
            Self::optional(label, show, move |row| Some(of(row)?.value)),
            Self::figure(message!("column-interval"), bounds),
        ]
    }

    /// Gives the column an id of its own, for a heading that comes from the run and not from a message.
    pub fn with_id(mut self, id: String) -> Self {
        self.heading.id = id;
        self
    }

    /// Gives the column another definition than the one that goes with its heading's id.
    pub fn with_definition(mut self, definition: Message) -> Self {
        self.heading.definition = definition;
        self
    }
}

impl Draft {
    pub(crate) fn new<'r, T: 'r>(
        title: Message,
        rows: impl IntoIterator<Item = &'r T>,
        columns: Vec<Column<T>>,
    ) -> Self {
        let rows = rows
            .into_iter()
            .map(|row| columns.iter().map(|column| (column.cell)(row)).collect())
            .collect();
        let columns = columns.into_iter().map(|column| column.heading).collect();
        Self {
            id: title.id.to_string(),
            title,
            is_ranking: false,
            columns,
            rows,
            note: None,
        }
    }

    /// Numbers the rows. Those with equal keys share a place.
    pub(crate) fn numbered<K: PartialEq>(mut self, keys: impl IntoIterator<Item = K>) -> Self {
        let keys: Vec<K> = keys.into_iter().collect();
        self.columns
            .insert(0, DraftHeading::new(message!("column-place"), true));
        for (row, key) in self.rows.iter_mut().zip(&keys) {
            let place = keys.iter().take_while(|other| *other != key).count() + 1;
            row.insert(0, place.to_string().into());
        }
        self
    }

    /// Gives the table an id of its own, for a title that comes from the run.
    pub(crate) fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }

    pub(crate) fn marked_as_ranking(self) -> Self {
        Self {
            is_ranking: true,
            ..self
        }
    }

    pub(crate) fn with_note(self, note: Option<Message>) -> Self {
        Self { note, ..self }
    }

    pub(crate) fn in_language(self, language: Language) -> Table {
        let heading = |heading: DraftHeading| Heading {
            id: heading.id,
            label: heading.label.in_language(language),
            definition: heading.definition.in_language(language),
            numeric: heading.numeric,
        };
        let row = |cells: Vec<Argument>| cells.into_iter().map(|cell| cell.into_words(language)).collect();
        Table {
            id: self.id,
            title: self.title.in_language(language),
            is_ranking: self.is_ranking,
            columns: self.columns.into_iter().map(heading).collect(),
            rows: self.rows.into_iter().map(row).collect(),
            note: self.note.map(|note| note.in_language(language)),
            language,
        }
    }
}

/// A cell such as "3 fell, 17 cleared".
pub(crate) fn tallied(counts: &BTreeMap<String, u64>, name: fn(&String) -> Message) -> Message {
    let tally = |(what, &times)| message!("cell-tally", times, what = name(what));
    with_commas(counts.iter().map(tally).collect())
}
