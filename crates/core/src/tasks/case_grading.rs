//! Names, compares and grades the answers to cases. `asked` is always a case's `labels`.

use std::time::Duration;

use serde_json::Value;
use shotclock_wording::{Message, message};

use crate::decisions::ask::{Question, QuestionKind};
use crate::decisions::clock::{Clock, Tempo};
use crate::decisions::cue::{Channel, Cue};
use crate::decisions::input::{BLANK, NamedAnswer, Picks, Reply};
use crate::decisions::open_answer;
use crate::tasks::cases::{Case, CaseQuestion, CaseSet};
use crate::tasks::episode_log::{EpisodeLog, Graded, Played};
use crate::tasks::outcome::{Outcome, Ratio};
use crate::tasks::replay::Replay;
use crate::tasks::settings::Settings;
use crate::unknown::unknown;

/// The one ask of a case.
pub const CASE_CUE: Cue = Cue {
    seat: 0,
    channel: Channel::Move,
    number: 1,
    tick: 0,
    delay: 0,
};
pub const CASE_TEMPO: Tempo = Tempo::Turns(Duration::MAX);

/// Grades a reply whose answer, if it has one, is right or not.
pub fn grade_case(is_right: bool, reply: Reply, clock: Clock) -> Played {
    let input = reply.input.clone();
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

impl CaseSet {
    pub fn named(&self, asked: &[u8], picks: &[u8]) -> NamedAnswer {
        if self.is_open() {
            return serde_json::from_slice(picks).unwrap_or_default();
        }
        let named = |(question, &pick): (&CaseQuestion, &u8)| (question.id.clone(), question.option_id(pick).into());
        self.questions_of(asked).zip(picks).map(named).collect()
    }

    /// Undoes [`named`](Self::named), if the answer fits.
    pub fn picks(&self, asked: &[u8], answer: &NamedAnswer) -> Option<Picks> {
        if self.is_open() {
            return serde_json::to_vec(answer).ok();
        }
        let pick = |question: &CaseQuestion| {
            let id = answer.get(&question.id)?.as_str()?;
            Some(question.options.iter().find(|option| option.id == id)?.value)
        };
        self.questions_of(asked).map(pick).collect()
    }

    /// Returns what is equal for two answers if they count as the same.
    pub fn comparable(&self, picks: &[u8]) -> Picks {
        if !self.is_open() {
            return picks.to_vec();
        }
        let answer = self.named(&[], picks);
        let parts = self
            .questions
            .iter()
            .map(|question| self.compared_part(&answer, question));
        Value::from_iter(parts).to_string().into_bytes()
    }

    pub fn compared_part(&self, answer: &NamedAnswer, question: &CaseQuestion) -> Value {
        let part = answer.get(&question.id).unwrap_or_default();
        match question.kind {
            QuestionKind::Open => open_answer::compared(part, &self.compared),
            _ => part.clone(),
        }
    }

    pub fn label_of(&self, case: &Case) -> Option<NamedAnswer> {
        case.logged
            .as_ref()
            .map_or_else(|| Some(self.label_ids(&case.labels)), |logged| logged.label.clone())
    }

    /// Names labels that are a value for each question.
    pub fn label_ids(&self, labels: &[u8]) -> NamedAnswer {
        let named = |(place, label): (usize, u8)| {
            (
                self.questions[place].id.clone(),
                self.questions[place].option_id(label).into(),
            )
        };
        Self::asked(labels).map(named).collect()
    }

    /// Gives picks a place for every question, as a case's `labels` have. Open answers have no such values.
    pub fn by_question(&self, asked: &[u8], picks: Option<&[u8]>) -> Picks {
        let mut picks = picks.filter(|_| !self.is_open()).into_iter().flatten().copied();
        asked
            .iter()
            .map(|&label| {
                if label == BLANK {
                    BLANK
                } else {
                    picks.next().unwrap_or(BLANK)
                }
            })
            .collect()
    }

    /// Writes an answer as a person would type it: as text, or as JSON if it has parts.
    pub fn written(&self, answer: &NamedAnswer) -> String {
        match answer.values().next() {
            Some(only) if answer.len() == 1 => open_answer::written(only),
            _ => Value::from(answer.clone()).to_string(),
        }
    }

    /// Undoes [`written`](Self::written).
    pub fn read_label(&self, asked: &[u8], text: &str) -> Result<NamedAnswer, Message> {
        let is_alone = self.questions_of(asked).count() == 1;
        let parts = if is_alone {
            Value::Null
        } else {
            open_answer::of_text(text)
        };
        let read = |question: &CaseQuestion| {
            let part = if is_alone {
                &Value::from(text)
            } else {
                &parts[&question.id]
            };
            let given =
                open_answer::of_given(part).ok_or_else(|| message!("label-lacks-question", id = &question.id))?;
            if question.kind == QuestionKind::Open {
                return Ok((question.id.clone(), given));
            }
            let (question, text) = (Question::from(question), open_answer::written(part));
            let ids = question.options.iter().map(|option| &option.id);
            let option = question.option(&text).ok_or_else(|| unknown("label", &text, ids))?;
            Ok((question.id.clone(), option.id.clone().into()))
        };
        self.questions_of(asked).map(read).collect()
    }

    fn questions_of(&self, asked: &[u8]) -> impl Iterator<Item = &CaseQuestion> {
        self.questions
            .iter()
            .zip(asked)
            .filter(|(_, label)| **label != BLANK)
            .map(|(question, _)| question)
    }
}
