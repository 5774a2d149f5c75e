//! What a user wants of the pick, as they say it and as a run stores it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use shotclock_core::call::plain_number;
use shotclock_wording::{Message, message};

const MAX_REQUIREMENTS: usize = u16::BITS as usize;
const WEIGHTS: std::ops::RangeInclusive<f64> = 0.001..=1e6;

/// Whatever is `None` was not given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Objective {
    /// The name of the player in use today.
    pub current: Option<String>,
    /// The loss of score that does not matter, from 0 to 1.
    pub margin: Option<f64>,
    #[ts(as = "Option<Vec<String>>")]
    pub require: Option<Vec<Requirement>>,
    /// How many times a case with each of these labels counts.
    pub weight: Option<BTreeMap<String, f64>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Requirement {
    pub measure: Measure,
    /// The label whose recall or precision it is about.
    pub label: Option<String>,
    percent: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Score,
    Late,
    Recall,
    Precision,
}

impl Objective {
    /// Sets one part from its text. A requirement or a weight adds to the others, and `none` stands for none at all.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), Message> {
        let terms = text
            .lines()
            .map(str::trim)
            .filter(|term| !term.is_empty() && *term != "none");
        match key {
            "current" => self.current = Some(text.to_owned()),
            "margin" => self.margin = Some(margin(text).ok_or(message!("objective-bad-margin", text))?),
            "require" => {
                let requirements = self.require.get_or_insert_default();
                for term in terms {
                    requirements.push(term.to_owned().try_into()?);
                }
                if requirements.len() > MAX_REQUIREMENTS {
                    return Err(message!("objective-too-many", most = MAX_REQUIREMENTS));
                }
            }
            _ => {
                let weights = self.weight.get_or_insert_default();
                for text in terms {
                    let (label, times) = weight(text).ok_or(message!("objective-bad-weight", text))?;
                    weights.insert(label.to_owned(), times);
                }
            }
        }
        Ok(())
    }

    /// This objective, with the `stored` one's parts in place of any that were not given.
    pub fn or(self, stored: Self) -> Self {
        Self {
            current: self.current.or(stored.current),
            margin: self.margin.or(stored.margin),
            require: self.require.or(stored.require),
            weight: self.weight.or(stored.weight),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A bare `0.02` could mean two points or a fiftieth of one, so it is refused.
fn margin(text: &str) -> Option<f64> {
    let text = plain_number(text);
    let points: f64 = text.trim_end_matches('%').trim().parse().ok()?;
    let is_clear = text.ends_with('%') || points == 0.0 || points >= 1.0;
    (is_clear && (0.0..=50.0).contains(&points)).then_some(points / 100.0)
}

fn weight(text: &str) -> Option<(&str, f64)> {
    let (label, times) = text.rsplit_once(['=', '＝'])?;
    let times = plain_number(times)
        .parse()
        .ok()
        .filter(|times| WEIGHTS.contains(times))?;
    Some((label.trim(), times))
}

impl Measure {
    const ALL: [Self; 4] = [Self::Score, Self::Late, Self::Recall, Self::Precision];

    fn name(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::Late => "late",
            Self::Recall => "recall",
            Self::Precision => "precision",
        }
    }

    fn sign(self) -> &'static str {
        if self == Self::Late { "<=" } else { ">=" }
    }
}

impl Requirement {
    pub fn allows(&self, share: f64) -> bool {
        const ROUNDING_ERROR: f64 = 1e-9;
        let excess = share - self.percent / 100.0;
        if self.measure == Measure::Late {
            excess <= ROUNDING_ERROR
        } else {
            excess >= -ROUNDING_ERROR
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.replace(['≥', '≧'], ">=").replace(['≤', '≦'], "<=");
        let (subject, bound) = text.split_at(text.rfind(['<', '>', '＜', '＞'])?);
        let (name, label) = match subject.split_once(['(', '（']) {
            Some((name, rest)) => (name, Some(rest.trim().strip_suffix([')', '）'])?.trim().to_owned())),
            None => (subject, None),
        };
        let measure = Measure::ALL
            .into_iter()
            .find(|measure| measure.name().eq_ignore_ascii_case(name.trim()))?;
        let bound = plain_number(bound);
        let percent = bound
            .strip_prefix(measure.sign())?
            .strip_suffix('%')?
            .trim()
            .parse()
            .ok()?;
        let takes_label = matches!(measure, Measure::Recall | Measure::Precision);
        (takes_label == label.is_some() && (0.0..=100.0).contains(&percent)).then_some(Self {
            measure,
            label,
            percent,
        })
    }
}

impl TryFrom<String> for Requirement {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Message> {
        Self::parse(&text).ok_or(message!("objective-bad-requirement", text))
    }
}

impl From<Requirement> for String {
    fn from(requirement: Requirement) -> Self {
        requirement.to_string()
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label = self
            .label
            .as_ref()
            .map(|label| format!("({label})"))
            .unwrap_or_default();
        write!(
            f,
            "{}{label}{}{}%",
            self.measure.name(),
            self.measure.sign(),
            self.percent
        )
    }
}
