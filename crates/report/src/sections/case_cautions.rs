//! What a score of cases hides: rare labels, refused cases, and the copies that an earlier release kept.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use shotclock_core::{CaseSet, Copies, Failure, Input, Ratio, Result, Role};
use shotclock_record::{Entrant, MatchRecord, RunFile, Setup};
use shotclock_verdict::first_lines;
use shotclock_verdict::stats::{Confusion, OptionTotals};
use shotclock_wording::{Message, message, percent, shortlist, whole};

/// Where one label has this share of the cases, a score says little about the others.
const DOMINANT_SHARE: f64 = 0.8;
/// Among fewer cases, a label may look rare by chance.
const FEWEST_CASES: u64 = 20;
const RARE_LABELS_NAMED: usize = 3;
const REFUSALS_NAMED: usize = 5;

/// What one player did with the cases.
#[derive(Default)]
pub(super) struct Conduct {
    /// By question. A late answer is no answer here.
    pub in_time: Vec<Confusion>,
    refusals: u64,
    /// The seed and the match of the first few.
    first_refusals: Vec<(u64, u64)>,
}

impl Conduct {
    pub fn new(in_time: Vec<Confusion>) -> Self {
        Self {
            in_time,
            ..Self::default()
        }
    }

    pub fn note_any_refusal(&mut self, record: &MatchRecord) {
        let input = record.seats[0].graded.as_ref().map(|graded| &graded.input);
        if input == Some(&Input::Failed(Failure::Refused)) {
            self.refusals += 1;
            if self.first_refusals.len() < REFUSALS_NAMED {
                self.first_refusals.push((record.seed, record.id));
            }
        }
    }

    /// Names the lines of the cases that it refused, with what was said of the first.
    pub fn refusals(&self, run: &RunFile, player: &str) -> Result<Option<Message>> {
        let Some(&(_, first_match)) = self.first_refusals.first() else {
            return Ok(None);
        };
        let line = |&(seed, _): &(u64, u64)| Ok(run.case(seed)?.line);
        let lines: Vec<u64> = self.first_refusals.iter().map(line).collect::<Result<_>>()?;
        let note = run
            .readings(first_match)?
            .into_values()
            .find_map(|reading| reading.note());
        Ok(Some(message!(
            "caution-refused-cases",
            player,
            count = self.refusals,
            lines = first_lines(&lines, self.refusals),
            why = note.unwrap_or(Message::verbatim(""))
        )))
    }
}

/// Says how much of each rare label each model finds. `conduct` is in the setup's order.
pub(super) fn rare_labels(setup: &Setup, set: &CaseSet, conduct: &[Conduct]) -> Vec<Message> {
    let players = setup.entrants.iter().zip(conduct);
    let models: Vec<_> = players.filter(|(entrant, _)| entrant.role == Role::Model).collect();
    let mut rare = Vec::new();
    for (place, question) in set.questions.iter().enumerate() {
        let totals: Vec<Vec<OptionTotals>> = models.iter().map(|(_, own)| own.in_time[place].totals()).collect();
        // A model that was cut short has seen fewer of each label.
        let cases_with = |label: usize| totals.iter().map(|own| own[label].as_label).max().unwrap_or(0);
        let counts: Vec<u64> = (0..question.options.len()).map(cases_with).collect();
        let cases: u64 = counts.iter().sum();
        let is_dominant = |count: u64| count as f64 >= DOMINANT_SHARE * cases as f64;
        if cases < FEWEST_CASES || !counts.iter().any(|&count| is_dominant(count)) {
            continue;
        }
        for (label, &count) in counts
            .iter()
            .enumerate()
            .filter(|&(_, &count)| count > 0 && !is_dominant(count))
        {
            let finds = models.iter().zip(&totals).filter_map(|((entrant, _), own)| {
                let OptionTotals {
                    right,
                    as_label,
                    as_answer,
                } = own[label];
                let share = Ratio::new(right as f64, as_label as f64).mean()?;
                Some(message!(
                    "rare-label-found",
                    player = entrant.name(),
                    share = percent(share),
                    false_alarms = as_answer - right
                ))
            });
            let id = question.option_id(label as u8);
            let name = if set.questions.len() > 1 {
                format!("{}.{id}", question.id)
            } else {
                id.to_owned()
            };
            let finds = shortlist(finds.collect());
            rare.push((
                count,
                message!("rare-label", label = name, count, cases = whole(cases), finds),
            ));
        }
    }
    rare.sort_by_key(|&(count, _)| count);
    rare.into_iter()
        .map(|(_, finding)| finding)
        .take(RARE_LABELS_NAMED)
        .collect()
}

/// Counts the copies among the cases of a run from an earlier release, which kept them all.
pub(super) fn kept_copies(run: &RunFile) -> Result<Copies> {
    let hasher = RandomState::new();
    let mut inputs = HashSet::new();
    let mut copies = Copies {
        are_kept: true,
        ..Copies::default()
    };
    run.each_case(run.setup.seed_range(), |_, case| {
        copies.count += u64::from(!inputs.insert(hasher.hash_one(case.input())));
    })?;
    Ok(copies)
}

/// In a run of cases, the name of the control that always gives the commonest label.
pub(crate) fn baseline(setup: &Setup) -> Option<&str> {
    let is_baseline = |entrant: &&Entrant| entrant.spec.kind == "fixed" && entrant.spec.options.is_empty();
    setup.source.cases()?;
    setup.entrants.iter().find(is_baseline).map(Entrant::name)
}
