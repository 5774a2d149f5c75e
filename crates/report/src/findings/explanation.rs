//! A paragraph on why each player won or lost. Every sentence restates a count from the run.

use serde::Serialize;
use shotclock_core::{Breakdown, BreakdownKind, Failure, Role};
use shotclock_verdict::stats::{ALPHA, proportion};
use shotclock_wording::{Message, joined, message, percent};

use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::sections::breakdowns::{leading_steps, of_kind, part_name};

/// A larger field explains its leaders. JSON has everyone's counts.
const MOST_EXPLAINED: usize = 12;
/// A cause or a kind of failure is named if it has this share.
const NOTABLE_SHARE: f64 = 0.1;
const MOST_CAUSES: usize = 4;
/// A habit, or something that setbacks had in common, must be shown to hold more often than this.
const USUAL_SHARE: f64 = 0.5;

/// Why one player won or lost.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Explanation {
    pub player: String,
    pub sentences: Vec<String>,
    /// The same sentences as data.
    pub findings: Vec<Message>,
}

/// Explains each player but the controls, which are explained only if there is no model.
pub(crate) fn explain(summary: &Summary, findings_on: impl Fn(&Standing) -> Vec<Message>) -> Vec<Explanation> {
    let has_models = summary.models().next().is_some();
    let mut players = summary.ranked_first();
    players.retain(|player| player.role != Role::Control || !has_models);
    let explained = players.into_iter().filter_map(|player| {
        let findings = findings_on(player);
        (!findings.is_empty()).then(|| Explanation {
            player: player.name.clone(),
            sentences: summary.language.lines(&findings),
            findings,
        })
    });
    explained.take(MOST_EXPLAINED).collect()
}

/// What a player's matches show. A run that stored no breakdowns explains nothing.
pub(crate) fn of_matches(summary: &Summary, player: &Standing) -> Vec<Message> {
    if summary.setup.breakdowns.is_empty() || player.matches == 0 {
        return Vec::new();
    }
    let mut findings = Vec::from_iter(result(summary, player));
    findings.extend(unanswered(player));
    let mut setbacks = 0;
    for breakdown in &summary.setup.breakdowns {
        let counts = player.counts(breakdown);
        match breakdown.kind {
            BreakdownKind::Setbacks => {
                setbacks = counts.iter().sum();
                findings.push(shares(breakdown, &counts));
            }
            BreakdownKind::Gains => findings.push(shares(breakdown, &counts)),
            BreakdownKind::Circumstances => {
                let common = usual_parts(breakdown, &counts, setbacks);
                findings.extend((!common.is_empty()).then(|| message!("why-in-common", parts = joined(common))));
            }
            BreakdownKind::Race => findings.extend(race(summary, player, breakdown)),
            BreakdownKind::Choices => {}
        }
    }
    findings.extend(habits(summary, player));
    findings
}

fn result(summary: &Summary, player: &Standing) -> Option<Message> {
    let (record, rivals) = match player.among_models {
        Some(record) => (record, "models"),
        None => (player.overall(), "everyone"),
    };
    let finding = match summary.setup.seats {
        _ if summary.players.len() == 1 => return None,
        1 => message!("why-best-scores", seeds = record.wins + record.losses + record.draws),
        _ => message!("why-record", losses = record.losses),
    };
    Some(
        finding
            .with("rivals", rivals)
            .with("wins", record.wins)
            .with("draws", record.draws),
    )
}

/// Says how many of a player's answers were late or unusable, if either is common.
fn unanswered(player: &Standing) -> Vec<Message> {
    let failures = |kinds: [Failure; 2]| kinds.iter().filter_map(|kind| player.failures.get(kind.name())).sum();
    let late: u64 = failures([Failure::Late, Failure::Timeout]);
    let unusable = player.failures.values().sum::<u64>() - late;
    let finding = |finding: Message, count: u64| {
        let share = count as f64 / player.decisions as f64;
        (share >= NOTABLE_SHARE).then(|| finding.with("share", percent(share)))
    };
    let findings = [
        finding(message!("why-late"), late),
        finding(message!("why-unusable"), unusable),
    ];
    findings.into_iter().flatten().collect()
}

/// Gives a breakdown's total, and its largest parts.
fn shares(breakdown: &Breakdown, counts: &[u64]) -> Message {
    let total: u64 = counts.iter().sum();
    if total == 0 {
        return message!("why-none", key = &*breakdown.key);
    }
    let parts = breakdown.parts.iter().zip(counts);
    let parts = parts.map(|(part, &count)| (part_name(breakdown, part), count as f64 / total as f64));
    message!(
        "why-shares",
        key = &*breakdown.key,
        total,
        parts = largest(parts.collect())
    )
}

/// Lists the largest few of some shares, largest first.
pub(crate) fn largest(mut shares: Vec<(Message, f64)>) -> Message {
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let notable = shares.iter().filter(|(_, share)| *share >= NOTABLE_SHARE).count();
    shares.truncate(notable.clamp(1, MOST_CAUSES));
    joined(
        shares
            .into_iter()
            .map(|(name, share)| with_share(name, share))
            .collect(),
    )
}

fn with_share(name: Message, share: f64) -> Message {
    message!("part-with-share", part = name, share = percent(share))
}

/// The parts that held most of the time, by more than chance.
fn usual_parts(breakdown: &Breakdown, counts: &[u64], total: u64) -> Vec<Message> {
    let usual = breakdown.parts.iter().zip(counts).filter_map(|(part, &count)| {
        let share = (count as f64 / total.max(1) as f64).min(1.0);
        let is_usual = count > 0 && proportion(share, total as f64, ALPHA).low > USUAL_SHARE;
        is_usual.then(|| with_share(part_name(breakdown, part), share))
    });
    usual.collect()
}

fn habits(summary: &Summary, player: &Standing) -> Option<Message> {
    let habits = of_kind(summary, BreakdownKind::Choices).flat_map(|breakdown| {
        let counts = player.counts(breakdown);
        usual_parts(breakdown, &counts, counts.iter().sum())
    });
    let habits: Vec<Message> = habits.collect();
    (!habits.is_empty()).then(|| message!("why-habits", parts = joined(habits)))
}

/// Says when a ranked player took the lead in mean score for good, or last held it.
fn race(summary: &Summary, player: &Standing, breakdown: &Breakdown) -> Option<Message> {
    let leads = leading_steps(summary, player, breakdown);
    let last_lead = leads.iter().rposition(|&leads| leads)?;
    let step = |index: usize| percent((index + 1) as f64 / leads.len() as f64);
    Some(match leads.iter().rposition(|&leads| !leads) {
        None => message!("why-led-throughout"),
        Some(behind) if behind < last_lead => message!("why-led-from", step = step(behind + 1)),
        Some(_) => message!("why-led-until", step = step(last_lead)),
    })
}
