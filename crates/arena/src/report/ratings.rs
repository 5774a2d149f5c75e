//! Ratings with their intervals, and which players can be told apart.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;
use shotclock_stats::{
    ALPHA, Estimate, Interval, Meeting, Pentanomial, Ratings, WEAK_PRIOR_ELO, clustered_difference, clustered_mean,
    holm,
};

use super::MatchLine;
use crate::sequential::{Sequential, compared_pairs};
use crate::{Format, Role, Setup};

/// What a verdict is about: a player, or a model with all the programs that it wrote.
#[derive(Clone, Debug, Serialize)]
pub struct Contender {
    pub name: String,
    pub role: Role,
    pub rating: Interval,
    /// The names of its players.
    pub players: Vec<String>,
}

/// Two contenders, the one that leads first.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub leader: String,
    pub trailer: String,
    /// In the rating's unit.
    pub gap: f64,
    /// Whether the lead is more than chance, at an error rate of 5% over all the comparisons together.
    pub decided: bool,
    /// About how many more seeds would show a true gap of this size, four times in five. `None` once it is
    /// decided, and where the two are too close, or their programs too varied, for seeds to settle it.
    pub more_seeds: Option<u64>,
}

/// One player's results against another.
#[derive(Clone, Debug, Serialize)]
pub struct HeadToHead {
    pub players: [String; 2],
    pub seeds: u64,
    /// The first player's share of the points.
    pub points: f64,
    /// The first player's lead, from these matches alone.
    pub elo: Interval,
}

#[derive(Default)]
pub(super) struct Assessment {
    /// By entrant.
    pub ratings: Vec<Option<Interval>>,
    /// In rank order.
    pub contenders: Vec<Contender>,
    pub comparisons: Vec<Comparison>,
    pub head_to_head: Vec<HeadToHead>,
}

/// More seeds than this many times those played is no plan, only a sign that two players are level.
const FURTHEST_FORECAST: f64 = 100.0;

enum Evidence {
    HeadToHead(Box<Ratings>),
    /// Each entrant's score on each seed that it played.
    Solo(Vec<Vec<f64>>),
}

pub(super) fn assess(setup: &Setup, matches: &[MatchLine]) -> Assessment {
    let players = setup.entrants.len();
    let seeds: Vec<&[MatchLine]> = matches.chunk_by(|a, b| a.seed == b.seed).collect();
    if seeds.is_empty() || matches!(setup.format, Format::Sweep { .. }) {
        return Assessment { ratings: vec![None; players], ..Assessment::default() };
    }
    let mut head_to_head = Vec::new();
    let evidence = if setup.seats == 1 {
        let mut scores = vec![Vec::new(); players];
        matches.iter().flat_map(|line| &line.scoreline).for_each(|&(player, score)| scores[player].push(score));
        Evidence::Solo(scores)
    } else {
        let meetings: Vec<Vec<Meeting>> = seeds.iter().map(|seed| meetings(seed)).collect();
        head_to_head = pairings(setup, &meetings);
        Evidence::HeadToHead(Box::new(Ratings::fit(players, &meetings, WEAK_PRIOR_ELO)))
    };
    let ratings: Vec<Option<Interval>> = (0..players).map(|player| evidence.rating(setup, &[player])).collect();

    let rated = |(name, members): (String, Vec<usize>)| {
        let rating = if let [alone] = members[..] { ratings[alone] } else { evidence.rating(setup, &members) }?;
        let players = members.iter().map(|&member| setup.entrants[member].name().to_owned()).collect();
        Some((Contender { name, role: setup.entrants[members[0]].role, rating, players }, members))
    };
    let mut field: Vec<(Contender, Vec<usize>)> = groups(setup).into_iter().filter_map(rated).collect();
    field.sort_by(|(a, _), (b, _)| b.rating.value.total_cmp(&a.rating.value));
    let comparisons = compare(setup, &evidence, &field, &seeds);
    Assessment {
        ratings,
        contenders: field.into_iter().map(|(contender, _)| contender).collect(),
        comparisons,
        head_to_head,
    }
}

fn compare(
    setup: &Setup,
    evidence: &Evidence,
    field: &[(Contender, Vec<usize>)],
    seeds: &[&[MatchLine]],
) -> Vec<Comparison> {
    let pairs = compared_pairs(&field.iter().map(|(contender, _)| contender.role).collect::<Vec<_>>());
    let gaps: Vec<Estimate> = pairs.iter().map(|&(a, b)| evidence.gap(&field[a].1, &field[b].1)).collect();
    // A run that stops when it likes what it sees must be judged by the rule that allows for that.
    let verdicts: Vec<Option<Ordering>> = if setup.format == Format::UntilDecided {
        let mut sequential = Sequential::new(setup);
        seeds.iter().for_each(|seed| sequential.add_seed(seed.iter().map(|line| &line.scoreline[..])));
        pairs.iter().map(|&(a, b)| sequential.verdict(field[a].1[0], field[b].1[0])).collect()
    } else {
        let holds = holm(&gaps.iter().map(Estimate::p_value).collect::<Vec<_>>());
        holds.into_iter().zip(&gaps).map(|(holds, gap)| holds.then(|| gap.value.total_cmp(&0.0))).collect()
    };
    let open = verdicts.iter().filter(|verdict| verdict.is_none()).count();
    let comparison = |((&(a, b), gap), verdict): ((&(usize, usize), &Estimate), Option<Ordering>)| {
        let reversed = verdict.map_or(gap.value < 0.0, Ordering::is_lt);
        let [leader, trailer] = if reversed { [b, a] } else { [a, b] }.map(|side| field[side].0.name.clone());
        let growth = gap.growth_to_detect(ALPHA / open.max(1) as f64);
        let of_players = field[a].1.len() + field[b].1.len() == 2;
        let forecast = verdict.is_none() && of_players && growth < FURTHEST_FORECAST;
        let more_seeds = forecast.then(|| (seeds.len() as f64 * (growth - 1.0).max(0.5)).ceil() as u64);
        Comparison { leader, trailer, gap: gap.value.abs(), decided: verdict.is_some(), more_seeds }
    };
    pairs.iter().zip(&gaps).zip(verdicts).map(comparison).collect()
}

