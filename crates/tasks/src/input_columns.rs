//! Decides which columns players see. Any column may hold the answer, so none is sent unless it is the only one.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use shotclock_core::WithheldColumn;
use shotclock_wording::{Message, message};

use crate::label_columns::list_columns;
use crate::leaks::LeakWatch;
use crate::table::{MAX_COLUMNS, Row, UNNAMED, excerpt, fields, name_key};

const SAMPLE_CHARS: usize = 30;
const FIELDS_LISTED: usize = 30;

/// The columns that have been met, in that order.
#[derive(Default)]
pub(crate) struct InputColumns {
    columns: Vec<Column>,
    places: HashMap<String, usize>,
    label_keys: HashSet<String>,
}

struct Column {
    name: String,
    is_label: bool,
    /// The start of its first value, or of each of that value's fields. It is empty while the column is.
    samples: Vec<(String, String)>,
    is_nested: bool,
    /// Whether it is called `id`, or has no name and only whole numbers.
    is_id: bool,
    /// A watch for each label that it may still be a code for.
    codes_for: Vec<(usize, LeakWatch)>,
}

impl InputColumns {
    pub fn beside(labels: &[String]) -> Self {
        Self {
            label_keys: labels.iter().map(|label| name_key(label)).collect(),
            ..Self::default()
        }
    }

    /// `labels` has a number for each of the row's labels, or is empty if it has none.
    pub fn add(&mut self, row: &Row, labels: &[usize]) -> Result<(), Message> {
        for (name, value) in &row.values {
            let column = self.column(name)?;
            if !column.is_label && !labels.is_empty() && !value.is_null() && value != "" {
                column.add(value, labels);
            }
        }
        Ok(())
    }

    fn column(&mut self, name: &str) -> Result<&mut Column, Message> {
        if !self.places.contains_key(name) {
            if self.columns.len() == MAX_COLUMNS {
                return Err(message!("file-too-many-fields", max_columns = MAX_COLUMNS));
            }
            self.places.insert(name.to_owned(), self.columns.len());
            let key = name_key(name);
            self.columns.push(Column {
                name: name.to_owned(),
                is_label: self.label_keys.contains(&key),
                samples: Vec::new(),
                is_nested: false,
                is_id: key == "id" || name.starts_with(UNNAMED),
                codes_for: Vec::new(),
            });
        }
        Ok(&mut self.columns[self.places[name]])
    }

    pub fn require_all<'a>(&self, mut names: impl Iterator<Item = &'a String>) -> Result<(), Message> {
        let known: HashSet<String> = self.places.keys().map(|name| name_key(name)).collect();
        names
            .find(|name| !known.contains(&name_key(name)))
            .map_or(Ok(()), |name| {
                let columns = list_columns(self.columns.iter().map(|column| &column.name));
                Err(message!("file-no-column", name, columns))
            })
    }

    /// Returns the columns that are sent, and those that are neither sent nor labels.
    pub fn choose(&self, inputs: &[String], labels: &[&String]) -> Result<(Vec<String>, Vec<WithheldColumn>), Message> {
        let mut wanted: HashSet<String> = inputs.iter().map(|input| name_key(input)).collect();
        let is_wanted = |path: &str| {
            path.match_indices('.')
                .any(|(end, _)| wanted.contains(&name_key(&path[..end])))
        };
        if let Some(&label) = labels.iter().find(|label| is_wanted(&format!("{label}."))) {
            return Err(message!("file-label-as-input", label));
        }
        if inputs.is_empty() {
            wanted.insert(name_key(&self.only_input()?.name));
        }
        let others = self.columns.iter().filter(|column| !column.is_label);
        let (sent, withheld): (Vec<_>, Vec<_>) = others.partition(|column| wanted.contains(&name_key(&column.name)));
        if sent.iter().all(|column| column.samples.is_empty()) {
            return Err(message!("file-inputs-empty", columns = inputs.join("`, `")));
        }
        let as_withheld = |column: &Column| WithheldColumn {
            column: column.name.clone(),
            reveals: column.label_revealed().map(|label| labels[label].clone()),
        };
        let is_partly_sent = |column: &Column| {
            inputs
                .iter()
                .any(|input| input.starts_with(&format!("{}.", column.name)))
        };
        Ok((
            sent.iter().map(|column| column.name.clone()).collect(),
            withheld
                .into_iter()
                .filter(|column| !is_partly_sent(column))
                .map(as_withheld)
                .collect(),
        ))
    }

    fn only_input(&self) -> Result<&Column, Message> {
        let filled = || {
            self.columns
                .iter()
                .filter(|column| !column.samples.is_empty() && !column.is_id)
        };
        let remaining: Vec<&Column> = filled().filter(|column| column.label_revealed().is_none()).collect();
        match (&remaining[..], filled().next()) {
            ([only], _) if !only.is_nested => Ok(only),
            ([], Some(code)) => Err(message!("file-all-columns-leak", column = &code.name)),
            ([], None) => Err(message!("file-only-labels")),
            _ => {
                let samples = remaining.iter().flat_map(|column| &column.samples).take(FIELDS_LISTED);
                let samples: Vec<String> = samples.map(|(path, text)| format!("`{path:.60}` ({text})")).collect();
                Err(message!(
                    "file-which-input",
                    columns = samples.join(", "),
                    first = &remaining[0].samples[0].0
                ))
            }
        }
    }
}

impl Column {
    fn add(&mut self, value: &Value, labels: &[usize]) {
        if self.samples.is_empty() {
            let sample = |(path, field)| (path, excerpt(field, SAMPLE_CHARS));
            self.samples = fields(&self.name, value)
                .into_iter()
                .take(FIELDS_LISTED)
                .map(sample)
                .collect();
            self.codes_for = (0..labels.len()).map(|label| (label, LeakWatch::default())).collect();
        }
        self.is_nested |= value.is_array() || value.is_object();
        let is_whole = || value.as_str().is_some_and(|text| text.parse::<u64>().is_ok());
        self.is_id = self.is_id && (!self.name.starts_with(UNNAMED) || is_whole());
        self.codes_for
            .retain_mut(|(label, watch)| watch.admits(value, labels[*label]));
    }

    fn label_revealed(&self) -> Option<usize> {
        self.codes_for
            .iter()
            .find(|(_, watch)| watch.is_leak())
            .map(|&(label, _)| label)
    }
}
