//! `write`.

use std::fmt;

use serde::Serialize;
use shotclock_arena::report::format::{count, dollars, one_line};
use shotclock_arena::{Commission, Options, Prompt, Result, Sample, Supplies};

use super::play::stopped_early;
use crate::cli::WriteArgs;
use crate::terminal::{self, say};

#[derive(Serialize)]
struct Written {
    /// The prompt's hash.
    prompt: String,
    complete: bool,
    bots: Vec<Sample>,
    #[serde(skip)]
    folder: String,
}

pub fn write(args: &WriteArgs) -> Result<()> {
    let prompt = Prompt::find(args.prompt.as_deref())?;
    let Some(folder) = args.out.as_deref().filter(|_| !args.print_prompt) else {
        return terminal::print(&prompt, args.json);
    };
    let mut options = Options::default();
    args.players.iter().try_for_each(|player| options.set("players", player))?;
    for (key, value) in args.spend.flags() {
        value.iter().try_for_each(|value| options.set(key, value))?;
    }
    let supplies = Supplies::load(options.prices.as_deref())?;
    let commission = Commission::new(&options, prompt.clone(), args.samples, folder, &supplies)?;
    if args.dry_run {
        return terminal::print(&commission.estimate()?, args.json);
    }
    commission.ready()?;
    commission.estimate()?.to_string().lines().for_each(say);
    let halt = crate::signals::halt_on_signals();
    let (bots, stop) = commission.fulfil(&halt, |path| say(format_args!("Saved {}", path.display())))?;
    let written = Written { prompt: prompt.hash, complete: stop.is_none(), bots, folder: folder.display().to_string() };
    terminal::print(&written, args.json)?;
    stop.map_or(Ok(()), |stop| Err(stopped_early(&stop, "the same command")))
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for bot in &self.bots {
            let line = match &bot.problem {
                Some(problem) => format!("cannot play  {problem}"),
                None => format!("ready        {}", bot.file),
            };
            let cost = bot.cost_usd.map(|usd| format!(" ({})", dollars(usd))).unwrap_or_default();
            writeln!(f, "{}{}", one_line(&line), if bot.kept { " (there already)" } else { &cost })?;
        }
        if self.bots.is_empty() {
            return Ok(());
        }
        let (bots, folder) = (count(self.bots.len() as u64, "bot"), one_line(&self.folder));
        writeln!(f, "{bots} from prompt {}. Compare them with `shotclock run tetris {folder}`.", self.prompt)
    }
}
