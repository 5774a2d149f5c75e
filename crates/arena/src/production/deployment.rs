//! Finds the player to serve among a run's, and gets it ready.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use shotclock_calls::PlayerResources;
use shotclock_core::{Error, HybridRule, Result, Task, unknown};
use shotclock_players::{Spec, trust_needed};
use shotclock_record::{Entrant, HYBRID_KINDS, RunFile, Setup};
use shotclock_tasks::{CaseFile, SimulatorOptions};
use shotclock_wording::{Message, message};
use tokio::sync::Semaphore;

use super::decider::{Decider, ServedHalf, ServedPlayer};
use super::hourly_cap::HourlyCap;
use super::served_model::ServedModel;
use crate::catalogue::Catalogue;
use crate::learner::Learner;
use crate::player::{Player, set_up_players};
use crate::roster::enter_after;
use crate::source::stored_task;

/// A player that has been checked. It has called no model, and started no program.
pub struct Deployment<'a> {
    run: &'a RunFile,
    setup: Setup,
    task: Arc<dyn Task>,
    players: Vec<Player>,
    place: usize,
}

impl<'a> Deployment<'a> {
    /// `player` is one of the run's, or a hybrid of two of them. Any `deadline` replaces the run's.
    pub fn new(
        run: &'a RunFile,
        player: &str,
        deadline: Option<Duration>,
        catalogue: &dyn Catalogue,
        resources: &PlayerResources,
    ) -> Result<Self> {
        let mut setup = run.graded_setup()?;
        setup.clock.deadline = deadline.or(setup.clock.deadline);
        let place = place_of(player, &mut setup, catalogue)?;
        let task = stored_task(run, catalogue, &SimulatorOptions::default())?;
        let players = set_up_players(&setup, &*task, None, resources)?;
        Ok(Self {
            run,
            setup,
            task,
            players,
            place,
        })
    }

    /// Says what the user must agree to, if the player would start a program or send a key somewhere new.
    pub fn trust_needed(&self) -> Option<Message> {
        let needs = self
            .halves()
            .into_iter()
            .filter_map(|place| trust_needed(&self.setup.entrants[place].spec));
        let facts = needs.reduce(|first, next| message!("and-also", first, next))?;
        Some(message!("trust-in-file", path = self.run.path(), facts))
    }

    /// Trains any classifier, on all of the labels.
    pub fn into_decider(self, cap: &Arc<HourlyCap>) -> Result<Decider> {
        let places = self.halves();
        let mut rule = match &self.players[self.place] {
            Player::Hybrid(hybrid) => hybrid.rule,
            _ => None,
        }
        .unwrap_or(HybridRule {
            below: 0.0,
            after: None,
        });
        // Two local models took turns when they were measured.
        rule.after
            .take_if(|_| places.iter().all(|place| self.setup.local_players.contains(place)));
        let half = |place: usize| {
            let name = self.setup.entrants[place].name().to_owned();
            Ok(ServedHalf {
                name,
                player: self.served(place, cap)?,
            })
        };
        let sample = self
            .task
            .sample_asks(self.setup.clock)
            .samples
            .pop()
            .ok_or(Error::Input(message!("cases-missing")))?;
        Ok(Decider {
            halves: places.into_iter().map(half).collect::<Result<_>>()?,
            rule,
            deadline: self.setup.clock.deadline,
            sample: Arc::new(sample.ask),
        })
    }

    fn halves(&self) -> Vec<usize> {
        self.players[self.place].answered_by(self.place)
    }

    fn served(&self, place: usize, cap: &Arc<HourlyCap>) -> Result<ServedPlayer> {
        let entrant = &self.setup.entrants[place];
        Ok(match &self.players[place] {
            Player::Builtin(builtin) => {
                ServedPlayer::Control(Mutex::new(builtin.seat(entrant.name(), self.setup.first_seed)))
            }
            Player::Model(named) => {
                named.model.ready()?;
                ServedPlayer::Model(ServedModel::new(named.clone(), cap))
            }
            _ => {
                let mut learner =
                    Learner::new(entrant, &self.setup, &*self.task, Some(self.run), &CaseFile::default())?;
                learner.load_model(entrant)?;
                let trained = Arc::new(learner.train(&self.setup, None, &|_| Ok(())).map_err(Error::Failed)?);
                match entrant.spec.model {
                    Some(_) => ServedPlayer::Embedding(trained, Arc::new(Semaphore::new(rayon::current_num_threads()))),
                    None => ServedPlayer::Learned(trained),
                }
            }
        })
    }
}

/// A hybrid that the run did not play is added to the setup.
fn place_of(player: &str, setup: &mut Setup, catalogue: &dyn Catalogue) -> Result<usize> {
    let entrants = &setup.entrants;
    if let Some(place) = entrants.iter().position(|entrant| entrant.name() == player) {
        return Ok(place);
    }
    let spec: Spec = player.parse()?;
    shotclock_players::storable(&spec)?;
    let is_it = |own: &Spec| {
        let has_options = spec
            .options
            .iter()
            .all(|(key, value)| own.options.get(key) == Some(value));
        own.kind == spec.kind && own.model == spec.model && has_options && ["", &own.name].contains(&&*spec.name)
    };
    let alike: Vec<usize> = (0..entrants.len())
        .filter(|&place| is_it(&entrants[place].spec))
        .collect();
    match alike[..] {
        _ if HYBRID_KINDS.contains(&&*spec.kind.to_lowercase()) => {
            setup.entrants = enter_after(
                entrants.clone(),
                vec![Spec {
                    name: String::new(),
                    ..spec
                }],
                catalogue,
            )?;
            Ok(setup.entrants.len() - 1)
        }
        [place] => Ok(place),
        _ => Err(Error::Input(unknown(
            "player",
            spec.model.as_ref().unwrap_or(&spec.kind),
            entrants.iter().map(Entrant::name),
        ))),
    }
}
