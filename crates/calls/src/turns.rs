//! Lets models that share this machine take turns, so that none is timed while another one computes.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use shotclock_players::AbandonedCall;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

/// A call that timed out is waited for up to this multiple of its timeout, within the two limits below.
const PATIENCE: u32 = 20;
const MIN_PATIENCE: Duration = Duration::from_secs(5);
const MAX_PATIENCE: Duration = Duration::from_secs(120);

/// Allows one player at a time. A player keeps its turn while it has calls waiting, since a change can cost a model's load.
#[derive(Default)]
pub(crate) struct Turns(Mutex<State>);

#[derive(Default)]
struct State {
    /// How many calls have the turn, all of one player.
    holders: usize,
    /// That player, and how many of its calls may have the turn at once. It is `None` while one must have it alone.
    shared: Option<(usize, usize)>,
    waiting: BTreeMap<usize, VecDeque<oneshot::Sender<Turn>>>,
    last_player_by_server: HashMap<String, usize>,
    abandoned: Option<Abandoned>,
    /// The players who have had a call that timed out and then never ended.
    hanging: HashSet<usize>,
}

/// A call that timed out, and that the machine may still be working on.
struct Abandoned {
    player: usize,
    call: AbandonedCall,
    give_up_at: Instant,
}

/// The right to use the machine. It passes on when this is dropped.
pub(crate) struct Turn {
    turns: Arc<Turns>,
    player: usize,
}

impl Turns {
    pub async fn take(self: &Arc<Self>, player: usize) -> Turn {
        let granted = {
            let mut state = self.0.lock().unwrap();
            if state.has_room_for(player) {
                state.holders += 1;
                return self.turn_of(player);
            }
            let (grant, granted) = oneshot::channel();
            state.waiting.entry(player).or_default().push_back(grant);
            granted
        };
        granted.await.expect("every waiting call is granted a turn")
    }

    fn turn_of(self: &Arc<Self>, player: usize) -> Turn {
        let turns = self.clone();
        Turn { turns, player }
    }
}

impl Turn {
    /// Lets this many of the player's calls have the turn at once, now that its model is loaded.
    pub fn share_among(&self, calls: usize) {
        self.turns.0.lock().unwrap().shared = Some((self.player, calls));
        self.grant_waiting_calls();
    }

    fn grant_waiting_calls(&self) {
        loop {
            let next = self.turns.0.lock().unwrap().next_after(self.player);
            let Some((player, grant)) = next else { return };
            // If that call has stopped waiting, the turn is dropped again and passes on.
            let _ = grant.send(self.turns.turn_of(player));
        }
    }

    /// Notes that this player is using `server`, and returns whether another player used it last.
    pub fn takes_over(&self, server: String) -> bool {
        let mut state = self.turns.0.lock().unwrap();
        let last = state.last_player_by_server.insert(server, self.player);
        last.is_some_and(|last| last != self.player)
    }

    /// Has the next call wait for one that passed its `timeout`.
    pub fn leave_behind(&self, call: AbandonedCall, timeout: Duration) {
        let give_up_at = Instant::now() + (timeout * PATIENCE).clamp(MIN_PATIENCE, MAX_PATIENCE);
        self.turns.0.lock().unwrap().abandoned = Some(Abandoned {
            player: self.player,
            call,
            give_up_at,
        });
    }

    /// Whether this player has had a call that never ended.
    pub fn player_hangs(&self) -> bool {
        self.turns.0.lock().unwrap().hanging.contains(&self.player)
    }

    /// Waits until the machine has finished any call that timed out.
    pub async fn wait_until_idle(&self) {
        let Some(abandoned) = self.turns.0.lock().unwrap().abandoned.take() else {
            return;
        };
        // Otherwise each call of a player that hangs would cost the whole wait.
        if abandoned.player == self.player && self.player_hangs() {
            return;
        }
        if timeout_at(abandoned.give_up_at, abandoned.call).await.is_err() {
            self.turns.0.lock().unwrap().hanging.insert(abandoned.player);
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.turns.0.lock().unwrap().release();
        self.grant_waiting_calls();
    }
}

impl State {
    fn has_room_for(&self, player: usize) -> bool {
        let is_shared_with_it = |(holder, most)| holder == player && self.holders < most;
        self.holders == 0 || self.shared.is_some_and(is_shared_with_it)
    }

    fn release(&mut self) {
        self.holders -= 1;
        self.shared = self.shared.filter(|_| self.holders > 0);
    }

    /// Gives the turn to the next call of this player or, if it has none, of the players after it, if there is room.
    fn next_after(&mut self, player: usize) -> Option<(usize, oneshot::Sender<Turn>)> {
        for calls in self.waiting.values_mut() {
            while calls.pop_front_if(|grant| grant.is_closed()).is_some() {}
        }
        self.waiting.retain(|_, calls| !calls.is_empty());
        let (&next, _) = self.waiting.range(player..).chain(&self.waiting).next()?;
        if !self.has_room_for(next) {
            return None;
        }
        self.holders += 1;
        Some((next, self.waiting.get_mut(&next)?.pop_front()?))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_player_keeps_its_turn_while_it_has_calls_waiting() {
        let turns = Arc::new(Turns::default());
        let first = turns.take(1).now_or_never().unwrap();
        let mut other = Box::pin(turns.take(0));
        let mut same = Box::pin(turns.take(1));
        assert!(other.as_mut().now_or_never().is_none() && same.as_mut().now_or_never().is_none());
        drop(first);
        assert!(other.as_mut().now_or_never().is_none());
        drop(same.now_or_never().unwrap());
        assert!(other.now_or_never().is_some());
    }

    #[test]
    fn a_shared_turn_admits_its_own_players_calls_and_no_others() {
        let turns = Arc::new(Turns::default());
        let first = turns.take(1).now_or_never().unwrap();
        let [mut other, mut second, mut third] = [0, 1, 1].map(|player| Box::pin(turns.take(player)));
        for waiting in [&mut other, &mut second, &mut third] {
            assert!(waiting.now_or_never().is_none());
        }
        first.share_among(2);
        let second = second.now_or_never().unwrap();
        assert!(third.as_mut().now_or_never().is_none());
        drop(first);
        drop(third.now_or_never().unwrap());
        assert!(other.as_mut().now_or_never().is_none());
        drop(second);
        assert!(other.now_or_never().is_some());
    }
}
