//! Starts and ends the threads that carry a run's calls and write its file.

use std::sync::Arc;
use std::thread::JoinHandle;

use futures_util::future::join_all;
use shotclock_players::Model;
use tokio::runtime::Runtime;

use super::budget::{Budget, Settlement};
use super::context::{CallContext, StoredReplies};
use super::spend::{Caps, Spend};
use crate::runner::runtime;
use crate::store::{CallRecord, Entry, RunFile, Writer};
use crate::{Halt, Result, Stop};

const CALL_THREADS: usize = 2;

/// A run that is open for calls.
pub(crate) struct CallSession {
    pub context: Arc<CallContext>,
    models: Vec<Option<Arc<Model>>>,
    call_threads: Runtime,
    writing: JoinHandle<Result<(), Stop>>,
}

impl CallSession {
    /// Loads what `run` holds, so that its spend carries over and no stored reply is paid for again.
    /// `models` has a place for each of its players.
    pub fn open(
        run: RunFile,
        writer: Writer,
        caps: Caps,
        models: Vec<Option<Arc<Model>>>,
        halt: &Halt,
    ) -> Result<Self> {
        let budget = Budget::new(caps.limit(run.setup.shard));
        run.each_call(|call| {
            if let Some(Some(model)) = models.get(call.called) {
                let settlement = Settlement {
                    player: call.called,
                    player_name: run.setup.entrants[call.called].name(),
                    seed: run.setup.seed_of(call.key.match_id),
                    reserved_usd: call.reserved_usd.or(call.assumed_usd),
                    cost: Spend::call(model, counted_cost(&call, model, caps)),
                };
                budget.settle(Spend::default(), settlement);
            }
        })?;
        let mut stored_replies = StoredReplies::default();
        run.each_open_call(|call| stored_replies.add(call))?;
        let quotes = run
            .setup
            .entrants
            .iter()
            .zip(&models)
            .filter_map(|(entrant, model)| Some((entrant.name().to_owned(), model.as_ref()?.quote()?.clone())));
        let prices = quotes.collect();
        drop(run);

        let call_threads = runtime(CALL_THREADS)?;
        let (journal, writing) = writer.start(halt);
        journal.add(Entry::Caps(caps));
        journal.add(Entry::Prices(prices));
        let context = CallContext {
            journal,
            budget,
            halt: halt.clone(),
            trouble: None.into(),
            caps,
            call_threads: call_threads.handle().clone(),
            stored_replies,
        };
        Ok(Self { context: Arc::new(context), models, call_threads, writing })
    }

    /// Waits for the journal to reach the disk, which needs every other holder of the context to be gone.
    pub fn close(self) -> Result<(), Stop> {
        self.call_threads.block_on(join_all(self.models.iter().flatten().map(|model| model.shut_down())));
        drop(self.context);
        drop(self.call_threads);
        self.writing.join().unwrap_or_else(|_| Err(Stop::Fault("the run file's writer failed".into())))
    }
}

/// What a stored call counts for under the cap. One that was made with no known price counts at today's.
fn counted_cost(call: &CallRecord, model: &Model, caps: Caps) -> Option<f64> {
    let at_todays_price = || {
        let price = caps.price_for(model)?;
        let Some(reply) = &call.reply else { return call.assumed_usd };
        match reply.input_tokens.zip(reply.output_tokens) {
            Some((input, output)) => Some(price.cost(input, output)),
            None if reply.was_rejected() => None,
            None => call.assumed_usd,
        }
    };
    call.cost_usd().or(call.reserved_usd).or_else(at_todays_price)
}
