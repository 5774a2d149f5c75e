//! The second pass over a file, which makes a case of each labelled row.

use serde_json::{Value, json};
use shotclock_core::{BLANK, Case, CaseOption, CaseQuestion, CaseSet};
use shotclock_wording::{Message, message};
use std::collections::HashMap;

use crate::case_file::QuestionWording;
use crate::label_columns::LabelColumns;
use crate::labels::LabelQuestion;
use crate::logged::LoggedRequest;
use crate::table::Row;

const MAX_CASE_BYTES: usize = 1 << 20;

pub(crate) struct CaseReader {
    pub label_columns: LabelColumns,
    pub labels: Vec<LabelQuestion>,
    pub label_places: HashMap<String, usize>,
}

impl CaseReader {
    pub fn case(&self, row: &Row, set: &CaseSet) -> Result<Option<Case>, Message> {
        let found = self.label_columns.labels_in(row)?;
        if found.is_empty() {
            return Ok(None);
        }
        let mut labels = vec![BLANK; self.labels.len()];
        let mut own_questions = Vec::new();
        let mut placed = Vec::new();
        for label in &found {
            placed.push((
                *self
                    .label_places
                    .get(&label.id)
                    .ok_or_else(|| message!("file-changed"))?,
                label,
            ));
        }
        placed.sort_by_key(|&(place, _)| place);
        for (place, label) in placed {
            let known = &self.labels[place];
            labels[place] = known.value_of(&label.label)?;
            let own = label
                .wording
                .as_ref()
                .map(|wording| own_question(wording, known))
                .transpose()?;
            own_questions.extend(own.filter(|own| *own != known.question));
        }
        let state =
            match LoggedRequest::of(&row.values).filter(|_| matches!(self.label_columns, LabelColumns::Logged(_))) {
                Some(request) => request.state.to_string(),
                None => {
                    let sent = set
                        .sent
                        .iter()
                        .filter_map(|column| Some((column.clone(), row.values.get(column)?.clone())));
                    Value::Object(sent.collect()).to_string()
                }
            };
        if state.len() > MAX_CASE_BYTES {
            return Err(message!("case-too-large"));
        }
        let questions = (!own_questions.is_empty()).then(|| json!(own_questions).to_string());
        Ok(Some(Case {
            line: row.line,
            state,
            labels,
            questions,
        }))
    }
}

/// Returns a question as one logged request put it, with the values that its options have in the whole run.
fn own_question(wording: &QuestionWording, known: &LabelQuestion) -> Result<CaseQuestion, Message> {
    let option = |(id, text): &(String, String)| {
        let value = known.value_of(id)?;
        Ok(CaseOption {
            id: known.question.option_id(value).to_owned(),
            text: text.clone(),
            value,
        })
    };
    Ok(CaseQuestion {
        id: known.question.id.clone(),
        kind: wording.kind.unwrap_or(known.question.kind),
        text: wording.text.clone().unwrap_or_else(|| known.question.text.clone()),
        options: wording.options.iter().map(option).collect::<Result<_, Message>>()?,
    })
}
