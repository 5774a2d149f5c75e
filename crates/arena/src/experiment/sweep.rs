//! Sweeps, in which every answer of a player is delayed by each of some fixed times.

use std::time::Duration;

use shotclock_core::{ClockKind, Error, Result, Role, Simulation, TaskInfo, Tempo};
use shotclock_players::Spec;
use shotclock_record::{Experiment, Setup};

use super::design::Design;
use crate::request::RunRequest;

/// This opponent is neither hopeless nor unbeatable, so differences between models show.
const DEFAULT_OPPONENT: &str = "cpu,noise=0.3";

const DEFAULT_DELAYS_MS: [u64; 6] = [0, 100, 200, 300, 500, 1000];
/// A simulator's tick can have any length, so its delays are counted in ticks.
const DEFAULT_DELAY_TICKS: [f64; 7] = [0.0, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0];

pub(super) struct Sweep;

/// Gives a sweep its delays, if the user named none.
pub(crate) fn with_default_delays(experiment: Experiment, simulator: Option<&Simulation>) -> Experiment {
    if experiment != (Experiment::Sweep { delays: Vec::new() }) {
        return experiment;
    }
    let delays = match simulator.map(|simulator| simulator.description.tick_ms) {
        // Rounding up would cost a whole tick more.
        Some(tick_ms) => DEFAULT_DELAY_TICKS
            .map(|ticks| Duration::from_nanos((ticks * tick_ms * 1e6) as u64))
            .into(),
        None => DEFAULT_DELAYS_MS.map(Duration::from_millis).into(),
    };
    Experiment::Sweep { delays }
}

impl Design for Sweep {
    /// Adds `cpu`, which shows what delay costs good play, or else `random`, which shows what no skill gets. Any
    /// opponent comes last.
    fn players(&self, request: &RunRequest, task: &TaskInfo) -> Result<Vec<Spec>> {
        let mut players = request.players.clone();
        let has_solver = task.default_players.iter().any(|player| player == "cpu");
        let baseline = if has_solver { "cpu" } else { "random" };
        let is_baseline = |spec: &Spec| spec.kind.eq_ignore_ascii_case(baseline) && spec.options.is_empty();
        if !players.iter().any(is_baseline) {
            players.push(baseline.parse()?);
        }
        match (&request.against, task.seats) {
            (Some(_), 1) => {
                return Err(Error::Input(format!(
                    "{} is played alone; leave out --against",
                    task.name
                )));
            }
            (None, 1) => {}
            (Some(opponent), _) => players.push(opponent.clone()),
            (None, _) => players.push(DEFAULT_OPPONENT.parse()?),
        }
        Ok(players)
    }

    fn clock_kind(&self, request: &RunRequest, task: &TaskInfo) -> Result<ClockKind> {
        let why = if matches!(task.tempo, Tempo::Turns(_)) {
            "delay changes nothing in a game of turns until a turn is missed; use `run` with --deadline"
        } else if request.clock.is_some_and(|kind| kind != ClockKind::Paused) {
            "a sweep sets each delay itself, whatever the latency; leave out --clock"
        } else {
            return Ok(ClockKind::Paused);
        };
        Err(Error::Input(why.into()))
    }

    /// A sweep asks what each delay would cost, so the time that an answer really took must not make it late.
    fn deadline(&self, _request: &RunRequest) -> Option<Duration> {
        None
    }

    fn check(&self, setup: &Setup) -> Result<()> {
        let opponent = setup.sweep_opponent().map(|place| &setup.entrants[place]);
        if opponent.is_some_and(|opponent| opponent.role == Role::Model || opponent.is_hybrid()) {
            let why = "--against takes a built-in player, such as `cpu,noise=0.5`, so that it never varies";
            return Err(Error::Input(why.into()));
        }
        Ok(())
    }
}
