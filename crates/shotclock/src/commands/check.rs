use std::fmt;

use serde::Serialize;
use shotclock_arena::report::format::{count, dollars, millis, one_line};
use shotclock_arena::{Checkup, Error, Result, Supplies};

use crate::cli::CheckArgs;
use crate::terminal;

#[derive(Serialize)]
struct Checkups {
    players: Vec<Checkup>,
}

pub fn check(args: &CheckArgs) -> Result<()> {
    let specs = args.players.iter().map(|player| player.parse()).collect::<Result<_, _>>()?;
    let checkups = Checkups { players: shotclock_arena::check(specs, &Supplies::load(args.prices.as_deref())?)? };
    terminal::print(&checkups, args.json)?;
    match checkups.players.iter().filter(|checkup| checkup.problem.is_some()).count() {
        0 => Ok(()),
        failed => Err(Error::Failed(format!("{} failed the check", count(failed as u64, "player")))),
    }
}

impl fmt::Display for Checkups {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for checkup in &self.players {
            let mut facts = vec![checkup.problem.as_ref().map_or("ok".into(), |why| format!("FAILED: {why}"))];
            facts.extend(checkup.latency_ms.map(millis));
            facts.extend(checkup.model.as_ref().map(|model| format!("answered by {model}")));
            facts.extend(checkup.cost_usd.map(dollars));
            writeln!(f, "{}", one_line(&format!("{}: {}", checkup.name, facts.join(", "))))?;
            checkup.advice.iter().try_for_each(|advice| writeln!(f, "  {}", one_line(advice)))?;
        }
        Ok(())
    }
}
