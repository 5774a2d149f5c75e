//! The figures of a run that every kind of experiment has.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use serde::Serialize;
use shotclock_core::{ClockKind, Error, PlayerColours, Result, Settings};
use shotclock_record::CaseLabels;
use shotclock_record::{Bills, CallLog, CallRecord, Entrant, MatchRecord, RunFile, Setup, Shard};
use shotclock_verdict::{Answers, Candidate, Objective};
use shotclock_verdict::{CostOfSeed, Ranking, VerdictTerms};
use shotclock_wording::{Language, Message, label, message, number, percent};

use crate::figures::answers::{AnswerTally, Costs, place_of};
use crate::figures::experiment::Experiment;
use crate::figures::latency::in_millis;
use crate::figures::match_line::MatchLine;
use crate::figures::standing::Standing;
use crate::figures::tally::Tallies;
use crate::figures::usage::{DroppedCalls, Usage, usages};
use crate::options::ReportOptions;

/// A run's conditions, standings and matches.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Summary {
    pub game: String,
    pub clock: ClockKind,
    /// Whether every seed is finished.
    pub complete: bool,
    /// The path of the run file.
    pub run: String,
    /// The day on which the run was begun, in UTC.
    pub date: String,
    /// The version of Shotclock that began it.
    pub version: String,
    /// What was played on each seed.
    pub format: Experiment,
    /// The version of the task's rules.
    pub rules: u32,
    pub settings: Settings,
    /// Under the paused clock, how long after its ask each answer landed.
    pub think_time_ms: Option<f64>,
    /// The time past which an answer was late.
    pub deadline_ms: Option<f64>,
    /// The speed of the world while a player thought.
    pub pace: f64,
    /// The JavaScript engine that ran the bots, if there are any.
    pub engine: Option<String>,
    /// For a simulator, whether one seed and the same actions gave the same episode when that was tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub repeatable: Option<bool>,
    pub first_seed: u64,
    /// How many seeds the standings rest on.
    pub seeds: u64,
    pub seeds_planned: u64,
    /// The part of the whole run that this is, if it is only a part.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub shard: Option<Shard>,
    /// The players, best first.
    pub players: Vec<Standing>,
    /// The players that were added later, and are left out of the standings until they catch up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub incomplete: Vec<Newcomer>,
    /// The calls of players that are no longer in the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub dropped: Option<DroppedCalls>,
    /// Who can be told apart from whom.
    #[serde(flatten)]
    pub ranking: Ranking,
    /// The matches that the standings rest on. It is empty for a run of cases that has over 100,000.
    pub matches: Vec<MatchLine>,
    pub matches_total: u64,
    /// The most that the pick may cost for 1,000 decisions, if there is such a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub max_usd_per_1000: Option<f64>,
    /// For cases, what the user wants of the pick.
    pub objective: Objective,
    /// If cases arrived at random times, how many were to do so each second for each player.
    pub rate: Option<f64>,
    /// For cases and drills, every answer.
    #[serde(skip)]
    pub(crate) answers: Option<Answers>,
    /// Whether the answers were graded against another deadline than the run's own.
    #[serde(skip)]
    pub(crate) is_regraded: bool,

    /// The language that the report is worded in.
    #[serde(skip)]
    pub language: Language,
    /// The colours that the charts must give to players.
    #[serde(skip)]
    pub colours: PlayerColours,
    /// Whether the charts are laid out for a phone.
    #[serde(skip)]
    pub has_narrow_charts: bool,
    #[serde(skip)]
    pub setup: Setup,
    /// The seeds of those matches, and any between them that this shard does not hold.
    #[serde(skip)]
    pub(crate) counted_seeds: Range<u64>,
    #[serde(skip)]
    cost_of_seed: CostOfSeed,
}

/// A player that was added to a run, and has yet to catch up.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Newcomer {
    pub name: String,
    pub seeds: u64,
    /// Its calls and what they cost.
    #[serde(flatten)]
    pub usage: Usage,
}

impl Newcomer {
    /// Takes the usage of each player that came after the run's stage.
    fn read(run: &RunFile, usages: Vec<Usage>) -> Result<Vec<Self>> {
        if usages.is_empty() {
            return Ok(Vec::new());
        }
        let seeds_by_players = run.seeds_by_players_finished()?;
        let entrants = run
            .whole_setup()
            .entrants
            .iter()
            .enumerate()
            .skip(run.setup.entrants.len());
        let newcomer = |((place, entrant), usage): ((usize, &Entrant), Usage)| Self {
            name: entrant.name().to_owned(),
            seeds: seeds_by_players.range(place + 1..).map(|(_, seeds)| seeds).sum(),
            usage,
        };
        Ok(entrants.zip(usages).map(newcomer).collect())
    }
}

