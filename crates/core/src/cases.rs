//! Labelled cases, as a run stores them.

use serde::{Deserialize, Serialize};

use crate::ask::{Choice, Question, QuestionKind};
use crate::input::{BLANK, Picks};

/// What a file of labelled cases asks, and what was made of its rows and columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct CaseSet {
    /// This is the file's name, without its folder.
    pub file: String,
    /// This many rows have labels.
    pub count: u64,
    /// This is a hash of those rows, so that two runs can be shown to have the same cases.
    pub hash: String,
    /// This tells a model what the cases are for.
    pub brief: String,
    /// There is one question for each label. Its options are every value that the label can have.
    pub questions: Vec<CaseQuestion>,
    /// For each question, this is the value of its commonest label.
    pub commonest: Picks,
    /// These columns are sent to the players.
    pub sent: Vec<String>,
    /// These columns are neither sent nor labels.
    pub withheld: Vec<WithheldColumn>,
    /// This many rows were skipped because they have no label.
    pub unlabelled: u64,
    /// These are the line numbers of the first few of those.
    pub unlabelled_lines: Vec<u64>,
}

/// A column that players do not see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct WithheldColumn {
    /// This is its name.
    pub column: String,
    /// This names a label, if the column was withheld because its values map one-to-one onto that label's.
    pub reveals: Option<String>,
}

/// A question about a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct CaseQuestion {
    /// This is the name of its label.
    pub id: String,
    /// This says what sort of options it has.
    pub kind: QuestionKind,
    /// This is the question in words.
    pub text: String,
    /// These are its options, in the order in which they are shown.
    pub options: Vec<CaseOption>,
}

/// One value that a label can have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct CaseOption {
    /// This is the label as it is written.
    pub id: String,
    /// This describes it, and may be empty.
    pub text: String,
    /// This is its place among the options of the [`CaseSet`]'s question.
    pub value: u8,
}

/// One labelled case.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// It starts on this line of its file.
    pub line: u64,
    /// This is what players see, as JSON.
    pub state: String,
    /// This is the right pick for each of the set's questions, or [`BLANK`] for one that this case does not ask.
    pub labels: Picks,
    /// These are the case's own wordings of some of the questions, as a JSON list of [`CaseQuestion`]s.
    pub questions: Option<String>,
}

impl CaseSet {
    /// Returns the place and the label of each question that a case with these labels asks, in the order of its picks.
    pub fn asked(labels: &[u8]) -> impl Iterator<Item = (usize, u8)> {
        labels.iter().copied().enumerate().filter(|&(_, label)| label != BLANK)
    }
}

impl CaseQuestion {
    /// Returns the id of the option that has this value.
    pub fn option_id(&self, value: u8) -> &str {
        self.options
            .iter()
            .find(|option| option.value == value)
            .map_or("", |option| &option.id)
    }
}

impl From<&CaseQuestion> for Question {
    fn from(question: &CaseQuestion) -> Self {
        let choice = |option: &CaseOption| Choice {
            id: option.id.clone(),
            text: option.text.clone(),
            value: option.value,
        };
        Self {
            id: question.id.clone(),
            kind: question.kind,
            text: question.text.clone(),
            options: question.options.iter().map(choice).collect(),
            is_shuffled: false,
        }
    }
}
