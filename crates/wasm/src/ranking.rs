//! Ranks the bots of the page's contest, with the ranking and the wording of a run's report.

use std::collections::BTreeMap;

use serde::Serialize;
use shotclock_core::{GameTask, Metric, Role, Task};
use shotclock_verdict::stats::Interval;
use shotclock_verdict::{Contest, CostOfSeed, RankedPlayer, Ranking, Score, VerdictTerms};
use shotclock_wording::Message;

use crate::protocol::{BotScores, RankRequest};

#[derive(Serialize, ts_rs::TS)]
pub struct RankedBots {
    /// The bots, best first.
    standings: Vec<Standing>,
    /// The verdict's sentences. A bot that played alone has none, unless it forfeited.
    verdict: Vec<String>,
}

#[derive(Serialize, ts_rs::TS)]
struct Standing {
    name: String,
    mean: Interval,
}

/// Ranks bots that have all played the same seeds.
pub fn rank(request: &RankRequest) -> Result<RankedBots, Message> {
    let rules = shotclock_games::find(&request.game)?;
    let task = GameTask::new(rules, rules.configure(&request.set)?);
    let metric = &task.info().metric;
    let contest = Contest {
        players: request.bots.iter().map(ranked_player).collect(),
        metric: metric.clone(),
        is_head_to_head: false,
        stops_when_decided: false,
        drops_losers: false,
    };
    let seeds = matches_by_seed(&request.bots, metric);
    let mut ranking = Ranking::new(&contest, &seeds.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let non_starters = request.bots.iter().filter(|bot| is_non_starter(bot));
    ranking.set_aside(&non_starters.map(|bot| bot.name.as_str()).collect::<Vec<_>>());
    let mut findings = ranking.findings(&VerdictTerms {
        metric,
        names_a_champion: true,
        seeds: seeds.len() as u64,
        seed_noun: "seed",
        cost_of_seed: CostOfSeed::Nothing,
    });
    // It advises adding built-in players, which the page's contest cannot seat.
    findings.retain(|finding| finding.id != "verdict-one-player");
    findings.extend(request.bots.iter().filter_map(forfeits));
    let standings = ranking.contenders.into_iter().map(|contender| Standing {
        name: contender.name,
        mean: contender.rating.map(|merit| metric.score(merit)),
    });
    Ok(RankedBots {
        standings: standings.collect(),
        verdict: request.language.lines(&findings),
    })
}

fn is_non_starter(bot: &BotScores) -> bool {
    bot.forfeits.len() == bot.scores.len() && bot.scores.iter().all(|&score| score == 0.0)
}

fn forfeits(bot: &BotScores) -> Option<Message> {
    let mut causes = BTreeMap::new();
    for failure in &bot.forfeits {
        *causes.entry(failure.name()).or_default() += 1;
    }
    let causes = causes.iter().map(|(&cause, &games)| (cause, games));
    shotclock_wording::forfeits(&bot.name, bot.scores.len() as u64, causes)
}

fn ranked_player(bot: &BotScores) -> RankedPlayer {
    RankedPlayer {
        name: bot.name.clone(),
        role: Role::Model,
        group: None,
    }
}

/// Each bot plays each seed alone, so a match has one score.
fn matches_by_seed(bots: &[BotScores], metric: &Metric) -> Vec<Vec<[Score; 1]>> {
    let seeds = bots.iter().map(|bot| bot.scores.len()).min().unwrap_or(0);
    let matches = |seed: usize| {
        let merits = bots.iter().map(|bot| metric.merit(bot.scores[seed]));
        merits
            .enumerate()
            .map(|(player, merit)| [Score { player, merit }])
            .collect()
    };
    (0..seeds).map(matches).collect()
}
