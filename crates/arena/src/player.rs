//! An entrant that has been set up to play a task.

use std::sync::Arc;

use shotclock_bots::Bot;
use shotclock_calls::{NamedModel, PlayerResources};
use shotclock_core::{BotSupport, Builtin, Result, Role, Strategy, Task};
use shotclock_players::{DEFAULT_TIMEOUT, Spec};
use shotclock_record::Hybrid;
use shotclock_record::{Entrant, Setup};
use shotclock_wording::Message;
use shotclock_wording::message;

#[derive(Clone)]
pub(crate) enum Player {
    Builtin(Builtin),
    Model(NamedModel),
    Learned,
    Bot(Arc<Bot>),
    Hybrid(Hybrid),
    Person,
}

/// Sets every entrant up. It starts no program and makes no call.
pub(crate) fn set_up_players(
    setup: &Setup,
    task: &dyn Task,
    bot_support: Option<&'static BotSupport>,
    resources: &PlayerResources,
) -> Result<Vec<Player>> {
    let entrants = &setup.entrants;
    let resources = resources.for_players(entrants)?;
    let set_up = |entrant: &Entrant| {
        let spec = &entrant.spec;
        if entrant.is_person() {
            spec.allow_only(&[])?;
            Ok(Player::Person)
        } else if entrant.is_learned() {
            Ok(Player::Learned)
        } else if entrant.is_hybrid() {
            let hybrid = Hybrid::new(spec, entrants)?;
            require_can_play(hybrid, setup, task).map_err(|why| spec.error(why))?;
            Ok(Player::Hybrid(hybrid))
        } else if let Some(file) = &entrant.bot {
            let support = bot_support.ok_or_else(|| spec.error(message!("setup-no-bots")))?;
            Ok(Player::Bot(Arc::new(Bot::new(file, support))))
        } else if entrant.role == Role::Model {
            resources.model(&with_time_for_deadline(spec, setup)).map(Player::Model)
        } else {
            builtin(spec, task).map(Player::Builtin)
        }
    };
    entrants.iter().map(set_up).collect()
}

fn require_can_play(hybrid: Hybrid, setup: &Setup, task: &dyn Task) -> Result<(), Message> {
    match hybrid.rule {
        Some(rule) if rule.is_race() && setup.clock.deadline.is_none() => Err(message!("hybrid-race-needs-deadline")),
        None if !task.info().asks_for_plan => Err(message!("hybrid-no-playbook", task = &task.info().name)),
        _ => Ok(()),
    }
}

/// The default timeout grows with the deadline, so that it cuts off no answer that would count.
fn with_time_for_deadline(spec: &Spec, setup: &Setup) -> Spec {
    let mut spec = spec.clone();
    if let Some(deadline) = setup.clock.deadline.filter(|&deadline| deadline > DEFAULT_TIMEOUT) {
        let timeout = format!("{}ms", deadline.as_millis() + 1);
        spec.options.entry("timeout".into()).or_insert(timeout);
    }
    spec
}

impl Player {
    pub fn model(&self) -> Option<NamedModel> {
        match self {
            Self::Model(model) => Some(model.clone()),
            _ => None,
        }
    }

    /// Returns the places of the players who answer for this one: a hybrid's halves, or else its own.
    pub fn answered_by(&self, own_place: usize) -> Vec<usize> {
        match self {
            Self::Hybrid(hybrid) => hybrid.halves.to_vec(),
            _ => vec![own_place],
        }
    }
}

fn builtin(spec: &Spec, task: &dyn Task) -> Result<Builtin> {
    if spec.model.is_some() {
        return Err(spec.error(message!("builtin-takes-no-model")));
    }

    let strategy = match spec.kind.as_str() {
        "cpu" => {
            spec.allow_only(&["delay", "noise", "style"])?;
            let noise = spec.value("noise", message!("wanted-share"), |share| (0.0..=1.0).contains(share))?;
            task.cpu(spec.text("style"), noise.unwrap_or(0.0))
                .map_err(|why| spec.error(why))?
        }
        "fixed" => {
            spec.allow_only(&["delay", "answer"])?;
            task.fixed(spec.text("answer")).map_err(|why| spec.error(why))?
        }
        "random" => {
            spec.allow_only(&["delay"])?;
            Strategy::Random
        }
        _ => {
            spec.allow_only(&[])?;
            Strategy::Silent
        }
    };
    Ok(Builtin {
        strategy,
        delay: spec.duration("delay")?.unwrap_or_default(),
    })
}
