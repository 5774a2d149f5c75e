//! The first pass over a file, which learns its labels and decides which columns are sent.

use std::collections::HashMap;

use shotclock_core::{CaseSet, WithheldColumn};
use shotclock_wording::{Message, message};

use crate::case_file::{CaseFile, QuestionWording};
use crate::case_reader::CaseReader;
use crate::label_columns::{LabelColumns, list_columns};
use crate::labels::{LabelQuestion, LabelValues, RowLabel};
use crate::leaks::LeakWatch;
use crate::table::{MAX_COLUMNS, Row, same_name};

const MAX_CASES: u64 = 10_000_000;
const MAX_QUESTIONS: usize = 256;
const UNLABELLED_LINES_KEPT: usize = 5;
/// What players are told of cases that come with no brief.
pub const DEFAULT_BRIEF: &str =
    "You will be given one case. Answer each question about it by choosing one of the options.";

/// What the first pass has learnt.
#[derive(Default)]
pub(crate) struct Survey {
    file: CaseFile,
    label_columns: Option<LabelColumns>,
    labels: Vec<LabelValues>,
    columns: Vec<String>,
    /// A watch for each column and each label, by their places.
    leaks: HashMap<(usize, usize), LeakWatch>,
    count: u64,
    unlabelled: u64,
    unlabelled_lines: Vec<u64>,
}

impl Survey {
    pub fn new(file: &CaseFile) -> Self {
        Self {
            file: file.clone(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, row: &Row) -> Result<(), Message> {
        let label_columns = match &self.label_columns {
            Some(known) => known,
            None => self
                .label_columns
                .insert(LabelColumns::of(row, self.file.named_labels())?),
        };
        let is_logged = matches!(label_columns, LabelColumns::Logged(_));
        let labels = label_columns.labels_in(row).map_err(|why| row.explain(why))?;
        let columns = if is_logged {
            Vec::new()
        } else {
            self.places_of_columns(row)?
        };
        if labels.is_empty() {
            self.unlabelled += 1;
            self.unlabelled_lines
                .extend((self.unlabelled_lines.len() < UNLABELLED_LINES_KEPT).then_some(row.line));
            return Ok(());
        }
        self.count += 1;
        if self.count > MAX_CASES {
            return Err(message!("file-too-many-cases"));
        }
        for label in labels {
            let place = self.place_of_label(&label)?;
            let values = &mut self.labels[place];
            let mut options = label.wording.iter().flat_map(|wording| &wording.options);
            options.try_for_each(|(id, description)| values.list(id, description))?;
            let value = values.count(&label.label)?;
            for (&column, cell) in columns.iter().zip(row.values.values()) {
                self.leaks.entry((column, place)).or_default().add(cell, value);
            }
        }
        Ok(())
    }

    fn places_of_columns(&mut self, row: &Row) -> Result<Vec<usize>, Message> {
        let mut places = Vec::new();
        for (usual_place, name) in row.values.keys().enumerate() {
            let known = (self.columns.get(usual_place) == Some(name)).then_some(usual_place);
            places.push(
                known
                    .or_else(|| self.columns.iter().position(|column| column == name))
                    .unwrap_or_else(|| {
                        self.columns.push(name.clone());
                        self.columns.len() - 1
                    }),
            );
        }
        if self.columns.len() > MAX_COLUMNS {
            return Err(message!("file-too-many-fields", max_columns = MAX_COLUMNS));
        }
        Ok(places)
    }

    fn place_of_label(&mut self, label: &RowLabel) -> Result<usize, Message> {
        if let Some(place) = self
            .labels
            .iter()
            .position(|known| same_name(&known.wording.id, &label.id))
        {
            return Ok(place);
        }
        if self.labels.len() == MAX_QUESTIONS {
            return Err(message!("file-too-many-questions", max_questions = MAX_QUESTIONS));
        }
        let given = self
            .file
            .questions
            .iter()
            .find(|question| same_name(&question.id, &label.id));
        let wording = given.or(label.wording.as_ref()).cloned().unwrap_or_default();
        self.labels.push(LabelValues::new(QuestionWording {
            id: label.id.clone(),
            ..wording
        })?);
        Ok(self.labels.len() - 1)
    }

    pub fn finish(mut self, file_name: String) -> Result<(CaseSet, CaseReader), Message> {
        let label_columns = self.label_columns.take().ok_or(message!("file-no-cases"))?;
        if let LabelColumns::Named(names) = &label_columns {
            names
                .iter()
                .chain(&self.file.inputs)
                .try_for_each(|name| self.require_column(name))?;
        } else if !self.file.inputs.is_empty() {
            return Err(message!("file-logged-input"));
        }
        if self.count == 0 {
            return Err(message!("file-no-labels", rows = self.unlabelled));
        }
        if let Some(stray) = self.file.questions.iter().find(|question| !self.is_label(&question.id)) {
            return Err(message!("file-unused-wording", id = &stray.id));
        }
        let (sent, withheld) = match label_columns {
            LabelColumns::Logged(_) => (vec!["state".to_owned()], Vec::new()),
            LabelColumns::Named(_) => self.choose_columns()?,
        };
        let labels: Vec<LabelQuestion> = self
            .labels
            .into_iter()
            .map(LabelValues::into_question)
            .collect::<Result<_, _>>()?;
        let set = CaseSet {
            file: file_name,
            count: self.count,
            hash: String::new(),
            brief: self.file.brief.clone().unwrap_or_else(|| DEFAULT_BRIEF.into()),
            questions: labels.iter().map(|label| label.question.clone()).collect(),
            commonest: Vec::new(),
            sent,
            withheld,
            unlabelled: self.unlabelled,
            unlabelled_lines: self.unlabelled_lines,
            copies: None,
        };
        Ok((set, CaseReader { label_columns, labels }))
    }

    fn require_column(&self, name: &str) -> Result<(), Message> {
        if self.columns.iter().any(|column| same_name(column, name)) {
            return Ok(());
        }
        Err(message!(
            "file-no-column",
            name,
            columns = list_columns(self.columns.iter())
        ))
    }

    fn is_label(&self, column: &str) -> bool {
        self.labels.iter().any(|label| same_name(&label.wording.id, column))
    }

    fn choose_columns(&self) -> Result<(Vec<String>, Vec<WithheldColumn>), Message> {
        let inputs = &self.file.inputs;
        if let Some(label) = inputs.iter().find(|input| self.is_label(input)) {
            return Err(message!("file-label-as-input", label));
        }
        let mut sent = Vec::new();
        let mut withheld = Vec::new();
        for (place, column) in self
            .columns
            .iter()
            .enumerate()
            .filter(|(_, column)| !self.is_label(column))
        {
            let leaks = |label: &usize| self.leaks.get(&(place, *label)).is_some_and(LeakWatch::is_leak);
            let reveals = (0..self.labels.len())
                .find(leaks)
                .map(|label| self.labels[label].wording.id.clone());
            let is_named = inputs.iter().any(|input| same_name(input, column));
            if is_named || (inputs.is_empty() && reveals.is_none()) {
                sent.push(column.clone());
            } else {
                withheld.push(WithheldColumn {
                    column: column.clone(),
                    reveals,
                });
            }
        }
        match withheld.first() {
            _ if !sent.is_empty() => Ok((sent, withheld)),
            Some(WithheldColumn { column, .. }) => Err(message!("file-all-columns-leak", column)),
            None => Err(message!("file-only-labels")),
        }
    }
}