impl Summary {
    /// Reads a run. Its players are in the setup's order, and have no ratings yet. `visit` sees each match that counts.
    pub(crate) fn read(
        run: &RunFile,
        options: &ReportOptions,
        labels: &CaseLabels,
        mut visit: impl FnMut(&MatchRecord),
    ) -> Result<Self> {
        let mut setup = run.graded_setup()?;
        setup.objective = options.objective.clone().or(setup.objective);
        let goal = setup.goal()?;
        let new_deadline = options
            .deadline
            .filter(|&deadline| Some(deadline) != setup.clock.deadline);
        setup.clock.deadline = options.deadline.or(setup.clock.deadline);
        let finished = run.counted_seeds()?;
        let seeds = finished.len() as u64;
        let counted_seeds = setup.first_seed..finished.last().map_or(setup.first_seed, |last| last + 1);
        let whole_setup = run.whole_setup();
        let mut bills = Bills::new(&setup, whole_setup, &finished);
        drop(finished);

        let truths = run.truths()?;
        let mut answers = (!setup.source.plays_whole_matches()).then(|| AnswerTally::new(&setup, goal, labels, truths));
        let mut tallies = Tallies::new(&setup, seeds);
        let add_match = |mut record: MatchRecord| {
            if let Some(answers) = &mut answers {
                // A model that was being completed when the run stopped may have gaps, and counts only up to the first.
                if tallies.matches_of(record.seats[0].player) != place_of(&setup, record.seed) {
                    return;
                }
                if new_deadline.is_some() {
                    record.seats[0].regrade(new_deadline);
                }
                answers.add(&record);
            }
            visit(&record);
            tallies.add(record);
        };
        let mut costs = vec![Costs::default(); whole_setup.entrants.len()];
        let path = run.path();
        // The calls take as long to read as the matches, so they are read at the same time, on their own connection.
        let read_calls = || {
            let calls = CallLog::open(path, whole_setup.entrants.len())?;
            let add_cost = |call: &CallRecord, bill_usd| costs[call.player].add(whole_setup, call, bill_usd);
            Ok((
                usages(&calls, whole_setup, &mut bills, add_cost)?,
                DroppedCalls::read(&calls)?,
            ))
        };
        let (mut usages, dropped) = std::thread::scope(|scope| -> Result<_> {
            let usages = scope.spawn(read_calls);
            run.each_match_of(counted_seeds.clone(), add_match)?;
            usages.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        let answers = answers.and_then(|answers| answers.finish(costs, &bills));
        if answers.is_none() && (new_deadline.is_some() || options.max_usd_per_1000.is_some()) {
            let is_a_drill = !setup.source.plays_whole_matches();
            return Err(Error::Input(if is_a_drill {
                message!("report-old-drill")
            } else {
                message!("report-cannot-regrade")
            }));
        }
        let incomplete = Newcomer::read(run, usages.split_off(setup.entrants.len()))?;
        let origin = run.origin()?;

        let (mut players, matches) = tallies.finish(usages);
        if let Some(answers) = &answers {
            for (player, answers) in players.iter_mut().zip(&answers.players) {
                player.cost_per_1000_usd = answers.cost_per_1000_usd().filter(|_| !answers.is_control);
            }
        }
        Ok(Self {
            game: setup.task.clone(),
            clock: setup.clock.kind,
            complete: seeds == setup.own_seed_count() && incomplete.is_empty(),
            incomplete,
            dropped,
            cost_of_seed: cost_of_seed(&bills, &setup),
            date: origin.created.split('T').next().unwrap_or_default().to_owned(),
            version: origin.version,
            run: run.path().display().to_string(),
            format: Experiment::of(&setup),
            rules: setup.task_version,
            settings: setup.settings.clone(),
            think_time_ms: (setup.clock.kind == ClockKind::Paused).then(|| in_millis(setup.clock.think_time)),
            deadline_ms: setup.clock.deadline.map(in_millis),
            pace: setup.clock.pace,
            engine: setup.engine.clone(),
            repeatable: setup.source.simulation().map(|simulator| simulator.is_repeatable),
            first_seed: setup.first_seed,
            seeds,
            seeds_planned: setup.own_seed_count(),
            shard: (setup.shard != Shard::WHOLE).then_some(setup.shard),
            matches_total: players.iter().map(|player| player.matches).sum::<u64>() / setup.seats as u64,
            players,
            ranking: Ranking::default(),
            matches,
            max_usd_per_1000: options.max_usd_per_1000,
            answers,
            objective: setup.objective.clone(),
            rate: setup.rate,
            is_regraded: new_deadline.is_some(),
            language: options.language,
            colours: PlayerColours::default(),
            has_narrow_charts: false,
            setup,
            counted_seeds,
        })
    }

    /// Rates the players from their matches.
    pub(crate) fn rate(&mut self) {
        let contest = self.setup.contest();
        let of_cases = self.answers.as_ref().filter(|_| self.setup.source.cases().is_some());
        self.ranking = if let Some(answers) = of_cases {
            Ranking::of_answers(&contest, answers, self.setup.clock.deadline)
        } else {
            Ranking::new(
                &contest,
                &self.matches.chunk_by(|a, b| a.seed == b.seed).collect::<Vec<_>>(),
            )
        };
        for (player, &rating) in self.players.iter_mut().zip(&self.ranking.ratings) {
            player.rating = rating;
            if self.objective.weight.is_some() {
                player.score_mean = rating.map(|weighted| weighted.value);
            }
        }
    }

    pub(crate) fn sort_players(&mut self) {
        self.players
            .sort_by(|a, b| b.rank_key().partial_cmp(&a.rank_key()).unwrap_or(Ordering::Equal));
    }

    /// Gives the pick the interval that allows for its having been chosen, wherever its score is shown.
    pub(crate) fn adopt_interval_of(&mut self, pick: &Candidate) {
        let standings = self.players.iter_mut().filter(|player| player.name == pick.player);
        standings.for_each(|player| player.rating = Some(pick.score));
        let contenders = self
            .ranking
            .contenders
            .iter_mut()
            .filter(|it| it.players == [&*pick.player]);
        contenders.for_each(|contender| contender.rating = pick.score);
    }

    /// Says who is ahead of whom.
    pub(crate) fn ranking_findings(&self, names_a_champion: bool) -> Vec<Message> {
        self.ranking.findings(&self.verdict_terms(names_a_champion))
    }

    pub(crate) fn verdict_terms(&self, names_a_champion: bool) -> VerdictTerms<'_> {
        VerdictTerms {
            metric: &self.setup.metric,
            names_a_champion,
            seeds: self.seeds,
            seed_noun: self.setup.source.seed_noun(),
            cost_of_seed: self.cost_of_seed,
        }
    }

    pub(crate) fn models(&self) -> impl Iterator<Item = &Standing> {
        self.players.iter().filter(|player| player.is_model())
    }

    /// The players that the standings rank, in their order: the models, or everyone if there is no model.
    pub(crate) fn ranked(&self) -> Vec<&Standing> {
        let mut models: Vec<&Standing> = self.models().collect();
        if models.is_empty() {
            return self.players.iter().collect();
        }
        // The sort is stable, so the rating breaks a tie.
        models.sort_by_cached_key(|model| Reverse(self.ranking.points_among_models(&model.name).map(f64::to_bits)));
        models
    }

    /// The ranked players, and then the rest.
    pub(crate) fn ranked_first(&self) -> Vec<&Standing> {
        let mut players = self.ranked();
        if players.len() < self.players.len() {
            players.extend(self.players.iter().filter(|player| !player.is_model()));
        }
        players
    }

    /// Whether a mean score is a share of the decisions, and has no unit.
    pub(crate) fn is_score_a_share(&self) -> bool {
        self.setup.metric.unit.is_empty()
    }

    pub(crate) fn is_agreement(&self) -> bool {
        self.setup
            .source
            .cases()
            .is_some_and(|set| set.is_graded_by_agreement())
    }

    /// How to write a mean score.
    pub(crate) fn score_format(&self) -> fn(f64) -> String {
        if self.is_score_a_share() { percent } else { number }
    }

    pub(crate) fn mean_score_label(&self) -> Message {
        let metric = &self.setup.metric;
        match &metric.label {
            _ if self.is_agreement() => message!("column-agreement"),
            Some(name) if self.is_score_a_share() => label(name),
            Some(name) => message!("named-score", label = label(name), unit = label(&metric.unit)),
            None => message!("mean-score", unit = &metric.unit),
        }
    }
}

fn cost_of_seed(bills: &Bills, setup: &Setup) -> CostOfSeed {
    let costs = || (0..setup.entrants.len()).filter_map(|player| bills.cost_of_seed(player));
    let calls: f64 = costs().map(|cost| cost.calls).sum();
    match costs().map(|cost| cost.usd).sum() {
        _ if calls == 0.0 => CostOfSeed::Nothing,
        Some(usd) if usd > 0.0 => CostOfSeed::Dollars(usd),
        _ => CostOfSeed::Calls(calls),
    }
}
