//! The native class behind the PettingZoo environment.

use std::any::Any;
use std::time::Duration;

use pyo3::prelude::*;
use shotclock_core::{Channel, ClockKind, Cue, Input, Match, Reply, Seat};
use shotclock_games::hockey::RULES;
use shotclock_games::hockey::menu::OPTIONS;
use shotclock_players::parse_duration;
use shotclock_wording::message;

use crate::convert::{json, value_error};
use crate::observe;

/// A hockey match that is played one shot at a time.
#[pyclass]
pub struct Duel {
    stepper: Match,
    /// `None` once the match is over.
    cue: Option<Cue>,
    delay: Duration,
}

#[pymethods]
impl Duel {
    /// The option ids of each question.
    #[classattr]
    const OPTIONS: [&'static [&'static str]; 5] = OPTIONS;

    #[new]
    fn new(settings: Vec<(String, String)>, delay: &str, seed: u64) -> PyResult<Self> {
        let settings = RULES.configure(settings).map_err(value_error)?;
        let delay = parse_duration(delay).map_err(value_error)?;
        let stepper = Match::new(&RULES, &settings, seed, RULES.clock(ClockKind::Charged), &[delay; 2]);
        let mut duel = Self {
            stepper,
            cue: None,
            delay,
        };
        duel.play_to_shot();
        Ok(duel)
    }

    /// Returns the seat that must answer and its observation, or `None` once the match is over.
    fn turn(&self) -> Option<(Seat, Vec<f64>)> {
        let cue = self.cue?;
        let game = (self.stepper.game() as &dyn Any).downcast_ref()?;
        Some((cue.seat, observe::hockey(game, cue.seat, cue.delay)))
    }

    fn goals(&self) -> [f64; 2] {
        [0, 1].map(|seat| self.stepper.game().outcome(seat).score)
    }

    /// Returns the open ask, as JSON.
    fn ask(&self) -> PyResult<String> {
        Ok(json(&self.stepper.game().ask(&self.open_cue()?)))
    }

    /// Answers the open ask, and plays on to the next.
    fn answer(&mut self, picks: Vec<u8>) -> PyResult<()> {
        self.reply(&self.open_cue()?, picks, self.delay);
        self.play_to_shot();
        Ok(())
    }
}

impl Duel {
    fn open_cue(&self) -> PyResult<Cue> {
        self.cue.ok_or_else(|| value_error(message!("environment-no-ask")))
    }

    fn reply(&mut self, cue: &Cue, picks: Vec<u8>, latency: Duration) {
        let input = Input::Answer(picks);
        self.stepper.reply(cue, Reply { input, latency });
    }

    /// Plays until a seat is asked for a shot, and gives `cpu`'s playbook to any seat that is asked for one. The puck
    /// is in one half, so only one seat is ever asked at a time.
    fn play_to_shot(&mut self) {
        loop {
            let cues = self.stepper.run_to_cues();
            for plan in cues.iter().filter(|cue| cue.channel == Channel::Plan) {
                let solver = self.stepper.game().solver().expect("hockey has a solver");
                let picks = solver.solve(plan, 0, 1).remove(0).picks;
                self.reply(plan, picks, Duration::ZERO);
            }
            self.cue = cues.iter().copied().find(|cue| cue.channel == Channel::Move);
            if self.cue.is_some() || cues.is_empty() {
                return;
            }
        }
    }
}
