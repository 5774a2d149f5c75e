//! Decides which comparisons are settled, by a rule that stays valid however often it is consulted.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use crate::answers::Answers;
use crate::goal::{CaseTraits, Goal, Scored};
use crate::sample::Sample;
use crate::stats::BettingOnSize;
use crate::stats::{ALPHA, Betting};
use shotclock_core::Role;

use crate::contest::{Contest, Score, compared_pairs, pair_and_points};

/// A test for each pair of players that a contest is about.
///
/// The scheduler and the report give it the same seeds in the same order, so they agree.
pub struct StoppingRule {
    tests: BTreeMap<[usize; 2], Betting>,
    /// How far apart two solo scores can be. It is `None` head to head.
    score_range: Option<f64>,
    /// The players among whom the best is sought, if losers are dropped. Otherwise it is empty.
    rivals: Vec<usize>,
    /// The controls that the last model must be told apart from, since it is no pick otherwise.
    controls: Vec<usize>,
    /// Each rival that was dropped, and the one that it was shown to be behind.
    dropped_by: BTreeMap<usize, usize>,
    goal: Goal,
    /// For two rivals, the test that the first is within the margin of the second.
    within_margin: BTreeMap<[usize; 2], BettingOnSize>,
    /// For each player, the share that each requirement bounds.
    required_shares: Vec<Vec<Sample>>,
    costs: Vec<f64>,
}

impl StoppingRule {
    /// Starts with nothing settled. A solo contest needs a metric with both bounds.
    pub fn new(contest: &Contest) -> Self {
        let pairs = compared_pairs(&contest.players.iter().map(|player| player.role).collect::<Vec<_>>());
        let rivals = rivals(contest);
        let test = |pair: &[usize; 2]| {
            // The error to guard against is dropping the best model, and only its own tests can do that.
            let are_rivals = pair.iter().all(|player| rivals.contains(player));
            let tests = if are_rivals { rivals.len() - 1 } else { pairs.len() };
            (*pair, Betting::new(ALPHA / tests as f64))
        };
        let role = |player: &usize| contest.players[*player].role;
        let seeks_a_model = rivals.first().map(role) == Some(Role::Model);
        Self {
            controls: (0..contest.players.len())
                .filter(|player| seeks_a_model && role(player) == Role::Control)
                .collect(),
            tests: pairs.iter().map(test).collect(),
            score_range: (!contest.is_head_to_head).then(|| contest.metric.range().unwrap_or(f64::INFINITY)),
            rivals,
            dropped_by: BTreeMap::new(),
            goal: Goal::default(),
            within_margin: BTreeMap::new(),
            required_shares: vec![Vec::new(); contest.players.len()],
            costs: vec![0.0; contest.players.len()],
        }
    }

    /// Has the rule seek this goal on cases. `costs` says which players are cheaper than which, in any unit.
    pub fn seeking(mut self, goal: &Goal, costs: Vec<f64>) -> Self {
        let test = BettingOnSize::new(ALPHA / self.rivals.len().saturating_sub(1).max(1) as f64);
        for &first in &self.rivals {
            let others = self.rivals.iter().filter(|&&second| second != first);
            self.within_margin
                .extend(others.map(|&second| ([first, second], test.clone())));
        }
        self.required_shares
            .fill(vec![Sample::default(); goal.requirements.len()]);
        Self {
            goal: goal.clone(),
            costs,
            ..self
        }
    }

    pub(crate) fn after_answers(contest: &Contest, answers: &Answers, deadline: Option<Duration>) -> Self {
        let mut rule = Self::new(contest).seeking(&answers.goal, vec![0.0; answers.players.len()]);
        for (place, &case) in answers.cases.iter().enumerate() {
            rule.add_case(case, |player| {
                Some(answers.players[player].answers.get(place)?.scored(deadline))
            });
        }
        rule
    }

    pub fn add_seed(&mut self, matches: &[impl AsRef<[Score]>]) {
        if self.score_range.is_some() {
            let scores = matches.iter().flat_map(AsRef::as_ref);
            let merits: BTreeMap<usize, f64> = scores.map(|score| (score.player, score.merit)).collect();
            return self.add_solo_seed(1.0, |player| merits.get(&player).copied());
        }
        let mut gaps = BTreeMap::<[usize; 2], f64>::new();
        for (pair, points) in matches.iter().filter_map(|scores| pair_and_points(scores.as_ref())) {
            *gaps.entry(pair).or_default() += points - 0.5;
        }
        for (pair, gap) in gaps {
            self.tests.entry(pair).and_modify(|test| test.add(gap));
        }
    }

    /// Takes the next case, as how it went for each player that answered it.
    pub fn add_case(&mut self, case: CaseTraits, scored_of: impl Fn(usize) -> Option<Scored>) {
        let weight = case.weight / self.goal.heaviest();
        for (player, shares) in self.required_shares.iter_mut().enumerate() {
            let observed = scored_of(player)
                .into_iter()
                .flat_map(|scored| self.goal.observe(case, scored));
            for (share, value) in shares.iter_mut().zip(observed) {
                value.into_iter().for_each(|value| share.add(value, weight));
            }
        }
        for (&[first, second], test) in &mut self.within_margin {
            if let Some((first, second)) = scored_of(first).zip(scored_of(second)) {
                test.add(
                    (first.merit - second.merit + self.goal.margin) * weight,
                    self.goal.margin * weight,
                );
            }
        }
        self.add_solo_seed(weight, |player| Some(scored_of(player)?.merit));
    }

