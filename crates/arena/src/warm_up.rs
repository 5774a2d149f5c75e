//! Unscored calls that open a connection and have each schema compiled before any match is timed.

use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{Ask, Channel};
use shotclock_players::Line;

use crate::Stop;
use crate::calls::{Account, Caller, Spend};
use crate::store::AskKey;

/// Sends each sample once. Returns the latency of the last move, and what each sample cost.
pub(crate) async fn warm_up(caller: &Arc<Caller>, samples: &[(Channel, Ask)]) -> Result<(Duration, Vec<Spend>), Stop> {
    let model = &caller.model;
    let (mut usual_latency, mut spends) = (Duration::ZERO, Vec::new());
    for (number, (channel, ask)) in (1..).zip(samples) {
        let key = AskKey { match_id: 0, seat: caller.player, channel: *channel, ask: number };
        let account = Account::new(key, caller.player);
        let line = caller.line(&account);
        let (mut slowest, mut spend) = (Duration::ZERO, Spend::default());
        for (part, request) in (0..).zip(model.requests(ask).map_err(|why| Stop::Fault(why.0))?) {
            let response = line.call(part, request.clone()).await?;
            let cost = model.receipt(&request, &response).cost_usd.or(model.worst_cost(&request));
            (slowest, spend) = (slowest.max(response.latency), spend + Spend::call(model, cost));
        }
        if *channel == Channel::Move {
            usual_latency = slowest;
        }
        spends.push(spend);
    }
    Ok((usual_latency, spends))
}
