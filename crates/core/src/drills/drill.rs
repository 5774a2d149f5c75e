//! Grading a single decision. A position is taken from real play, and short rollouts give each answer a value.

use std::sync::Mutex;

use shotclock_wording::Message;

use crate::decisions::clock::Clock;
use crate::decisions::cue::Cue;
use crate::decisions::input::{Input, Picks, Reply};
use crate::drills::position::{DRILLED, Position, first_best};
use crate::games::capability::{Candidate, Capability};
use crate::games::game::Game;
use crate::games::game_match::Match;
use crate::games::rules::Rules;
use crate::games::stepper::validated;
use crate::rng::Rng;
use crate::tasks::episode_log::Played;
use crate::tasks::settings::Settings;

/// One position and its best answer, which are the same for every player.
pub struct Drill {
    position: Position,
    valuing_rng: Rng,
    best: Picks,
    /// The answers that have been valued so far, since players often agree.
    known_values: Mutex<Vec<(Input, f64)>>,
}

/// How an answer compares with the best answer.
pub struct Grade {
    /// How much worse the answer is, in the unit of the game's score. It is negative if the answer is better.
    pub regret: f64,
    /// The match up to the ask, and then the answer's effect until the next ask.
    pub played: Played,
}

impl Drill {
    /// This number goes up whenever a seed would give another position, or an answer another regret.
    pub const VERSION: u32 = 2;

    /// A drill's figures whose keys begin with this split its regret. The rest of the key is a question's id, `late`
    /// or `failed`.
    pub const REGRET_FROM: &str = "regret_from_";

    /// Chooses the position for a seed, and finds its best answer. `clock` should be a paused clock, because a
    /// position that arose at one speed of play is not a fair test at another.
    ///
    /// # Errors
    /// Fails if the game has no solver or no rollouts.
    pub fn new(rules: &'static Rules, settings: &Settings, seed: u64, clock: Clock) -> Result<Self, Message> {
        let mut game = (rules.start)(settings, seed);
        game.solver().ok_or(rules.lacks(Capability::Solver))?;
        let config = game.rollouts().ok_or(rules.lacks(Capability::Rollouts))?.config();
        let clock = Clock {
            deadline: None,
            ..clock
        };
        let position = Position::choose(rules, settings, seed, clock, config);

        let solver = position.game().solver().ok_or(rules.lacks(Capability::Solver))?;
        let value = |candidate: &Candidate| {
            let input = Input::Answer(candidate.picks.clone());
            position.value(&input, Rng::stream(seed, "choosing"), config.choosing_rollouts)
        };
        let shortlist = solver.solve(&position.cue, 0, config.shortlist);
        let best = first_best(shortlist, value).expect("a solver gives at least one answer");
        Ok(Self {
            position,
            valuing_rng: Rng::stream(seed, "valuing"),
            best: best.picks,
            known_values: Mutex::default(),
        })
    }

    pub fn game(&self) -> &dyn Game {
        self.position.game()
    }

    /// Returns the ask that the player must answer.
    pub fn cue(&self) -> Cue {
        self.position.cue
    }

    /// Returns the best answer on the solver's shortlist.
    pub fn best(&self) -> &[u8] {
        &self.best
    }

    /// Grades a reply. A failed one counts as no move, and `cpu`'s plan does not play in its place.
    pub fn grade(&self, reply: Reply) -> Grade {
        let input = validated(self.game(), &self.position.cue, reply.input);
        let mut position = self.position.clone();
        if matches!(input, Input::Failed(_)) {
            position.stepper.leave_unaided(DRILLED);
        }
        let regret = self.value(&self.best) - self.remembered_value(&position, input.clone());
        let Position { mut stepper, cue, .. } = position;
        stepper.reply(&cue, Reply { input, ..reply });
        let earlier = stepper.events().len();
        let landed = |stepper: &Match| stepper.events()[earlier..].iter().any(|event| event.seat == DRILLED);
        while !stepper.run_to_cues().is_empty() && !landed(&stepper) {}
        Grade {
            regret,
            played: stepper.finish_as_it_stands(),
        }
    }

    /// Splits a valid answer's regret among its questions. The best answer is changed into it one question at a time,
    /// and each question is charged with what its change loses, so the parts add up to the regret.
    pub fn regret_by_question(&self, picks: &[u8]) -> Vec<f64> {
        let value_after = |changed: usize| self.value(&[&picks[..changed], &self.best[changed..]].concat());
        (0..picks.len())
            .map(|question| value_after(question) - value_after(question + 1))
            .collect()
    }

    fn value(&self, picks: &[u8]) -> f64 {
        self.remembered_value(&self.position, Input::Answer(picks.to_vec()))
    }

    fn remembered_value(&self, position: &Position, input: Input) -> f64 {
        let known_values = || self.known_values.lock().unwrap();
        if let Some(&(_, value)) = known_values().iter().find(|(known, _)| *known == input) {
            return value;
        }
        let value = position.value(&input, self.valuing_rng, position.config.valuing_rollouts);
        known_values().push((input, value));
        value
    }
}
