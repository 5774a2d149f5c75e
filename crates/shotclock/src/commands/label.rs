//! `label`.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use clap::Args;
use shotclock_core::{Error, NamedAnswer, Result};
use shotclock_record::{RunFile, store_labels};
use shotclock_tasks::{Source, read_label_sheet};
use shotclock_wording::{Message, message};

use crate::terminal::say;
use shotclock_wording::count;

#[derive(Args)]
pub struct LabelArgs {
    /// A run of cases
    run: PathBuf,
    /// The sheet that this command printed, with some labels filled in
    file: Option<PathBuf>,
    /// Print every case, and not only those whose answers or label disagree
    #[arg(long, conflicts_with = "file")]
    all: bool,
    /// The sheet's encoding, such as shift_jis or windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", requires = "file")]
    encoding: Option<String>,
}

pub fn label(args: LabelArgs) -> Result<()> {
    let run = RunFile::open(&args.run)?;
    let shown = args.run.display();
    let Some(path) = args.file else {
        let cases = count(
            shotclock_report::label_sheet(&run, args.all, BufWriter::new(io::stdout().lock()))?,
            "case",
        );
        say(format_args!(
            "Printed {cases} in random order. Fill in `label` from the top, and give the file to `shotclock label {shown} FILE`."
        ));
        return Ok(());
    };
    let read = |(line, seed, text): (u64, u64, String)| {
        let on_line = |problem| message!("file-on-line", line = line.to_string(), problem);
        let label = read_label(&run, seed, &text)
            .map_err(|why| Error::Input(message!("in-file", path = &*path, why = on_line(why))));
        Ok((seed, Some(label?)))
    };
    let labels: Vec<_> = read_label_sheet(&Source::Path(path.clone()), args.encoding)?
        .into_iter()
        .map(read)
        .collect::<Result<_>>()?;
    drop(run);
    store_labels(&args.run, &labels)?;
    say(format_args!(
        "Stored {}. `shotclock report {shown}` now uses them.",
        count(labels.len() as u64, "label")
    ));
    Ok(())
}

pub fn read_label(run: &RunFile, seed: u64, text: &str) -> Result<NamedAnswer, Message> {
    let set = run.setup.source.cases().ok_or(message!("report-not-cases"))?;
    if !run.setup.seed_range().contains(&seed) {
        return Err(message!("label-no-such-case", case = seed.to_string()));
    }
    set.read_label(&run.case(seed)?.labels, text.trim())
}
