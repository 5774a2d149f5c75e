//! Reads a model's answer out of a response, and says what is wrong with it.

mod answer;
mod delivery;
mod flaw;
mod logprobs;
mod probabilities;

pub(crate) use self::answer::{answer_text, decide, decide_open, open_picks, pick, sole_object};
pub(crate) use self::delivery::delivered;
pub(crate) use self::flaw::Flaw;
pub(crate) use self::logprobs::{Logprob, confidence};
pub(crate) use self::probabilities::{RawAnswer, Verdict, judge};
