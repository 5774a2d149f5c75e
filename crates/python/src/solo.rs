//! Many solo games stepped together. A step is one decision: an answer lands, and play goes on to the next ask.

use std::collections::HashMap;
use std::ops::Range;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use shotclock_core::{Channel, ClockKind, Cue, Failure, Input, Rng, Rules, Settings, Tick};
use shotclock_games::dash::Dash;
use shotclock_games::tetris::Tetris;
use shotclock_players::parse_duration;

use crate::json;
use crate::observe::Solo;

/// Making a dash level takes a search, so this many are kept for their next turn.
const MAX_KEPT: u64 = 1 << 14;

#[pyclass]
pub struct Batch {
    games: Box<dyn Games>,
    count: usize,
    #[pyo3(get)]
    width: usize,
}

/// What one step gave, for every game.
#[derive(Default)]
struct Sheet {
    observations: Vec<f32>,
    rewards: Vec<f64>,
    over: Vec<u8>,
}

trait Games: Send + Sync {
    /// A game with a seed plays that seed, and draws its later ones from it.
    fn reset(&mut self, seeds: &[Option<u64>]) -> &Sheet;
    /// A game that is over starts again instead.
    fn step(&mut self, actions: &[i64]) -> Result<&Sheet, String>;
    fn ask(&self, index: usize) -> Option<String>;
}

struct Slots<G> {
    starts: Starts<G>,
    slots: Vec<(G, Rng)>,
    delay: Tick,
    sheet: Sheet,
}

struct Starts<G> {
    new: fn(&Settings, u64) -> G,
    settings: Settings,
    seeds: Range<u64>,
    kept: HashMap<u64, G>,
}

#[pymethods]
impl Batch {
    /// Episodes are drawn from the seeds `first..end`, by `entropy` until a reset gives a seed.
    #[new]
    fn new(
        game: &str,
        count: usize,
        settings: Vec<(String, String)>,
        delay: &str,
        seeds: (u64, u64),
        entropy: u64,
    ) -> PyResult<Self> {
        let build = || -> Result<Self, String> {
            let rules = shotclock_games::find(game)?;
            let settings = rules.configure(settings)?;
            let delay = rules.clock(ClockKind::Charged).delay(rules.tempo, parse_duration(delay)?);
            let seeds = Some(seeds.0..seeds.1).filter(|seeds| !seeds.is_empty()).ok_or("`seeds` is empty")?;
            let rngs = (0..count as u64).map(|index| Rng::new(entropy).branch(index));
            match rules {
                Rules { name: "dash", .. } => Ok(Self::of(Dash::new, settings, seeds, delay, rngs)),
                Rules { name: "tetris", .. } => Ok(Self::of(Tetris::new, settings, seeds, delay, rngs)),
                _ => Err(format!("{game} is not a solo game")),
            }
        };
        build().map_err(PyValueError::new_err)
    }

    fn reset(&mut self, py: Python, seeds: Vec<Option<u64>>, observations: PyBuffer<f32>) -> PyResult<()> {
        self.require_one_each("seeds", seeds.len())?;
        observations.copy_from_slice(py, &py.detach(|| self.games.reset(&seeds)).observations)
    }

    fn step(
        &mut self,
        py: Python,
        actions: PyBuffer<i64>,
        observations: PyBuffer<f32>,
        rewards: PyBuffer<f64>,
        over: PyBuffer<u8>,
    ) -> PyResult<()> {
        let actions = actions.to_vec(py)?;
        self.require_one_each("actions", actions.len())?;
        let sheet = py.detach(|| self.games.step(&actions)).map_err(PyValueError::new_err)?;
        observations.copy_from_slice(py, &sheet.observations)?;
        rewards.copy_from_slice(py, &sheet.rewards)?;
        over.copy_from_slice(py, &sheet.over)
    }

    /// One game's open ask, as JSON.
    fn ask(&self, index: usize) -> PyResult<String> {
        self.games.ask(index).ok_or_else(|| PyValueError::new_err("no ask is open; reset the environment"))
    }
}

