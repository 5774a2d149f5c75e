//! Turns the answer to a typed question, with its probabilities, into a pick.

use shotclock_core::{Choice, Failure, Question};

use crate::reply::{Flaw, pick};
use crate::wire::api::RawAnswer;

/// The most that rounding to two decimals moves a probability.
const ROUNDING: f64 = 0.005 + 1e-9;

/// A usable answer to one question.
pub(crate) struct Verdict {
    pub pick: u8,
    /// The chance of each option in the order shown. It is empty if there are none to trust.
    pub chances: Vec<f64>,
    /// What was odd about the answer, if anything.
    pub oddity: Option<String>,
}

pub(crate) fn judge(question: &Question, answer: RawAnswer) -> Result<Verdict, Flaw> {
    match answer {
        RawAnswer::Choice { choice, chances } => check_chances(question, pick(question, choice)?, chances),
        RawAnswer::Yes(chance) => {
            let yes = chance.as_f64().filter(|chance| (0.0..=1.0).contains(chance));
            let yes = yes.ok_or_else(|| unparsable(question, "has no probability from 0 to 1"))?;
            let chances = question
                .options
                .iter()
                .map(|option| if option.value == 1 { yes } else { 1.0 - yes });
            check_chances(question, u8::from(yes > 0.5), Some(chances.collect()))
        }
        RawAnswer::Score { mean, chances } => {
            let top_level = (question.options.len() - 1) as f64;
            let mean = mean.filter(|mean| (0.0..=top_level).contains(mean));
            let mean = mean.ok_or_else(|| unparsable(question, "has no score among its levels"))?;
            let trusted = chances.as_deref().filter(|chances| add_up(chances));
            check_chances(question, likeliest_level(&question.options, trusted, mean), chances)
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
    let Some(chances) = chances else {
        return Ok(Verdict {
            pick,
            chances: Vec::new(),
            oddity: None,
        });
    };
    if chances.iter().all(|&chance| chance == 0.0) {
        return Err(unparsable(question, "gives every option a probability of 0"));
    }
    if !add_up(&chances) {
        let oddity = format!(
            "the probabilities for `{}` do not add up to 1, and were dropped",
            question.id
        );
        return Ok(Verdict {
            pick,
            chances: Vec::new(),
            oddity: Some(oddity),
        });
    }
    let picked_index = question.options.iter().position(|option| option.value == pick);
    let picked_chance = picked_index.map_or(0.0, |index| chances[index]);
    let is_contradicted = chances.iter().any(|&chance| chance > picked_chance + 2.0 * ROUNDING);
    let oddity = is_contradicted.then(|| format!("the choice for `{}` is not its likeliest option", question.id));
    Ok(Verdict { pick, chances, oddity })
}

fn add_up(chances: &[f64]) -> bool {
    let total: f64 = chances.iter().sum();
    chances.iter().all(|chance| (0.0..=1.0).contains(chance)) && (total - 1.0).abs() <= ROUNDING * chances.len() as f64
}

fn unparsable(question: &Question, why: &str) -> Flaw {
    Flaw::new(Failure::Unparsable, format!("`{}` {why}", question.id))
}
