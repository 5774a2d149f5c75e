//! `write`.

use std::fmt;

use serde::Serialize;
use shotclock_arena::{RunRequest, enter};
use shotclock_bots::{Prompt, WriteJob, WrittenBot};
use shotclock_core::Result;
use shotclock_wording::{count, dollars, message, one_line};

use crate::catalogue::{BOT_SUPPORT, Games};
use crate::cli::WriteArgs;
use crate::terminal::{self, say, stopped_early};

#[derive(Serialize)]
struct Written {
    prompt: String,
    complete: bool,
    bots: Vec<WrittenBot>,
    #[serde(skip)]
    folder: String,
}

pub fn write(args: &WriteArgs) -> Result<()> {
    let prompt = Prompt::find(args.prompt.as_deref(), BOT_SUPPORT)?;
    let Some(folder) = args.out.as_deref().filter(|_| !args.print_prompt) else {
        return terminal::print(&prompt, args.json);
    };
    let mut request = RunRequest::default();
    args.players
        .iter()
        .try_for_each(|player| request.set("players", player))?;
    request.set_all(&args.spend.0)?;
    let resources = request.load_resources()?;
    let writers = enter(request.players, &Games)?;
    let job = WriteJob::new(
        BOT_SUPPORT,
        writers,
        prompt.clone(),
        args.samples,
        folder,
        request.caps,
        &resources,
    )?;
    if args.dry_run {
        return terminal::print(&job.estimate()?, args.json);
    }
    job.require_ready()?;
    job.estimate()?.to_string().lines().for_each(say);
    let halt = crate::signals::halt_on_signals();
    let (bots, stop) = job.write(&halt, |path| say(format_args!("Saved {}", path.display())))?;
    let written = Written {
        prompt: prompt.hash,
        complete: stop.is_none(),
        bots,
        folder: folder.display().to_string(),
    };
    terminal::print(&written, args.json)?;
    stop.map_or(Ok(()), |stop| Err(stopped_early(&stop, message!("go-on-again"))))
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for bot in &self.bots {
            let line = match &bot.problem {
                Some(problem) => format!("cannot play  {problem}"),
                None => format!("ready        {}", bot.file),
            };
            let cost = bot
                .cost_usd
                .map(|usd| format!(" ({})", dollars(usd)))
                .unwrap_or_default();
            writeln!(
                f,
                "{}{}",
                one_line(&line),
                if bot.kept { " (there already)" } else { &cost }
            )?;
        }
        if self.bots.is_empty() {
            return Ok(());
        }
        let bots = count(self.bots.len() as u64, "bot");
        let command = format!("shotclock run {} {}", BOT_SUPPORT.rules.name, one_line(&self.folder));
        writeln!(f, "{bots} from prompt {}. Compare them with `{command}`.", self.prompt)
    }
}
