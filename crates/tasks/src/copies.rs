//! Finds rows with identical input. Counted as separate cases, they would make a result look surer than it is.

use std::cmp::Reverse;
use std::hash::{BuildHasher, RandomState};

use shotclock_core::{Case, CaseSet, Conflict, Copies, RivalLabel};
use shotclock_core::{Logged, open_answer};
use shotclock_wording::Message;

use crate::case_store::CaseStore;

const CONFLICTS_LISTED: usize = 1000;

/// Takes each case as it is stored, and holds only a hash of it.
#[derive(Default)]
pub(crate) struct CopyFinder {
    /// Two of these make a hash that no two inputs share by chance.
    hashers: [RandomState; 2],
    /// The hash of each case's input, with the case's place.
    inputs: Vec<([u64; 2], usize)>,
    /// Every case's labels, one case after another.
    labels: Vec<u8>,
    /// What each case is graded by.
    truths: Vec<Truth>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    /// It has a label with this hash.
    Label(u64),
    Response,
    Nothing,
}

/// The rows of one input that have the same labels.
struct Agreeing {
    first_place: usize,
    rows: u64,
}

impl CopyFinder {
    pub fn add(&mut self, case: &Case, set: &CaseSet) {
        let hash_of = |picks: &[u8]| Truth::Label(self.hashers[0].hash_one(set.comparable(picks)));
        self.truths.push(match &case.logged {
            None => hash_of(&case.labels),
            Some(Logged { label: Some(label), .. }) => hash_of(&set.picks(&case.labels, label).unwrap_or_default()),
            Some(Logged { response: Some(_), .. }) => Truth::Response,
            Some(_) => Truth::Nothing,
        });
        let hash = self.hashers.each_ref().map(|hasher| hasher.hash_one(case.input()));
        self.inputs.push((hash, self.inputs.len()));
        self.labels.extend(&case.labels);
    }

    /// Notes the copies in `set`. Unless they are kept, each input keeps only the first row with its commonest label.
    pub fn finish(mut self, set: &mut CaseSet, store: &mut CaseStore, are_kept: bool) -> Result<(), Message> {
        let labels: Vec<&[u8]> = self.labels.chunks(set.questions.len()).collect();
        self.inputs.sort_unstable();
        let mut copies = Copies {
            are_kept,
            ..Copies::default()
        };
        let mut is_kept = vec![are_kept; labels.len()];
        let mut conflicts = Vec::new();
        for rows in self.inputs.chunk_by(|a, b| a.0 == b.0) {
            let groups = by_label(rows.iter().map(|&(_, place)| (self.truths[place], place)).collect());
            is_kept[groups[0].first_place] = true;
            copies.count += rows.len() as u64 - 1;
            if groups.len() > 1 {
                conflicts.push((rows[0].1, groups));
            }
        }
        copies.conflict_count = conflicts.len() as u64;
        conflicts.sort_by_key(|&(first_place, _)| first_place);
        for (_, groups) in conflicts.into_iter().take(CONFLICTS_LISTED) {
            let labels = groups.iter().map(|group| rival_label(group, set, store));
            copies.conflicts.push(Conflict {
                labels: labels.collect::<Result<_, _>>()?,
            });
        }
        let kept = || (0..labels.len()).filter(|&place| is_kept[place]);
        let truths: Vec<(Truth, usize)> = kept().map(|place| (self.truths[place], place)).collect();
        set.count = truths.len() as u64;
        set.without_label = truths.iter().filter(|(truth, _)| *truth >= Truth::Response).count() as u64;
        set.without_answer = truths.iter().filter(|(truth, _)| *truth == Truth::Nothing).count() as u64;
        if set.is_open() {
            let case = store.get(by_label(truths)[0].first_place)?;
            set.commonest = set
                .label_of(&case)
                .and_then(|label| set.picks(&case.labels, &label))
                .unwrap_or_default();
        } else if set.is_graded_by_agreement() {
            set.commonest = vec![0; set.questions.len()];
        } else {
            set.label_counts = label_counts(&Vec::from_iter(kept().map(|place| labels[place])), set);
            set.commonest = set.label_counts.iter().map(|counts| commonest(counts)).collect();
        }
        store.retain(&is_kept);
        set.copies = Some(copies);
        Ok(())
    }
}

/// Groups rows, each given with its place. The largest group is first, and then the earliest. Rows with no label have
/// a say only if all are so.
fn by_label(mut rows: Vec<(Truth, usize)>) -> Vec<Agreeing> {
    rows.sort_unstable();
    let best = rows[0].0;
    rows.retain(|&(truth, _)| truth == best || truth < Truth::Response);
    let groups = rows.chunk_by(|a, b| a.0 == b.0).map(|rows| Agreeing {
        first_place: rows[0].1,
        rows: rows.len() as u64,
    });
    let mut groups: Vec<Agreeing> = groups.collect();
    groups.sort_by_key(|group| (Reverse(group.rows), group.first_place));
    groups
}

fn rival_label(group: &Agreeing, set: &CaseSet, store: &CaseStore) -> Result<RivalLabel, Message> {
    let case = store.get(group.first_place)?;
    let parts: Vec<String> = set
        .label_of(&case)
        .unwrap_or_default()
        .values()
        .map(open_answer::written)
        .collect();
    Ok(RivalLabel {
        label: parts.join(", "),
        line: case.line,
        rows: group.rows,
    })
}

fn label_counts(cases: &[&[u8]], set: &CaseSet) -> Vec<Vec<u64>> {
    let mut counts: Vec<Vec<u64>> = set
        .questions
        .iter()
        .map(|question| vec![0; question.options.len()])
        .collect();
    for (question, label) in cases.iter().flat_map(|labels| CaseSet::asked(labels)) {
        counts[question][usize::from(label)] += 1;
    }
    counts
}

/// The first option wins a tie.
fn commonest(counts: &[u64]) -> u8 {
    (0..counts.len())
        .min_by_key(|&label| Reverse(counts[label]))
        .unwrap_or(0) as u8
}
