//! Collects the values of one label, however they are spelled, and makes them a question's options.

use std::collections::{BTreeMap, HashMap};
use unicode_normalization::char::is_combining_mark;

use serde_json::Value;
use shotclock_core::{CaseOption, CaseQuestion, QuestionKind};
use shotclock_wording::{Message, message};
use unicode_normalization::UnicodeNormalization;

use crate::case_file::QuestionWording;

/// A pick is one byte, and one value of it is kept for no pick.
const MAX_OPTIONS: usize = 255;
/// More values than this, of which most occur once, are things to write and not to choose among.
const MOST_UNREPEATED_OPTIONS: usize = 160;
const SPELLINGS_KEPT: usize = 5;
const MAX_LABEL_CHARS: usize = 200;
/// What programs write where a value is missing. People's own words, such as "none", can be real labels.
const MISSING: [&str; 9] = [
    "", "NaN", "nan", "<NA>", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?",
];
const WORDS_FOR_NO: [&str; 6] = ["false", "no", "n", "0", "いいえ", "なし"];

pub(crate) struct RowLabel {
    pub id: String,
    pub label: Option<String>,
    /// How a logged request put the question, if the row says.
    pub wording: Option<QuestionWording>,
}

pub(crate) struct LabelValues {
    pub wording: QuestionWording,
    /// The values in the order in which they were first met.
    values: Vec<LabelValue>,
    places: Places,
    /// This many values were listed as options, and so keep their order and their spelling.
    listed: usize,
}

struct LabelValue {
    place: usize,
    key: String,
    description: String,
    listed_as: Option<String>,
    times_by_spelling: BTreeMap<String, u64>,
}

/// A question, and the way from a label's text to one of its options.
pub(crate) struct LabelQuestion {
    pub question: CaseQuestion,
    places: Places,
    /// The option for each place.
    values: Vec<u8>,
}

/// Finds the value that a spelling stands for.
#[derive(Default)]
struct Places {
    by_spelling: HashMap<String, usize>,
    /// It has `None` where two listed options have one key, so that only their own spellings will do.
    by_key: HashMap<String, Option<usize>>,
}

