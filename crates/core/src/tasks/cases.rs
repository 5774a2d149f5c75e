//! Labelled cases, as a run stores them.

use serde::{Deserialize, Serialize};

use crate::decisions::ask::{Choice, Question, QuestionKind};
use crate::decisions::input::NamedAnswer;
use crate::decisions::input::{BLANK, Picks};

/// What a file of labelled cases asks, and what was made of its rows and columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct CaseSet {
    /// The file's name, without its folder.
    pub file: String,
    /// There are this many cases, which are the rows that have labels, less any copies that were left out.
    pub count: u64,
    /// A hash of those rows, so that two runs can be shown to have the same cases.
    pub hash: String,
    /// This tells a model what the cases are for.
    pub brief: String,
    /// There is one question for each label. Its options are every value that the label can have.
    pub questions: Vec<CaseQuestion>,
    /// The answer that gives each question its commonest label.
    pub commonest: Picks,
    /// For each question, how many cases have each of its options as their label. Releases up to 0.2.0 did not count.
    #[serde(default)]
    pub label_counts: Vec<Vec<u64>>,
    /// The first few sets of spellings that were taken for one label.
    #[serde(default)]
    pub merged_spellings: Vec<Vec<String>>,
    /// These columns are sent to the players.
    pub sent: Vec<String>,
    /// These columns are neither sent nor labels.
    pub withheld: Vec<WithheldColumn>,
    /// This many rows were skipped because they have no label.
    pub unlabelled: u64,
    /// The line numbers of the first few of those.
    pub unlabelled_lines: Vec<u64>,
    /// Releases up to 0.2.0 did not look for copies, and their runs have none of this.
    #[serde(default)]
    pub copies: Option<Copies>,
    /// Whether each case is a logged chat request.
    #[serde(default)]
    pub is_chat: bool,
    /// The paths of the only parts of its answer that are compared, if any were named.
    #[serde(default)]
    pub compared: Vec<String>,
    /// How many cases have no label. If there are any, a score is agreement with what the player in use said.
    #[serde(default)]
    pub without_label: u64,
    /// How many of those have no logged answer either, so that the player in use must be asked for one.
    #[serde(default)]
    pub without_answer: u64,
}

/// The rows whose input is identical to an earlier row's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Copies {
    pub count: u64,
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
    pub rows: u64,
}

/// A column that players do not see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct WithheldColumn {
    pub column: String,
    /// This names a label, if the column was withheld because its values map one-to-one onto that label's.
    pub reveals: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct CaseQuestion {
    pub id: String,
    /// What sort of options it has.
    pub kind: QuestionKind,
    pub text: String,
    /// Its options, in the order in which they are shown.
    pub options: Vec<CaseOption>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct CaseOption {
    /// The label as it is written.
    pub id: String,
    pub text: String,
    /// Its place among the options of the [`CaseSet`]'s question.
    pub value: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// It starts on this line of its file.
    pub line: u64,
    /// What players see, as JSON.
    pub state: String,
    /// The right pick for each of the set's questions, or [`BLANK`] for one that this case does not ask.
    pub labels: Picks,
    /// The case's own wordings of some of the questions, as a JSON list of [`CaseQuestion`]s.
    pub questions: Option<String>,
    /// Set if the case is open or has no label. Then `labels` says only which questions it asks.
    pub logged: Option<Logged>,
}

/// What is known of a case's answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    pub label: Option<NamedAnswer>,
    /// What the model in use said.
    pub response: Option<NamedAnswer>,
}

impl CaseSet {
    /// Whether any answer is written, and not chosen among options.
    pub fn is_open(&self) -> bool {
        self.questions
            .iter()
            .any(|question| question.kind == QuestionKind::Open)
    }

    pub fn is_graded_by_agreement(&self) -> bool {
        self.without_label > 0
    }

    /// Returns whether its run kept copies unasked, and left failed attempts out of the times that it stored.
    pub fn is_from_earlier_release(&self) -> bool {
        self.copies.is_none()
    }

    /// Returns the place and the label of each question that a case with these labels asks, in the order of its picks.
    pub fn asked(labels: &[u8]) -> impl Iterator<Item = (usize, u8)> {
        labels.iter().copied().enumerate().filter(|&(_, label)| label != BLANK)
    }

    /// Names a label as users do, which is `QUESTION.LABEL` if there are several questions.
    pub fn label_name(&self, question: usize, value: u8) -> String {
        let question = &self.questions[question];
        let id = question.option_id(value);
        if self.questions.len() > 1 {
            format!("{}.{id}", question.id)
        } else {
            id.to_owned()
        }
    }
}

impl Case {
    /// Whether it has neither a label nor a logged answer.
    pub fn lacks_answer(&self) -> bool {
        self.logged == Some(Logged::default())
    }

    /// Returns all that a player is shown of it. Two cases are copies if they have this in common.
    pub fn input(&self) -> (&str, Option<&str>, Vec<usize>) {
        let asked = CaseSet::asked(&self.labels).map(|(question, _)| question);
        (&self.state, self.questions.as_deref(), asked.collect())
    }
}

impl CaseQuestion {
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
