//! Ratings with their intervals, and which players can be told apart.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::stats::{ALPHA, Estimate, Interval, Pentanomial, holm};
use serde::Serialize;
use shotclock_core::Role;

use crate::contest::{Contest, Group, Score, compared_pairs};
use crate::evidence::Evidence;
use crate::stopping::StoppingRule;

/// If a gap would take this many times the seeds played so far, that is no plan, only a sign that two players are level.
const FURTHEST_FORECAST: f64 = 100.0;

/// A contest's ratings and comparisons.
#[derive(Clone, Debug, Default, Serialize, ts_rs::TS)]
pub struct Ranking {
    /// Each player's own rating, in the contest's order.
    #[serde(skip)]
    pub ratings: Vec<Option<Interval>>,
    /// What the verdict compares, best first.
    pub contenders: Vec<Contender>,
    /// Each pair of contenders that is worth a verdict.
    pub comparisons: Vec<Comparison>,
    /// Each pair of players that has met.
    pub head_to_head: Vec<HeadToHead>,
    /// The contenders that were [set aside](Self::set_aside).
    #[serde(skip)]
    pub(crate) non_starters: Vec<String>,
}

/// What a verdict is about: a player, or a model with all the programs that it wrote.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Contender {
    /// The player's name, or the group's.
    pub name: String,
    pub role: Role,
    /// Its Elo head to head, and otherwise its mean merit.
    pub rating: Interval,
    pub players: Vec<String>,
    #[serde(skip)]
    members: Vec<usize>,
}

/// How two contenders compare.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Comparison {
    pub leader: String,
    pub trailer: String,
    /// The size of the lead, in the rating's unit.
    pub gap: f64,
    /// Whether the lead is more than chance, at an error rate of 5% over all the comparisons together.
    pub decided: bool,
    /// About how many more seeds would show a true gap of this size, four times in five. It is `None` once the lead is
    /// decided, and where the two are too close, or their programs too varied, for seeds to settle it.
    pub more_seeds: Option<u64>,
}

/// One player's results against another.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct HeadToHead {
    pub players: [String; 2],
    pub seeds: u64,
    /// The first player's share of the points.
    pub points: f64,
    /// The first player's lead, from these matches alone.
    pub elo: Interval,
}

impl Ranking {
    /// Ranks a contest from each seed's matches, each of which gives the scores of its seats.
    pub fn new(contest: &Contest, seeds: &[&[impl AsRef<[Score]>]]) -> Self {
        if seeds.is_empty() {
            return Self::default();
        }
        let rule = contest.stops_when_decided.then(|| {
            let mut rule = StoppingRule::new(contest);
            seeds.iter().for_each(|matches| rule.add_seed(matches));
            rule
        });
        Self::of_evidence(contest, &Evidence::new(contest, seeds), rule.as_ref())
    }

    /// `rule` has seen every seed, and is given if the contest stops when it is decided.
    pub(crate) fn of_evidence(contest: &Contest, evidence: &Evidence, rule: Option<&StoppingRule>) -> Self {
        let ratings: Vec<_> = (0..contest.players.len())
            .map(|player| evidence.rating(&contest.metric, &[player]))
            .collect();
        let groups = groups(contest);
        let contender = |members: &Vec<usize>| {
            let rating = match members[..] {
                [alone] => ratings[alone],
                _ => evidence.rating(&contest.metric, members),
            };
            Some(Contender {
                name: group_name(contest, members, &groups),
                role: contest.players[members[0]].role,
                rating: rating?,
                players: members
                    .iter()
                    .map(|&member| contest.players[member].name.clone())
                    .collect(),
                members: members.clone(),
            })
        };
        let mut contenders: Vec<Contender> = groups.iter().filter_map(contender).collect();
        contenders.sort_by(|a, b| b.rating.value.total_cmp(&a.rating.value));
        Self {
            comparisons: compare(evidence, &contenders, rule),
            head_to_head: pairings(contest, evidence),
            ratings,
            contenders,
            non_starters: Vec::new(),
        }
    }

    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &Contender> {
        self.contenders.iter().filter(move |contender| contender.role == role)
    }

    /// The comparison of the contenders that two players belong to, if they were compared.
    pub fn comparison_of_players(&self, a: &str, b: &str) -> Option<&Comparison> {
        self.comparison(self.contender_of(a)?, self.contender_of(b)?)
    }

    /// Whether one player is ahead of another by more than chance.
    pub fn is_ahead(&self, leader: &str, trailer: &str) -> bool {
        let comparison = self
            .comparison_of_players(leader, trailer)
            .zip(self.contender_of(leader));
        comparison.is_some_and(|(comparison, leader)| comparison.decided && comparison.leader == leader.name)
    }

