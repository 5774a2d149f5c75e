//! What a run shows. Everything here is derived from the run file alone, and no match is played again.

mod bots;
mod charts;
mod csv;
mod decisions;
mod drill;
pub mod format;
mod latency;
mod markdown;
mod plot;
mod ratings;
mod standings;
mod sweep;
mod table;
mod tables;
mod text;
mod usage;
mod verdict;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use shotclock_core::{ClockKind, Settings, Tick};
use shotclock_stats::Interval;

pub use bots::BotStanding;
pub use charts::Chart;
pub use decisions::MatchLog;
pub use drill::{Blunder, Calibrated, DrillFindings};
pub use latency::Latency;
pub use ratings::{Comparison, Contender, HeadToHead};
pub use sweep::{Crossing, Curve, Point, Sweep};
pub use table::Table;
pub use usage::Usage;

use crate::store::{MatchRecord, RunFile, Timing};
use crate::{Format, Result, Role, Setup, Shard};

/// The object that `--json` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub game: String,
    pub clock: ClockKind,
    pub complete: bool,
    /// Plain sentences: who is ahead of whom, and what is still open.
    pub verdict: Vec<String>,
    pub run: String,
    pub format: Format,
    pub rules: u32,
    pub settings: Settings,
    pub think_time_ms: Option<f64>,
    pub deadline_ms: Option<f64>,
    pub pace: f64,
    /// What ran the bots, if there are any.
    pub engine: Option<shotclock_players::bot::Engine>,
    pub first_seed: u64,
    /// The seeds that the standings rest on.
    pub seeds: u64,
    /// How many of those a forecast of cost rests on.
    #[serde(skip)]
    sampled_seeds: u64,
    pub seeds_planned: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// In rank order.
    pub players: Vec<Standing>,
    /// What the verdict compares, in rank order: the players, with a model's programs as one.
    pub contenders: Vec<Contender>,
    pub comparisons: Vec<Comparison>,
    pub head_to_head: Vec<HeadToHead>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drill: Option<DrillFindings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    pub matches: Vec<MatchLine>,
    #[serde(skip)]
    pub setup: Setup,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub name: String,
    pub kind: String,
    pub role: Role,
    pub matches: u64,
    /// In a solo game, a win is the best score on a seed, and a draw is a share of it.
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// The share of the points on offer: 1 for a win, and a half for a draw.
    pub points: Option<f64>,
    pub score_mean: Option<f64>,
    pub score_sd: Option<f64>,
    pub score_total: f64,
    /// The opponents' total, in a head-to-head game.
    pub score_against: f64,
    /// Elo head to head; else the mean score, which in a drill is the regret negated. A sweep has none.
    pub rating: Option<Interval>,
    /// Asks on the move channel that were answered or overtaken.
    pub decisions: u64,
    pub failures: BTreeMap<&'static str, u64>,
    pub latency_ms: Latency,
    /// In a merged run, since each shard called from a machine of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub latency_by_shard_ms: Vec<Latency>,
    pub within_deadline: Option<f64>,
    #[serde(flatten)]
    pub usage: Usage,
    /// For a hybrid, how many moves each half decided.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub decided_by: BTreeMap<String, u64>,
    /// How many matches ended each way.
    pub endings: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<BotStanding>,
    /// The game's own figures. One with no samples is null.
    pub stats: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MatchLine {
    pub id: u64,
    pub seed: u64,
    pub seats: Vec<Arc<str>>,
    #[serde(serialize_with = "whole_where_possible")]
    pub scores: Vec<f64>,
    pub ticks: Tick,
    pub hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Box<Timing>>,
    #[serde(skip)]
    scoreline: Vec<(usize, f64)>,
}

