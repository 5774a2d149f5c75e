//! Finds the labels in a row.

use serde_json::{Map, Value};
use shotclock_wording::{Message, message};

use crate::labels::{RowLabel, label_text};
use crate::logged::LoggedRequest;
use crate::table::{Row, USUAL_LABELS, same_name};

/// Where the rows of a file keep their labels.
pub(crate) enum LabelColumns {
    Named(Vec<String>),
    /// In a logged request's `labels`. If any are named here, the others are ignored.
    Logged(Vec<String>),
}

impl LabelColumns {
    /// Decides from the first row.
    pub fn of(row: &Row, named: Vec<String>) -> Result<Self, Message> {
        if LoggedRequest::of(&row.values).is_some() {
            return Ok(Self::Logged(named));
        }
        if !named.is_empty() {
            let as_spelt = |name: String| find_column(&row.values, &name).map_or(name, |(column, _)| column.clone());
            return Ok(Self::Named(named.into_iter().map(as_spelt).collect()));
        }
        let is_usual = |column: &&String| USUAL_LABELS.iter().any(|usual| same_name(usual, column));
        match row.values.keys().filter(is_usual).collect::<Vec<_>>()[..] {
            [only] => Ok(Self::Named(vec![only.clone()])),
            _ => Err(message!("cases-which-label", columns = list_columns(row.values.keys()))),
        }
    }

    /// Returns a row's labels, or none if it lacks one that it needs.
    pub fn labels_in(&self, row: &Row) -> Result<Vec<RowLabel>, Message> {
        match self {
            Self::Logged(named) => {
                let request = LoggedRequest::of(&row.values);
                let mut labels = request.map_or(Ok(Vec::new()), |request| request.labels())?;
                labels.retain(|label| named.is_empty() || named.iter().any(|name| same_name(name, &label.id)));
                Ok(labels)
            }
            Self::Named(names) => {
                let mut labels = Vec::new();
                for name in names {
                    let Some((id, value)) = find_column(&row.values, name) else {
                        return Ok(Vec::new());
                    };
                    let Some(label) =
                        label_text(value).map_err(|why| message!("label-in-column", id = id.to_string(), why))?
                    else {
                        return Ok(Vec::new());
                    };
                    labels.push(RowLabel {
                        id: id.clone(),
                        label,
                        wording: None,
                    });
                }
                Ok(labels)
            }
        }
    }
}

fn find_column<'a>(values: &'a Map<String, Value>, name: &str) -> Option<(&'a String, &'a Value)> {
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
