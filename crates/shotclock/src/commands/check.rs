//! `check`.

use std::fmt;

use serde::Serialize;
use shotclock_arena::CheckResult;
use shotclock_calls::PlayerResources;
use shotclock_core::{Error, Result};
use shotclock_wording::{count, dollars, millis, one_line};

use crate::catalogue::Games;
use crate::cli::CheckArgs;
use crate::terminal;

#[derive(Serialize)]
struct CheckResults {
    players: Vec<CheckResult>,
}

pub fn check(args: &CheckArgs) -> Result<()> {
    let specs = args
        .players
        .iter()
        .map(|player| player.parse())
        .collect::<Result<_, _>>()?;
    let resources = PlayerResources::load(args.prices.as_deref())?;
    let results = CheckResults {
        players: shotclock_arena::check(specs, args.game.as_deref(), &Games, &resources)?,
    };
    terminal::print(&results, args.json)?;
    match results.players.iter().filter(|result| result.problem.is_some()).count() {
        0 => Ok(()),
        failed => Err(Error::Failed(format!(
            "{} failed the check",
            count(failed as u64, "player")
        ))),
    }
}

impl fmt::Display for CheckResults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for result in &self.players {
            let mut facts = vec![
                result
                    .problem
                    .as_ref()
                    .map_or("ok".into(), |why| format!("FAILED: {why}")),
            ];
            if let Some(latency) = result.latency_ms.map(millis) {
                facts.push(match &result.game {
                    Some(game) if result.problem.is_none() => format!("{latency} for a {game} move"),
                    _ => latency,
                });
            }
            facts.extend(result.model.as_ref().map(|model| format!("answered by {model}")));
            facts.extend(result.cost_usd.map(dollars));
            writeln!(f, "{}", one_line(&format!("{}: {}", result.name, facts.join(", "))))?;
            result
                .advice
                .iter()
                .try_for_each(|advice| writeln!(f, "  {}", one_line(advice)))?;
        }
        Ok(())
    }
}
