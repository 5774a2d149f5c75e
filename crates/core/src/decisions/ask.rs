//! A decision in words, as a model reads it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shotclock_wording::{Message, message};

use crate::decisions::cue::Tick;
use crate::decisions::input::BLANK;
use crate::drawing::scene::Scene;
use crate::rng::Rng;

/// A decision in words. Every player that reads gets these same words.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Ask {
    /// This gives the rules and the player's role. It is the same for every ask on one channel of a match.
    pub brief: String,
    /// The facts of the position.
    pub state: Value,
    /// The player must answer each of these.
    pub questions: Vec<Question>,
    /// Further questions, which are repeated for several situations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<QuestionTable>,
    /// Told beside a state that does not say it, because the state is the user's own.
    #[serde(flatten)]
    pub delay: Option<ExpectedDelay>,
    /// Whether only the state differs from one ask to the next. A request then puts everything else first, so
    /// that a server can reuse its cache.
    #[serde(skip)]
    pub is_state_last: bool,
    /// Whether the state is a user's own chat request, which a chat model is sent as it is.
    #[serde(skip)]
    pub is_request: bool,
    /// This replaces `state` for players that are shown an image, in games that can be played by eye.
    #[serde(skip)]
    pub picture: Option<Picture>,
}

/// When an answer is expected to take effect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ExpectedDelay {
    /// It should land this many ticks after the state that it answers.
    pub answer_delay_ticks: Tick,
    /// A tick lasts this many milliseconds.
    pub tick_ms: f64,
}

/// An image that is shown in place of an ask's `state`.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub scene: Scene,
    /// How to read the image, and gives the facts that it cannot show.
    pub state: Value,
}

/// One question. It must stand alone, because some models answer each without seeing the others or its id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenQuestion")]
pub struct Question {
    pub id: String,
    /// What sort of options the question has.
    pub kind: QuestionKind,
    pub text: String,
    /// In the order in which the player sees them.
    pub options: Vec<Choice>,
    /// Whether that order is random.
    #[serde(skip)]
    pub is_shuffled: bool,
}

/// What sort of options a question has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    /// The options are alternatives with no scale.
    Choice,
    /// The options are levels, from lowest to highest.
    Score,
    /// The two options are no (value 0) and yes (value 1).
    YesNo,
    /// There are no options, and the player writes its answer.
    Open,
}

/// One option of a question.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    /// A player replies with this id.
    pub id: String,
    pub text: String,
    /// The game and the replay know the option by this number, wherever it appears in the list.
    #[serde(skip)]
    pub value: u8,
}

/// The same questions, asked about each of several situations.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct QuestionTable {
    pub rows: Vec<Row>,
    pub columns: Vec<Question>,
}

/// One situation in a [`QuestionTable`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// A reply names the situation by this id.
    pub id: String,
    pub text: String,
}

/// A question as a program writes it.
#[derive(Deserialize)]
#[serde(expecting = "a question, such as {\"id\": \"push\", \"text\": \"Which way?\", \"options\": [...]}")]
struct WrittenQuestion {
    id: String,
    kind: Option<QuestionKind>,
    #[serde(default)]
    text: String,
    options: Vec<WrittenOption>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an option must be a string, or an object whose `id` and `text` are strings"
)]
enum WrittenOption {
    Id(String),
    Described {
        id: String,
        #[serde(default)]
        text: String,
    },
}

impl TryFrom<WrittenQuestion> for Question {
    type Error = Message;

