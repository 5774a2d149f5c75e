//! Gets a user's simulator ready for a run, or checks it.

use shotclock_core::{Error, Result, Simulation, SimulatorSource};
use shotclock_players::{Keys, Spec, require_no_key, storable};
use shotclock_record::{RunFile, Setup};
use shotclock_tasks::{ProbeLength, SimulatorOptions, SimulatorTask};
use shotclock_wording::{Message, message, millis};

use crate::request::{RunRequest, Subject};

pub(crate) struct SimulatorCheck {
    pub task: SimulatorTask,
    pub advice: Vec<Message>,
}

/// Starts the simulator of a new run, and finds out whether it is repeatable before anything is paid for.
pub(super) fn new_task(source: &SimulatorSource, request: &RunRequest, keys: &Keys) -> Result<SimulatorTask> {
    if let Some(facts) = request.trust_needed_for(source) {
        return Err(Error::Input(message!("trust-pass-flag", facts)));
    }
    require_storable(source, keys)?;
    let brief = request.case_file.brief.as_deref();
    let redactor = keys.shared_by(&request.players).redactor();
    let mut task = SimulatorTask::new(source, &request.simulator, &request.settings, brief, redactor)?;
    let with_pictures = wants_pictures(&task.simulation, request.players.iter());
    let probe = task.probe(request.first_seed(), ProbeLength::SHORT, with_pictures);
    let unrepeatable_tick = probe.and_then(|probe| task.first_unrepeatable_tick(&probe));
    task.simulation.is_repeatable = unrepeatable_tick.map_err(Error::Failed)?.is_none();
    Ok(task)
}

/// Gets a stored run's sample asks again.
pub(super) fn probed_again(mut task: SimulatorTask, setup: &Setup, added: &[Spec]) -> Result<SimulatorTask> {
    let players = setup.entrants.iter().map(|entrant| &entrant.spec).chain(added);
    let with_pictures = wants_pictures(&task.simulation, players);
    task.probe(setup.first_seed, ProbeLength::SHORT, with_pictures)
        .map_err(Error::Failed)?;
    Ok(task)
}

pub fn stored_simulator(setup: &Setup, options: &SimulatorOptions) -> Result<Option<SimulatorTask>> {
    let Some(simulation) = setup.source.simulation() else {
        return Ok(None);
    };
    let keys = Keys::load().shared_by(setup.entrants.iter().map(|entrant| &entrant.spec));
    SimulatorTask::stored(simulation, options, &setup.settings_as_typed(), keys.redactor()).map(Some)
}

/// Says what the user must agree to before a stored run's simulator is started.
pub fn simulator_trust_needed(run: &RunFile, options: &SimulatorOptions) -> Option<Message> {
    let facts = options.trust_needed(&run.setup.source.simulation()?.source)?;
    Some(message!("trust-in-file", path = run.path(), facts))
}

impl RunRequest {
    /// The same before this request is planned, since that starts a simulator from a file.
    pub fn simulator_trust_needed(&self) -> Result<Option<Message>> {
        Ok(match &self.subject {
            Subject::Resume(path) => simulator_trust_needed(&RunFile::open(path)?, &self.simulator),
            Subject::Simulator(source) => self.trust_needed_for(source),
            _ => None,
        })
    }

    fn trust_needed_for(&self, source: &SimulatorSource) -> Option<Message> {
        let (file, facts) = self.source.as_ref().zip(self.simulator.trust_needed(source))?;
        Some(message!("trust-in-file", path = file.path.as_path(), facts))
    }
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

    let ticks = u64::from(probe.ticks());
    let mut advice = vec![match unrepeatable_tick {
        None => message!("check-repeatable", ticks),
        Some(tick) => message!("check-not-repeatable", tick = tick.to_string()),
    }];
    if unrepeatable_tick.is_none() && !task.is_the_same_tick_by_tick(&probe).map_err(Error::Failed)? {
        advice.push(message!("check-steps-differ"));
    }
    let ms_per_tick = probe.time_per_tick.as_secs_f64() * 1e3;
    if ms_per_tick > description.tick_ms {
        advice.push(message!(
            "check-slow-ticks",
            time = millis(ms_per_tick),
            tick = millis(description.tick_ms).to_string()
        ));
    }
    if description.score_range.is_none() {
        advice.push(message!("check-no-range"));
    }
    Ok(SimulatorCheck { task, advice })
}

fn wants_pictures<'a>(simulation: &Simulation, mut players: impl Iterator<Item = &'a Spec>) -> bool {
    simulation.description.renders && players.any(Spec::sees_pictures)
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
    let why = message!("simulator-holds-key");
    storable(&as_a_player)
        .and_then(|()| require_no_key(&as_a_player, keys))
        .map_err(|_| Error::Input(why))
}
