//! What a user says about a file of cases.

use shotclock_core::QuestionKind;

/// How a file's columns become asks. Whatever is left out has a default.
#[derive(Clone, Debug, Default)]
pub struct CaseFile {
    /// The columns that hold the right answers. Each makes one question.
    pub labels: Vec<String>,
    /// More such columns, whose values players write, with no options to choose from.
    pub open: Vec<String>,
    /// The columns that players see. By default, they see the only one that could be meant.
    pub inputs: Vec<String>,
    /// What a model is told about the cases.
    pub brief: Option<String>,
    pub questions: Vec<QuestionWording>,
    /// Whether rows with identical input count as separate cases.
    pub keeps_copies: bool,
    /// The names of the columns of a file that has no header.
    pub columns: Vec<String>,
    pub sheet: Option<String>,
    pub encoding: Option<String>,
    /// Whether a player in use can be asked to answer a case that has neither a label nor a logged answer.
    pub has_current: bool,
}

#[derive(Clone, Debug, Default)]
pub struct QuestionWording {
    /// The name of its label's column.
    pub id: String,
    pub text: Option<String>,
    pub kind: Option<QuestionKind>,
    /// Some of its options, each with a description. They are listed first, in this order.
    pub options: Vec<(String, String)>,
}

impl CaseFile {
    /// Returns the label columns that the user named, by either route.
    pub(crate) fn named_labels(&self) -> Vec<String> {
        let mut names = match self.labels.is_empty() {
            true => self.questions.iter().map(|question| question.id.clone()).collect(),
            false => self.labels.clone(),
        };
        names.extend(Vec::from_iter(
            self.open.iter().filter(|open| !names.contains(open)).cloned(),
        ));
        names
    }
}
