//! The native class behind the Gymnasium environments.

mod games;

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use shotclock_core::ClockKind;
use shotclock_games::dash::{self, Dash};
use shotclock_games::tetris::{self, Tetris};
use shotclock_players::parse_duration;
use shotclock_wording::message;

use self::games::{AnyGames, Games};
use crate::convert::{json, value_error};

/// Many solo games that are stepped in one call.
#[pyclass]
pub struct Batch {
    games: Box<dyn AnyGames>,
    count: usize,
    /// One observation has this many numbers.
    #[pyo3(get)]
    width: usize,
}

#[pymethods]
impl Batch {
    /// `seeds` is the start and the end of the range from which episodes draw their seeds.
    #[new]
    fn new(
        game: &str,
        count: usize,
        settings: Vec<(String, String)>,
        delay: &str,
        seeds: (u64, u64),
        entropy: u64,
    ) -> PyResult<Self> {
        let rules = shotclock_games::find(game).map_err(value_error)?;
        let settings = rules.configure(settings).map_err(value_error)?;
        let delay = parse_duration(delay).map_err(value_error)?;
        let delay = rules.clock(ClockKind::Charged).delay(rules.tempo, delay);
        let seeds = seeds.0..seeds.1;
        let games: Box<dyn AnyGames> = if seeds.is_empty() {
            return Err(value_error(message!("environment-no-seeds")));
        } else if rules.name == dash::RULES.name {
            Box::new(Games::<Dash>::new(count, settings, seeds, delay, entropy))
        } else if rules.name == tetris::RULES.name {
            Box::new(Games::<Tetris>::new(count, settings, seeds, delay, entropy))
        } else {
            return Err(value_error(message!("environment-not-solo", game)));
        };
        let width = games.width();
        Ok(Self { games, count, width })
    }

    /// Starts every game again, and writes the first observations.
    fn reset(&mut self, py: Python, seeds: Vec<Option<u64>>, observations: PyBuffer<f32>) -> PyResult<()> {
        self.require_one_each("seeds", seeds.len())?;
        observations.copy_from_slice(py, &py.detach(|| self.games.reset(&seeds)).observations)
    }

    /// Plays one action in each game, and writes the results into the other three buffers.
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
        let results = py.detach(|| self.games.step(&actions)).map_err(value_error)?;
        observations.copy_from_slice(py, &results.observations)?;
        rewards.copy_from_slice(py, &results.rewards)?;
        over.copy_from_slice(py, &results.over)
    }

    /// Returns one game's open ask, as JSON.
    fn ask(&self, index: usize) -> PyResult<String> {
        let ask = self.games.ask(index).map(|ask| json(&ask));
        ask.ok_or_else(|| value_error(message!("environment-no-ask")))
    }
}

impl Batch {
    fn require_one_each(&self, things: &str, given: usize) -> PyResult<()> {
        if given == self.count {
            return Ok(());
        }
        let (given, games) = (given.to_string(), self.count.to_string());
        Err(value_error(message!("environment-one-each", given, things, games)))
    }
}
