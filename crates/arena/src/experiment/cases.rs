//! Runs of labelled cases, in which everyone answers each case once.

use shotclock_core::{ClockKind, Error, Result, Role, TaskInfo};
use shotclock_players::Spec;
use shotclock_record::{Setup, Shard};

use super::design::Design;
use crate::request::RunRequest;

/// These controls cost nothing, and show what a score is worth. Each has a name and a kind.
const CONTROLS: [(&str, &str); 2] = [("commonest", "fixed"), ("random", "random")];

pub(super) struct Cases;

impl Design for Cases {
    /// A run takes every case that there is.
    fn default_seeds(&self) -> u64 {
        u64::MAX
    }

    fn players(&self, request: &RunRequest, _task: &TaskInfo) -> Result<Vec<Spec>> {
        let mut players = request.players.clone();
        for (name, kind) in CONTROLS {
            let is_entered = players
                .iter()
                .any(|spec| spec.kind.eq_ignore_ascii_case(kind) && spec.options.is_empty());
            if !is_entered {
                let is_taken = players.iter().any(|spec| spec.name == name);
                let name = if is_taken { String::new() } else { name.to_owned() };
                players.push(Spec {
                    name,
                    kind: kind.into(),
                    ..Spec::default()
                });
            }
        }
        Ok(players)
    }

    fn clock_kind(&self, request: &RunRequest, _task: &TaskInfo) -> Result<ClockKind> {
        if request.clock == Some(ClockKind::Live) || request.pace.is_some() {
            let why = "nothing moves while a case is being answered; leave out --clock and --pace, and use --deadline to count speed";
            return Err(Error::Input(why.into()));
        }
        Ok(ClockKind::Paused)
    }

    fn check(&self, setup: &Setup) -> Result<()> {
        let models = setup
            .entrants
            .iter()
            .filter(|entrant| entrant.role == Role::Model)
            .count();
        let why = match setup.experiment.stops_when_decided() {
            true if setup.shard != Shard::WHOLE => "--until-decided needs every result in one place; leave out --shard",
            true if models < 2 => "--until-decided looks for the best of two models or more; add another",
            _ => return Ok(()),
        };
        Err(Error::Input(why.into()))
    }
}
