//! Where matches in play can be watched, and a person can take a seat.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use shotclock_core::{Control, Match, Replay, Seat, Tick};
use tokio::sync::watch;

use crate::setup::Fixture;
use crate::store::{AskKey, Reading};

/// A run's matches in play, by id.
#[derive(Clone, Default)]
pub struct Gallery(Arc<Mutex<BTreeMap<u64, Arc<Stream>>>>);

/// One match in play. Watching it never slows it.
pub struct Stream {
    pub id: u64,
    pub seed: u64,
    /// Indexes into the setup's entrants, in seat order.
    pub players: Vec<usize>,
    pub person: Option<Seat>,
    so_far: watch::Sender<SoFar>,
    control: Mutex<Option<Control>>,
}

#[derive(Clone)]
pub struct SoFar {
    /// Goes up when a live match is played again from its start.
    pub take: u32,
    /// It has every event before `tick`, and all of them once the match is over.
    pub replay: Replay,
    pub readings: Vec<(AskKey, Reading)>,
    pub tick: Tick,
    pub over: bool,
}

/// The match's own end of its stream, which closes when this is dropped.
pub(crate) struct OnAir {
    gallery: Gallery,
    pub stream: Arc<Stream>,
}

impl Gallery {
    pub fn streams(&self) -> Vec<Arc<Stream>> {
        self.0.lock().unwrap().values().cloned().collect()
    }

    pub fn stream(&self, id: u64) -> Option<Arc<Stream>> {
        self.0.lock().unwrap().get(&id).cloned()
    }

    pub(crate) fn open(&self, fixture: &Fixture, person: Option<Seat>, stepper: &Match) -> OnAir {
        let (id, seed, players) = (fixture.id, fixture.seed, fixture.players.clone());
        let so_far = watch::Sender::new(SoFar::start(1, stepper));
        let stream = Arc::new(Stream { id, seed, players, person, so_far, control: Mutex::default() });
        self.0.lock().unwrap().insert(id, stream.clone());
        OnAir { gallery: self.clone(), stream }
    }
}

impl Stream {
    pub fn watch(&self) -> watch::Receiver<SoFar> {
        self.so_far.subscribe()
    }

    /// What the person holds from now on.
    pub fn set_control(&self, control: Control) {
        *self.control.lock().unwrap() = Some(control);
    }

    pub(crate) fn control(&self) -> Option<(Seat, Control)> {
        self.person.zip(*self.control.lock().unwrap())
    }

    /// Whether a person should be playing, and has no page open.
    pub(crate) fn misses_its_person(&self) -> bool {
        self.person.is_some() && self.so_far.is_closed()
    }

    pub(crate) fn publish(&self, stepper: &Match) {
        self.so_far.send_modify(|so_far| {
            let known = so_far.replay.events.len();
            so_far.replay.events.extend_from_slice(&stepper.events()[known..]);
            so_far.tick = stepper.game().tick();
        });
    }

    pub(crate) fn add_reading(&self, key: AskKey, reading: &Reading) {
        self.so_far.send_modify(|so_far| so_far.readings.push((key, reading.clone())));
    }

    pub(crate) fn restart(&self, take: u32, stepper: &Match) {
        self.so_far.send_replace(SoFar::start(take, stepper));
    }
}

impl SoFar {
    fn start(take: u32, stepper: &Match) -> Self {
        Self { take, replay: stepper.replay().clone(), readings: Vec::new(), tick: 0, over: false }
    }
}

impl Drop for OnAir {
    fn drop(&mut self) {
        self.gallery.0.lock().unwrap().remove(&self.stream.id);
        self.stream.so_far.send_modify(|so_far| so_far.over = true);
    }
}
