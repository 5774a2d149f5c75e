//! Turns a file's rows into cases. One pass learns the labels and the columns, and a second stores the cases.

use std::ops::ControlFlow;

use shotclock_core::{CaseSet, Digest, Error, Result};

use crate::case_file::CaseFile;
use crate::case_store::CaseStore;
use crate::copies::CopyFinder;
use crate::survey::Survey;
use crate::table::{Source, each_row};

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
