//! Drives a simulator through a stored episode.

use std::sync::Arc;

use shotclock_core::{ClockKind, Episode, EpisodeSetup, Event, LiveEpisode, Played, Replay, Reply, Tick};
use shotclock_wording::Message;

use super::episode::SimulatorEpisode;

/// A stored episode, part of the way through.
pub struct EpisodePlayback {
    pub episode: SimulatorEpisode,
    stored: Arc<Replay>,
    /// Under the live clock, an answer can have landed later than its latency says.
    was_live: bool,
    asks: usize,
}

impl EpisodePlayback {
    pub(super) fn new(episode: SimulatorEpisode, setup: &EpisodeSetup, stored: Arc<Replay>) -> Self {
        Self {
            episode,
            stored,
            was_live: setup.seats[0].clock.kind == ClockKind::Live,
            asks: 0,
        }
    }

    /// Makes every step one tick long, so that each tick can be drawn. Not every simulator then plays the same.
    pub fn tick_by_tick(mut self) -> Self {
        self.episode.step_tick_by_tick();
        self
    }

    /// Takes every step that ends by this tick.
    pub fn advance_to(&mut self, tick: Tick) -> Result<(), Message> {
        loop {
            while let Some(cue) = self.episode.settle_tick()? {
                let Some(event) = self.event(self.asks) else {
                    return Ok(());
                };
                let earliest = if self.was_live { event.tick } else { 0 };
                let reply = Reply {
                    input: event.input.clone(),
                    latency: event.latency,
                };
                self.episode.reply_no_sooner_than(&cue, earliest, reply);
                self.asks += 1;
            }
            let step = self.episode.next_step();
            let end = self.episode.tick().saturating_add(step);
            if self.episode.is_over() || end.min(self.last_tick()) > tick {
                return Ok(());
            }
            self.episode.advance(step)?;
        }
    }

    /// Returns the tick on which the stored episode ended.
    pub fn last_tick(&self) -> Tick {
        self.stored.observations.last().map_or(0, |last| last.tick)
    }

    pub fn finish(mut self) -> Result<Played, Message> {
        self.advance_to(Tick::MAX)?;
        Ok(Box::new(self.episode).finish())
    }

    fn event(&self, place: usize) -> Option<&Event> {
        let Replay { events, unlanded, .. } = &*self.stored;
        events.get(place).or_else(|| unlanded.get(place - events.len()))
    }
}
