//! Turns a request for a new run into the setup that the run stores.

use std::sync::Arc;

use shotclock_bots::Engine;
use shotclock_core::{BotSupport, CaseSet, Clock, ClockKind, Error, Result, Simulation, SimulatorSource, Task, Tempo};
use shotclock_players::Keys;
use shotclock_record::{Entrant, Experiment, Setup, Shard};
use shotclock_tasks::{CaseFile, CaseTask, Source, read_cases};

use crate::catalogue::Catalogue;
use crate::experiment::{Design, design_of, with_default_delays};
use crate::request::RunRequest;
use crate::roster::enter;
use crate::simulator::new_simulator;

const MAX_HEAD_TO_HEAD_PLAYERS: usize = 64;

/// What a new run is to play, before its players are known.
pub(crate) struct NamedTask {
    task: Arc<dyn Task>,
    experiment: Experiment,
    cases: Option<CaseSet>,
    simulator: Option<Simulation>,
}

impl NamedTask {
    pub fn from_catalogue(name: &str, request: &RunRequest, catalogue: &dyn Catalogue) -> Result<Self> {
        let task = catalogue.task(name, &request.settings)?;
        refuse_options_of_cases(name, request, false)?;
        Ok(Self {
            task,
            experiment: request.experiment.clone(),
            cases: None,
            simulator: None,
        })
    }

    pub fn from_simulator(source: &SimulatorSource, request: &RunRequest, keys: &Keys) -> Result<Self> {
        refuse_options_of_cases("a simulator", request, true)?;
        let task = new_simulator(source, request, keys)?;
        Ok(Self {
            simulator: Some(task.simulation.clone()),
            task: Arc::new(task),
            experiment: request.experiment.clone(),
            cases: None,
        })
    }

    pub fn from_cases(source: &Source, request: &RunRequest) -> Result<Self> {
        let experiment = match request.experiment {
            // Each case is a single decision already.
            Experiment::Tournament | Experiment::Drill | Experiment::Cases => Experiment::Cases,
            Experiment::UntilDecided | Experiment::CasesUntilDecided => Experiment::CasesUntilDecided,
            Experiment::Sweep { .. } => {
                let why =
                    "cases need no sweep; `run` them once, and `report --deadline` grades them against any deadline";
                return Err(Error::Input(why.into()));
            }
        };
        let first_seed = request.first_seed();
        let (set, store) = read_cases(source, &request.case_file, first_seed)?;
        let task = CaseTask::new(set.clone(), store, first_seed, &request.settings)?;
        Ok(Self {
            task: Arc::new(task),
            experiment,
            cases: Some(set),
            simulator: None,
        })
    }
}

fn refuse_options_of_cases(name: &str, request: &RunRequest, takes_a_brief: bool) -> Result<()> {
    let CaseFile {
        labels,
        inputs,
        brief,
        questions,
        keeps_copies,
    } = &request.case_file;
    let why = if request.limit.is_some() {
        format!("--limit is for a file of cases; for {name}, use --seeds")
    } else if *keeps_copies {
        format!("--keep-copies is for a file of cases; leave it out for {name}")
    } else if brief.is_some() && !takes_a_brief || !(labels.is_empty() && inputs.is_empty() && questions.is_empty()) {
        format!("labels, inputs and wording are for a file of cases; leave them out for {name}")
    } else {
        return Ok(());
    };
    Err(Error::Input(why))
}

/// Returns a new run's setup, and the task that its episodes come from.
pub(crate) fn new_setup(
    named: NamedTask,
    request: &RunRequest,
    catalogue: &dyn Catalogue,
) -> Result<(Setup, Arc<dyn Task>)> {
    let design = design_of(&named.experiment);
    let entrants = enter(design.players(request, named.task.info())?, catalogue)?;
    let clock = clock(design, request, &*named.task)?;
    let task = design.task(named.task, clock)?;
    let most_seeds = named.cases.as_ref().map_or(u64::MAX, |cases| cases.count);
    let info = task.info();
    let mut setup = Setup {
        task: info.name.clone(),
        task_version: info.version,
        experiment: with_default_delays(named.experiment, named.simulator.as_ref()),
        method_version: design.version(),
        seats: info.seats,
        metric: info.metric.clone(),
        figures: info.figures.clone(),
        cautions: info.cautions.clone(),
        breakdowns: info.breakdowns.clone(),
        pacing: info.pacing,
        settings: info.settings.clone(),
        clock,
        first_seed: request.first_seed(),
        seeds: request.length().unwrap_or(design.default_seeds()).min(most_seeds),
        shard: request.shard.unwrap_or(Shard::WHOLE),
        merged_from: 1,
        entrants,
        earlier_stages: Vec::new(),
        engine: None,
        local_players: Vec::new(),
        cases: named.cases,
        simulator: named.simulator,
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
    design_of(&setup.experiment).check(setup)
}

fn clock(design: &dyn Design, request: &RunRequest, task: &dyn Task) -> Result<Clock> {
    let info = task.info();
    let default = info.clock(design.clock_kind(request, info)?);
    let has_think_time = default.kind == ClockKind::Paused && matches!(info.tempo, Tempo::RealTime(_));
    if request.think_time.is_some() && !has_think_time {
        let why =
            "a think time applies only to a real-time game under `--clock paused`; leave it out or change the clock";
        return Err(Error::Input(why.into()));
    }
    if default.kind == ClockKind::Live && !info.can_be_live {
        return Err(Error::Input(format!(
            "{} cannot be played under the live clock; use `--clock charged`",
            info.name
        )));
    }
    Ok(Clock {
        think_time: request.think_time.unwrap_or(default.think_time),
        deadline: design.deadline(request),
        pace: request.pace.unwrap_or(default.pace),
        ..default
    })
}

/// Returns whether any player is a bot, and refuses one that cannot play the task.
fn has_bots(entrants: &[Entrant], task_name: &str, support: Option<&BotSupport>) -> Result<bool> {
    let Some(bot) = entrants.iter().find(|entrant| entrant.bot.is_some()) else {
        return Ok(false);
    };
    let why = match support {
        Some(support) if support.game == task_name => return Ok(true),
        Some(support) => format!("a bot plays only {}; for {task_name}, use `exec:COMMAND`", support.game),
        None => format!("a bot cannot play {task_name}; use `exec:COMMAND`"),
    };
    Err(bot.spec.error(why).into())
}

fn check_players(setup: &Setup, task: &dyn Task) -> Result<()> {
    let name = &setup.task;
    let players = setup.entrants.len();
    let people = setup.entrants.iter().filter(|entrant| entrant.is_person()).count();
    let has_controls = task.rules().is_some_and(|rules| rules.controls.is_some());
    let why = if people > 0 && !has_controls {
        format!("{name} has no controls for a person; leave out `human`")
    } else if people > usize::from(setup.clock.kind == ClockKind::Live) {
        "one `human` at most can play, and only under the live clock".to_owned()
    } else if players == 0 {
        "there are no players; add one".to_owned()
    } else if players < setup.seats {
        format!("{name} needs two players or more; add one, such as `cpu`")
    } else if setup.seats == 2 && players > MAX_HEAD_TO_HEAD_PLAYERS {
        format!("{players} players are over {name}'s limit of {MAX_HEAD_TO_HEAD_PLAYERS}; try `shotclock drill`")
    } else {
        return Ok(());
    };
    Err(Error::Input(why))
}