/// Returns a label's text, or `None` if the row has no label.
pub(crate) fn label_text(value: &Value) -> Result<Option<String>, Message> {
    let text = match value {
        Value::Null => return Ok(None),
        Value::Array(items) if items.len() <= 1 => return items.first().map_or(Ok(None), label_text),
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
            places: Places::default(),
            listed: 0,
        };
        options
            .iter()
            .try_for_each(|(id, description)| values.list(id, description))?;
        Ok(values)
    }

    /// Adds an option that the user has listed, whether or not any case has it as its label.
    pub fn list(&mut self, id: &str, description: &str) -> Result<(), Message> {
        let id = id.trim();
        let is_free = |&place: &usize| self.values[place].listed_as.as_ref().is_none_or(|listed| listed == id);
        let known = self
            .places
            .by_spelling
            .get(id)
            .copied()
            .or_else(|| *self.places.by_key.get(&key_of(id))?);
        let place = known.filter(is_free).map_or_else(|| self.add_value(id), Ok)?;
        self.places.by_spelling.insert(id.to_owned(), place);
        let value = &mut self.values[place];
        if value.listed_as.is_none() {
            value.listed_as = Some(id.to_owned());
            value.description = description.to_owned();
            self.listed += 1;
        }
        Ok(())
    }

    /// Whether any case has this label.
    pub fn has(&self, text: &str) -> bool {
        self.values
            .iter()
            .any(|value| value.key == key_of(text) && value.listed_as.is_none())
    }

    /// The spellings of each value that has several.
    pub fn merged_spellings(&self) -> impl Iterator<Item = Vec<String>> {
        let merged = self.values.iter().filter(|value| value.times_by_spelling.len() > 1);
        merged.map(|value| value.times_by_spelling.keys().take(SPELLINGS_KEPT).cloned().collect())
    }

    /// Counts one case's label, and returns a number that stands for its value.
    pub fn count(&mut self, text: &str) -> Result<usize, Message> {
        let place = match self.places.find(text)? {
            Some(place) => place,
            None => self.add_value(text)?,
        };
        if !self.places.by_spelling.contains_key(text) {
            self.places.by_spelling.insert(text.to_owned(), place);
        }
        *self.values[place].times_by_spelling.entry(text.to_owned()).or_default() += 1;
        Ok(place)
    }

    fn add_value(&mut self, text: &str) -> Result<usize, Message> {
        let (place, key) = (self.values.len(), key_of(text));
        if place == MAX_OPTIONS {
            return Err(message!(
                "labels-too-many",
                id = &self.wording.id,
                max_options = MAX_OPTIONS
            ));
        }
        self.places
            .by_key
            .entry(key.clone())
            .and_modify(|shared| *shared = None)
            .or_insert(Some(place));
        self.values.push(LabelValue {
            place,
            key,
            description: String::new(),
            listed_as: None,
            times_by_spelling: BTreeMap::new(),
        });
        Ok(place)
    }

    /// Refuses options of which one is probably another in disguise.
    fn require_true_options(&self) -> Result<(), Message> {
        let id = &self.wording.id;
        let is_unrepeated =
            |value: &&LabelValue| value.listed_as.is_none() && value.times_by_spelling.values().sum::<u64>() == 1;
        let count = self.values.len();
        if count > MOST_UNREPEATED_OPTIONS && 2 * self.values.iter().filter(is_unrepeated).count() > count {
            return Err(message!("labels-unrepeated", id, count));
        }
        let mut by_words = HashMap::<Vec<&str>, &LabelValue>::new();
        for value in &self.values {
            let twin = by_words.insert(value.words(), value);
            if let Some(twin) = twin.filter(|twin| twin.listed_as.is_none() || value.listed_as.is_none()) {
                return Err(message!(
                    "labels-same-words",
                    id,
                    first = twin.spelling(),
                    second = value.spelling()
                ));
            }
        }
        let unused = self.values.iter().find(|value| value.times_by_spelling.is_empty());
        let unlisted = self.values.iter().find(|value| value.listed_as.is_none());
        unused.zip(unlisted).map_or(Ok(()), |(unused, unlisted)| {
            Err(message!(
                "labels-not-as-listed",
                id,
                unused = unused.spelling(),
                unlisted = unlisted.spelling()
            ))
        })
    }

    pub fn into_question(mut self) -> Result<LabelQuestion, Message> {
        self.require_true_options()?;
        let QuestionWording { id, text, kind, .. } = self.wording;
        let kind = kind.unwrap_or(QuestionKind::Choice);
        if self.values.len() < 2 && kind != QuestionKind::Open {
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
        let mut values = vec![0; self.values.len()];
        numbered().for_each(|(value, label)| values[label.place] = value);
        let text = text.unwrap_or_else(|| format!("What is the right {id} for this case?"));
        Ok(LabelQuestion {
            question: CaseQuestion {
                id,
                kind,
                text,
                options: options.collect(),
            },
            places: self.places,
            values,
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

    /// Its words in sorted order. A number is one word, and so is a label that is all signs.
    fn words(&self) -> Vec<&str> {
        let mut words: Vec<&str> = self
            .key
            .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
            .collect();
        words.retain(|word| !word.is_empty());
        words.sort_unstable();
        if words.is_empty() || self.number().is_finite() {
            vec![&self.key]
        } else {
            words
        }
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

impl Places {
    fn find(&self, text: &str) -> Result<Option<usize>, Message> {
        if let Some(&place) = self.by_spelling.get(text) {
            return Ok(Some(place));
        }
        let place = self.by_key.get(&key_of(text));
        place
            .map(|place| place.ok_or_else(|| message!("label-ambiguous", label = text)))
            .transpose()
    }
}

impl LabelQuestion {
    pub fn value_of(&self, text: &str) -> Result<u8, Message> {
        self.places
            .find(text)?
            .map(|place| self.values[place])
            .ok_or_else(|| message!("file-changed"))
    }
}
