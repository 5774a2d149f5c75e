//! The sentences that say who is ahead of whom, and what is still open.

use shotclock_core::{Metric, Role};
use shotclock_wording::{Message, cost, list, message, number, percent};

use crate::ranking::{Comparison, Contender, Ranking};

/// How many sentences of one kind a large field gets. The ranking itself has every comparison.
const MOST_LINES: usize = 4;

/// What a verdict needs to know besides the ranking.
pub struct VerdictTerms<'a> {
    /// What a score measures.
    pub metric: &'a Metric,
    /// Whether the contest has a [champion](Ranking::champions). One of single decisions has a pick instead.
    pub names_a_champion: bool,
    /// How many seeds the ranking rests on.
    pub seeds: u64,
    /// What a seed is called: `seed` or `position`.
    pub seed_noun: &'a str,
    /// What one more would take.
    pub cost_of_seed: CostOfSeed,
}

/// What one more seed would take.
#[derive(Clone, Copy, Debug)]
pub enum CostOfSeed {
    /// No model is called.
    Nothing,
    Dollars(f64),
    /// This many calls, of which some have no known price.
    Calls(f64),
}

impl Ranking {
    /// Says who is ahead, which neighbours cannot be told apart, and which models do not beat a control.
    pub fn findings(&self, terms: &VerdictTerms) -> Vec<Message> {
        let subjects = self.subjects();
        let mut findings = Vec::from_iter(self.champion(terms).or(self.why_no_champion()));
        findings.extend(
            subjects
                .iter()
                .filter_map(|leader| self.lead(leader, &subjects))
                .take(MOST_LINES),
        );
        let neighbours = subjects.windows(2).filter_map(|pair| self.comparison(pair[0], pair[1]));
        let open = neighbours.filter(|comparison| !comparison.decided).take(MOST_LINES);
        findings.extend(open.map(|comparison| self.what_it_would_take(comparison, terms)));
        if subjects.len() == 1 {
            findings.push(message!("verdict-one-player"));
        }
        findings.extend(
            self.with_role(Role::Model)
                .filter_map(|model| self.doubt_from_controls(model))
                .take(MOST_LINES),
        );
        findings
    }

    /// The models, or everyone where there are too few models to compare.
    fn subjects(&self) -> Vec<&Contender> {
        let models: Vec<_> = self.with_role(Role::Model).collect();
        if models.len() > 1 {
            models
        } else {
            self.contenders.iter().collect()
        }
    }

    fn champion(&self, terms: &VerdictTerms) -> Option<Message> {
        let champions = self.champions();
        let first = champions.first().filter(|_| terms.names_a_champion)?;
        let finding = match self.points_among_models(&first.name) {
            Some(points) => message!("verdict-champion-by-matches", share = percent(points)),
            None => message!(
                "verdict-champion",
                score = number(terms.metric.score(first.rating.value)),
                unit = &terms.metric.unit,
                seeds = terms.seeds,
            ),
        };
        let names: Vec<&str> = champions.iter().map(|champion| champion.name.as_str()).collect();
        Some(finding.with("winners", names.len() as u64).with("names", list(&names)))
    }

    fn lead(&self, leader: &Contender, subjects: &[&Contender]) -> Option<Message> {
        let wins = self
            .comparisons
            .iter()
            .filter(|comparison| comparison.decided && comparison.leader == leader.name);
        let is_subject = |name: &&str| subjects.iter().any(|subject| subject.name == *name);
        let beaten: Vec<&str> = wins.map(|win| win.trailer.as_str()).filter(is_subject).collect();
        let last_placed = &subjects[subjects.len() - beaten.len()..];
        Some(match beaten.len() {
            0 => return None,
            3.. if beaten.len() + 1 == subjects.len() => message!("verdict-ahead-of-all", leader = &leader.name),
            3.. if last_placed.iter().all(|other| beaten.contains(&other.name.as_str())) => {
                message!(
                    "verdict-ahead-of-all-below",
                    leader = &leader.name,
                    next = &last_placed[0].name
                )
            }
            _ => message!("verdict-ahead", leader = &leader.name, others = list(&beaten)),
        })
    }

    pub fn what_it_would_take(&self, open: &Comparison, terms: &VerdictTerms) -> Message {
        let is_group = |name: &String| {
            self.contenders
                .iter()
                .any(|it| it.name == *name && it.players.len() > 1)
        };
        let finding = match open.more_seeds.map(rounded_up) {
            None if is_group(&open.leader) || is_group(&open.trailer) => message!("verdict-needs-samples"),
            None => message!("verdict-level"),
            Some(seeds) => {
                let finding = match terms.cost_of_seed {
                    CostOfSeed::Nothing => message!("verdict-needs-seeds"),
                    CostOfSeed::Dollars(usd) => {
                        message!("verdict-needs-paid-seeds", price = cost(usd * seeds as f64))
                    }
                    CostOfSeed::Calls(calls) => {
                        let calls = message!("calls", count = rounded_up((calls * seeds as f64) as u64));
                        message!("verdict-needs-paid-seeds", price = calls)
                    }
                };
                finding.with("more", message!("more-seeds", count = seeds, noun = terms.seed_noun))
            }
        };
        let is_title_in_doubt =
            terms.names_a_champion && matches!(self.champions()[..], [it] if it.name == open.leader);
        let doubt = if is_title_in_doubt {
            message!("doubt-of-title")
        } else {
            message!("doubt-of-order")
        };
        let with_names = |message: Message| message.with("leader", &open.leader).with("trailer", &open.trailer);
        with_names(finding).with("doubt", with_names(doubt))
    }

    fn doubt_from_controls(&self, model: &Contender) -> Option<Message> {
        self.with_role(Role::Control).find_map(|control| {
            let comparison = self.comparison(model, control)?;
            let leads = comparison.leader == model.name;
            let finding = match (comparison.decided, leads) {
                (true, true) => return None,
                (true, false) => message!("verdict-worse-than-control"),
                (false, true) if comparison.gap > 0.0 => message!("verdict-unproven-against-control"),
                (false, _) => message!("verdict-no-better-than-control"),
            };
            Some(finding.with("player", &model.name).with("control", &control.name))
        })
    }
}

/// Rounds up to two figures, since a forecast is no more exact than that.
pub fn rounded_up(number: u64) -> u64 {
    number.next_multiple_of(10u64.pow(number.max(1).ilog10().saturating_sub(1)))
}
