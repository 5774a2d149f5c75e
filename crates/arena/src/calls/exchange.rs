//! Setting a switchboard up on a run file, and taking it down.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread::JoinHandle;

use futures_util::future::join_all;
use shotclock_players::{FUNCTION_KIND, Model};
use tokio::runtime::Runtime;

use super::switchboard::Recalled;
use super::{Budget, Gate, Spend, Switchboard};
use crate::runner::runtime;
use crate::store::{Entry, RunFile, Writer};
use crate::{Caps, Entrant, Halt, Result, Shard, Stop};

const WIRE_THREADS: usize = 2;

/// A switchboard, with the threads that carry its calls and write its journal.
pub(crate) struct Exchange {
    pub board: Arc<Switchboard>,
    models: Vec<Option<Arc<Model>>>,
    wire: Runtime,
    writing: JoinHandle<Result<(), Stop>>,
}

impl Exchange {
    /// Loads what `run` holds, so that spend and caps carry over and no stored reply is paid for again.
    /// `models` has a place for each of its entrants.
    pub fn open(
        run: RunFile,
        writer: Writer,
        caps: Caps,
        models: Vec<Option<Arc<Model>>>,
        halt: &Halt,
    ) -> Result<Self> {
        let (budget, mut recalled) = (Budget::new(caps.limit(run.setup.shard)), Recalled::default());
        run.each_call(|call| {
            if let Some(Some(model)) = models.get(call.called) {
                let cost = Spend::call(model, call.cost_usd().or(call.reserved_usd));
                budget.settle(run.setup.seed_of(call.key.match_id), Spend::default(), cost);
            }
        })?;
        run.each_open_call(|call| recalled.add(call))?;
        drop(run);
        let wire = runtime(WIRE_THREADS)?;
        let (journal, writing) = writer.start(halt);
        journal.add(Entry::Caps(caps));
        let (halt, trouble) = (halt.clone(), None.into());
        let board = Arc::new(Switchboard { journal, budget, halt, wire: wire.handle().clone(), recalled, trouble });
        Ok(Self { board, models, wire, writing })
    }

    /// Waits for the journal to reach the disk, which needs every other holder of the board to be gone.
    pub fn close(self) -> Result<(), Stop> {
        let Self { board, models, wire, writing } = self;
        wire.block_on(join_all(models.iter().flatten().map(|model| model.shut_down())));
        drop((board, wire));
        writing.join().unwrap_or_else(|_| Err(Stop::Fault("the run file's writer failed".into())))
    }
}

/// One gate a lane, at the lowest concurrency that any of its players was given, or else at the default.
/// Shards divide that between them, and each has at least one. A program or a function is a shard's own.
pub(crate) fn gates<'a>(
    shard: Shard,
    models: impl Iterator<Item = (&'a Entrant, &'a Model)>,
) -> HashMap<String, Arc<Gate>> {
    let mut bounds: HashMap<&str, (bool, usize)> = HashMap::new();
    for (entrant, model) in models {
        let shard = if ["exec", FUNCTION_KIND].contains(&&*entrant.spec.kind) { Shard::WHOLE } else { shard };
        let bound =
            (entrant.spec.text("concurrency").is_none(), shard.part_of(model.concurrency() as u64).max(1) as usize);
        bounds.entry(model.lane()).and_modify(|lowest| *lowest = bound.min(*lowest)).or_insert(bound);
    }
    bounds.into_iter().map(|(lane, (_, bound))| (lane.to_owned(), Arc::new(Gate::new(bound)))).collect()
}