impl Evidence {
    fn rating(&self, setup: &Setup, members: &[usize]) -> Option<Interval> {
        match self {
            Self::HeadToHead(ratings) => Some(ratings.rating(members[0])),
            Self::Solo(scores) => {
                let samples = samples(scores, members);
                let interval = clustered_mean(&samples, width(scores, &samples))?.interval();
                Some(if setup.format == Format::Drill {
                    interval
                } else {
                    interval.map(|s| s.clamp(0.0, setup.best_score))
                })
            }
        }
    }

    fn gap(&self, a: &[usize], b: &[usize]) -> Estimate {
        match self {
            Self::HeadToHead(ratings) => ratings.gap(a[0], b[0]),
            Self::Solo(scores) => {
                let (a, b) = (samples(scores, a), samples(scores, b));
                let gap = clustered_difference(&a, &b, width(scores, &[&a[..], &b].concat()));
                gap.unwrap_or(Estimate { value: 0.0, error: 1.0, freedom: 1.0 })
            }
        }
    }
}

fn samples<'a>(scores: &'a [Vec<f64>], members: &[usize]) -> Vec<&'a [f64]> {
    members.iter().map(|&member| &scores[member][..]).collect()
}

/// How far from zero these players' scores reach, or anyone's if theirs are all zero.
fn width(everyone: &[Vec<f64>], samples: &[&[f64]]) -> f64 {
    let reach =
        |scores: &mut dyn Iterator<Item = &f64>| scores.map(|score| score.abs()).reduce(f64::max).filter(|&r| r > 0.0);
    reach(&mut samples.iter().copied().flatten()).or_else(|| reach(&mut everyone.iter().flatten())).unwrap_or(1.0)
}

/// The contenders' names and their entrants. The rule behind `--until-decided` compares single players.
fn groups(setup: &Setup) -> Vec<(String, Vec<usize>)> {
    let may_group = setup.format != Format::UntilDecided && setup.seats == 1;
    let mut groups: Vec<(Option<(&str, String)>, Vec<usize>)> = Vec::new();
    for (player, entrant) in setup.entrants.iter().enumerate() {
        let author = entrant.bot.as_ref().and_then(|bot| bot.signature()).map(|signature| signature.author());
        let key = entrant.group.as_deref().zip(author).filter(|_| may_group);
        match groups.iter_mut().find(|(other, _)| key.is_some() && *other == key) {
            Some((_, members)) => members.push(player),
            None => groups.push((key, vec![player])),
        }
    }
    let keys = || groups.iter().filter_map(|(key, _)| key.as_ref());
    let name = |key: &Option<(&str, String)>, members: &[usize]| match key {
        Some((label, author)) if members.len() > 1 => match keys().filter(|(other, _)| other == label).count() {
            1 => label.to_string(),
            _ => format!("{label} by {author}"),
        },
        _ => setup.entrants[members[0]].name().to_owned(),
    };
    groups.iter().map(|(key, members)| (name(key, members), members.clone())).collect()
}

/// One seed's matches, with both ends of a pairing together.
fn meetings(seed: &[MatchLine]) -> Vec<Meeting> {
    let mut meetings = BTreeMap::<[usize; 2], Meeting>::new();
    for line in seed {
        let [x, y] = line.scoreline[..] else { continue };
        let (first, second) = if x.0 < y.0 { (x, y) } else { (y, x) };
        let players = [first.0, second.0];
        let meeting = meetings.entry(players).or_insert(Meeting { players, matches: 0.0, points: 0.0 });
        meeting.matches += 1.0;
        meeting.points += f64::from(first.1.total_cmp(&second.1) as i8 + 1) / 2.0;
    }
    meetings.into_values().collect()
}

fn pairings(setup: &Setup, seeds: &[Vec<Meeting>]) -> Vec<HeadToHead> {
    let mut pairs = BTreeMap::<[usize; 2], Pentanomial>::new();
    seeds.iter().flatten().for_each(|m| pairs.entry(m.players).or_default().add(m.points / m.matches));
    let pairing = |(players, seeds): ([usize; 2], Pentanomial)| HeadToHead {
        players: players.map(|player| setup.entrants[player].name().to_owned()),
        seeds: seeds.seeds() as u64,
        points: seeds.share().value,
        elo: seeds.tempered().elo(),
    };
    pairs.into_iter().map(pairing).collect()
}
