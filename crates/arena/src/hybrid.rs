//! Players made of two others: a fast one and a slow one.

use std::sync::Mutex;
use std::time::Duration;

use futures_util::future::BoxFuture;
use shotclock_core::{Channel, Clock, Cue, ExpectedLatency, Game, Input, Rules, Tempo};
use shotclock_players::Spec;

use crate::calls::Account;
use crate::seat::{Answer, Occupant};
use crate::store::Reading;
use crate::{Entrant, Result, Stop};

pub(crate) const KINDS: [&str; 2] = ["cascade", "coach"];

const DEFAULT_THRESHOLD: f64 = 0.2;
/// Where the slow half's parts of an ask are numbered from, clear of any number that the fast half's can reach.
const SLOW_PARTS: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hybrid {
    pub method: Method,
    /// The fast half and the slow half, as indexes into the setup's entrants.
    pub halves: [usize; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// The fast half answers, and the slow half is asked as well when its confidence is below this.
    Cascade { below: f64 },
    /// The slow half makes and revises the plan, and the fast half makes every move.
    Coach,
}

impl Hybrid {
    pub fn new(spec: &Spec, entrants: &[Entrant]) -> Result<Self> {
        let index = |name: &str| entrants.iter().position(|entrant| entrant.name() == name.trim());
        let pair = spec.model.as_deref().unwrap_or_default();
        // A name may hold a plus sign too.
        let mut splits =
            pair.match_indices('+').filter_map(|(at, _)| Some([index(&pair[..at])?, index(&pair[at + 1..])?]));
        let halves = splits.next().filter(|halves| {
            halves
                .iter()
                .all(|&half| !entrants[half].is_hybrid() && !entrants[half].is_person() && entrants[half].bot.is_none())
        });
        let kind = &spec.kind;
        let halves = halves.ok_or_else(|| {
            spec.error(format!(
                "write `{kind}:FAST+SLOW` with the names of two other players, each a model or a built-in, as in `a=cpu b=cpu {kind}:a+b`"
            ))
        })?;
        if kind == "coach" {
            spec.allow_only(&[])?;
            return Ok(Self { method: Method::Coach, halves });
        }
        spec.allow_only(&["below"])?;
        let below = spec.value("below", "a confidence from 0 to 1", |below| (0.0..=1.0).contains(below))?;
        if !["cpu", "jev", "decisions", "exec", "python"].contains(&&*entrants[halves[0]].spec.kind) {
            let fast = entrants[halves[0]].name();
            return Err(spec.error(no_confidence(fast)).into());
        }
        Ok(Self { method: Method::Cascade { below: below.unwrap_or(DEFAULT_THRESHOLD) }, halves })
    }

    pub fn check_game(&self, spec: &Spec, rules: &Rules) -> Result<()> {
        let has_plan = (rules.start)(&rules.defaults(), 0).open_asks().get(0, Channel::Plan).is_some();
        if self.method == Method::Coach && !has_plan {
            return Err(spec
                .error(format!("{} has no playbook for a coach to write; try `cascade:`", rules.name))
                .into());
        }
        Ok(())
    }
}

fn no_confidence(fast: &str) -> String {
    format!(
        "`{fast}` reports no confidence; the fast half must be `cpu`, `jev`, `decisions` or a program that gives probabilities"
    )
}

/// A hybrid in one match.
pub(crate) struct Team {
    pub method: Method,
    pub halves: [Half; 2],
    pub clock: Clock,
    pub tempo: Tempo,
}

pub(crate) struct Half {
    pub name: String,
    pub occupant: Occupant,
    pub expectation: Mutex<ExpectedLatency>,
}

impl Team {
    pub fn is_builtin(&self) -> bool {
        self.halves.iter().all(|half| half.occupant.is_builtin())
    }

    pub fn concurrency(&self) -> usize {
        self.halves[0].occupant.concurrency()
    }

    pub fn answer<'a>(
        &'a self,
        game: &'a dyn Game,
        cue: &'a Cue,
        account: &'a Account,
    ) -> BoxFuture<'a, Result<Answer, Stop>> {
        Box::pin(async move {
            let [fast, slow] = &self.halves;
            let slow_account = &Account { first_part: SLOW_PARTS, ..account.clone() };
            if cue.channel == Channel::Plan {
                return self.ask(slow, game, cue, slow_account, Duration::ZERO).await;
            }
            let first = self.ask(fast, game, cue, account, Duration::ZERO).await?;
            let Method::Cascade { below } = self.method else { return Ok(first) };
            let own_cue = self.cue_for(fast, cue, Duration::ZERO);
            let confidence =
                confidence(fast, &first, game, &own_cue).ok_or_else(|| Stop::Fault(no_confidence(&fast.name)))?;
            if confidence >= below {
                return Ok(first);
            }
            let mut second = self.ask(slow, game, cue, slow_account, first.reply.latency).await?;
            second.reply.latency += first.reply.latency;
            Ok(second)
        })
    }

    /// Asks one half, when `spent` has already gone on this ask.
    async fn ask(
        &self,
        half: &Half,
        game: &dyn Game,
        cue: &Cue,
        account: &Account,
        spent: Duration,
    ) -> Result<Answer, Stop> {
        let Answer { reply, reading } = half.occupant.answer(game, &self.cue_for(half, cue, spent), account).await?;
        if cue.channel == Channel::Move {
            half.expectation.lock().unwrap().add(reply.latency);
        }
        Ok(Answer { reply, reading: Some(Reading { by: Some(half.name.clone()), ..reading.unwrap_or_default() }) })
    }

    fn cue_for(&self, half: &Half, cue: &Cue, spent: Duration) -> Cue {
        let latency = spent + half.expectation.lock().unwrap().latency();
        Cue { delay: if cue.is_timed() { self.clock.delay(self.tempo, latency) } else { 0 }, ..*cue }
    }
}

/// From 0 to 1, how far the best option stands above the next, as the half itself sees them. A failure has 0.
fn confidence(half: &Half, answer: &Answer, game: &dyn Game, cue: &Cue) -> Option<f64> {
    if let Input::Failed(_) = answer.reply.input {
        return Some(0.0);
    }
    if let Occupant::Builtin(player) = &half.occupant {
        return player.lock().unwrap().confidence(game, cue);
    }
    let margin = |chances: &serde_json::Value| {
        let mut chances: Vec<f64> = chances.as_object()?.values().filter_map(|chance| chance.as_f64()).collect();
        chances.sort_by(|a, b| b.total_cmp(a));
        Some(chances.first()? - chances.get(1)?)
    };
    let reading = answer.reading.as_ref()?;
    let margins: Vec<f64> = reading.probabilities.values().filter_map(margin).collect();
    match margins.len() {
        // A note with no probabilities means that they were given, and were not to be trusted.
        0 => reading.note.as_ref().map(|_| 0.0),
        questions => Some(margins.iter().sum::<f64>() / questions as f64),
    }
}
