//! `check`.

use std::fmt;

use serde::Serialize;
use shotclock_arena::{CheckResult, RunRequest, check_with_simulator};
use shotclock_calls::PlayerResources;
use shotclock_core::{Error, Result};
use shotclock_tasks::parse_source;
use shotclock_wording::{dollars, message, millis, one_line};

use crate::catalogue::Games;
use crate::cli::CheckArgs;
use crate::terminal;

#[derive(Serialize)]
struct CheckResults {
    players: Vec<CheckResult>,
}

pub fn check(args: &CheckArgs) -> Result<()> {
    let (simulators, players): (Vec<_>, Vec<_>) = args.players.iter().partition(|text| parse_source(text).is_some());
    let specs = players.iter().map(|player| player.parse()).collect::<Result<_, _>>()?;
    let resources = PlayerResources::load(args.prices.as_deref())?;
    let tasks: Vec<&String> = simulators.into_iter().chain(&args.game).collect();
    let task = match tasks[..] {
        [] => None,
        [task] => Some(task.as_str()),
        _ => return Err(Error::Input(message!("check-one-task"))),
    };
    let players = match task.zip(task.and_then(parse_source)) {
        Some((name, source)) => {
            let mut request = RunRequest::default();
            request.set_all(&args.simulator.0)?;
            check_with_simulator(name, &source, &request.simulator, specs, &Games, &resources)?
        }
        None => shotclock_arena::check(specs, task, &Games, &resources)?,
    };
    let results = CheckResults { players };
    terminal::print(&results, args.json)?;
    match results.players.iter().filter(|result| result.problem.is_some()).count() {
        0 => Ok(()),
        _ if task.and_then(parse_source).is_some() && results.players[0].problem.is_some() => {
            Err(Error::Failed(message!("check-simulator-failed")))
        }
        failed => Err(Error::Failed(message!("check-players-failed", count = failed))),
    }
}

impl fmt::Display for CheckResults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for result in &self.players {
            let mut facts = vec![
                result
                    .problem
                    .as_ref()
                    .map_or("ok".into(), |why| format!("FAILED: {}", why.0)),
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
                .try_for_each(|advice| writeln!(f, "  {}", one_line(&advice.0.to_string())))?;
        }
        Ok(())
    }
}
