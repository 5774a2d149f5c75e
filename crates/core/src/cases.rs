//! Labelled cases, as a run stores them.

use serde::{Deserialize, Serialize};

use crate::ask::{Choice, Question, QuestionKind};
use crate::input::{BLANK, Picks};

/// What a file of labelled cases asks, and what was made of its rows and columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct CaseSet {
    /// This is the file's name, without its folder.
    pub file: String,
    /// There are this many cases, which are the rows that have labels, less any copies that were left out.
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
    /// Releases up to 0.2.0 did not look for copies, and their runs have none of this.
    #[serde(default)]
    pub copies: Option<Copies>,
}

/// The rows whose input is identical to an earlier row's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Copies {
    /// How many there are.
    pub count: u64,
    /// Whether each counts as a case of its own.
    pub are_kept: bool,
    /// How many inputs have rows whose labels differ.
    pub conflict_count: u64,
    /// The first thousand of those.
    pub conflicts: Vec<Conflict>,
}

/// One input whose rows have different labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Conflict {
    /// Each of those labels, commonest first. The first is the case's, unless copies are kept.
    pub labels: Vec<RivalLabel>,
}

/// One of the labels that an input was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct RivalLabel {
    /// The label, or with several questions their labels joined by commas.
    pub label: String,
    /// The line of the first row that has it.
    pub line: u64,
    /// How many rows have it.
    pub rows: u64,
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
    /// Returns whether its run kept copies unasked, and left failed attempts out of the times that it stored.
    pub fn is_from_earlier_release(&self) -> bool {
        self.copies.is_none()
    }

    /// Returns the place and the label of each question that a case with these labels asks, in the order of its picks.
    pub fn asked(labels: &[u8]) -> impl Iterator<Item = (usize, u8)> {
        labels.iter().copied().enumerate().filter(|&(_, label)| label != BLANK)
    }
}

impl Case {
    /// Returns all that a player is shown of it. Two cases are copies if they have this in common.
    pub fn input(&self) -> (&str, Option<&str>, Vec<usize>) {
        let asked = CaseSet::asked(&self.labels).map(|(question, _)| question);
        (&self.state, self.questions.as_deref(), asked.collect())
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
