//! Players that are made of two others: a fast one and a slow one.

use shotclock_core::{HybridRule, Result, Task};
use shotclock_players::Spec;
use shotclock_record::{Entrant, RACE, Setup};
use shotclock_wording::{Message, message};

const DEFAULT_THRESHOLD: f64 = 0.2;
const KINDS_WITH_CONFIDENCE: [&str; 5] = ["cpu", "jev", "decisions", "exec", "python"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hybrid {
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
            let rule = (kind == RACE).then_some(HybridRule::Race);
            return Ok(Self { rule, halves });
        }
        spec.allow_only(&["below"])?;
        let below = spec.value("below", message!("wanted-confidence"), |below| {
            (0.0..=1.0).contains(below)
        })?;
        let fast = &entrants[halves[0]];
        if !KINDS_WITH_CONFIDENCE.contains(&fast.spec.kind.as_str()) && fast.spec.switch("logprobs")? != Some(true) {
            return Err(spec.error(explain_no_confidence(fast.name())));
        }
        let below = below.unwrap_or(DEFAULT_THRESHOLD);
        Ok(Self {
            rule: Some(HybridRule::Cascade { below }),
            halves,
        })
    }

    pub fn require_can_play(&self, spec: &Spec, setup: &Setup, task: &dyn Task) -> Result<()> {
        if self.rule == Some(HybridRule::Race) && setup.clock.deadline.is_none() {
            return Err(spec.error(message!("hybrid-race-needs-deadline")));
        }
        if self.rule.is_none() && !task.info().asks_for_plan {
            let why = message!("hybrid-no-playbook", task = &task.info().name);
            return Err(spec.error(why));
        }
        Ok(())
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

pub(crate) fn explain_no_confidence(fast_half: &str) -> Message {
    message!("hybrid-no-confidence", fast_half)
}
