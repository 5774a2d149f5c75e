//! The second pass over a file, which makes a case of each labelled row.

use serde_json::{Value, json};
use shotclock_core::{BLANK, Case, CaseOption, CaseQuestion, CaseSet};
use shotclock_core::{Logged, NamedAnswer, QuestionKind, open_answer};
use shotclock_wording::{Message, message};
use std::collections::HashMap;

use crate::case_file::QuestionWording;
use crate::label_columns::LabelColumns;
use crate::label_columns::response_in;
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
        let [mut right, mut response] = [Some(NamedAnswer::new()), Some(NamedAnswer::new())];
        let is_plain = self.label_columns.have_labels && !set.is_open();
        for (place, label) in placed {
            let known = &self.labels[place];
            labels[place] = label
                .label
                .as_ref()
                .filter(|_| is_plain)
                .map_or(Ok(0), |text| known.value_of(text))?;
            if !is_plain {
                let logged = response_in(row, &label.id, found.len() == 1).filter(|_| !self.label_columns.have_labels);
                right = with_part(right, known, label.label.as_deref());
                response = with_part(response, known, logged.as_deref());
            }
            let own = label
                .wording
                .as_ref()
                .map(|wording| own_question(wording, known))
                .transpose()?;
            own_questions.extend(own.filter(|own| *own != known.question));
        }
        let state = match LoggedRequest::of(&row.values).filter(|_| self.label_columns.are_logged) {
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
            logged: (!is_plain).then_some(Logged { label: right, response }),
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

/// Adds one question's part to an answer, which is no answer if any part is missing or is not among the options.
fn with_part(answer: Option<NamedAnswer>, known: &LabelQuestion, text: Option<&str>) -> Option<NamedAnswer> {
    let (mut answer, question) = (answer?, &known.question);
    let part = match question.kind {
        QuestionKind::Open => open_answer::of_given(&text?.into())?,
        _ => question.option_id(known.value_of(text?).ok()?).into(),
    };
    answer.insert(question.id.clone(), part);
    Some(answer)
}
