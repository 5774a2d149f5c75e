//! Decides which players' calls wait for one another.

use std::collections::HashMap;
use std::sync::Arc;

use shotclock_record::Shard;

use crate::gate::Gate;
use crate::resources::NamedModel;
use crate::turns::Turns;

/// The most calls that wait for one server at once.
pub const MOST_IN_FLIGHT: usize = 4096;

/// What one player's calls wait behind.
#[derive(Clone)]
pub struct Queue {
    /// Players with the same name here wait for one another.
    pub name: String,
    pub(crate) gate: Arc<Gate>,
    /// Set for a local player whose calls are never in flight with another's.
    pub(crate) turns: Option<Arc<Turns>>,
}

impl Queue {
    pub fn concurrency(&self) -> usize {
        self.gate.ceiling
    }

    /// Whether its players take turns on this machine.
    pub fn takes_turns(&self) -> bool {
        self.turns.is_some()
    }
}

/// A queue for each player that has a model.
///
/// Players on one server share the lowest `concurrency=` that any of them was given, or else the default. Local players
/// that were given none take turns on this machine, and so does any player that shares a server with one of them.
/// Shards divide a server's concurrency between them. If asks arrive at a rate, no server has a limit to speak of.
pub fn queues(shard: Shard, has_rate: bool, players: &[Option<NamedModel>]) -> Vec<Option<Queue>> {
    let turns = Arc::<Turns>::default();
    let mut by_server = HashMap::<String, Queue>::new();
    let mut queue_of = |NamedModel { model, .. }: &NamedModel| {
        let lane = model.lane();
        // Each shard starts programs of its own.
        let shard = if model.is_program() { Shard::WHOLE } else { shard };
        let is_open = has_rate && !model.is_program();
        let gate = |concurrency: usize| {
            Arc::new(Gate::new(if is_open {
                MOST_IN_FLIGHT
            } else {
                shard.part_of(concurrency as u64).max(1) as usize
            }))
        };
        let on_server = players.iter().flatten().filter(|other| other.model.lane() == lane);
        let (given, not_given): (Vec<_>, Vec<_>) = on_server.partition(|it| it.spec.text("concurrency").is_some());
        if model.is_local() && (has_rate || !not_given.is_empty()) {
            return Queue {
                name: "this machine".into(),
                gate: gate(model.concurrency()),
                turns: Some(turns.clone()),
            };
        }
        let lowest_given = given.iter().map(|other| other.model.concurrency()).min();
        let gate = gate(lowest_given.unwrap_or(model.concurrency()));
        let queue = Queue {
            name: lane.clone(),
            turns: (model.is_local() && gate.ceiling == 1).then(Arc::default),
            gate,
        };
        by_server.entry(lane).or_insert(queue).clone()
    };
    players.iter().map(|it| it.as_ref().map(&mut queue_of)).collect()
}
