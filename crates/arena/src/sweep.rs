//! Sweeps, in which every answer of a player is delayed by each of some fixed times.

use shotclock_core::call::Spec;
use shotclock_core::{ClockKind, Error, Result, TaskInfo, Tempo};
use shotclock_wording::message;

use crate::request::RunRequest;

/// This opponent is neither hopeless nor unbeatable, so differences between models show.
const DEFAULT_OPPONENT: &str = "cpu,noise=0.3";

/// Adds `cpu`, which shows what delay costs good play, or else `random`, which shows what no skill gets. Any opponent
/// comes last. It refuses a request that makes no sweep.
pub(crate) fn players(request: &RunRequest, task: &TaskInfo) -> Result<Vec<Spec>> {
    let why = if request.against.is_some() && task.seats == 1 {
        message!("sweep-no-opponent", task = &task.name)
    } else if matches!(task.tempo, Tempo::Turns(_)) {
        message!("sweep-of-turns")
    } else if request.clock.is_some_and(|kind| kind != ClockKind::Paused) {
        message!("sweep-no-clock")
    } else {
        return with_added(request, task);
    };
    Err(Error::Input(why))
}

fn with_added(request: &RunRequest, task: &TaskInfo) -> Result<Vec<Spec>> {
    let mut players = request.players.clone();
    let has_solver = task.default_players.iter().any(|player| player == "cpu");
    let baseline = if has_solver { "cpu" } else { "random" };
    if !players
        .iter()
        .any(|spec| spec.kind.eq_ignore_ascii_case(baseline) && spec.options.is_empty())
    {
        players.push(baseline.parse()?);
    }
    if task.seats == 2 {
        players.push(request.against.clone().unwrap_or(DEFAULT_OPPONENT.parse()?));
    }
    Ok(players)
}
