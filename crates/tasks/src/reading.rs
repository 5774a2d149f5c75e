//! Turns a file's rows into cases. One pass learns the labels and the columns, and a second stores the cases.

use std::ops::ControlFlow;

use shotclock_core::{BLANK, Case, CaseOption, CaseQuestion};
use shotclock_core::{CaseSet, Error, Result};
use shotclock_wording::message;

use crate::case_file::CaseFile;
use crate::case_reader::CaseReader;
use crate::case_store::CaseStore;
use crate::chat_log;
use crate::gathering::Gathering;
use crate::label_columns::{find_column, list_columns};
use crate::labels::key_of;
use crate::preview::Preview;
use crate::survey::Survey;
use crate::table::excerpt;
use crate::table::same_name;
use crate::table::{Source, each_row};

/// Reads another file of cases with the same columns as `set`. Labels that are not among its options are left out.
pub fn read_alike(source: &Source, file: &CaseFile, set: &CaseSet, seed: u64) -> Result<Vec<Case>> {
    let labels = set.questions.iter().map(|question| question.id.clone()).collect();
    let inputs = if Preview::of(source, file)?.is_logged {
        Vec::new()
    } else {
        set.sent.clone()
    };
    let (own_set, store) = read_cases(
        source,
        &CaseFile {
            labels,
            inputs,
            has_current: false,
            ..file.clone()
        },
        seed,
    )?;
    let translation = |question: &CaseQuestion| {
        let place = own_set
            .questions
            .iter()
            .position(|own| same_name(&own.id, &question.id))?;
        let value_of = |own: &CaseOption| {
            let exact = question.options.iter().find(|option| option.id == own.id);
            let alike = exact.or_else(|| {
                question
                    .options
                    .iter()
                    .find(|option| key_of(&option.id) == key_of(&own.id))
            });
            alike.map_or(BLANK, |option| option.value)
        };
        Some((
            place,
            Vec::from_iter(own_set.questions[place].options.iter().map(value_of)),
        ))
    };
    let translations: Vec<_> = set.questions.iter().map(translation).collect();
    let mut cases = Vec::new();
    for place in 0..own_set.count as usize {
        let mut case = store.get(place).map_err(Error::Failed)?;
        let label = |(place, values): &(usize, Vec<u8>)| values.get(usize::from(case.labels[*place])).copied();
        case.labels = translations
            .iter()
            .map(|it| it.as_ref().and_then(label).unwrap_or(BLANK))
            .collect();
        let has_label = case.logged.is_none() && CaseSet::asked(&case.labels).next().is_some();
        cases.extend(has_label.then_some(case));
    }
    Ok(cases)
}

/// Reads a file, and returns its cases in the order that `seed` shuffles them into.
pub fn read_cases(source: &Source, file: &CaseFile, seed: u64) -> Result<(CaseSet, CaseStore)> {
    let in_file = |why| source.error(why);
    let mut is_chat = false;
    each_row(source, file, &mut |row| {
        is_chat = chat_log::is_chat(&row, file);
        Ok(ControlFlow::Break(()))
    })?;
    let (set, reader) = match is_chat {
        true => (chat_log::case_set(source, file).map_err(in_file)?, None),
        false => survey(source, file).map(|(set, reader)| (set, Some(reader)))?,
    };
    let mut gathering = Gathering::new(set, file).map_err(Error::Failed)?;
    each_row(source, file, &mut |row| {
        let line = row.line;
        let case = match &reader {
            Some(reader) => reader.case(&row, &gathering.set),
            None => chat_log::case(row),
        };
        let case = case.map_err(|problem| message!("file-on-line", line = line.to_string(), problem))?;
        gathering.add(line, case).map(ControlFlow::Continue)
    })?;
    gathering.finish(seed).map_err(in_file)
}

fn survey(source: &Source, file: &CaseFile) -> Result<(CaseSet, CaseReader)> {
    let pass = |have_labels| {
        let mut survey = Survey::new(file, have_labels);
        each_row(source, file, &mut |row| survey.add(&row).map(ControlFlow::Continue)).map(|()| survey)
    };
    let labelled = pass(true)?;
    let survey = if labelled.found_no_label() {
        pass(false)?
    } else {
        labelled
    };
    survey.finish(source).map_err(|why| source.error(why))
}

/// Reads a sheet that `shotclock label` printed. Returns the line, the case and the label of each row that has one.
pub fn read_label_sheet(source: &Source, encoding: Option<String>) -> Result<Vec<(u64, u64, String)>> {
    let file = CaseFile {
        labels: vec!["label".into()],
        encoding,
        ..CaseFile::default()
    };
    let mut labels = Vec::new();
    each_row(source, &file, &mut |row| {
        let cell = |name| {
            let missing = || message!("file-no-column", name, columns = list_columns(row.values.keys()));
            find_column(&row.values, name)
                .map(|(_, value)| excerpt(value, usize::MAX))
                .ok_or_else(missing)
        };
        let (case, label) = (cell("case")?, cell("label")?);
        if !label.is_empty() {
            let seed = key_of(&case)
                .parse()
                .map_err(|_| row.explain(message!("label-no-such-case", case)))?;
            // The sheet marks text that a spreadsheet would take for a formula.
            labels.push((row.line, seed, label.strip_prefix('\'').unwrap_or(&label).to_owned()));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(labels)
}
