//! Players that are made of two others: a fast one and a slow one.

use shotclock_core::call::Spec;
use shotclock_core::{HybridRule, Result};
use shotclock_wording::message;

use crate::setup::LEARNED;
use crate::setup::{Entrant, RACE};

const DEFAULT_THRESHOLD: f64 = 0.2;
const KINDS_WITH_CONFIDENCE: [&str; 6] = ["cpu", "jev", "decisions", "exec", "python", LEARNED];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hybrid {
    /// With none, the slow half is a coach, who makes and revises the plan while the fast half makes every move.
    pub rule: Option<HybridRule>,
    /// The places of the fast half and the slow half among the entrants.
    pub halves: [usize; 2],
}

impl Hybrid {
    pub fn new(spec: &Spec, entrants: &[Entrant]) -> Result<Self> {
        let kind = &spec.kind;
        let can_be_a_half = |&half: &usize| {
            let entrant = &entrants[half];
            !entrant.is_hybrid() && !entrant.is_person() && entrant.bot.is_none()
        };
        let halves = find_halves(spec.model.as_deref().unwrap_or_default(), entrants);
        let halves = halves
            .filter(|halves| halves.iter().all(can_be_a_half))
            .ok_or_else(|| spec.error(message!("hybrid-bad-halves", kind)))?;
        if kind != "cascade" {
            spec.allow_only(&[])?;
            return Ok(Self {
                rule: (kind == RACE).then_some(HybridRule::RACE),
                halves,
            });
        }
        spec.allow_only(&["below", "after"])?;
        let below = spec.value("below", message!("wanted-confidence"), |below| {
            (0.0..=1.0).contains(below)
        })?;
        let rule = HybridRule {
            below: below.unwrap_or(DEFAULT_THRESHOLD),
            after: spec.duration("after")?,
        };
        let fast = &entrants[halves[0]].spec;
        let has_confidence =
            KINDS_WITH_CONFIDENCE.contains(&fast.kind.as_str()) || fast.switch("logprobs")? == Some(true);
        if rule.needs_confidence() && !has_confidence {
            return Err(spec.error(message!("hybrid-no-confidence", fast_half = &fast.name)));
        }
        Ok(Self {
            rule: Some(rule),
            halves,
        })
    }
}

/// Reads `FAST+SLOW`, in which `@N` is the Nth player. A name may hold a plus sign too, so each one is tried as the separator.
fn find_halves(pair: &str, entrants: &[Entrant]) -> Option<[usize; 2]> {
    let by_number = |name: &str| {
        name.strip_prefix('@')?
            .parse::<usize>()
            .ok()?
            .checked_sub(1)
            .filter(|&place| place < entrants.len())
    };
    let place = |name: &str| {
        entrants
            .iter()
            .position(|entrant| entrant.name() == name.trim())
            .or_else(|| by_number(name.trim()))
    };
    pair.match_indices('+')
        .find_map(|(at, _)| Some([place(&pair[..at])?, place(&pair[at + 1..])?]))
}
