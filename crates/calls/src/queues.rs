//! Decides which players' calls wait for one another.

use std::collections::HashMap;
use std::sync::Arc;

use shotclock_record::Shard;

use crate::gate::Gate;
use crate::resources::NamedModel;
use crate::turns::Turns;

/// What one player's calls wait behind.
#[derive(Clone)]
pub struct Queue {
    /// Players with the same name here wait for one another.
    pub name: String,
    pub(crate) gate: Arc<Gate>,
    /// Set for a local player that gets one call at a time.
    pub(crate) turns: Option<Arc<Turns>>,
}

impl Queue {
    /// How many calls can be in flight at once.
    pub fn concurrency(&self) -> usize {
        self.gate.ceiling()
    }

    /// Whether its players take turns on this machine.
    pub fn takes_turns(&self) -> bool {
        self.turns.is_some()
    }
}

/// A queue for each player that has a model.
///
/// Players on one server share the lowest `concurrency=` that any of them was given, or else the default. Local players
/// that were given none all share one queue. Shards divide a server's concurrency between them.
pub fn queues(shard: Shard, players: &[Option<NamedModel>]) -> Vec<Option<Queue>> {
    let mut given_by_server = HashMap::<&str, usize>::new();
    for NamedModel { model, .. } in players
        .iter()
        .flatten()
        .filter(|player| player.spec.text("concurrency").is_some())
    {
        let lowest = given_by_server.entry(model.lane()).or_insert(usize::MAX);
        *lowest = model.concurrency().min(*lowest);
    }
    let mut by_name = HashMap::<&str, Queue>::new();
    let mut queues = Vec::new();
    for player in players {
        queues.push(player.as_ref().map(|NamedModel { model, .. }| {
            let given = given_by_server.get(model.lane()).copied();
            let name = if given.is_none() && model.is_local() {
                "this machine"
            } else {
                model.lane()
            };
            // Each shard starts programs of its own.
            let shard = if model.is_program() { Shard::WHOLE } else { shard };
            let concurrency = shard.part_of(given.unwrap_or(model.concurrency()) as u64).max(1) as usize;
            let turns = (model.is_local() && concurrency == 1).then(Arc::default);
            let queue = Queue {
                name: name.to_owned(),
                gate: Arc::new(Gate::new(concurrency)),
                turns,
            };
            by_name.entry(name).or_insert(queue).clone()
        }));
    }
    queues
}
