//! `compare`.

use std::path::PathBuf;

use clap::Args;
use shotclock_core::Result;
use shotclock_record::RunFile;
use shotclock_report::{ChangeVerdict, RunComparison};

use crate::exit::Exit;
use crate::look::LanguageArgs;
use crate::terminal::print;

#[derive(Args)]
pub struct CompareArgs {
    /// The earlier run of cases
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// The loss of score, in points, that does not matter [default: the new run's, or 2%]
    #[arg(long, value_name = "POINTS")]
    margin: Option<String>,
    /// Print JSON, with every case that changed
    #[arg(long, group = "format")]
    json: bool,
    /// Print Markdown
    #[arg(long, group = "format")]
    markdown: bool,
    #[command(flatten)]
    language: LanguageArgs,
}

pub fn compare(args: &CompareArgs) -> Result<Exit> {
    let [old, new] = [RunFile::open(&args.old)?, RunFile::open(&args.new)?];
    let comparison = RunComparison::new(&old, &new, args.margin.as_deref(), args.language.for_output(args.json))?;
    if args.markdown {
        print(&comparison.markdown(), false)
    } else {
        print(&comparison, args.json)
    }?;
    Ok(match comparison.result {
        ChangeVerdict::Holds => Exit::Done,
        ChangeVerdict::Open => Exit::Undecided,
        ChangeVerdict::Worse => Exit::FallsShort,
    })
}
