//! What the score of a classifier that was trained on the cases rests on.

use shotclock_core::CaseSet;
use shotclock_record::Setup;
use shotclock_wording::{Message, list, message};

/// With fewer cases of a label, a classifier has at most one to learn from when it answers another.
const FEWEST_CASES: u64 = 3;

pub(crate) fn findings(setup: &Setup, set: &CaseSet) -> Vec<Message> {
    let learners: Vec<_> = setup
        .entrants
        .iter()
        .filter_map(|entrant| Some((entrant.name(), entrant.training.as_ref()?)))
        .collect();
    if learners.is_empty() && (set.is_open() || set.is_graded_by_agreement()) {
        return Vec::new();
    }
    if learners.is_empty() {
        return vec![if setup.until_decided {
            message!("learned-is-free")
        } else {
            message!("learned-is-free-to-add")
        }];
    }
    let names: Vec<&str> = learners.iter().map(|(name, _)| *name).collect();
    let mut findings = vec![message!("learned-assumes", players = list(&names))];
    if let Some((_, training)) = learners
        .iter()
        .find(|(_, training)| training.cases < training.cases_available)
    {
        findings.push(message!(
            "learned-from-sample",
            some = training.cases,
            all = training.cases_available
        ));
    }
    let mut rare = Vec::new();
    for (question, counts) in set.label_counts.iter().enumerate() {
        let labels = (0..=u8::MAX)
            .zip(counts)
            .filter(|(_, count)| (1..FEWEST_CASES).contains(count));
        rare.extend(labels.map(|(value, _)| set.label_name(question, value)));
    }
    if !rare.is_empty() && learners.iter().any(|(_, training)| training.text_id.is_none()) {
        findings.push(message!("learned-rare-labels", labels = list(&rare)));
    }
    findings
}
