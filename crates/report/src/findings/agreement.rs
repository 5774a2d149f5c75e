//! What a run that is scored by agreement shows, and what labels would add.

use shotclock_verdict::Comparison;
use shotclock_verdict::stats::Interval;
use shotclock_wording::{Message, message, percent, shortlist};

use crate::figures::summary::Summary;

const LEADS_NAMED: usize = 4;

pub(crate) fn findings(summary: &Summary) -> Vec<Message> {
    let Some(labelled) = summary
        .answers
        .as_ref()
        .and_then(|answers| answers.labelled(summary.setup.clock.deadline))
    else {
        return Vec::new();
    };
    let current = summary
        .players
        .iter()
        .find(|player| Some(&player.name) == summary.objective.current.as_ref());
    let with_itself = current.and_then(|it| {
        Some(message!(
            "agreement-with-itself",
            player = &it.name,
            share = percent(it.figure("agreement")?)
        ))
    });
    let mut findings = Vec::from_iter(with_itself);

    let lead = |it: &Comparison| {
        message!(
            "agreement-lead",
            leader = &it.leader,
            trailer = &it.trailer,
            points = format!("{:.1}", 100.0 * it.gap)
        )
    };
    let comparisons = &summary.ranking.comparisons;
    findings.extend(comparisons.iter().filter(|it| it.decided).take(LEADS_NAMED).map(lead));
    let labelling = labelled.labelling();
    if labelling.disputed > 0 {
        let sentence = match comparisons.iter().all(|it| it.decided) || labelling.labelled == labelling.disputed {
            true => message!("agreement-labelled"),
            false => message!("agreement-needs-labels"),
        };
        findings.push(
            sentence
                .with("disputed", labelling.disputed)
                .with("labelled", labelling.labelled),
        );
    }
    findings.extend((labelling.skipped > 0).then(|| message!("agreement-skipped", count = labelling.skipped)));
    if let Some((count, scores)) = labelled.accuracies() {
        let score = |(player, it): (&str, Interval)| {
            message!(
                "agreement-score-of",
                player,
                score = percent(it.value),
                low = percent(it.low),
                high = percent(it.high)
            )
        };
        findings.push(message!(
            "agreement-sample",
            count,
            scores = shortlist(scores.into_iter().map(score).collect())
        ));
    }
    findings
}
