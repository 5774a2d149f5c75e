use serde::Serialize;
use serde_json::Value;

use crate::{Rng, Scene};

/// A decision as a player that reads sees it. Every such player gets these same words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ask {
    /// The rules and the player's role, the same for every ask on a channel of one match.
    pub brief: String,
    pub state: Value,
    pub questions: Vec<Question>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<Table>,
    /// For players that look, in games that can be played by eye.
    #[serde(skip)]
    pub picture: Option<Picture>,
}

/// What stands in for an ask's `state`.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub scene: Scene,
    /// How to read the scene, and the facts that it cannot show.
    pub state: Value,
}

/// One question. It must stand alone: some models answer each without seeing the others, or its id.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Question {
    pub id: String,
    pub kind: QuestionKind,
    pub text: String,
    /// In the order shown to the player.
    pub options: Vec<Choice>,
    /// Whether that order is random.
    #[serde(skip)]
    pub is_shuffled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    Choice,
    /// Levels from lowest to highest.
    Score,
    /// Two options: no (value 0), then yes (value 1).
    YesNo,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    /// What a player replies. No two of a question differ only in letter case.
    pub id: String,
    pub text: String,
    /// What the game and the replay call this option, wherever it is shown in the list.
    #[serde(skip)]
    pub value: u8,
}

/// The same questions, asked of each of several situations.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Table {
    pub rows: Vec<Row>,
    pub columns: Vec<Question>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub id: String,
    pub text: String,
}

impl Ask {
    /// Every question in the order of its pick: the plain ones, then the table row by row, as `ROW.column`.
    pub fn flatten(&self) -> Vec<Question> {
        let cells = self.table.iter().flat_map(|table| {
            table.rows.iter().flat_map(|row| {
                table.columns.iter().map(|column| Question {
                    id: format!("{}.{}", row.id, column.id),
                    text: format!("Situation: {} {}", row.text, column.text),
                    ..column.clone()
                })
            })
        });
        self.questions.iter().cloned().chain(cells).collect()
    }

    /// Question and option ids without wording or shuffling. Asks of one shape share a provider's compiled schema.
    pub fn shape(&self) -> Vec<(String, Vec<String>)> {
        let ids = |question: &Question| question.by_value().iter().map(|option| option.id.clone()).collect();
        self.flatten().iter().map(|question| (question.id.clone(), ids(question))).collect()
    }
}

impl Question {
    /// A question whose options, given as (id, text), take the values 0, 1, 2 and so on.
    pub fn new<I: Into<String>, T: Into<String>>(
        id: &str,
        kind: QuestionKind,
        text: impl Into<String>,
        options: impl IntoIterator<Item = (I, T)>,
    ) -> Self {
        let options = (0..).zip(options).map(|(value, (id, text))| Choice { id: id.into(), text: text.into(), value });
        Self { id: id.to_owned(), kind, text: text.into(), options: options.collect(), is_shuffled: false }
    }

    /// For options with no natural order, so that a liking for a place in the list is not a strategy.
    pub fn shuffled(mut self, rng: &mut Rng) -> Self {
        rng.shuffle(&mut self.options);
        Self { is_shuffled: true, ..self }
    }

    /// The options in the order that no shuffle changes.
    pub fn by_value(&self) -> Vec<&Choice> {
        let mut options: Vec<_> = self.options.iter().collect();
        options.sort_by_key(|option| option.value);
        options
    }

    /// The option with this id, in any letter case.
    pub fn option(&self, id: &str) -> Option<&Choice> {
        self.options.iter().find(|option| option.id.eq_ignore_ascii_case(id.trim()))
    }
}
