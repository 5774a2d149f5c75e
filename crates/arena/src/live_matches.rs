//! Lets the matches in play be watched, and lets a person take a seat in one.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use shotclock_core::{Control, Replay, Seat, Tick};
use shotclock_record::{AskKey, Reading, ScheduledMatch};
use tokio::sync::watch;

/// A run's matches that are in play.
#[derive(Clone, Default)]
pub struct LiveMatches(Arc<Mutex<BTreeMap<u64, Arc<LiveMatch>>>>);

/// One match in play. Watching it never slows it.
pub struct LiveMatch {
    pub scheduled: ScheduledMatch,
    /// The seat that a person controls, if one does.
    pub person: Option<Seat>,
    so_far: watch::Sender<MatchSoFar>,
    control: Mutex<Option<Control>>,
}

/// All that has happened in a match that is in play.
#[derive(Clone)]
pub struct MatchSoFar {
    /// Which try this is. It goes up when a live match is played again from its start.
    pub take: u32,
    /// The replay, which has every event before `tick`, and all of them once the match is over.
    pub replay: Replay,
    /// How each reply was understood.
    pub readings: Vec<(AskKey, Reading)>,
    pub tick: Tick,
    /// Whether it is waiting for its person to say that they are ready.
    pub paused: bool,
    /// Whether the match has ended or stopped.
    pub over: bool,
}

/// Keeps a match on the list until this is dropped.
pub(crate) struct Listing {
    list: LiveMatches,
    pub live_match: Arc<LiveMatch>,
}

impl LiveMatches {
    /// Returns every match in play, in the order of their ids.
    pub fn all(&self) -> Vec<Arc<LiveMatch>> {
        self.0.lock().unwrap().values().cloned().collect()
    }

    pub fn get(&self, id: u64) -> Option<Arc<LiveMatch>> {
        self.0.lock().unwrap().get(&id).cloned()
    }

    pub(crate) fn add(&self, scheduled: &ScheduledMatch, replay: &Replay) -> Listing {
        let live_match = Arc::new(LiveMatch {
            scheduled: scheduled.clone(),
            person: replay.people.first().copied(),
            so_far: watch::Sender::new(MatchSoFar::start(1, replay)),
            control: Mutex::default(),
        });
        self.0.lock().unwrap().insert(scheduled.id, live_match.clone());
        Listing {
            list: self.clone(),
            live_match,
        }
    }
}

impl LiveMatch {
    /// Follows the match as it changes.
    pub fn watch(&self) -> watch::Receiver<MatchSoFar> {
        self.so_far.subscribe()
    }

    /// Sets what the person's controls say from now on.
    pub fn set_control(&self, control: Control) {
        *self.control.lock().unwrap() = Some(control);
    }

    /// Pauses a person's match, or lets it go on after a countdown. A match with no person is never paused.
    pub fn set_paused(&self, paused: bool) {
        if self.person.is_some() {
            self.so_far.send_modify(|so_far| so_far.paused = paused);
        }
    }

    pub(crate) fn control(&self) -> Option<(Seat, Control)> {
        self.person.zip(*self.control.lock().unwrap())
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.so_far.borrow().paused
    }

    pub(crate) fn publish(&self, replay: &Replay, tick: Tick) {
        self.so_far.send_modify(|so_far| {
            let known = so_far.replay.events.len();
            so_far.replay.events.extend_from_slice(&replay.events[known..]);
            so_far.tick = tick;
        });
    }

    pub(crate) fn add_reading(&self, key: AskKey, reading: &Reading) {
        self.so_far
            .send_modify(|so_far| so_far.readings.push((key, reading.clone())));
    }

    pub(crate) fn restart(&self, take: u32, replay: &Replay) {
        self.so_far.send_replace(MatchSoFar::start(take, replay));
    }
}

impl MatchSoFar {
    fn start(take: u32, replay: &Replay) -> Self {
        Self {
            take,
            replay: replay.clone(),
            readings: Vec::new(),
            tick: 0,
            paused: !replay.people.is_empty(),
            over: false,
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.list.0.lock().unwrap().remove(&self.live_match.scheduled.id);
        self.live_match.so_far.send_modify(|so_far| so_far.over = true);
    }
}
