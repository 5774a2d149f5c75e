//! Words for what games declare and run files store.

use crate::message;
use crate::message::{Argument, Message};
use crate::numbers::{SMALLEST_COST, dollars};

/// A name such as `hockey`, `points` or `paused`, which is its own key. One that is not known stays as it is.
pub fn label(name: &str) -> Message {
    message!("label", key = name.replace(' ', "_"), text = name)
}

/// A kind of failure in words, given its stored name.
pub fn failure(name: &str) -> Message {
    message!("failure", key = name, text = name)
}

/// What a game's option says, by the ids of its question and itself. Every language shows the figures of `text`.
pub fn option_text(question: &str, option: &str, text: &str) -> Message {
    let words = text.split(' ').map(|word| word.trim_end_matches([',', ';']));
    let figures: Vec<_> = words
        .filter(|word| word.contains(|c: char| c.is_ascii_digit()))
        .collect();
    let message = message!("option-text", question, option, text, figures = figures.len() as u64);
    let named = ["a", "b", "c", "d"].into_iter().zip(figures);
    named.fold(message, |message, (name, figure)| message.with(name, figure))
}

/// A count out of a total, such as "3 of 20".
pub fn some_of(some: impl ToString, all: impl ToString) -> Message {
    message!("some-of-all", some = some.to_string(), all = all.to_string())
}

/// An amount of US dollars, as [`dollars`] writes it in English.
pub fn cost(usd: f64) -> Argument {
    if usd > 0.0 && usd < SMALLEST_COST {
        message!("less-than", amount = dollars(SMALLEST_COST)).into()
    } else {
        dollars(usd).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language::Japanese;

    #[test]
    fn an_option_keeps_its_figures_and_an_unknown_label_stays_whole() {
        assert_eq!(
            option_text("action", "SPRINT", "run right at speed 4.5").in_language(Japanese),
            "速さ 4.5 で右へ走る"
        );
        assert_eq!(label("my own 1, 2 {x}").in_language(Japanese), "my own 1, 2 {x}");
    }

    #[test]
    fn a_person_takes_the_right_verb() {
        assert_eq!(message!("banner-winner", name = "you").to_string(), "you win");
        let ahead = message!("verdict-ahead", leader = "you", others = "cpu");
        assert_eq!(ahead.to_string(), "you are ahead of cpu.");
    }
}
