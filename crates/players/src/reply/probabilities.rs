//! Turns the answer to a typed question, with its probabilities, into a pick.

use serde_json::Value;
use shotclock_core::{Choice, Question};
use shotclock_wording::{Message, message};

use super::answer::pick;
use super::flaw::Flaw;
use crate::json::field;

/// The most that rounding to two decimals moves a probability.
const ROUNDING: f64 = 0.005 + 1e-9;

/// An answer to a typed question, not yet checked. Chances are in the order in which the options were shown.
pub(crate) enum RawAnswer<'a> {
    Choice {
        choice: &'a Value,
        chances: Option<Vec<f64>>,
    },
    /// The mean counts the lowest level as 0.
    Score {
        mean: Option<f64>,
        chances: Option<Vec<f64>>,
    },
    Yes(&'a Value),
}

impl<'a> RawAnswer<'a> {
    /// Reads a `choice`, and the map of `probabilities` by option id that may come with it.
    pub fn choice(answer: &'a Value, question: &Question) -> Self {
        let given = answer["probabilities"].as_object().filter(|given| !given.is_empty());
        let chance = |option: &Choice| field(given, &option.id).as_f64().unwrap_or(0.0);
        Self::Choice {
            choice: &answer["choice"],
            chances: given.map(|_| question.options.iter().map(chance).collect()),
        }
    }
}

/// A usable answer to one question.
pub(crate) struct Verdict {
    pub pick: u8,
    /// The chance of each option in the order shown. It is empty if there are none to trust.
    pub chances: Vec<f64>,
    /// What was odd about the answer, if anything.
    pub oddity: Option<Message>,
}

pub(crate) fn judge(question: &Question, answer: RawAnswer) -> Result<Verdict, Flaw> {
    let (id, options) = (&question.id, &question.options);
    match answer {
        RawAnswer::Choice { choice, chances } => check_chances(question, pick(question, choice)?, chances),
        RawAnswer::Yes(chance) => {
            let yes = chance.as_f64().filter(|chance| (0.0..=1.0).contains(chance));
            let yes = yes.ok_or_else(|| Flaw::unparsable(message!("reply-no-probability", id)))?;
            let chances = options
                .iter()
                .map(|option| if option.value == 1 { yes } else { 1.0 - yes });
            check_chances(question, u8::from(yes > 0.5), Some(chances.collect()))
        }
        RawAnswer::Score { mean, chances } => {
            let top_level = (options.len() - 1) as f64;
            let mean = mean.filter(|mean| (0.0..=top_level).contains(mean));
            let mean = mean.ok_or_else(|| Flaw::unparsable(message!("reply-no-score", id)))?;
            let trusted = chances.as_deref().filter(|chances| add_up(chances));
            check_chances(question, likeliest_level(options, trusted, mean), chances)
        }
    }
}

/// The likeliest level wins, because the mean of two peaks is a level that the model did not want. The mean breaks a tie.
fn likeliest_level(levels: &[Choice], chances: Option<&[f64]>, mean: f64) -> u8 {
    let rank = |index: usize| {
        let chance = chances.map_or(0.0, |chances| chances[index]);
        let distance_from_mean = (f64::from(levels[index].value) - mean).abs();
        (chance, -distance_from_mean)
    };
    let best = (0..levels.len()).reduce(|best, index| if rank(index) > rank(best) { index } else { best });
    levels[best.unwrap_or_default()].value
}

fn check_chances(question: &Question, pick: u8, chances: Option<Vec<f64>>) -> Result<Verdict, Flaw> {
    let id = &question.id;
    let (chances, oddity) = match chances {
        None => (Vec::new(), None),
        Some(chances) if chances.iter().all(|&chance| chance == 0.0) => {
            return Err(Flaw::unparsable(message!("reply-all-zero", id)));
        }
        Some(chances) if !add_up(&chances) => (Vec::new(), Some(message!("reply-bad-total", id))),
        Some(chances) => {
            let picked_index = question.options.iter().position(|option| option.value == pick);
            let picked_chance = picked_index.map_or(0.0, |index| chances[index]);
            let is_contradicted = chances.iter().any(|&chance| chance > picked_chance + 2.0 * ROUNDING);
            (chances, is_contradicted.then(|| message!("reply-not-likeliest", id)))
        }
    };
    Ok(Verdict { pick, chances, oddity })
}

fn add_up(chances: &[f64]) -> bool {
    let total: f64 = chances.iter().sum();
    chances.iter().all(|chance| (0.0..=1.0).contains(chance)) && (total - 1.0).abs() <= ROUNDING * chances.len() as f64
}
