//! One player's results.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};
use shotclock_core::{Breakdown, Ratio, Role};
use shotclock_verdict::stats::Interval;

use crate::figures::bot_standing::BotStanding;
use crate::figures::latency::Latency;
use crate::figures::usage::Usage;

/// One player's results over the seeds that count. Its scores are negated if lower is better, as in a drill.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Standing {
    pub name: String,
    /// Its kind, such as `cpu` or `openai`.
    pub kind: String,
    pub role: Role,
    pub matches: u64,
    /// How many it won. In a solo task, a win is the best score on a seed.
    pub wins: u64,
    pub losses: u64,
    /// How many it drew. In a solo task, a draw is a share of the best score.
    pub draws: u64,
    /// Its share of the points on offer: 1 for a win, and a half for a draw.
    pub points: Option<f64>,
    pub score_mean: Option<f64>,
    /// The standard deviation of its scores.
    pub score_sd: Option<f64>,
    pub score_total: f64,
    /// The sum of its opponents' scores, head to head.
    pub score_against: f64,
    /// For one of several models, its results with every other kind of player left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub among_models: Option<Record>,
    /// Its Elo head to head, and otherwise its mean score. A sweep has none.
    pub rating: Option<Interval>,
    /// How many moves it was asked for.
    pub decisions: u64,
    /// How many of them failed in each way.
    pub failures: BTreeMap<&'static str, u64>,
    /// How long its moves took.
    pub latency_ms: Latency,
    /// The same for each shard of a merged run, since each one called from a machine of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub latency_by_shard_ms: Vec<Latency>,
    /// The share of its moves that met the deadline, if there is one.
    pub within_deadline: Option<f64>,
    /// The share that missed it by so little that a busy machine may be to blame.
    #[serde(skip)]
    pub(crate) late_by_lag: f64,
    /// For cases and drills, what 1,000 of its scored answers cost, if its price is known.
    pub cost_per_1000_usd: Option<f64>,
    /// For cases, how it did on each label.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub by_label: Option<BTreeMap<String, LabelResult>>,
    /// Its calls and what they cost.
    #[serde(flatten)]
    pub usage: Usage,
    /// For a hybrid, how many moves each half decided.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub decided_by: BTreeMap<String, u64>,
    /// How many of its matches ended in each way.
    pub endings: BTreeMap<String, u64>,
    /// For a bot, its times and errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub bot: Option<BotStanding>,
    /// The task's own figures. One with no samples is null.
    pub stats: Map<String, Value>,
    /// For each of the task's breakdowns, the total of each part.
    #[serde(skip_serializing_if = "Map::is_empty")]
    #[ts(as = "Option<BTreeMap<String, BTreeMap<String, u64>>>", optional)]
    pub breakdowns: Map<String, Value>,
}

/// How a player did on one label. A late answer is a miss.
#[derive(Clone, Copy, Debug, Serialize, ts_rs::TS)]
pub struct LabelResult {
    pub cases: u64,
    /// The share of the cases with this label to which it gave it.
    pub recall: Option<f64>,
    /// The share of the cases to which it gave this label that have it.
    pub precision: Option<f64>,
    #[serde(skip)]
    pub(crate) false_alarms: u64,
}

/// A player's results against some of the others.
#[derive(Clone, Copy, Debug, Default, Serialize, ts_rs::TS)]
#[ts(rename = "MatchTotals")]
pub struct Record {
    /// How many matches it won.
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub score_total: f64,
    /// The sum of its opponents' scores, head to head.
    pub score_against: f64,
}

impl Record {
    /// Its share of the points on offer: 1 for a win, and a half for a draw.
    pub(crate) fn points(&self) -> Option<f64> {
        let played = self.wins + self.losses + self.draws;
        Ratio::new(self.wins as f64 + self.draws as f64 / 2.0, played as f64).mean()
    }
}

impl Standing {
    /// The share of its moves that failed. A bot's failure ends its game, so for a bot it is the share of games.
    pub fn failure_rate(&self) -> Option<f64> {
        let chances = if self.bot.is_some() {
            self.endings.values().sum()
        } else {
            self.decisions
        };
        (chances > 0).then(|| self.failures.values().sum::<u64>() as f64 / chances as f64)
    }

    /// Whether it has failures that are a share of its moves. A bot's are counted in games, among its errors.
    pub(crate) fn has_failed_moves(&self) -> bool {
        self.bot.is_none() && !self.failures.is_empty()
    }

    /// What players are ranked by: the rating, rounded to hide a fit's own error, and then the score difference.
    pub(crate) fn rank_key(&self) -> (Option<f64>, f64) {
        (
            self.rating.map(|rating| (rating.value * 1e4).round()),
            self.score_total - self.score_against,
        )
    }

    /// Its results against everyone.
    pub(crate) fn overall(&self) -> Record {
        Record {
            wins: self.wins,
            losses: self.losses,
            draws: self.draws,
            score_total: self.score_total,
            score_against: self.score_against,
        }
    }

    /// Its total for each part of a breakdown.
    pub(crate) fn counts(&self, breakdown: &Breakdown) -> Vec<u64> {
        let count = |part: &str| self.breakdowns.get(&*breakdown.key)?.get(part)?.as_u64();
        breakdown.parts.iter().map(|part| count(part).unwrap_or(0)).collect()
    }

    pub(crate) fn is_model(&self) -> bool {
        self.role == Role::Model
    }

    /// Whether any of its moves took any time.
    pub(crate) fn is_timed(&self) -> bool {
        self.latency_ms.max > Some(0.0)
    }

    pub(crate) fn figure(&self, key: &str) -> Option<f64> {
        self.stats.get(key)?.as_f64()
    }
}
