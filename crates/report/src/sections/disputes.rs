//! The cases that are worth labelling. Nothing here shows which model gave which answer.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use serde::Serialize;
use serde_json::Value;
use shotclock_core::{CaseSet, Error, NamedAnswer, Result, Role, open_answer};
use shotclock_record::RunFile;
use shotclock_wording::message;

use crate::sections::case_rows::{CaseRow, each_row};

/// The next few of them, in the run's order, which is random.
#[derive(Default, Serialize, ts_rs::TS)]
pub struct Disputes {
    pub total: u64,
    pub cases: Vec<Dispute>,
}

#[derive(Serialize, ts_rs::TS)]
pub struct Dispute {
    pub case: u64,
    pub state: Value,
    /// Each different answer, as it would be typed, in alphabetical order. Any label is among them.
    pub answers: Vec<String>,
}

impl Disputes {
    /// Lists up to `limit` that have no label yet, from the case `first` on.
    pub fn read(run: &RunFile, all: bool, first: u64, limit: u64) -> Result<Self> {
        let mut disputes = Self::default();
        let set = cases_of(run)?;
        each_row(run, None, |row| {
            if row.seed >= first && !row.has_given_label && (all || is_disputed(&row, set)) {
                disputes.total += 1;
                disputes
                    .cases
                    .extend((disputes.total <= limit).then(|| Dispute::of(row, set)));
            }
        })?;
        Ok(disputes)
    }
}

fn cases_of(run: &RunFile) -> Result<&CaseSet> {
    run.setup
        .source
        .cases()
        .ok_or_else(|| Error::Input(message!("report-not-cases")))
}

/// Whether its answers differ from each other or from its label, or only some are in time.
fn is_disputed(row: &CaseRow, set: &CaseSet) -> bool {
    let answers = || row.answers.iter().filter(|answer| answer.role != Role::Control);
    let mut seen: BTreeSet<_> = answers()
        .map(|answer| answer.comparable.clone().filter(|_| answer.failure.is_none()))
        .collect();
    // A lone model can differ only from the one that was logged.
    let standard = if row.labels.is_empty() && answers().count() == 1 {
        &row.reference
    } else {
        &row.labels
    };
    if !standard.is_empty() && seen.iter().any(Option::is_some) {
        seen.insert(comparable(set, standard));
    }
    seen.len() > 1
}

fn comparable(set: &CaseSet, answer: &NamedAnswer) -> Option<Vec<u8>> {
    let asked = set.questions.iter().map(|question| {
        if answer.contains_key(&question.id) {
            0
        } else {
            shotclock_core::BLANK
        }
    });
    Some(set.comparable(&set.picks(&Vec::from_iter(asked), answer)?))
}

impl Dispute {
    fn of(row: CaseRow, set: &CaseSet) -> Self {
        let given = row
            .answers
            .iter()
            .filter(|answer| answer.role != Role::Control)
            .map(|answer| &answer.answer);
        let given = given
            .chain([&row.reference, &row.labels])
            .filter(|answer| !answer.is_empty());
        let distinct: BTreeMap<_, _> = given
            .map(|answer| (comparable(set, answer), set.written(answer)))
            .collect();
        let mut answers: Vec<String> = distinct.into_values().collect();
        answers.sort();
        Self {
            case: row.seed,
            state: row.state,
            answers,
        }
    }
}

/// Writes the disputed cases that were not labelled before, or else all cases, as CSV. Returns how many there are.
pub fn label_sheet(run: &RunFile, all: bool, out: impl Write) -> Result<u64> {
    let set = cases_of(run)?;
    let inputs: Vec<&str> = match set.is_chat {
        true => vec!["last message", "earlier messages", "tools"],
        false => set.sent.iter().map(String::as_str).collect(),
    };
    let answers = run.setup.entrants.iter().filter(|it| it.role != Role::Control).count() + 2;
    let heading = |name: &&str| match name.trim().to_lowercase().as_str() {
        "case" | "label" => format!("input {name}"),
        _ => without_formula(name),
    };
    let headings = inputs
        .iter()
        .map(heading)
        .chain((1..=answers).map(|number| format!("answer {number}")));
    let mut sheet = csv::Writer::from_writer(out);
    let mut written = sheet.write_record(["case".into()].into_iter().chain(headings).chain(["label".into()]));
    let mut count = 0;
    each_row(run, None, |row| {
        if written.is_ok() && (all || !row.has_given_label && is_disputed(&row, set)) {
            count += 1;
            let Dispute {
                case,
                state,
                answers: given,
            } = Dispute::of(row, set);
            let input = |name: &&str| {
                if set.sent == ["state"] {
                    state.get(name).unwrap_or(&state)
                } else {
                    &state[name]
                }
            };
            let inputs = inputs.iter().map(input).map(|it| {
                if it.is_null() {
                    String::new()
                } else {
                    open_answer::written(it)
                }
            });
            let cells = inputs.chain(
                given
                    .into_iter()
                    .chain(std::iter::repeat(String::new()))
                    .take(answers + 1),
            );
            written = sheet.write_record(
                [case.to_string()]
                    .into_iter()
                    .chain(cells.map(|cell| without_formula(&cell))),
            );
        }
    })?;
    match written.and_then(|()| Ok(sheet.flush()?)).map_err(csv::Error::into_kind) {
        Err(csv::ErrorKind::Io(why)) if why.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::Failed(message!("export-cannot-write", why)))
        }
        _ => Ok(count),
    }
}

/// Keeps a spreadsheet from running a text, and a terminal from obeying it.
fn without_formula(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
    let is_risky = text.trim_start().starts_with(['=', '+', '-', '@', '\'']) && text.parse::<f64>().is_err();
    if is_risky { format!("'{text}") } else { text }
}
