//! Turns a file's rows into cases. One pass learns the labels and the columns, and a second stores the cases.

use std::ops::ControlFlow;

use shotclock_core::{BLANK, Case, CaseOption, CaseQuestion};
use shotclock_core::{CaseSet, Digest, Error, Result};

use crate::case_file::CaseFile;
use crate::case_store::CaseStore;
use crate::copies::CopyFinder;
use crate::labels::key_of;
use crate::preview::Preview;
use crate::survey::Survey;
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
        cases.extend(CaseSet::asked(&case.labels).next().is_some().then(|| case.clone()));
    }
    Ok(cases)
}

/// Reads a file, and returns its cases in the order that `seed` shuffles them into.
pub fn read_cases(source: &Source, file: &CaseFile, seed: u64) -> Result<(CaseSet, CaseStore)> {
    let mut survey = Survey::new(file);
    each_row(source, file, &mut |row| survey.add(&row).map(ControlFlow::Continue))?;
    let (mut set, reader) = survey.finish(source).map_err(|why| source.error(why))?;

    let mut store = CaseStore::new().map_err(Error::Failed)?;
    let mut digest = Digest::default();
    let mut copies = CopyFinder::default();
    each_row(source, file, &mut |row| {
        if let Some(case) = reader.case(&row, &set).map_err(|why| row.explain(why))? {
            for part in [
                case.state.as_bytes(),
                &case.labels,
                case.questions.as_deref().unwrap_or_default().as_bytes(),
            ] {
                digest.bytes(part);
            }
            copies.add(&case);
            store.push(&case)?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    set.hash = digest.hex();
    copies
        .finish(&mut set, &mut store, file.keeps_copies)
        .map_err(Error::Failed)?;
    store.shuffle(seed);
    Ok((set, store))
}
