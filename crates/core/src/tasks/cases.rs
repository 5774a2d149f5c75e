//! Labelled cases, as a run stores them.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::decisions::ask::{Choice, Question, QuestionKind};
use crate::decisions::clock::{Clock, Tempo};
use crate::decisions::cue::{Channel, Cue};
use crate::decisions::input::{BLANK, Input, Picks, Reply};
use crate::tasks::episode_log::{EpisodeLog, Graded, Played};
use crate::tasks::outcome::{Outcome, Ratio};
use crate::tasks::replay::Replay;
use crate::tasks::settings::Settings;

/// What a file of labelled cases asks, and what was made of its rows and columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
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
    /// For each question, this is the value of its commonest label.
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

    /// Names the picks for a case that has these labels, as option ids by question id.
    pub fn option_ids(&self, labels: &[u8], picks: impl IntoIterator<Item = u8>) -> Map<String, Value> {
        let named = |((place, _), pick): ((usize, u8), u8)| {
            let question = &self.questions[place];
            (question.id.clone(), question.option_id(pick).into())
        };
        Self::asked(labels).zip(picks).map(named).collect()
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

    pub fn label_ids(&self, labels: &[u8]) -> Map<String, Value> {
        self.option_ids(labels, Self::asked(labels).map(|(_, label)| label))
    }

    /// Undoes [`option_ids`](Self::option_ids).
    pub fn picks(&self, labels: &[u8], answer: &Value) -> Option<Picks> {
        let pick = |(place, _): (usize, u8)| {
            let question = self.questions.get(place)?;
            let id = answer.get(&question.id)?.as_str()?;
            Some(question.options.iter().find(|option| option.id == id)?.value)
        };
        Self::asked(labels).map(pick).collect()
    }
}

/// The one ask of a case.
pub const CASE_CUE: Cue = Cue {
    seat: 0,
    channel: Channel::Move,
    number: 1,
    tick: 0,
    delay: 0,
};
pub const CASE_TEMPO: Tempo = Tempo::Turns(Duration::MAX);

/// Grades a reply to a case that has these labels.
pub fn grade_case(labels: &[u8], reply: Reply, clock: Clock) -> Played {
    let input = reply.input.clone();
    let right_answer = CaseSet::asked(labels).map(|(_, label)| label);
    let is_right = matches!(&input, Input::Answer(picks) if picks.iter().copied().eq(right_answer));
    let outcome = |counts: bool| Outcome {
        score: f64::from(u8::from(counts)),
        ending: "graded",
        figures: vec![Ratio::of(is_right)],
    };
    let replay = Replay::empty("", 1, &Settings::default(), 0);
    let mut log = EpisodeLog::new(replay, CASE_TEMPO, [(clock, Duration::ZERO)].into_iter());
    let is_in_time = log.land(&CASE_CUE, reply).input == input;
    let graded = Graded {
        input,
        answer: None,
        in_time: outcome(is_right),
        if_late: outcome(false),
    };
    Played {
        graded: Some(graded),
        ..log.finish(1, vec![outcome(is_right && is_in_time)])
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
