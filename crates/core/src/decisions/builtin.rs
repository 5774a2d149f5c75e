//! The players that need no model: `cpu`, `random`, `fixed` and `silent`.

use std::collections::BTreeMap;
use std::time::Duration;

use shotclock_wording::Message;

use crate::decisions::ask::{Ask, Question};
use crate::decisions::clock::Clock;
use crate::decisions::cue::{Channel, Cue};
use crate::decisions::input::{Failure, Input, Picks, Reply};
use crate::games::capability::Capability;
use crate::games::game::Game;
use crate::games::game_match::Match;
use crate::games::rules::Rules;
use crate::rng::Rng;
use crate::tasks::episode_log::Played;
use crate::tasks::settings::Settings;
use crate::unknown::unknown;

/// The margin between the solver's two best answers that gives a confidence of a half.
const HALF_CONFIDENCE_MARGIN: f64 = 0.1;

/// A player that needs no model. Its latency is simulated, so its results repeat exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Builtin {
    /// This decides its answers.
    pub strategy: Strategy,
    /// Every answer is treated as having taken this long.
    pub delay: Duration,
}

/// How a built-in player chooses its answers.
#[derive(Clone, Debug, PartialEq)]
pub enum Strategy {
    /// The game's solver answers. [`Strategy::cpu`] checks that the game has one; without one, every answer is empty.
    Cpu {
        /// An index into [`Rules::styles`].
        style: usize,
        /// This share of the moves is made at random.
        noise: f64,
    },
    /// Every question gets a random option.
    Random,
    /// Every ask gets the same answer.
    Fixed {
        /// This answers the asks for a plan.
        plan: Picks,
        /// This answers the asks for a move.
        moves: Picks,
    },
    /// Each question gets the option whose id is paired with its own, or else its first option.
    ByQuestion(BTreeMap<String, String>),
    /// Every answer is empty.
    Silent,
}

impl Strategy {
    /// Makes the strategy of `cpu`.
    ///
    /// # Errors
    /// Fails if the game has no solver, or no style of this name.
    pub fn cpu(rules: &Rules, style: Option<&str>, noise: f64) -> Result<Self, Message> {
        if rules.styles.is_empty() {
            return Err(rules.lacks(Capability::Solver));
        }
        let style = style.map_or(Ok(0), |name| {
            let found = rules.styles.iter().position(|style| style.eq_ignore_ascii_case(name));
            found.ok_or_else(|| unknown(&format!("{} style", rules.name), name, rules.styles))
        })?;
        Ok(Self::Cpu { style, noise })
    }

    /// Makes the strategy of `fixed`, from its `answer=` or else from the game's default answer.
    pub fn fixed(rules: &Rules, answer: Option<&str>) -> Result<Self, Message> {
        let on = |channel| (rules.constant)(answer, channel);
        Ok(Self::Fixed {
            moves: on(Channel::Move)?,
            plan: on(Channel::Plan)?,
        })
    }

    /// Gives each question `answer` if that is one of its options, and else its usual one. `noun` names an option.
    pub fn by_question<'a>(
        questions: &'a [Question],
        usual: impl Fn(usize) -> &'a str,
        noun: &str,
        answer: Option<&str>,
    ) -> Result<Self, Message> {
        if let Some(answer) = answer.filter(|answer| questions.iter().all(|question| question.option(answer).is_none()))
        {
            let options = questions.iter().flat_map(|question| &question.options);
            return Err(unknown(noun, answer, options.map(|option| &option.id)));
        }
        let pick = |(place, question): (usize, &'a Question)| {
            let named = answer.and_then(|answer| question.option(answer));
            (
                question.id.clone(),
                named.map_or_else(|| usual(place), |option| &option.id).to_owned(),
            )
        };
        Ok(Self::ByQuestion(questions.iter().enumerate().map(pick).collect()))
    }
}

impl From<Strategy> for Builtin {
    fn from(strategy: Strategy) -> Self {
        Self {
            strategy,
            delay: Duration::ZERO,
        }
    }
}

/// A built-in player in one match.
#[derive(Clone, Debug)]
pub struct SeatedBuiltin {
    player: Builtin,
    rng: Rng,
}

