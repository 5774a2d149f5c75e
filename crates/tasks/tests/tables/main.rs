mod awkward;
mod round_trip;
mod workbook;

use serde_json::Value;
use shotclock_core::{CaseSet, Task};
use shotclock_tasks::{CaseFile, CaseTask, Source, read_cases};

#[derive(Debug)]
pub struct Read {
    pub set: CaseSet,
    /// Each case's line, input and first label, in the file's order.
    pub cases: Vec<(u64, Value, String)>,
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>, file: &CaseFile) -> Result<Read, String> {
    let source = Source::Contents {
        name: name.into(),
        bytes: bytes.as_ref().into(),
    };
    let (set, store) = read_cases(&source, file, 1).map_err(|why| why.to_string())?;
    let task = CaseTask::new(set.clone(), store, 1, &[]).unwrap();
    let cases = task.cases().map(Result::unwrap).map(|case| {
        let label = set.questions[0].option_id(case.labels[0]).to_owned();
        (case.line, serde_json::from_str(&case.state).unwrap(), label)
    });
    let mut cases: Vec<_> = cases.collect();
    cases.sort_by_key(|case| case.0);
    Ok(Read { set, cases })
}

pub fn with_inputs(inputs: &[&str]) -> CaseFile {
    CaseFile {
        inputs: inputs.iter().map(|&input| input.into()).collect(),
        ..CaseFile::default()
    }
}
