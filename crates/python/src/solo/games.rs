//! Many solo games, stepped together. One step is one decision: an answer lands, and play goes on to the next ask.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use shotclock_core::{Ask, Cue, Input, Reply, Rng, Settings, Stepper, Tick};
use shotclock_wording::{Message, message};

use crate::observe::Solo;

/// Making a dash level takes a search, so starting positions are cached if there are no more seeds than this.
const MAX_CACHED_SEEDS: u64 = 1 << 14;

pub struct StepResults {
    pub observations: Vec<f32>,
    pub rewards: Vec<f64>,
    pub over: Vec<u8>,
}

/// A batch of games of any one kind.
pub trait AnyGames: Send + Sync {
    /// Returns how many numbers make up one observation.
    fn width(&self) -> usize;

    /// Starts every game again. A game that is given a seed plays that seed, and draws its later seeds from it.
    fn reset(&mut self, seeds: &[Option<u64>]) -> &StepResults;

    /// Plays one action in each game. A game that is over ignores its action and starts again.
    fn step(&mut self, actions: &[i64]) -> Result<&StepResults, Message>;

    fn ask(&self, index: usize) -> Option<Ask>;
}

pub struct Games<G> {
    starts: Starts<G>,
    slots: Vec<Slot<G>>,
    delay: Tick,
    results: StepResults,
}

struct Slot<G> {
    episode: Episode<G>,
    /// Draws the seeds of this slot's later episodes.
    rng: Rng,
}

struct Episode<G> {
    game: G,
    stepper: Stepper,
    /// `None` once the game is over.
    cue: Option<Cue>,
}

struct Starts<G> {
    settings: Settings,
    seeds: Range<u64>,
    cache: HashMap<u64, G>,
}

impl<G: Solo> Games<G> {
    /// Starts each game on a seed that is drawn from `seeds`, by `entropy` until a reset gives a seed. Each action
    /// lands `delay` ticks after its ask.
    pub fn new(count: usize, settings: Settings, seeds: Range<u64>, delay: Tick, entropy: u64) -> Self {
        let mut starts = Starts {
            settings,
            seeds,
            cache: HashMap::new(),
        };
        let slots = (0..count as u64).map(|index| {
            let mut rng = Rng::new(entropy).branch(index);
            Slot {
                episode: starts.draw(&mut rng),
                rng,
            }
        });
        let slots = slots.collect();
        let results = StepResults {
            observations: vec![0.0; count * G::WIDTH],
            rewards: vec![0.0; count],
            over: vec![0; count],
        };
        Self {
            starts,
            slots,
            delay,
            results,
        }
    }
}

impl<G: Solo> AnyGames for Games<G> {
    fn width(&self) -> usize {
        G::WIDTH
    }

    fn reset(&mut self, seeds: &[Option<u64>]) -> &StepResults {
        let rows = self.results.observations.chunks_mut(G::WIDTH);
        for ((slot, seed), row) in self.slots.iter_mut().zip(seeds).zip(rows) {
            if let Some(seed) = *seed {
                slot.episode = Episode::new(G::start(&self.starts.settings, seed));
                slot.rng = Rng::new(seed);
            } else {
                slot.episode = self.starts.draw(&mut slot.rng);
            }
            slot.episode.game.observe(self.delay, row);
        }
        &self.results
    }

    fn step(&mut self, actions: &[i64]) -> Result<&StepResults, Message> {
        if let Some(action) = actions.iter().find(|action| !(0..G::ACTIONS.into()).contains(*action)) {
            let (last, action) = (u64::from(G::ACTIONS - 1), action.to_string());
            return Err(message!("environment-bad-action", last, action));
        }
        for (index, (slot, &action)) in self.slots.iter_mut().zip(actions).enumerate() {
            self.results.rewards[index] = match slot.episode.cue {
                Some(cue) => slot.episode.play(&cue, action as u8, self.delay),
                None => {
                    slot.episode = self.starts.draw(&mut slot.rng);
                    0.0
                }
            };
            self.results.over[index] = slot.episode.cue.is_none().into();
            let row = &mut self.results.observations[index * G::WIDTH..][..G::WIDTH];
            slot.episode.game.observe(self.delay, row);
        }
        Ok(&self.results)
    }

    fn ask(&self, index: usize) -> Option<Ask> {
        let episode = &self.slots.get(index)?.episode;
        Some(episode.game.ask(&Cue {
            delay: self.delay,
            ..episode.cue?
        }))
    }
}

impl<G: Solo> Episode<G> {
    fn new(game: G) -> Self {
        let mut episode = Self {
            game,
            stepper: Stepper::new(1),
            cue: None,
        };
        episode.run_to_cue();
        episode
    }

    /// Answers the open ask, plays on to the next one, and returns the score gained.
    fn play(&mut self, cue: &Cue, pick: u8, delay: Tick) -> f64 {
        let score_before = self.game.score();
        let reply = Reply {
            input: Input::Answer(vec![pick]),
            latency: Duration::ZERO,
        };
        self.stepper
            .schedule(&self.game, cue, cue.tick.saturating_add(delay), reply);
        self.run_to_cue();
        self.game.score() - score_before
    }

    fn run_to_cue(&mut self) {
        self.cue = None;
        self.stepper
            .run_to_cues(&mut self.game, |_, _| {}, |cue| self.cue = Some(cue));
    }
}

impl<G: Solo> Starts<G> {
    fn draw(&mut self, rng: &mut Rng) -> Episode<G> {
        let count = self.seeds.end - self.seeds.start;
        let seed = self.seeds.start + rng.next_u64() % count;
        let start = || G::start(&self.settings, seed);
        Episode::new(if count <= MAX_CACHED_SEEDS {
            self.cache.entry(seed).or_insert_with(start).clone()
        } else {
            start()
        })
    }
}