    /// Takes the next seed of a solo contest, as its weight from 0 to 1 and the merit of each player that played it.
    fn add_solo_seed(&mut self, weight: f64, merit_of: impl Fn(usize) -> Option<f64>) {
        let range = self.score_range.unwrap_or(f64::INFINITY);
        // A dropped model's later scores are ignored, so that completing it changes no verdict.
        let merit_of = |player| merit_of(player).filter(|_| !self.dropped_by.contains_key(&player));
        let mut losses = Vec::new();
        for (&[a, b], test) in &mut self.tests {
            let Some((first, second)) = merit_of(a).zip(merit_of(b)) else {
                continue;
            };
            // The player in use need only be matched to within the margin.
            let handicap = |player| {
                if self.goal.standard == Some(player) {
                    self.goal.margin
                } else {
                    0.0
                }
            };
            test.add(weight * (first - handicap(a) - second + handicap(b)) / (range + handicap(a) + handicap(b)));
            if self.rivals.contains(&a) && self.rivals.contains(&b) {
                losses.extend(test.verdict().map(|order| if order.is_lt() { (a, b) } else { (b, a) }));
            }
        }
        losses.retain(|&(_, winner)| self.can_outdo(winner) && self.is_shown_to_meet_requirements(winner));
        self.dropped_by.extend(losses);
    }

    /// By agreement, it matters only how a model compares with the player in use.
    fn can_outdo(&self, player: usize) -> bool {
        self.goal.standard.is_none_or(|standard| standard == player)
    }

    fn is_shown_to_meet_requirements(&self, player: usize) -> bool {
        let mut shares = self.goal.requirements.iter().zip(&self.required_shares[player]);
        shares.all(|(requirement, share)| {
            share
                .share(ALPHA)
                .is_some_and(|it| requirement.allows(it.low) && requirement.allows(it.high))
        })
    }

    pub(crate) fn is_within_margin(&self, player: usize, of: usize) -> bool {
        self.within_margin
            .get(&[player, of])
            .is_some_and(BettingOnSize::is_shown)
    }

    /// How player `a` compares with player `b`, if that is settled.
    pub fn verdict(&self, a: usize, b: usize) -> Option<Ordering> {
        self.tested_verdict(a, b)
            .or_else(|| self.is_behind_by_inference(a, b).then_some(Ordering::Less))
            .or_else(|| self.is_behind_by_inference(b, a).then_some(Ordering::Greater))
    }

    /// Whether every comparison is settled or, if losers are dropped, whether the cheapest model left is as good
    /// as any other, and has been told apart from the controls.
    pub fn is_decided(&self) -> bool {
        if self.rivals.is_empty() {
            return self.open_pairs().next().is_none();
        }
        let left: Vec<usize> = self
            .rivals
            .iter()
            .copied()
            .filter(|&rival| !self.has_dropped(rival))
            .collect();
        let lowest_cost = left
            .iter()
            .map(|&model| self.costs[model])
            .fold(f64::INFINITY, f64::min);
        let will_do = |&model: &usize| {
            let is_as_good =
                |&other: &usize| other == model || !self.can_outdo(other) || self.is_within_margin(model, other);
            self.costs[model] == lowest_cost
                && left.iter().all(is_as_good)
                && self.is_shown_to_meet_requirements(model)
                && self
                    .controls
                    .iter()
                    .all(|&control| self.verdict(model, control).is_some())
        };
        left.is_empty() || left.iter().any(will_do)
    }

    /// Whether a match of these players would add to a comparison that is still open. If losers are dropped, everyone
    /// else is wanted.
    pub fn wants(&self, players: &[usize]) -> bool {
        if self.rivals.is_empty() {
            self.open_pairs()
                .any(|pair| players.iter().all(|player| pair.contains(player)))
        } else {
            !players.iter().any(|&player| self.has_dropped(player))
        }
    }

    pub fn has_dropped(&self, player: usize) -> bool {
        self.dropped_by.contains_key(&player)
    }

    fn tested_verdict(&self, a: usize, b: usize) -> Option<Ordering> {
        let verdict = self.tests.get(&[a.min(b), a.max(b)])?.verdict()?;
        Some(if a < b { verdict } else { verdict.reverse() })
    }

    /// A dropped model is behind the one that it lost to, and so behind whichever that one lost to.
    fn is_behind_by_inference(&self, loser: usize, other: usize) -> bool {
        std::iter::successors(self.dropped_by.get(&loser), |winner| self.dropped_by.get(winner))
            .take(self.dropped_by.len())
            .any(|&winner| winner == other)
    }

    fn open_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.tests
            .iter()
            .filter(|(_, test)| test.verdict().is_none())
            .map(|(&pair, _)| pair)
    }
}

/// The models of a contest that drops losers or, if it has none, everyone but the controls.
fn rivals(contest: &Contest) -> Vec<usize> {
    let has_models = contest.players.iter().any(|player| player.role == Role::Model);
    let role = if has_models { Role::Model } else { Role::Reference };
    let rivals: Vec<usize> = (0..contest.players.len())
        .filter(|&player| contest.players[player].role == role)
        .collect();
    // A lone model would be the best before its first seed, so it is tested against the other players instead.
    if contest.drops_losers && !contest.is_head_to_head && rivals.len() > 1 {
        rivals
    } else {
        Vec::new()
    }
}

/// The places of the seeds in the same round as the one in this place, counting from 0.
///
/// Who plays is chosen once a round, from all earlier rounds, so it depends on neither timing nor `--jobs`.
/// Rounds grow with the run, which keeps providers busy and overshoots by a quarter at most.
pub fn round_containing(place: u64) -> Range<u64> {
    let mut round = 0..4;
    while !round.contains(&place) {
        round = round.end..round.end + (round.end / 4).max(4);
    }
    round
}
