//! The Tetris contest. The rules and the pieces to come stay here, and a bot gets only its questions.

use std::any::Any;
use std::time::Duration;

use serde::Serialize;
use shotclock_core::{BotAnswer, Cue, Forfeit, Input, Match, Reply};
use shotclock_games::tetris::{Tetris, bot};
use shotclock_stats::{Estimate, Interval, clustered_difference, holm, mean};

use crate::local_match;
use crate::protocol::{MatchSetup, MatchSummary};

/// Plays one bot's game, a question at a time.
pub struct Referee {
    stepper: Match,
    cue: Option<Cue>,
    forfeit: Option<Forfeit>,
}

/// What comes next in a bot's game.
#[derive(Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// The page must send this line to the bot's host.
    Question(String),
    /// The game is over, and the bot may have forfeited it.
    Over(Box<MatchSummary>, Option<Forfeit>),
}

#[derive(Serialize, ts_rs::TS)]
pub struct Standing {
    /// An index into the scores.
    bot: usize,
    mean: Interval,
    /// Whether the leader's edge over it is more than luck.
    beaten: bool,
}

/// Finds the bot in a model's reply, and returns the host script's setup for it.
pub fn setup(reply: &str) -> Result<String, String> {
    bot::extract(reply).map(|code| bot::setup(&code))
}

impl Referee {
    /// Starts a game.
    pub fn new(setup: &MatchSetup) -> Result<Self, String> {
        Ok(Self {
            stepper: local_match::start(setup)?,
            cue: None,
            forfeit: None,
        })
    }

    /// Plays on to the next question, or to the end.
    pub fn turn(&mut self) -> Turn {
        self.cue = self.stepper.run_to_cues().pop();
        match self.game().filter(|_| self.cue.is_some()) {
            Some(game) => Turn::Question(bot::question(game)),
            None => Turn::Over(Box::new(self.stepper.clone().finish().into()), self.forfeit.take()),
        }
    }

    /// Takes the host's reply to the last question, and plays on.
    pub fn receive(&mut self, line: &str) -> Turn {
        if let (Some(cue), Some(game)) = (self.cue, self.game()) {
            let input = match BotAnswer::decode(line).and_then(|said| bot::picks(game, &said.answer)) {
                Ok(picks) => Input::Answer(picks),
                Err(forfeit) => Input::Failed(self.forfeit.insert(forfeit).failure),
            };
            self.stepper.reply(
                &cue,
                Reply {
                    input,
                    latency: Duration::ZERO,
                },
            );
        }
        self.turn()
    }

    fn game(&self) -> Option<&Tetris> {
        (self.stepper.game() as &dyn Any).downcast_ref()
    }
}

/// Ranks `scores[bot][seed]` as a run's report does: gaps paired by seed, and Holm's correction over all pairs.
pub fn standings(scores: &[Vec<f64>]) -> Vec<Standing> {
    let reach = |bots: &[usize]| {
        bots.iter()
            .flat_map(|&bot| &scores[bot])
            .fold(1.0, |most: f64, &s| most.max(s))
    };
    let standing = |bot: usize| {
        let mean = mean(&scores[bot], reach(&[bot]))?
            .interval()
            .map(|score| score.max(0.0));
        Some(Standing {
            bot,
            mean,
            beaten: false,
        })
    };
    let mut ranked: Vec<Standing> = (0..scores.len()).filter_map(standing).collect();
    ranked.sort_by(|a, b| b.mean.value.total_cmp(&a.mean.value));
    let p_value = |a: usize, b: usize| {
        clustered_difference(&[&scores[a]], &[&scores[b]], reach(&[a, b]))
            .as_ref()
            .map_or(1.0, Estimate::p_value)
    };
    let pairs = (0..ranked.len()).flat_map(|a| (a + 1..ranked.len()).map(move |b| (a, b)));
    let p_values: Vec<f64> = pairs.map(|(a, b)| p_value(ranked[a].bot, ranked[b].bot)).collect();
    // The leader's pairs come first.
    ranked
        .iter_mut()
        .skip(1)
        .zip(holm(&p_values))
        .for_each(|(standing, decided)| standing.beaten = decided);
    ranked
}
