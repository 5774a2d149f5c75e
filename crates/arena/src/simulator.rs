//! Gets a user's simulator ready for a run, or checks it.

use shotclock_core::{Error, Result, Simulation, SimulatorSource};
use shotclock_players::{Keys, Spec, require_no_key, storable};
use shotclock_tasks::{ProbeLength, SimulatorOptions, SimulatorTask};
use shotclock_wording::{count, millis};

use crate::request::RunRequest;

/// What checking a simulator found.
pub(crate) struct SimulatorCheck {
    pub task: SimulatorTask,
    pub advice: Vec<String>,
}

/// Starts the simulator of a new run, and finds out whether it is repeatable before anything is paid for.
pub(crate) fn new_simulator(source: &SimulatorSource, request: &RunRequest, keys: &Keys) -> Result<SimulatorTask> {
    if let Some(facts) = request.simulator_trust_needed()? {
        return Err(Error::Input(format!("{facts}; pass --trust if you mean to allow that")));
    }
    require_storable(source, keys)?;
    let brief = request.case_file.brief.as_deref();
    let redactor = keys.shared_by(&request.players).redactor();
    let mut task = SimulatorTask::new(source, &request.simulator, &request.settings, brief, redactor)?;
    let with_pictures = wants_pictures(&task.simulation, &request.players);
    let probe = task.probe(request.first_seed(), ProbeLength::SHORT, with_pictures);
    let unrepeatable_tick = probe.and_then(|probe| task.first_unrepeatable_tick(&probe));
    task.simulation.is_repeatable = unrepeatable_tick.map_err(Error::Failed)?.is_none();
    Ok(task)
}

/// Gets a stored run's sample asks again.
pub(crate) fn probe_again(task: &mut SimulatorTask, first_seed: u64, players: &[Spec]) -> Result<()> {
    let with_pictures = wants_pictures(&task.simulation, players);
    task.probe(first_seed, ProbeLength::SHORT, with_pictures)
        .map(drop)
        .map_err(Error::Failed)
}

/// Tries every part of the protocol. It fails if the simulator cannot be played.
pub(crate) fn check_simulator(
    source: &SimulatorSource,
    options: &SimulatorOptions,
    keys: &Keys,
) -> Result<SimulatorCheck> {
    let mut task = SimulatorTask::new(source, options, &[], None, keys.redactor())?;
    let description = task.simulation.description.clone();
    let probe = task
        .probe(1, ProbeLength::LONG, description.renders)
        .map_err(Error::Failed)?;
    let unrepeatable_tick = task.first_unrepeatable_tick(&probe).map_err(Error::Failed)?;
    task.simulation.is_repeatable = unrepeatable_tick.is_none();

    let ticks = count(probe.ticks().into(), "tick");
    let mut advice = vec![match unrepeatable_tick {
        None => format!("It is repeatable: one seed and the same actions gave the same {ticks} three times."),
        Some(tick) => format!(
            "It is not repeatable: one seed and the same actions gave another episode by tick {tick}. It can still be \
             run, but players will not meet the same luck. Draw all chance from the seed that `reset` gives."
        ),
    }];
    if unrepeatable_tick.is_none() && !task.is_the_same_tick_by_tick(&probe).map_err(Error::Failed)? {
        advice.push(
            "A step of several ticks differs from as many steps of one, so results depend on the clock. Make sure that \
             `step` holds the action for all of its `ticks`, and adds up their rewards."
                .into(),
        );
    }
    let ms_per_tick = probe.time_per_tick.as_secs_f64() * 1e3;
    if ms_per_tick > description.tick_ms {
        advice.push(format!(
            "It takes {} over a tick of {}, so it cannot keep real time under `--clock live`.",
            millis(ms_per_tick),
            millis(description.tick_ms)
        ));
    }
    if description.score_range.is_none() {
        advice.push("It gives no `score_range`, which --until-decided needs.".into());
    }
    Ok(SimulatorCheck { task, advice })
}

fn wants_pictures(simulation: &Simulation, players: &[Spec]) -> bool {
    simulation.description.renders && players.iter().any(Spec::sees_pictures)
}

/// A run stores the command as it is written.
fn require_storable(source: &SimulatorSource, keys: &Keys) -> Result<()> {
    let SimulatorSource::Command { command, .. } = source else {
        return Ok(());
    };
    let as_a_player = Spec {
        model: Some(command.clone()),
        ..Spec::default()
    };
    let why = "the simulator's command holds what looks like a key, and a run stores it; have the simulator read it \
               from a variable";
    storable(&as_a_player)
        .and_then(|()| require_no_key(&as_a_player, keys))
        .map_err(|_| Error::Input(why.into()))
}
