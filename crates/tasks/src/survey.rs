//! The first pass over a file, which learns its labels and decides which columns are sent.

use std::collections::HashMap;

use shotclock_core::CaseSet;
use shotclock_wording::{Message, message};

use crate::case_file::{CaseFile, QuestionWording};
use crate::case_reader::CaseReader;
use crate::input_columns::InputColumns;
use crate::label_columns::LabelColumns;
use crate::labels::{LabelQuestion, LabelValues, RowLabel};
use crate::table::{Format, Row, Source, name_key, same_name};

const MAX_CASES: u64 = 10_000_000;
const MAX_QUESTIONS: usize = 256;
const UNLABELLED_LINES_KEPT: usize = 5;
const MERGES_KEPT: usize = 5;
/// What players are told of cases that come with no brief.
pub const DEFAULT_BRIEF: &str =
    "You will be given one case. Answer each question about it by choosing one of the options.";

/// What the first pass has learnt.
#[derive(Default)]
pub(crate) struct Survey {
    file: CaseFile,
    label_columns: Option<LabelColumns>,
    labels: Vec<LabelValues>,
    /// The place of each label, by each spelling of its name.
    label_places: HashMap<String, usize>,
    columns: InputColumns,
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
            None => {
                let found = LabelColumns::of(row, self.file.named_labels())?;
                let (LabelColumns::Named(names) | LabelColumns::Logged(names)) = &found;
                self.columns = InputColumns::beside(names);
                self.label_columns.insert(found)
            }
        };
        let is_logged = matches!(label_columns, LabelColumns::Logged(_));
        let labels = label_columns.labels_in(row).map_err(|why| row.explain(why))?;
        let values: Vec<usize> = labels
            .iter()
            .map(|label| self.count_label(label))
            .collect::<Result<_, _>>()?;
        if !is_logged {
            self.columns.add(row, &values)?;
        }
        if labels.is_empty() {
            self.unlabelled += 1;
            self.unlabelled_lines
                .extend((self.unlabelled_lines.len() < UNLABELLED_LINES_KEPT).then_some(row.line));
        }
        self.count += u64::from(!labels.is_empty());
        if self.count > MAX_CASES {
            Err(message!("file-too-many-cases"))
        } else {
            Ok(())
        }
    }

    /// Returns a number that stands for the label's value.
    fn count_label(&mut self, label: &RowLabel) -> Result<usize, Message> {
        let place = match self.label_places.get(&label.id) {
            Some(&place) => place,
            None => self.add_label(label)?,
        };
        let values = &mut self.labels[place];
        let mut options = label.wording.iter().flat_map(|wording| &wording.options);
        options.try_for_each(|(id, description)| values.list(id, description))?;
        values.count(&label.label)
    }

    fn add_label(&mut self, label: &RowLabel) -> Result<usize, Message> {
        let place = *self
            .label_places
            .entry(name_key(&label.id))
            .or_insert(self.labels.len());
        self.label_places.insert(label.id.clone(), place);
        if place == MAX_QUESTIONS {
            return Err(message!("file-too-many-questions", max_questions = MAX_QUESTIONS));
        }
        if place == self.labels.len() {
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
        }
        Ok(place)
    }

    pub fn finish(mut self, source: &Source) -> Result<(CaseSet, CaseReader), Message> {
        let label_columns = self.label_columns.take().ok_or(message!("file-no-cases"))?;
        if let LabelColumns::Named(names) = &label_columns {
            self.columns.require_all(names.iter().chain(&self.file.inputs))?;
        } else if !self.file.inputs.is_empty() {
            return Err(message!("file-logged-input"));
        }
        if self.count == 0 {
            return Err(message!("file-no-labels", rows = self.unlabelled));
        }
        let is_stray = |question: &&QuestionWording| !self.label_places.contains_key(&name_key(&question.id));
        if let Some(stray) = self.file.questions.iter().find(is_stray) {
            return Err(message!("file-unused-wording", id = &stray.id));
        }
        let may_lack_header =
            source.format() != Some(Format::Json) && self.file.columns.is_empty() && self.file.inputs.is_empty();
        if let Some(label) = self
            .labels
            .iter()
            .find(|label| may_lack_header && label.has(&label.wording.id))
        {
            return Err(message!("file-header-is-a-row", name = &label.wording.id));
        }
        let names: Vec<&String> = self.labels.iter().map(|label| &label.wording.id).collect();
        let (sent, withheld) = match label_columns {
            LabelColumns::Logged(_) => (vec!["state".to_owned()], Vec::new()),
            LabelColumns::Named(_) => self.columns.choose(&self.file.inputs, &names)?,
        };
        let merged_spellings = self
            .labels
            .iter()
            .flat_map(LabelValues::merged_spellings)
            .take(MERGES_KEPT)
            .collect();
        let labels: Vec<LabelQuestion> = self
            .labels
            .into_iter()
            .map(LabelValues::into_question)
            .collect::<Result<_, _>>()?;
        let set = CaseSet {
            file: source.file_name(),
            count: self.count,
            hash: String::new(),
            brief: self.file.brief.clone().unwrap_or_else(|| DEFAULT_BRIEF.into()),
            questions: labels.iter().map(|label| label.question.clone()).collect(),
            commonest: Vec::new(),
            label_counts: Vec::new(),
            merged_spellings,
            sent,
            withheld,
            unlabelled: self.unlabelled,
            unlabelled_lines: self.unlabelled_lines,
            copies: None,
        };
        Ok((
            set,
            CaseReader {
                label_columns,
                labels,
                label_places: self.label_places,
            },
        ))
    }
}
