//! Reads a row that is a logged System One request, with any right answers.

use serde_json::{Map, Value};
use shotclock_core::QuestionKind;
use shotclock_wording::{Message, message};

use crate::case_file::QuestionWording;
use crate::labels::{RowLabel, key_of, label_text};
use crate::table::USUAL_LABELS;

pub(crate) struct LoggedRequest<'a> {
    pub state: &'a Value,
    labels: Option<&'a Map<String, Value>>,
    questions: Option<&'a Map<String, Value>>,
}

impl<'a> LoggedRequest<'a> {
    /// Returns `None` for a row of any other form.
    pub fn of(values: &'a Map<String, Value>) -> Option<Self> {
        let [labels, questions] = ["labels", "questions"].map(|key| values.get(key).and_then(Value::as_object));
        // With a label in a column of its own, it is a row of a table.
        let has_label_column = values
            .keys()
            .any(|key| key != "labels" && USUAL_LABELS.contains(&key.as_str()));
        labels.or(questions.filter(|_| !has_label_column))?;
        Some(Self {
            state: values.get("state")?,
            labels,
            questions,
        })
    }

    /// Its questions, with no labels.
    pub fn questions(&self) -> Result<Vec<RowLabel>, Message> {
        let read = |(id, question): (&String, &Value)| {
            Ok(RowLabel {
                id: id.clone(),
                label: None,
                wording: Some(wording(id, question)?),
            })
        };
        self.questions.into_iter().flatten().map(read).collect()
    }

    pub fn labels(&self) -> Result<Vec<RowLabel>, Message> {
        let mut labels = Vec::new();
        for (id, value) in self.labels.into_iter().flatten() {
            let Some(text) = label_text(value).map_err(|why| message!("label-invalid", id, why))? else {
                continue;
            };
            let question = self.questions.and_then(|questions| questions.get(id));
            let wording = question.map(|question| wording(id, question)).transpose()?;
            let label = wording
                .as_ref()
                .map_or(Ok(text.clone()), |wording| option_named(wording, &text))?;
            labels.push(RowLabel {
                id: id.clone(),
                label: Some(label),
                wording,
            });
        }
        Ok(labels)
    }
}

pub(crate) fn wording(id: &str, question: &Value) -> Result<QuestionWording, Message> {
    let words = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let criteria = &question["criteria"];
    let (kind, options): (_, Vec<_>) = match (question["type"].as_str(), criteria) {
        (Some("choice"), Value::Object(options)) => (
            match question["kind"].as_str() {
                Some("score") => QuestionKind::Score,
                Some("yes_no") if options.len() == 2 => QuestionKind::YesNo,
                _ => QuestionKind::Choice,
            },
            options.iter().map(|(id, text)| (id.clone(), words(text))).collect(),
        ),
        (Some("score"), Value::Array(levels)) => (
            QuestionKind::Score,
            levels
                .iter()
                .enumerate()
                .map(|(level, text)| (level.to_string(), words(text)))
                .collect(),
        ),
        (Some("noul"), _) => (
            QuestionKind::YesNo,
            ["false", "true"].map(|id| (id.to_owned(), words(&criteria[id]))).into(),
        ),
        _ => {
            return Err(message!("logged-bad-question", id));
        }
    };
    let text = Some(words(&question["instructions"])).filter(|text| !text.is_empty());
    Ok(QuestionWording {
        id: id.to_owned(),
        text,
        kind: Some(kind),
        options,
    })
}

/// Returns the id of the option that a label names, by its id or else by its description.
fn option_named(wording: &QuestionWording, label: &str) -> Result<String, Message> {
    let key = match (wording.kind, key_of(label).as_str()) {
        (Some(QuestionKind::YesNo), "1" | "yes") => "true".to_owned(),
        (Some(QuestionKind::YesNo), "0" | "no") => "false".to_owned(),
        (_, key) => key.to_owned(),
    };
    let exact = wording.options.iter().find(|(id, _)| id == label);
    let by_id = exact.or_else(|| wording.options.iter().find(|(id, _)| key_of(id) == key));
    let found = by_id.or_else(|| {
        wording
            .options
            .iter()
            .find(|(_, description)| key_of(description) == key)
    });
    let ids = || {
        wording
            .options
            .iter()
            .map(|(id, _)| id.as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    found
        .map(|(id, _)| id.clone())
        .ok_or_else(|| message!("label-not-an-option", label, question = &wording.id, options = ids()))
}