impl Batch {
    fn of<G: Solo>(
        new: fn(&Settings, u64) -> G,
        settings: Settings,
        seeds: Range<u64>,
        delay: Tick,
        rngs: impl Iterator<Item = Rng>,
    ) -> Self {
        let mut starts = Starts { new, settings, seeds, kept: HashMap::new() };
        let slots: Vec<_> = rngs.map(|mut rng| (starts.draw(&mut rng), rng)).collect();
        let count = slots.len();
        let sheet =
            Sheet { observations: vec![0.0; count * G::WIDTH], rewards: vec![0.0; count], over: vec![0; count] };
        Self { games: Box::new(Slots { starts, slots, delay, sheet }), count, width: G::WIDTH }
    }

    fn require_one_each(&self, things: &str, given: usize) -> PyResult<()> {
        let complaint = || PyValueError::new_err(format!("{given} {things} were given for {} games", self.count));
        (given == self.count).then_some(()).ok_or_else(complaint)
    }
}

impl<G: Solo> Starts<G> {
    fn draw(&mut self, rng: &mut Rng) -> G {
        let count = self.seeds.end - self.seeds.start;
        let seed = self.seeds.start + rng.next_u64() % count;
        let new = || (self.new)(&self.settings, seed);
        if count <= MAX_KEPT { self.kept.entry(seed).or_insert_with(new).clone() } else { new() }
    }
}

impl<G: Solo> Games for Slots<G> {
    fn reset(&mut self, seeds: &[Option<u64>]) -> &Sheet {
        let rows = self.sheet.observations.chunks_mut(G::WIDTH);
        for (((game, rng), seed), row) in self.slots.iter_mut().zip(seeds).zip(rows) {
            match *seed {
                Some(seed) => (*game, *rng) = ((self.starts.new)(&self.starts.settings, seed), Rng::new(seed)),
                None => *game = self.starts.draw(rng),
            }
            game.observe(self.delay, row);
        }
        &self.sheet
    }

    fn step(&mut self, actions: &[i64]) -> Result<&Sheet, String> {
        if let Some(action) = actions.iter().find(|action| !(0..G::ACTIONS.into()).contains(*action)) {
            return Err(format!("an action is from 0 to {}, not {action}", G::ACTIONS - 1));
        }
        for (index, ((game, rng), &action)) in self.slots.iter_mut().zip(actions).enumerate() {
            self.sheet.rewards[index] = match game.is_over() {
                true => {
                    *game = self.starts.draw(rng);
                    0.0
                }
                false => decide(game, action as u8, self.delay),
            };
            self.sheet.over[index] = game.is_over().into();
            game.observe(self.delay, &mut self.sheet.observations[index * G::WIDTH..][..G::WIDTH]);
        }
        Ok(&self.sheet)
    }

    fn ask(&self, index: usize) -> Option<String> {
        let (game, _) = self.slots.get(index).filter(|(game, _)| !game.is_over())?;
        Some(json(&game.ask(&cue(game, self.delay)?)))
    }
}

fn cue(game: &impl Solo, delay: Tick) -> Option<Cue> {
    let number = game.open_asks().get(0, Channel::Move)?;
    Some(Cue { seat: 0, channel: Channel::Move, number, tick: game.tick(), delay })
}

/// Lands a pick and plays on to the next ask, as a `Match` does but with no record kept. Returns the score gained.
fn decide(game: &mut impl Solo, pick: u8, delay: Tick) -> f64 {
    let (before, due) = (game.score(), game.tick().saturating_add(delay));
    let fits = cue(game, delay).is_some_and(|cue| game.accepts(&cue, &[pick]));
    while !game.is_over() && game.tick() < due {
        game.step();
    }
    if !game.is_over() {
        game.land(0, Channel::Move, &if fits { Input::Answer(vec![pick]) } else { Input::Failed(Failure::OffMenu) });
    }
    while !game.is_over() && cue(game, delay).is_none() {
        game.step();
    }
    game.score() - before
}
