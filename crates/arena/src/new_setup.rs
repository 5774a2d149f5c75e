//! Turns a request for a new run into the setup that the run stores.

use std::sync::Arc;

use shotclock_bots::Engine;
use shotclock_core::{BotSupport, ClockKind, Error, Result, Role, Task};
use shotclock_players::Keys;
use shotclock_record::{Entrant, Setup, Shard};
use shotclock_wording::message;

use crate::catalogue::Catalogue;
use crate::request::{Experiment, RunRequest};
use crate::roster::enter;
use crate::source::NewTask;

const MAX_HEAD_TO_HEAD_PLAYERS: usize = 64;
const SEEDS_UNTIL_DECIDED: u64 = 1000;

/// Returns a new run's setup, and the task that its episodes come from.
pub(crate) fn new_setup(
    request: &RunRequest,
    catalogue: &dyn Catalogue,
    keys: &Keys,
) -> Result<(Setup, Arc<dyn Task>)> {
    if request.until_decided && request.experiment != Experiment::Tournament {
        return Err(Error::Input(message!("setup-until-decided-unused")));
    }
    let NewTask {
        source,
        task,
        clock,
        players,
    } = NewTask::of(request, catalogue, keys)?;
    let info = task.info();
    let default_seeds = if request.until_decided {
        SEEDS_UNTIL_DECIDED
    } else {
        info.default_seeds
    };
    let seeds = request.length().or(source.most_seeds()).unwrap_or(default_seeds);
    let delays = request.delays.as_ref().unwrap_or(&info.default_delays);
    let mut setup = Setup {
        task: info.name.clone(),
        task_version: info.version,
        sweep: (request.experiment == Experiment::Sweep).then(|| delays.clone()),
        until_decided: request.until_decided,
        method_version: info.method_version,
        seats: info.seats,
        metric: info.metric.clone(),
        figures: info.figures.clone(),
        cautions: info.cautions.clone(),
        breakdowns: info.breakdowns.clone(),
        pacing: info.pacing,
        settings: info.settings.clone(),
        clock,
        first_seed: request.first_seed(),
        seeds: seeds.min(source.most_seeds().unwrap_or(seeds)),
        shard: request.shard.unwrap_or(Shard::WHOLE),
        merged_from: 1,
        entrants: enter(players, catalogue)?,
        earlier_stages: Vec::new(),
        engine: None,
        local_players: Vec::new(),
        objective: request.objective.clone(),
        rate: request.rate,
        source,
    };
    complete_players(&mut setup, request, &*task, catalogue)?;
    Ok((setup, task))
}

/// Chooses an engine if there are bots and none has been chosen, and refuses players that cannot make up the run.
pub(crate) fn complete_players(
    setup: &mut Setup,
    request: &RunRequest,
    task: &dyn Task,
    catalogue: &dyn Catalogue,
) -> Result<()> {
    if has_bots(&setup.entrants, &setup.task, catalogue.bot_support())? && setup.engine.is_none() {
        setup.engine = Some(request.engine.unwrap_or_else(Engine::fastest).name().to_owned());
    }
    check_players(setup, task)?;
    setup.goal()?;
    if setup.until_decided {
        require_decidable(setup)
    } else {
        Ok(())
    }
}

/// Returns whether any player is a bot, and refuses one that cannot play the task.
fn has_bots(entrants: &[Entrant], task_name: &str, support: Option<&BotSupport>) -> Result<bool> {
    let Some(bot) = entrants.iter().find(|entrant| entrant.bot.is_some()) else {
        return Ok(false);
    };
    let why = match support {
        Some(support) if support.rules.name == task_name => return Ok(true),
        Some(support) => message!("setup-bot-other-game", game = support.rules.name, task_name),
        None => message!("setup-bot-no-game", task_name),
    };
    Err(bot.spec.error(why))
}

fn check_players(setup: &Setup, task: &dyn Task) -> Result<()> {
    let name = &setup.task;
    let players = setup.entrants.len();
    let people = setup.entrants.iter().filter(|entrant| entrant.is_person()).count();
    let opponent = setup.sweep_opponent().map(|place| &setup.entrants[place]);
    let why = if people > 0 && !task.info().has_controls {
        message!("setup-no-controls", name)
    } else if people > usize::from(setup.clock.kind == ClockKind::Live) {
        message!("setup-one-person")
    } else if players == 0 {
        message!("setup-no-players")
    } else if players < setup.seats {
        message!("setup-needs-two", name)
    } else if setup.seats == 2 && players > MAX_HEAD_TO_HEAD_PLAYERS {
        message!(
            "setup-too-many-pairs",
            players,
            name,
            max_head_to_head_players = MAX_HEAD_TO_HEAD_PLAYERS
        )
    } else if opponent.is_some_and(|opponent| opponent.role == Role::Model || opponent.is_hybrid()) {
        message!("sweep-opponent-varies")
    } else {
        return Ok(());
    };
    Err(Error::Input(why))
}

fn require_decidable(setup: &Setup) -> Result<()> {
    let models = setup.entrants.iter().filter(|entrant| entrant.role == Role::Model);
    let why = if setup.shard != Shard::WHOLE {
        message!("decided-no-shards")
    } else if setup.source.cases().is_some_and(|set| set.is_graded_by_agreement()) && setup.objective.current.is_none()
    {
        message!("decided-needs-current")
    } else if setup.rate.is_some() {
        message!("decided-no-rate")
    } else if setup.source.drops_losers() && models.count() < 2 {
        message!("decided-needs-models")
    } else if setup.seats == 1 && setup.entrants.len() == 1 {
        message!("decided-needs-players")
    } else if setup.seats == 1 && setup.metric.range().is_none() {
        message!("decided-needs-range")
    } else {
        return Ok(());
    };
    Err(Error::Input(why))
}
