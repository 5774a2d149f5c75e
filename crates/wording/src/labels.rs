//! Short labels that reach a reader as English text, because a game declares them or a run file stores them.

use crate::message;
use crate::message::{Argument, Message};
use crate::numbers::{SMALLEST_COST, dollars};

/// A label such as "Stack height", which is looked up by its English. One that is not known stays as it is.
pub fn label(english: &str) -> Message {
    let words = english.split([' ', ',', '_']).filter(|word| !word.is_empty());
    message!("label", key = words.collect::<Vec<_>>().join("-"), text = english)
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
