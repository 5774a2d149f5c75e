//! Unscored calls that open a connection, load a model and have each schema compiled before any match is timed.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{OptionFuture, join_all};
use shotclock_core::{Ask, Channel, SampleAsk, SampleAsks};
use shotclock_players::{Line, Request};

use crate::account::Account;
use crate::caller::Caller;
use crate::halt::Stop;
use crate::readiness::{PlayerKind, Preparation};
use crate::spend::Spend;

/// A call that follows another player's must be slower than usual by this and a tenth to count as loading a model.
const SHORTEST_LOAD: Duration = Duration::from_millis(30);

/// What the warm-up showed of one player.
#[derive(Clone, Default)]
pub struct WarmedUp {
    /// The latency of its last move.
    pub usual_latency: Duration,
    /// What each sample cost.
    pub spends: Vec<Spend>,
}

/// Sends each sample once to each caller.
pub async fn warm_up(callers: &[Arc<Caller>], asks: &SampleAsks) -> Result<Vec<WarmedUp>, Stop> {
    let samples = &asks.samples;
    let Some(spare) = asks.spare.as_ref().or(samples.last().map(|sample| &sample.ask)) else {
        return Ok(vec![WarmedUp::default(); callers.len()]);
    };
    // Where all asks have one shape, the spare can show that the server rejects only the sample.
    if let ([sample], Some(spare)) = (&samples[..], &asks.spare) {
        for caller in callers {
            let test = requests(caller, spare)?.swap_remove(0);
            caller.rejections.test_with(sample.channel, test);
        }
    }
    let mut warm_ups: Vec<WarmUp> = callers.iter().map(|caller| WarmUp::new(caller, samples)).collect();
    // Players that take turns go one after another, so that each is loaded once for all of these samples.
    let machine = tokio::sync::Mutex::new(());
    let take_machine = |caller: &Caller| OptionFuture::from(caller.queue.takes_turns().then(|| machine.lock()));
    let send_all_but_last = async |warm_up: &mut WarmUp| {
        let _machine = take_machine(warm_up.caller).await;
        while warm_up.sent + 1 < samples.len() {
            warm_up.send_next().await?;
        }
        Ok(())
    };
    let sent = join_all(warm_ups.iter_mut().map(send_all_but_last)).await;
    sent.into_iter().collect::<Result<(), Stop>>()?;

    let finish = async |warm_up: WarmUp| {
        let caller = warm_up.caller;
        let _machine = take_machine(caller).await;
        let shares_a_server =
            |other: &Arc<Caller>| other.player != caller.player && other.model.lane() == caller.model.lane();
        let could_be_swapped = caller.queue.takes_turns()
            && caller.readiness.kind == PlayerKind::LocalModel
            && callers.iter().any(shares_a_server);
        warm_up.finish(spare, could_be_swapped).await
    };
    join_all(warm_ups.into_iter().map(finish)).await.into_iter().collect()
}

/// One player's warm-up, part of the way through.
struct WarmUp<'a> {
    caller: &'a Arc<Caller>,
    samples: &'a [SampleAsk],
    sent: usize,
    has_answered: bool,
    so_far: WarmedUp,
}

impl<'a> WarmUp<'a> {
    fn new(caller: &'a Arc<Caller>, samples: &'a [SampleAsk]) -> Self {
        Self {
            caller,
            samples,
            sent: 0,
            has_answered: false,
            so_far: WarmedUp::default(),
        }
    }

    async fn send_next(&mut self) -> Result<(), Stop> {
        let Some(SampleAsk { channel, ask, .. }) = self.samples.get(self.sent) else {
            return Ok(());
        };
        let spend = self.send(*channel, ask).await?;
        self.so_far.spends.push(spend);
        Ok(())
    }

    async fn send(&mut self, channel: Channel, ask: &Ask) -> Result<Spend, Stop> {
        self.sent += 1;
        let account = Account::of_warm_up(self.caller.player, self.sent as u32, channel);
        let mut latencies = Vec::new();
        let mut spend = Spend::default();
        for (part, request) in (0..).zip(requests(self.caller, ask)?) {
            let response = self.caller.line(&account).call(part, request.clone()).await?;
            latencies.push(response.latency);
            spend = spend + self.caller.spend_on(&request, &response);
            self.has_answered |= self.caller.readiness.is_an_answer(&response);
            if !response.delivery.is_rejection() {
                self.caller.rejections.test_with(channel, request);
            }
        }
        if channel == Channel::Move {
            self.so_far.usual_latency = self.caller.line(&account).latency_of_parts(latencies.into_iter());
        }
        Ok(spend)
    }

    /// Sends the last sample. It follows another player's calls, so it shows whether the server swaps their models.
    async fn finish(mut self, spare: &Ask, could_be_swapped: bool) -> Result<WarmedUp, Stop> {
        self.send_next().await?;
        let after_another = self.so_far.usual_latency;
        if could_be_swapped && after_another > SHORTEST_LOAD {
            self.send(Channel::Move, spare).await?;
        }
        let usual_latency = self.so_far.usual_latency;
        let request = requests(self.caller, spare)?.swap_remove(0);
        self.caller.readiness.preparation.get_or_init(|| Preparation {
            request,
            usual_latency,
            is_swapped_out: after_another > usual_latency.mul_f64(1.1) + SHORTEST_LOAD,
        });
        if !self.has_answered {
            self.so_far.usual_latency = self.caller.require_an_answer().await?;
        }
        Ok(self.so_far)
    }
}

fn requests(caller: &Caller, ask: &Ask) -> Result<Vec<Request>, Stop> {
    caller.model.requests(ask).map_err(|why| Stop::Fault(why.into()))
}
