//! Starts and ends the threads that carry a run's calls and write its file.

use std::sync::Arc;
use std::thread::JoinHandle;

use futures_util::future::join_all;
use shotclock_core::Result;
use shotclock_players::Model;
use shotclock_record::{CallLog, CallRecord, CallReply, Caps, Entry, Shard, Writer};
use shotclock_wording::{Message, message};
use tokio::runtime::Runtime;

use crate::budget::{Budget, Settlement};
use crate::context::{CallContext, StoredReplies};
use crate::halt::{Halt, Stop};
use crate::lag::Lag;
use crate::resources::NamedModel;
use crate::spend::{Spend, price_under_cap};
use crate::threads::runtime;

const CALL_THREADS: usize = 2;

/// A file that is open for calls.
pub struct CallSession {
    pub context: Arc<CallContext>,
    models: Vec<Arc<Model>>,
    call_threads: Runtime,
    writing: JoinHandle<Result<(), Message>>,
}

impl CallSession {
    /// Loads the calls that the file holds, so that its spend carries over and no stored reply is paid for again.
    /// `models` has a place for each player, and `seed_of` gives the seed that a match id belongs to.
    pub fn open(
        writer: Writer,
        models: &[Option<NamedModel>],
        caps: Caps,
        shard: Shard,
        seed_of: impl Fn(u64) -> Option<u64>,
        halt: &Halt,
    ) -> Result<Self> {
        let log = CallLog::open(writer.path(), models.len())?;
        let budget = Budget::after_calls(&log, models, caps, shard, seed_of)?;
        let mut stored_replies = StoredReplies::default();
        log.each_open_call(|call| stored_replies.add(call))?;
        drop(log);

        let call_threads = runtime(CALL_THREADS, || {})?;
        let on_failure = halt.clone();
        let (journal, writing) = writer.start(move |why| drop(on_failure.raise(Stop::Fault(why.clone()))));
        let price = |player: &NamedModel| Some((player.spec.name.clone(), player.model.quote()?.clone()));
        journal.add(Entry::DisownFailedNewcomers);
        journal.add(Entry::Caps(caps));
        journal.add(Entry::Prices(models.iter().flatten().filter_map(price).collect()));
        let context = CallContext {
            journal,
            budget,
            halt: halt.clone(),
            trouble: None.into(),
            caps,
            lag: Lag::watch(&call_threads),
            call_threads: call_threads.handle().clone(),
            stored_replies,
        };
        let models = models.iter().flatten().map(|player| player.model.clone()).collect();
        Ok(Self {
            context: Arc::new(context),
            models,
            call_threads,
            writing,
        })
    }

    /// Waits for the journal to reach the disk, which needs every other holder of the context to be gone.
    pub fn close(self) -> Result<(), Stop> {
        self.call_threads
            .block_on(join_all(self.models.iter().map(|model| model.shut_down())));
        drop(self.context);
        drop(self.call_threads);
        let written = self.writing.join();
        let written = written.map_err(|_| Stop::Fault(message!("stop-writer-failed")))?;
        written.map_err(Stop::Fault)
    }
}

impl Budget {
    /// The budget of a run that has made these calls. The other arguments are those of [`CallSession::open`].
    pub fn after_calls(
        log: &CallLog,
        models: &[Option<NamedModel>],
        caps: Caps,
        shard: Shard,
        seed_of: impl Fn(u64) -> Option<u64>,
    ) -> Result<Self> {
        let budget = Self::new(Spend::limit(caps, shard));
        log.each_call(|call| {
            if let Some(named) = &models[call.called] {
                let settlement = Settlement {
                    player: call.called,
                    player_name: &named.spec.name,
                    seed: seed_of(call.key.match_id),
                    reserved_usd: call.reserved_usd.or(call.assumed_usd),
                    cost: Spend::call(named, counted_cost(&call, &named.model, caps)),
                };
                budget.settle(Spend::default(), settlement);
            }
        })?;
        log.each_dropped_call(|call| {
            let was_rejected = call.reply.as_ref().is_some_and(CallReply::was_rejected);
            let usd = call.most_cost_usd().or(call.assumed_usd.filter(|_| !was_rejected));
            budget.add_to_spent(Spend {
                usd: usd.unwrap_or(0.0),
                calls: 1.0,
                unpriced_calls: 0.0,
            });
        })?;
        Ok(budget)
    }
}

/// What a stored call counts for under the cap. One that was made with no known price counts at today's.
fn counted_cost(call: &CallRecord, model: &Model, caps: Caps) -> Option<f64> {
    let at_todays_price = || {
        let price = price_under_cap(model, caps)?.price;
        let Some(reply) = &call.reply else {
            return call.assumed_usd;
        };
        match reply.input_tokens.zip(reply.output_tokens) {
            Some((input, output)) => Some(price.cost(input, output)),
            None if reply.was_rejected() => None,
            None => call.assumed_usd,
        }
    };
    call.most_cost_usd().or_else(at_todays_price)
}