    fn try_from(
        WrittenQuestion {
            id,
            kind,
            text,
            options,
        }: WrittenQuestion,
    ) -> Result<Self, Message> {
        let count = options.len();
        let kind = kind.filter(|&kind| kind != QuestionKind::Open);
        if !(1..=usize::from(BLANK)).contains(&count) {
            return Err(message!("question-option-count", id, count, blank = BLANK.to_string()));
        }
        if kind == Some(QuestionKind::YesNo) && count != 2 {
            return Err(message!("question-yes-no", id));
        }
        let options = options.into_iter().map(|option| match option {
            WrittenOption::Id(id) => (id, String::new()),
            WrittenOption::Described { id, text } => (id, text),
        });
        let question = Self::new(&id, kind.unwrap_or(QuestionKind::Choice), text, options);
        let mut seen = std::collections::BTreeSet::new();
        let is_unfit = |option: &&Choice| option.id.trim() != option.id || !seen.insert(option.id.to_ascii_lowercase());
        match question.options.iter().find(is_unfit) {
            Some(option) => Err(message!("question-same-options", option = &option.id, id)),
            None => Ok(question),
        }
    }
}

impl Ask {
    /// Returns every question in the order of its pick: the plain ones, and then the table's, row by row, with ids of
    /// the form `ROW.column`.
    pub fn flatten(&self) -> Cow<'_, [Question]> {
        if self.table.is_none() {
            return Cow::Borrowed(&self.questions);
        }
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

    /// Changes the delay that is told beside the state, if one is.
    pub fn expect_delay(&mut self, ticks: Tick) {
        if let Some(delay) = &mut self.delay {
            delay.answer_delay_ticks = ticks;
        }
    }

    /// Whether any of its questions has no options.
    pub fn is_open(&self) -> bool {
        self.questions
            .iter()
            .any(|question| question.kind == QuestionKind::Open)
    }

    /// Returns the id of the option that was picked for each question, or what was written.
    pub fn option_ids(&self, picks: &[u8]) -> Map<String, Value> {
        if self.is_open() {
            return serde_json::from_slice(picks).unwrap_or_default();
        }
        let ids = |(question, pick): (&Question, &u8)| {
            let option = question.options.iter().find(|option| option.value == *pick)?;
            Some((question.id.clone(), option.id.as_str().into()))
        };
        self.flatten().iter().zip(picks).filter_map(ids).collect()
    }

    /// Returns each question's id with its option ids, unshuffled. Asks of one shape can share the schema that a
    /// provider has compiled.
    pub fn shape(&self) -> Vec<(String, Vec<String>)> {
        let ids = |question: &Question| question.by_value().iter().map(|option| option.id.clone()).collect();
        self.flatten()
            .iter()
            .map(|question| (question.id.clone(), ids(question)))
            .collect()
    }
}

impl Question {
    /// Makes a question whose options, given as pairs of an id and a text, take the values 0, 1, 2 and so on.
    pub fn new<I: Into<String>, T: Into<String>>(
        id: &str,
        kind: QuestionKind,
        text: impl Into<String>,
        options: impl IntoIterator<Item = (I, T)>,
    ) -> Self {
        let options = (0..).zip(options).map(|(value, (id, text))| Choice {
            id: id.into(),
            text: text.into(),
            value,
        });
        Self {
            id: id.to_owned(),
            kind,
            text: text.into(),
            options: options.collect(),
            is_shuffled: false,
        }
    }

    /// Shuffles options that have no natural order, so that a preference for a place in the list cannot work as a
    /// strategy.
    pub fn shuffled(mut self, rng: &mut Rng) -> Self {
        rng.shuffle(&mut self.options);
        Self {
            is_shuffled: true,
            ..self
        }
    }

    /// Returns the options in their unshuffled order.
    pub fn by_value(&self) -> Vec<&Choice> {
        let mut options: Vec<_> = self.options.iter().collect();
        options.sort_by_key(|option| option.value);
        options
    }

    /// Finds the option with this id, or else the only one that differs from it in letter case.
    pub fn option(&self, id: &str) -> Option<&Choice> {
        let id = id.trim();
        let mut alike = self.options.iter().filter(|option| option.id.eq_ignore_ascii_case(id));
        let exact = self.options.iter().find(|option| option.id == id);
        exact.or_else(|| alike.next().filter(|_| alike.next().is_none()))
    }
}
