//! Players that are made of two others: a fast one and a slow one.

use shotclock_core::{Result, Task};
use shotclock_players::Spec;
use shotclock_record::{Entrant, RACE, Setup};

const DEFAULT_THRESHOLD: f64 = 0.2;
const KINDS_WITH_CONFIDENCE: [&str; 5] = ["cpu", "jev", "decisions", "exec", "python"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hybrid {
    pub method: Method,
    /// The places of the fast half and the slow half among the entrants.
    pub halves: [usize; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// The fast half answers. If its confidence is below this, the slow half is asked as well.
    Cascade { below: f64 },
    /// Both are asked at once. The slow half's answer is used if it is usable and in time.
    Race,
    /// The slow half makes and revises the plan, and the fast half makes every move.
    Coach,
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
            .ok_or_else(|| {
                spec.error(format!(
                    "write `{kind}:FAST+SLOW` with the names of two other players, each a model or a built-in player, \
                 as in `a=cpu b=cpu {kind}:a+b`"
                ))
            })?;
        if kind != "cascade" {
            spec.allow_only(&[])?;
            let method = if kind == RACE { Method::Race } else { Method::Coach };
            return Ok(Self { method, halves });
        }
        spec.allow_only(&["below"])?;
        let below = spec.value("below", "a confidence from 0 to 1", |below| (0.0..=1.0).contains(below))?;
        let fast = &entrants[halves[0]];
        if !KINDS_WITH_CONFIDENCE.contains(&fast.spec.kind.as_str()) && fast.spec.switch("logprobs")? != Some(true) {
            return Err(spec.error(explain_no_confidence(fast.name())).into());
        }
        Ok(Self {
            method: Method::Cascade {
                below: below.unwrap_or(DEFAULT_THRESHOLD),
            },
            halves,
        })
    }

    pub fn require_can_play(&self, spec: &Spec, setup: &Setup, task: &dyn Task) -> Result<()> {
        if self.method == Method::Race && setup.clock.deadline.is_none() {
            return Err(spec
                .error("a race ends at the deadline, so give --deadline to a run or a drill")
                .into());
        }
        if self.method == Method::Coach && !task.rules().is_some_and(|rules| rules.asks_for_plan) {
            let why = format!(
                "{} has no playbook for a coach to write; try `cascade:`",
                task.info().name
            );
            return Err(spec.error(why).into());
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

pub(crate) fn explain_no_confidence(fast_half: &str) -> String {
    format!(
        "`{fast_half}` reports no confidence; the fast half must be `cpu`, `jev`, `decisions`, a program that gives probabilities, \
         or a chat model with `logprobs=on` whose server gives them"
    )
}
