//! Finds the labels in a row, and any answer that was logged with it.

use serde_json::{Map, Value};
use shotclock_core::open_answer;
use shotclock_wording::{Message, message};

use crate::case_file::CaseFile;
use crate::labels::{RowLabel, label_text};
use crate::logged::LoggedRequest;
use crate::table::{Row, USUAL_LABELS, same_name};

/// The column that holds what the model in use said.
pub(crate) const RESPONSE: &str = "response";

/// Where the rows of a file keep their labels.
pub(crate) struct LabelColumns {
    /// For logged requests, the only questions that count, if there are any here.
    pub names: Vec<String>,
    /// Whether the rows are logged System One requests.
    pub are_logged: bool,
    /// Otherwise the rows only ask their questions.
    pub have_labels: bool,
    open: Vec<String>,
}

impl LabelColumns {
    /// Decides from the first row.
    pub fn of(row: &Row, file: &CaseFile, have_labels: bool) -> Result<Self, Message> {
        let are_logged = LoggedRequest::of(&row.values).is_some();
        let as_spelt = |name: String| find_column(&row.values, &name).map_or(name, |(column, _)| column.clone());
        let mut names: Vec<String> = file.named_labels().into_iter().map(as_spelt).collect();
        if names.is_empty() && !are_logged {
            let is_usual = |column: &&String| USUAL_LABELS.iter().any(|usual| same_name(usual, column));
            names = row.values.keys().filter(is_usual).cloned().collect();
            if names.len() != 1 {
                return Err(message!("cases-which-label", columns = list_columns(row.values.keys())));
            }
        }
        Ok(Self {
            names,
            are_logged,
            have_labels,
            open: file.open.clone(),
        })
    }

    pub fn is_open(&self, name: &str) -> bool {
        !self.are_logged && self.open.iter().any(|open| same_name(open, name))
    }

    /// Returns a row's questions with their labels, or none if it lacks a label that it needs.
    pub fn labels_in(&self, row: &Row) -> Result<Vec<RowLabel>, Message> {
        if self.are_logged {
            let request = LoggedRequest::of(&row.values);
            let read = |request: LoggedRequest| {
                if self.have_labels {
                    request.labels()
                } else {
                    request.questions()
                }
            };
            let mut labels = request.map_or(Ok(Vec::new()), read)?;
            labels.retain(|label| self.names.is_empty() || self.names.iter().any(|name| same_name(name, &label.id)));
            return Ok(labels);
        }
        let mut labels = Vec::new();
        for name in &self.names {
            let (id, value) = find_column(&row.values, name).unwrap_or((name, &Value::Null));
            let label = match label_text(value) {
                Ok(None) if self.have_labels => return Ok(Vec::new()),
                Ok(None) => None,
                _ if self.is_open(name) => Some(open_answer::written(value)),
                text => text.map_err(|why| message!("label-in-column", id, why))?,
            };
            labels.push(RowLabel {
                id: id.clone(),
                label: label.filter(|_| self.have_labels),
                wording: None,
            });
        }
        Ok(labels)
    }
}

/// Returns what a row's logged response says to one of its questions. It may be a whole reply of either kind of model.
pub(crate) fn response_in(row: &Row, question: &str, is_alone: bool) -> Option<String> {
    let given = open_answer::of_given(find_column(&row.values, RESPONSE)?.1)?;
    let answers = given.get("answers").unwrap_or(&given);
    let answer = answers.get(question).or(is_alone.then_some(answers))?;
    let is_yes = answer["noul"].as_f64().map(|chance| (chance >= 0.5).to_string());
    let level = answer["score"].as_f64().map(|mean| mean.round().to_string());
    Some(
        is_yes
            .or(level)
            .unwrap_or_else(|| open_answer::written(answer.get("choice").unwrap_or(answer))),
    )
}

pub(crate) fn find_column<'a>(values: &'a Map<String, Value>, name: &str) -> Option<(&'a String, &'a Value)> {
    values
        .get_key_value(name)
        .or_else(|| values.iter().find(|(column, _)| same_name(column, name)))
}

pub(crate) fn list_columns<'a>(columns: impl Iterator<Item = &'a String>) -> Message {
    const MOST_LISTED: usize = 30;
    let quoted: Vec<String> = columns
        .take(MOST_LISTED)
        .map(|column| format!("`{column:.60}`"))
        .collect();
    message!("cases-columns", columns = quoted.join(", "))
}