    /// The contender that a player is, or is rated as a part of.
    pub fn contender_of(&self, player: &str) -> Option<&Contender> {
        let has_player = |contender: &&Contender| contender.players.iter().any(|name| name == player);
        self.contenders.iter().find(has_player)
    }

    /// The comparison of two contenders, if they were compared.
    pub fn comparison(&self, a: &Contender, b: &Contender) -> Option<&Comparison> {
        let names = [&a.name, &b.name];
        self.comparisons
            .iter()
            .find(|pair| names.contains(&&pair.leader) && names.contains(&&pair.trailer))
    }
}

fn compare(evidence: &Evidence, contenders: &[Contender], rule: Option<&StoppingRule>) -> Vec<Comparison> {
    let pairs = compared_pairs(&contenders.iter().map(|contender| contender.role).collect::<Vec<_>>());
    let pairs: Vec<[&Contender; 2]> = pairs
        .into_iter()
        .map(|pair| pair.map(|side| &contenders[side]))
        .collect();
    let gaps: Vec<Estimate> = pairs
        .iter()
        .map(|[a, b]| evidence.gap(&a.members, &b.members))
        .collect();
    // A run that stops when it likes what it sees must be judged by the rule that allows for that.
    let orders: Vec<Option<Ordering>> = if let Some(rule) = rule {
        pairs
            .iter()
            .map(|[a, b]| rule.verdict(a.members[0], b.members[0]))
            .collect()
    } else {
        let decided = holm(&gaps.iter().map(Estimate::p_value).collect::<Vec<_>>());
        decided
            .into_iter()
            .zip(&gaps)
            .map(|(is_decided, gap)| is_decided.then(|| gap.value.total_cmp(&0.0)))
            .collect()
    };
    let open_count = orders.iter().filter(|order| order.is_none()).count();
    let mut comparisons = Vec::new();
    for (([a, b], gap), order) in pairs.into_iter().zip(gaps).zip(orders) {
        // No further seed can settle a comparison with a model that was dropped.
        let is_dropped = |side: &Contender| rule.is_some_and(|rule| rule.has_dropped(side.members[0]));
        if order.is_none() && (is_dropped(a) || is_dropped(b)) {
            continue;
        }
        let seeds = evidence.shared_seeds(a.members[0], b.members[0]);
        let [leader, trailer] = if order.map_or(gap.value < 0.0, Ordering::is_lt) {
            [b, a]
        } else {
            [a, b]
        };
        let growth = gap.growth_to_detect(ALPHA / open_count.max(1) as f64);
        let are_single_players = a.members.len() == 1 && b.members.len() == 1;
        let can_forecast = order.is_none() && are_single_players && growth < FURTHEST_FORECAST;
        comparisons.push(Comparison {
            leader: leader.name.clone(),
            trailer: trailer.name.clone(),
            gap: gap.value.abs(),
            decided: order.is_some(),
            more_seeds: can_forecast.then(|| (seeds as f64 * (growth - 1.0).max(0.5)).ceil() as u64),
        });
    }
    comparisons
}

/// The players of each contender. The stopping rule and Elo compare single players, so they make no groups.
fn groups(contest: &Contest) -> Vec<Vec<usize>> {
    let may_group = !contest.stops_when_decided && !contest.is_head_to_head;
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, player) in contest.players.iter().enumerate() {
        let belongs =
            |members: &&mut Vec<usize>| player.group.is_some() && contest.players[members[0]].group == player.group;
        match groups.iter_mut().find(belongs).filter(|_| may_group) {
            Some(members) => members.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

fn group_name(contest: &Contest, members: &[usize], groups: &[Vec<usize>]) -> String {
    let group_of = |members: &[usize]| contest.players[members[0]].group.as_ref();
    let Some(Group { label, author }) = group_of(members).filter(|_| members.len() > 1) else {
        return contest.players[members[0]].name.clone();
    };
    let namesakes = groups
        .iter()
        .filter_map(|other| group_of(other))
        .filter(|other| other.label == *label);
    if namesakes.count() > 1 {
        format!("{label} by {author}")
    } else {
        label.clone()
    }
}

fn pairings(contest: &Contest, evidence: &Evidence) -> Vec<HeadToHead> {
    let Evidence::HeadToHead { meetings, .. } = evidence else {
        return Vec::new();
    };
    let mut results = BTreeMap::<[usize; 2], Pentanomial>::new();
    for meeting in meetings.iter().flatten() {
        results
            .entry(meeting.players)
            .or_default()
            .add(meeting.points / meeting.matches);
    }
    let pairing = |(players, results): ([usize; 2], Pentanomial)| HeadToHead {
        players: players.map(|player| contest.players[player].name.clone()),
        seeds: results.seeds() as u64,
        points: results.share().value,
        elo: results.tempered().elo(),
    };
    results.into_iter().map(pairing).collect()
}