impl Report {
    pub fn new(run: &RunFile) -> Result<Self> {
        let (setup, seeds) = (run.setup.clone(), run.counted_seeds()?);
        let counted = seeds.len() as u64;
        let ids = 1..seeds.last().map_or(1, |last| 1 + (last + 1 - setup.first_seed) * setup.matches_per_seed());
        // Under --until-decided, more seeds would play only what the latest ones did.
        let sampled_seeds = if setup.format == Format::UntilDecided { counted.min(4) } else { counted };
        let sampled = if setup.format == Format::UntilDecided {
            ids.end - sampled_seeds * setup.matches_per_seed()..ids.end
        } else {
            ids.clone()
        };
        let (mut players, matches) = standings::compile(run, ids.clone(), sampled)?;
        let (sweep, drill) = (Sweep::new(&setup, &players, &matches), DrillFindings::new(run, ids, &matches)?);
        let assessment = ratings::assess(&setup, &matches);
        players.iter_mut().zip(assessment.ratings).for_each(|(player, rating)| player.rating = rating);
        players.sort_by(|a, b| b.merit().partial_cmp(&a.merit()).unwrap_or(std::cmp::Ordering::Equal));
        let millis = |time: std::time::Duration| time.as_micros() as f64 / 1e3;
        let report = Self {
            game: setup.game.clone(),
            clock: setup.clock.kind,
            complete: counted == setup.own_seed_count(),
            verdict: Vec::new(),
            format: setup.format.clone(),
            run: run.path().display().to_string(),
            rules: setup.rules,
            settings: setup.settings.clone(),
            think_time_ms: (setup.clock.kind == ClockKind::Paused).then(|| millis(setup.clock.think_time)),
            deadline_ms: setup.clock.deadline.map(millis),
            pace: setup.clock.pace,
            engine: setup.engine,
            first_seed: setup.first_seed,
            seeds: counted,
            sampled_seeds,
            seeds_planned: setup.own_seed_count(),
            shard: (setup.shard != Shard::WHOLE).then_some(setup.shard),
            players,
            contenders: assessment.contenders,
            comparisons: assessment.comparisons,
            head_to_head: assessment.head_to_head,
            drill,
            sweep,
            matches,
            setup,
        };
        Ok(Self { verdict: report.judge(), ..report })
    }
}

impl MatchLine {
    /// The finished matches among these.
    pub fn read(run: &RunFile, ids: impl IntoIterator<Item = u64>) -> Result<Vec<Self>> {
        let (names, mut lines) = (names(&run.setup), Vec::new());
        for id in ids {
            run.each_match(id..id + 1, |record| lines.push(Self::new(record, &names)))?;
        }
        Ok(lines)
    }

    fn new(record: MatchRecord, names: &[Arc<str>]) -> Self {
        Self {
            id: record.id,
            seed: record.seed,
            seats: record.seats.iter().map(|seat| names[seat.player].clone()).collect(),
            scores: record.seats.iter().map(|seat| seat.score).collect(),
            ticks: record.ticks,
            scoreline: record.scoreline(),
            hash: record.hash,
            timing: record.timing.map(Box::new),
        }
    }
}

/// Shared between match lines, of which there can be millions.
fn names(setup: &Setup) -> Vec<Arc<str>> {
    setup.entrants.iter().map(|entrant| entrant.name().into()).collect()
}

impl Standing {
    /// What players are ranked by: the rating, to less than a fit's rounding, and then the score difference.
    fn merit(&self) -> (Option<f64>, f64) {
        (self.rating.map(|rating| (rating.value * 1e4).round()), self.score_total - self.score_against)
    }

    pub fn failure_rate(&self) -> Option<f64> {
        (self.decisions > 0).then(|| self.failures.values().sum::<u64>() as f64 / self.decisions as f64)
    }
}

fn whole_where_possible<S: serde::Serializer>(scores: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    let number =
        |&score: &f64| if score.fract() == 0.0 { (score as i64).into() } else { serde_json::Value::from(score) };
    serializer.collect_seq(scores.iter().map(number))
}
