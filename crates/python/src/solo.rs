//! The native class behind the Gymnasium environments.

mod games;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use shotclock_core::ClockKind;
use shotclock_games::dash::{self, Dash};
use shotclock_games::tetris::{self, Tetris};
use shotclock_players::parse_duration;

use self::games::{AnyGames, Config, Games};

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
        let build = || -> Result<Self, String> {
            let rules = shotclock_games::find(game)?;
            let settings = rules.configure(settings)?;
            let delay = rules
                .clock(ClockKind::Charged)
                .delay(rules.tempo, parse_duration(delay)?);
            let seeds = Some(seeds.0..seeds.1)
                .filter(|seeds| !seeds.is_empty())
                .ok_or("`seeds` is empty")?;
            let config = Config {
                count,
                settings,
                seeds,
                delay,
                entropy,
            };
            let games: Box<dyn AnyGames> = if rules.name == dash::RULES.name {
                Box::new(Games::<Dash>::new(config))
            } else if rules.name == tetris::RULES.name {
                Box::new(Games::<Tetris>::new(config))
            } else {
                return Err(format!("{game} is not a solo game"));
            };
            Ok(Self {
                width: games.width(),
                games,
                count,
            })
        };
        build().map_err(PyValueError::new_err)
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
        let results = py.detach(|| self.games.step(&actions)).map_err(PyValueError::new_err)?;
        observations.copy_from_slice(py, &results.observations)?;
        rewards.copy_from_slice(py, &results.rewards)?;
        over.copy_from_slice(py, &results.over)
    }

    /// Returns one game's open ask, as JSON.
    fn ask(&self, index: usize) -> PyResult<String> {
        let ask = self
            .games
            .ask(index)
            .ok_or_else(|| PyValueError::new_err("no ask is open; reset the environment"))?;
        serde_json::to_string(&ask).map_err(|why| PyValueError::new_err(why.to_string()))
    }
}

impl Batch {
    fn require_one_each(&self, things: &str, given: usize) -> PyResult<()> {
        if given == self.count {
            return Ok(());
        }
        Err(PyValueError::new_err(format!(
            "{given} {things} were given for {} games",
            self.count
        )))
    }
}