impl Builtin {
    /// Prepares the player for one match. Its random choices depend on the seed and on its name, so that two players of
    /// one kind differ and each can be repeated.
    pub fn seat(&self, name: &str, seed: u64) -> SeatedBuiltin {
        SeatedBuiltin {
            player: self.clone(),
            rng: Rng::stream(seed, name),
        }
    }
}

impl SeatedBuiltin {
    /// Returns the player's simulated latency.
    pub fn delay(&self) -> Duration {
        self.player.delay
    }

    /// Answers an ask that has just opened.
    pub fn reply(&mut self, game: &dyn Game, cue: &Cue) -> Reply {
        let input = match &self.player.strategy {
            Strategy::Silent => Input::Failed(Failure::Empty),
            Strategy::ByQuestion(_) => return self.reply_to(&game.ask(cue)),
            Strategy::Random => self.random(game, cue),
            Strategy::Fixed { plan, .. } if cue.channel == Channel::Plan => Input::Answer(plan.clone()),
            Strategy::Fixed { moves, .. } => Input::Answer(moves.clone()),
            Strategy::Cpu { noise, .. } if cue.channel == Channel::Move && self.rng.unit() < *noise => {
                self.random(game, cue)
            }
            Strategy::Cpu { style, .. } => match game.solver() {
                Some(solver) => Input::Answer(solver.solve(cue, *style, 1).swap_remove(0).picks),
                None => Input::Failed(Failure::Empty),
            },
        };
        Reply {
            input,
            latency: self.player.delay,
        }
    }

    /// Answers an ask of a task that is not a game, which `cpu` cannot play.
    pub fn reply_to(&mut self, ask: &Ask) -> Reply {
        let mut random_pick = |question: &Question| question.by_value()[self.rng.below(question.options.len())].value;
        let fixed_pick = |question: &Question, answers: &BTreeMap<String, String>| {
            let option = answers.get(&question.id).and_then(|option| question.option(option));
            option.unwrap_or(&question.options[0]).value
        };
        let input = match &self.player.strategy {
            Strategy::Fixed { moves, .. } if ask.is_open() && !moves.is_empty() => Input::Answer(moves.clone()),
            _ if ask.is_open() => Input::Failed(Failure::Empty),
            Strategy::Random => Input::Answer(ask.flatten().iter().map(&mut random_pick).collect()),
            Strategy::ByQuestion(answers) => Input::Answer(
                ask.flatten()
                    .iter()
                    .map(|question| fixed_pick(question, answers))
                    .collect(),
            ),
            _ => Input::Failed(Failure::Empty),
        };
        Reply {
            input,
            latency: self.player.delay,
        }
    }

    /// Returns a confidence from 0 to 1, which grows with the margin between the solver's two best answers. It ignores
    /// the player's noise. Only `cpu` has a confidence.
    pub fn confidence(&self, game: &dyn Game, cue: &Cue) -> Option<f64> {
        let Strategy::Cpu { style, .. } = self.player.strategy else {
            return None;
        };
        let best = game.solver()?.solve(cue, style, 2);
        let margin = best.get(1).map(|second| best[0].value - second.value);
        Some(margin.map_or(1.0, |margin| margin / (margin + HALF_CONFIDENCE_MARGIN)))
    }

    fn random(&mut self, game: &dyn Game, cue: &Cue) -> Input {
        Input::Answer(
            game.menu(cue)
                .iter()
                .map(|values| values[self.rng.below(values.len())])
                .collect(),
        )
    }
}

/// Plays one match between built-in players, which are given with their names in seat order.
pub fn play_builtins(
    rules: &'static Rules,
    settings: &Settings,
    seed: u64,
    clock: Clock,
    players: &[(&str, &Builtin)],
) -> Played {
    let mut seats: Vec<SeatedBuiltin> = players.iter().map(|(name, player)| player.seat(name, seed)).collect();
    let delays: Vec<Duration> = seats.iter().map(SeatedBuiltin::delay).collect();
    let mut stepper = Match::new(rules, settings, seed, clock, &delays);
    loop {
        let cues = stepper.run_to_cues();
        if cues.is_empty() {
            return stepper.finish();
        }
        for cue in cues {
            let reply = seats[cue.seat].reply(stepper.game(), &cue);
            stepper.reply(&cue, reply);
        }
    }
}
