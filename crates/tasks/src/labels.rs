//! Collects the values of one label, however they are spelled, and makes them a question's options.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;
use shotclock_core::{CaseOption, CaseQuestion, QuestionKind};
use shotclock_wording::{Message, message};
use unicode_normalization::UnicodeNormalization;

use crate::case_file::QuestionWording;

/// A pick is one byte, and one value of it is kept for no pick.
const MAX_OPTIONS: usize = 255;
const MAX_LABEL_CHARS: usize = 200;
/// What programs write where a value is missing. People's own words, such as "none", can be real labels.
const MISSING: [&str; 9] = [
    "", "NaN", "nan", "<NA>", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?",
];
const WORDS_FOR_NO: [&str; 6] = ["false", "no", "n", "0", "いいえ", "なし"];

pub(crate) struct RowLabel {
    pub id: String,
    pub label: String,
    /// How a logged request put the question, if the row says.
    pub wording: Option<QuestionWording>,
}

pub(crate) struct LabelValues {
    pub wording: QuestionWording,
    /// The values in the order in which they were first met.
    values: Vec<LabelValue>,
    place_by_key: HashMap<String, usize>,
    /// This many values were listed as options, and so keep their order and their spelling.
    listed: usize,
}

struct LabelValue {
    key: String,
    description: String,
    listed_as: Option<String>,
    times_by_spelling: BTreeMap<String, u64>,
}

/// A question, and the way from a label's text to one of its options.
pub(crate) struct LabelQuestion {
    pub question: CaseQuestion,
    value_by_key: HashMap<String, u8>,
}

/// Returns a label's text, or `None` if the row has no label.
pub(crate) fn label_text(value: &Value) -> Result<Option<String>, Message> {
    let text = match value {
        Value::Null => return Ok(None),
        Value::String(text) => text.trim().to_owned(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        _ => return Err(message!("label-is-nested")),
    };
    if text.contains(['\n', '\r']) || text.chars().count() > MAX_LABEL_CHARS {
        return Err(message!("label-too-long", max_label_chars = MAX_LABEL_CHARS));
    }
    Ok((!MISSING.contains(&text.as_str())).then_some(text))
}

/// Returns what all the spellings of a value have in common. They may differ in letter case, width and spacing, and a
/// whole number may have been saved with `.0`.
pub(crate) fn key_of(text: &str) -> String {
    let is_invisible = |c: &char| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let plain: String = text
        .nfkc()
        .filter(|c| !is_invisible(c))
        .flat_map(char::to_lowercase)
        .collect();
    let plain = plain.split_whitespace().collect::<Vec<_>>().join(" ");
    match plain.strip_suffix(".0") {
        Some(whole) if whole.parse::<i64>().is_ok() => whole.to_owned(),
        _ => plain,
    }
}

impl LabelValues {
    pub fn new(wording: QuestionWording) -> Result<Self, Message> {
        let options = wording.options.clone();
        let mut values = Self {
            wording,
            values: Vec::new(),
            place_by_key: HashMap::new(),
            listed: 0,
        };
        options
            .iter()
            .try_for_each(|(id, description)| values.list(id, description))?;
        Ok(values)
    }

    /// Adds an option that the user has listed, whether or not any case has it as its label.
    pub fn list(&mut self, id: &str, description: &str) -> Result<(), Message> {
        let place = self.place_of(id)?;
        let value = &mut self.values[place];
        if value.listed_as.is_none() {
            value.listed_as = Some(id.trim().to_owned());
            value.description = description.to_owned();
            self.listed += 1;
        }
        Ok(())
    }

    /// Counts one case's label, and returns a number that stands for its value.
    pub fn count(&mut self, text: &str) -> Result<usize, Message> {
        let place = self.place_of(text)?;
        *self.values[place].times_by_spelling.entry(text.to_owned()).or_default() += 1;
        Ok(place)
    }

    fn place_of(&mut self, text: &str) -> Result<usize, Message> {
        let key = key_of(text);
        if let Some(&place) = self.place_by_key.get(&key) {
            return Ok(place);
        }
        if self.values.len() == MAX_OPTIONS {
            let id = &self.wording.id;
            return Err(message!("labels-too-many", id, max_options = MAX_OPTIONS));
        }
        self.place_by_key.insert(key.clone(), self.values.len());
        self.values.push(LabelValue {
            key,
            description: String::new(),
            listed_as: None,
            times_by_spelling: BTreeMap::new(),
        });
        Ok(self.values.len() - 1)
    }

    pub fn into_question(mut self) -> Result<LabelQuestion, Message> {
        let QuestionWording { id, text, kind, .. } = self.wording;
        let kind = kind.unwrap_or(QuestionKind::Choice);
        if self.values.len() < 2 {
            return Err(message!("labels-all-same", id));
        }
        // The order of the file's rows must not decide the order of the options.
        self.values.sort_by(|a, b| match (&a.listed_as, &b.listed_as) {
            (None, None) => a.number().total_cmp(&b.number()).then_with(|| a.key.cmp(&b.key)),
            (a, b) => a.is_none().cmp(&b.is_none()),
        });
        let is_ordered = self.listed == self.values.len() || self.values.iter().all(|value| value.number().is_finite());
        match kind {
            QuestionKind::Score if !is_ordered => {
                return Err(message!("labels-not-levels", id));
            }
            QuestionKind::YesNo => {
                let is_no = |value: &LabelValue| WORDS_FOR_NO.contains(&value.key.as_str());
                if self.values.len() > 2 || !(self.listed == 2 || self.values.iter().any(is_no)) {
                    return Err(message!("labels-not-two", id));
                }
                self.values.sort_by_key(|value| !is_no(value));
            }
            _ => {}
        }
        let numbered = || (0..=u8::MAX).zip(&self.values);
        let options = numbered().map(|(value, label)| CaseOption {
            id: label.spelling(),
            text: label.description.clone(),
            value,
        });
        let text = text.unwrap_or_else(|| format!("What is the right {id} for this case?"));
        Ok(LabelQuestion {
            question: CaseQuestion {
                id,
                kind,
                text,
                options: options.collect(),
            },
            value_by_key: numbered().map(|(value, label)| (label.key.clone(), value)).collect(),
        })
    }
}

impl LabelValue {
    /// Returns the value as a number, or infinity if it is not one.
    fn number(&self) -> f64 {
        self.key
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .unwrap_or(f64::INFINITY)
    }

    fn spelling(&self) -> String {
        let commonest = self
            .times_by_spelling
            .iter()
            .max_by_key(|&(_, times)| times)
            .map(|(spelling, _)| spelling);
        // Spreadsheets and Python each spell these in their own way.
        let has_one_spelling = ["true", "false"].contains(&self.key.as_str()) || self.key.parse::<i64>().is_ok();
        self.listed_as
            .as_ref()
            .or(commonest.filter(|_| !has_one_spelling))
            .unwrap_or(&self.key)
            .clone()
    }
}

impl LabelQuestion {
    pub fn value_of(&self, text: &str) -> Result<u8, Message> {
        self.value_by_key
            .get(&key_of(text))
            .copied()
            .ok_or_else(|| message!("file-changed"))
    }
}
