//! Short labels that reach a reader as English text, because a game declares them or a run file stores them.

use crate::message;
use crate::message::{Argument, Message};
use crate::numbers::{SMALLEST_COST, dollars};

/// The names by which a label's wording refers to its figures.
const FIGURES: [&str; 4] = ["a", "b", "c", "d"];
/// A long label is known by its first words.
const WORDS_IN_A_KEY: usize = 12;

/// A label such as "Stack height" or "walk right at speed 3", which is looked up by its English. One that is not known
/// stays as it is.
pub fn label(english: &str) -> Message {
    let mut label = message!("label", text = english);
    let mut names = FIGURES.into_iter();
    let mut key = Vec::new();
    for word in english.split([' ', '_']).take(WORDS_IN_A_KEY) {
        let word = word.trim_end_matches([',', ';', '?', '.']);
        if word.contains(|letter: char| letter.is_ascii_digit())
            && let Some(name) = names.next()
        {
            label = label.with(name, word);
            key.push("N".to_owned());
        } else {
            key.push(word.replace(['\'', '/'], ""));
        }
    }
    label.with("key", key.join("-"))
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
    fn a_label_keeps_its_figures_and_an_unknown_one_stays_whole() {
        assert_eq!(
            label("run right at speed 4.5").in_language(Japanese),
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
