//! The players' side of a live match, which starts the world and answers its asks.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Instant;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use shotclock_calls::{Account, Stop};
use shotclock_core::{Cue, Failure, Input, LiveEpisode, Reply, Snapshot};
use shotclock_wording::message;
use tokio::sync::{Semaphore, mpsc as tokio_mpsc, oneshot};

use super::link::{Arrival, Shared};
use super::world::{PlayedLive, World};
use crate::match_seats::MatchSeats;
use crate::reading::Answer;

/// Plays a match. Every call is seen to its end, even after the match is over.
pub(crate) async fn play(seats: &Arc<MatchSeats>, episode: Box<dyn LiveEpisode>) -> Result<PlayedLive, Stop> {
    let shared = Arc::new(Shared::default());
    let (ask_sender, mut asks) = tokio_mpsc::unbounded_channel();
    let (reply_sender, replies) = mpsc::channel();
    let (end_sender, ended) = oneshot::channel();
    let world = World::new(episode, seats.clone(), shared.clone(), replies);
    let started = thread::Builder::new()
        .name("world".into())
        .spawn(move || drop(end_sender.send(world.run(ask_sender))));
    started.map_err(|why| Stop::Fault(message!("live-no-thread", why)))?;

    // A seat that is behind with its own calls is slow, and that is no reason to stop the world.
    let call_slots: Vec<[Semaphore; 2]> = seats
        .players
        .iter()
        .map(|player| [1, player.concurrency()].map(Semaphore::new))
        .collect();
    let ask_player = async |cue: Cue, snapshot: Snapshot| {
        let asked = Instant::now();
        let slot = Mutex::new(Some(call_slots[cue.seat][cue.channel as usize].acquire().await));
        let begun = shared.tick.load(Ordering::Relaxed);
        let deliver = |answer| {
            // The first answer frees the slot, though a hybrid's other half may still be thinking.
            let is_revision = slot.lock().unwrap().take().is_none();
            // The world has gone only if the run has stopped.
            let _ = reply_sender.send(Arrival {
                cue,
                answer,
                begun,
                is_revision,
            });
        };
        if shared.newest_ask(&cue).load(Ordering::Relaxed) != cue.number {
            let reply = Reply {
                input: Input::Failed(Failure::Late),
                latency: asked.elapsed(),
            };
            deliver(Answer { reply, reading: None });
            return Ok(());
        }
        let account = Account {
            clock_holds: Some(shared.clock_holds.clone()),
            ..seats.account(&cue)
        };
        let player = &seats.players[cue.seat];
        player
            .answer_at_once(snapshot.situation(), &cue, &account, &deliver)
            .await
    };
    let mut thinking = FuturesUnordered::new();
    loop {
        tokio::select! {
            Some((cue, snapshot)) = asks.recv() => thinking.push(ask_player(cue, snapshot)),
            Some(answered) = thinking.next() => if let Err(stop) = answered {
                seats.halt.raise(stop);
            },
            else => break,
        }
    }
    let world = ended.await.map_err(|_| Stop::Fault(message!("live-thread-failed")))??;
    Ok(world.finish())
}
