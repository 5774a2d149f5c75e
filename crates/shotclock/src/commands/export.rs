//! `export`.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use clap::Args;
use shotclock_arena::{ExportFormat, ExportOptions};
use shotclock_core::Result;
use shotclock_record::RunFile;

use crate::catalogue::Games;
use crate::terminal::say;

#[derive(Args)]
pub struct ExportArgs {
    /// A run file, finished or not
    run: PathBuf,
    /// decisions (all that is known of each), chat (messages for fine-tuning) or cases (a .jsonl file that `run` takes)
    #[arg(long, default_value = "decisions")]
    format: ExportFormat,
    /// Only this player's decisions; give it once for each [default: everyone's]
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// Word every chat line with this template [default: each player's own]
    #[arg(long, value_name = "FILE")]
    prompt: Option<PathBuf>,
}

pub fn export(args: ExportArgs) -> Result<()> {
    let options = ExportOptions {
        format: args.format,
        players: args.players,
        prompt: args.prompt,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    if shotclock_arena::export(&RunFile::open(&args.run)?, &Games, &options, &mut out)? == 0 {
        say("There is nothing to export. The chat and cases formats leave out failed answers, and those of controls.");
    }
    Ok(())
}
