//! Sweeps, in which every answer of a player is delayed by each of some fixed times.

use std::time::Duration;

use shotclock_core::{ClockKind, Error, Result, Role, TaskInfo, Tempo};
use shotclock_players::Spec;
use shotclock_record::Setup;

use super::design::Design;
use crate::request::RunRequest;

/// This opponent is neither hopeless nor unbeatable, so differences between models show.
const DEFAULT_OPPONENT: &str = "cpu,noise=0.3";

pub(super) struct Sweep;

impl Design for Sweep {
    /// Adds `cpu`, which shows what delay costs good play, and then any opponent.
    fn players(&self, request: &RunRequest, task: &TaskInfo) -> Result<Vec<Spec>> {
        let mut players = request.players.clone();
        let has_solver = task.default_players.iter().any(|player| player == "cpu");
        let is_plain_cpu = |spec: &Spec| spec.kind.eq_ignore_ascii_case("cpu") && spec.options.is_empty();
        if has_solver && !players.iter().any(is_plain_cpu) {
            players.push("cpu".parse()?);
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
        let opponent = setup.entrants.get(setup.swept_players());
        if opponent.is_some_and(|opponent| opponent.role == Role::Model || opponent.is_hybrid()) {
            let why = "--against takes a built-in player, such as `cpu,noise=0.5`, so that it never varies";
            return Err(Error::Input(why.into()));
        }
        Ok(())
    }
}
