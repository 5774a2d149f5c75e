//! What a score of cases hides: rare labels, refused cases, and the copies that an earlier release kept.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use shotclock_core::{CaseSet, Copies, Failure, Input, Result};
use shotclock_record::{Entrant, MatchRecord, RunFile, Setup};
use shotclock_verdict::first_lines;

use shotclock_wording::{Message, message, percent, shortlist, whole};

use crate::figures::summary::Summary;

/// Where one label has this share of the cases, a score says little about the others.
const DOMINANT_SHARE: f64 = 0.8;
/// Among fewer cases, a label may look rare by chance.
const FEWEST_CASES: u64 = 20;
const RARE_LABELS_NAMED: usize = 3;
const REFUSALS_NAMED: usize = 5;

/// What one player did with the cases.
#[derive(Default)]
pub(super) struct Conduct {
    refusals: u64,
    /// The seed and the match of the first few.
    first_refusals: Vec<(u64, u64)>,
}

impl Conduct {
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

/// Says how much of each rare label each model finds.
pub(super) fn rare_labels(summary: &Summary, set: &CaseSet) -> Vec<Message> {
    let mut rare = Vec::new();
    for (place, question) in set.questions.iter().enumerate() {
        let results = |label: &String| {
            Vec::from_iter(
                summary
                    .models()
                    .filter_map(|model| Some((model, *model.by_label.as_ref()?.get(label)?))),
            )
        };
        // A model that was cut short has seen fewer of each label.
        let with_count = |label: String| {
            (
                results(&label).iter().map(|(_, own)| own.cases).max().unwrap_or(0),
                label,
            )
        };
        let labels: Vec<_> = question
            .options
            .iter()
            .map(|option| with_count(set.label_name(place, option.value)))
            .collect();
        let cases: u64 = labels.iter().map(|(count, _)| count).sum();
        let is_dominant = |count: u64| count as f64 >= DOMINANT_SHARE * cases as f64;
        if cases < FEWEST_CASES || !labels.iter().any(|&(count, _)| is_dominant(count)) {
            continue;
        }
        for (count, label) in labels
            .into_iter()
            .filter(|&(count, _)| count > 0 && !is_dominant(count))
        {
            let finds = results(&label).into_iter().filter_map(|(model, own)| {
                Some(message!(
                    "rare-label-found",
                    player = &model.name,
                    share = percent(own.recall?),
                    false_alarms = own.false_alarms
                ))
            });
            rare.push((
                count,
                message!(
                    "rare-label",
                    label,
                    count,
                    cases = whole(cases),
                    finds = shortlist(finds.collect())
                ),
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
