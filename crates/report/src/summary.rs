//! The figures of a run that every kind of experiment has.

use std::cmp::Ordering;
use std::ops::Range;

use serde::Serialize;
use shotclock_core::{ClockKind, Result, Settings};
use shotclock_record::{Experiment, RunFile, Setup, Shard};
use shotclock_verdict::{CostOfSeed, Ranking, VerdictTerms};
use shotclock_wording::{Message, message};

use crate::latency::in_millis;
use crate::match_line::MatchLine;
use crate::standing::Standing;
use crate::tally::tally;
use crate::usage::usages;

/// When pairs drop out as they are settled, more seeds would cost what this many of the latest did.
const LATEST_SEEDS: u64 = 4;

/// A run's conditions, standings and matches.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Summary {
    /// The task's name.
    pub game: String,
    /// The kind of clock.
    pub clock: ClockKind,
    /// Whether every seed is finished.
    pub complete: bool,
    /// The path of the run file.
    pub run: String,
    /// What was played on each seed.
    pub format: Experiment,
    /// The version of the task's rules.
    pub rules: u32,
    /// The task's settings.
    pub settings: Settings,
    /// Under the paused clock, how long after its ask each answer landed.
    pub think_time_ms: Option<f64>,
    /// The time past which an answer was late.
    pub deadline_ms: Option<f64>,
    /// The speed of the world while a player thought.
    pub pace: f64,
    /// The JavaScript engine that ran the bots, if there are any.
    pub engine: Option<String>,
    /// The first seed.
    pub first_seed: u64,
    /// How many seeds the standings rest on.
    pub seeds: u64,
    /// How many seeds the run is to have.
    pub seeds_planned: u64,
    /// The part of the whole run that this is, if it is only a part.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub shard: Option<Shard>,
    /// The players, best first.
    pub players: Vec<Standing>,
    /// Who can be told apart from whom.
    #[serde(flatten)]
    pub ranking: Ranking,
    /// The matches that the standings rest on.
    pub matches: Vec<MatchLine>,
    /// The run's setup.
    #[serde(skip)]
    pub setup: Setup,
    /// The ids of those matches, and of any between them that this shard does not hold.
    #[serde(skip)]
    pub(crate) counted_ids: Range<u64>,
    /// How many seeds a forecast of cost rests on.
    #[serde(skip)]
    sampled_seeds: u64,
}

impl Summary {
    /// Reads a run. Its players are in the setup's order, and have no ratings yet.
    pub(crate) fn read(run: &RunFile) -> Result<Self> {
        let setup = run.setup.clone();
        let counted_seeds = run.counted_seeds()?;
        let seeds = counted_seeds.len() as u64;
        let counted_ids = 1..counted_seeds.last().map_or(1, |&last| setup.match_ids_of(last).end);
        let sampled_seeds = if setup.contest().stops_when_decided {
            seeds.min(LATEST_SEEDS)
        } else {
            seeds
        };
        let first_sampled = counted_seeds.get((seeds - sampled_seeds) as usize);
        let sampled_ids = first_sampled.map_or(1, |&first| setup.match_ids_of(first).start)..counted_ids.end;
        let (players, matches) = tally(run, counted_ids.clone(), usages(run, sampled_ids)?)?;
        Ok(Self {
            game: setup.task.clone(),
            clock: setup.clock.kind,
            complete: seeds == setup.own_seed_count(),
            run: run.path().display().to_string(),
            format: setup.experiment.clone(),
            rules: setup.task_version,
            settings: setup.settings.clone(),
            think_time_ms: (setup.clock.kind == ClockKind::Paused).then(|| in_millis(setup.clock.think_time)),
            deadline_ms: setup.clock.deadline.map(in_millis),
            pace: setup.clock.pace,
            engine: setup.engine.clone(),
            first_seed: setup.first_seed,
            seeds,
            seeds_planned: setup.own_seed_count(),
            shard: (setup.shard != Shard::WHOLE).then_some(setup.shard),
            players,
            ranking: Ranking::default(),
            matches,
            setup,
            counted_ids,
            sampled_seeds,
        })
    }

    /// Rates the players from their matches.
    pub(crate) fn rate(&mut self) {
        let seeds: Vec<&[MatchLine]> = self.matches.chunk_by(|a, b| a.seed == b.seed).collect();
        self.ranking = Ranking::new(&self.setup.contest(), &seeds);
        self.players
            .iter_mut()
            .zip(&self.ranking.ratings)
            .for_each(|(player, &rating)| player.rating = rating);
    }

    pub(crate) fn sort_players(&mut self) {
        self.players
            .sort_by(|a, b| b.rank_key().partial_cmp(&a.rank_key()).unwrap_or(Ordering::Equal));
    }

    /// Says who is ahead of whom.
    pub(crate) fn ranking_findings(&self, names_a_champion: bool) -> Vec<Message> {
        self.ranking.findings(&VerdictTerms {
            metric: &self.setup.metric,
            names_a_champion,
            seeds: self.seeds,
            seed_noun: self.setup.experiment.seed_noun(),
            cost_of_seed: self.cost_of_seed(),
        })
    }

    fn cost_of_seed(&self) -> CostOfSeed {
        let usages = || self.players.iter().map(|player| &player.usage);
        let calls: u64 = usages().map(|usage| usage.sampled_calls).sum();
        let usd: Option<f64> = usages().map(|usage| usage.cost_usd.and(Some(usage.sampled_usd))).sum();
        match usd {
            _ if calls == 0 => CostOfSeed::Nothing,
            Some(usd) => CostOfSeed::Dollars(usd / self.sampled_seeds as f64),
            None => CostOfSeed::Calls(calls as f64 / self.sampled_seeds as f64),
        }
    }

    pub(crate) fn models(&self) -> impl Iterator<Item = &Standing> {
        self.players.iter().filter(|player| player.is_model())
    }

    /// The models, and then the other players.
    pub(crate) fn models_first(&self) -> impl Iterator<Item = &Standing> {
        self.models()
            .chain(self.players.iter().filter(|player| !player.is_model()))
    }

    /// What a mean score is called.
    pub(crate) fn mean_score_label(&self) -> Message {
        let metric = &self.setup.metric;
        match &metric.label {
            Some(label) => message!("named-score", label = label, unit = &metric.unit),
            None => message!("mean-score", unit = &metric.unit),
        }
    }
}
