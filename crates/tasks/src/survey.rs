//! The first pass over a file, which learns its labels and decides which columns are sent.

use std::collections::HashMap;

use shotclock_core::CaseSet;
use shotclock_core::QuestionKind;
use shotclock_wording::{Message, message};

use crate::case_file::{CaseFile, QuestionWording};
use crate::case_reader::CaseReader;
use crate::input_columns::InputColumns;
use crate::label_columns::LabelColumns;
use crate::label_columns::{RESPONSE, find_column};
use crate::labels::{LabelQuestion, LabelValues, RowLabel};
use crate::table::{Format, Row, Source, name_key, same_name};

const MAX_QUESTIONS: usize = 256;

const MERGES_KEPT: usize = 5;
/// What players are told of cases that come with no brief.
pub const DEFAULT_BRIEF: &str =
    "You will be given one case. Answer each question about it by choosing one of the options.";

const OPEN_BRIEF: &str = "You will be given one case. Answer each question about it with the value alone.";

/// What the first pass has learnt.
#[derive(Default)]
pub(crate) struct Survey {
    file: CaseFile,
    label_columns: Option<LabelColumns>,
    labels: Vec<LabelValues>,
    /// The place of each label, by each spelling of its name.
    label_places: HashMap<String, usize>,
    columns: InputColumns,
    have_labels: bool,
    has_responses: bool,
    rows: u64,
    count: u64,
}

impl Survey {
    /// Without `have_labels`, each row is taken to ask its questions and to give no right answer.
    pub fn new(file: &CaseFile, have_labels: bool) -> Self {
        Self {
            file: file.clone(),
            have_labels,
            ..Self::default()
        }
    }

    /// Whether no row had a label, and the rows could be graded by agreement.
    pub fn found_no_label(&self) -> bool {
        let has_options = |name: &String| {
            self.file
                .questions
                .iter()
                .any(|it| same_name(&it.id, name) && !it.options.is_empty())
        };
        let can_be_asked = |columns: &LabelColumns| {
            columns.are_logged
                || columns
                    .names
                    .iter()
                    .all(|name| columns.is_open(name) || has_options(name))
        };
        self.count == 0
            && (self.has_responses || self.file.has_current)
            && self.label_columns.as_ref().is_some_and(can_be_asked)
    }

    pub fn add(&mut self, row: &Row) -> Result<(), Message> {
        let label_columns = match &self.label_columns {
            Some(known) => known,
            None => {
                let found = LabelColumns::of(row, &self.file, self.have_labels)?;
                let logged_brief = row
                    .values
                    .get("brief")
                    .and_then(|brief| brief.as_str())
                    .filter(|_| found.are_logged);
                self.file.brief = self.file.brief.take().or(logged_brief.map(str::to_owned));
                let response = (!self.have_labels).then(|| RESPONSE.to_owned());
                self.columns = InputColumns::beside(&Vec::from_iter(found.names.iter().cloned().chain(response)));
                self.label_columns.insert(found)
            }
        };
        let is_logged = label_columns.are_logged;
        let labels = label_columns.labels_in(row).map_err(|why| row.explain(why))?;
        let values: Vec<usize> = labels
            .iter()
            .map(|label| self.count_label(label))
            .collect::<Result<_, _>>()?;
        if !is_logged {
            self.columns.add(row, &values)?;
        }
        self.has_responses = self.has_responses || find_column(&row.values, RESPONSE).is_some();
        self.rows += 1;
        self.count += u64::from(!labels.is_empty());
        Ok(())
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
        let is_open = values.wording.kind == Some(QuestionKind::Open);
        label
            .label
            .as_ref()
            .filter(|_| !is_open)
            .map_or(Ok(0), |text| values.count(text))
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
            let mut wording = given.or(label.wording.as_ref()).cloned().unwrap_or_default();
            if self
                .label_columns
                .as_ref()
                .is_some_and(|columns| columns.is_open(&label.id))
            {
                wording.kind = Some(QuestionKind::Open);
                wording.options.clear();
            }
            self.labels.push(LabelValues::new(QuestionWording {
                id: label.id.clone(),
                ..wording
            })?);
        }
        Ok(place)
    }

    pub fn finish(mut self, source: &Source) -> Result<(CaseSet, CaseReader), Message> {
        let label_columns = self.label_columns.take().ok_or(message!("file-no-cases"))?;
        if !label_columns.are_logged {
            let labels = label_columns.names.iter().filter(|_| self.have_labels);
            self.columns.require_all(labels.chain(&self.file.inputs))?;
        } else if !self.file.inputs.is_empty() {
            return Err(message!("file-logged-input"));
        }
        if self.count == 0 {
            return Err(message!("file-no-labels", rows = self.rows));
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
        let (sent, withheld) = match label_columns.are_logged {
            true => (vec!["state".to_owned()], Vec::new()),
            false => self.columns.choose(&self.file.inputs, &names)?,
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
        let mut set = CaseSet {
            file: source.file_name(),
            questions: labels.iter().map(|label| label.question.clone()).collect(),
            merged_spellings,
            sent,
            withheld,
            ..CaseSet::default()
        };
        set.brief = self
            .file
            .brief
            .unwrap_or_else(|| if set.is_open() { OPEN_BRIEF } else { DEFAULT_BRIEF }.into());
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
