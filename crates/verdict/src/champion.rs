//! Who won the contest among the models.

use shotclock_core::Role;
use shotclock_wording::{Message, message};

use crate::ranking::{Contender, Ranking};

impl Ranking {
    /// Takes the names of the bots that forfeited every game before they scored. Such a bot is never a champion, and
    /// more seeds would settle nothing about it, so it keeps only the comparisons that are decided.
    pub fn set_aside(&mut self, bots: &[&str]) {
        let is_non_starter = |contender: &Contender| contender.players.iter().all(|name| bots.contains(&name.as_str()));
        self.contenders.sort_by_key(is_non_starter);
        let non_starters = self.contenders.iter().filter(|contender| is_non_starter(contender));
        self.non_starters = non_starters.map(|contender| contender.name.clone()).collect();
        self.comparisons.retain(|pair| {
            pair.decided || !self.non_starters.contains(&pair.leader) && !self.non_starters.contains(&pair.trailer)
        });
    }

    pub(crate) fn why_no_champion(&self) -> Option<Message> {
        let has_rivals = self.with_role(Role::Model).count() > 1;
        (has_rivals && self.champions().is_empty()).then(|| message!("bots-no-champion"))
    }

    /// The model with the best result among the models, or several that share it. The title says nothing about whether
    /// that lead is more than chance. It takes two models to have a champion, and no other player can be one.
    pub fn champions(&self) -> Vec<&Contender> {
        let mut models: Vec<&Contender> = self.with_role(Role::Model).collect();
        if models.len() < 2 {
            return Vec::new();
        }
        models.retain(|model| !self.non_starters.contains(&model.name));
        let result = |model: &Contender| self.points_among_models(&model.name).unwrap_or(model.rating.value);
        let best = models.iter().map(|model| result(model)).fold(f64::MIN, f64::max);
        models.into_iter().filter(|model| result(model) == best).collect()
    }

    /// Head to head, a model's share of the points against the other models. Each opponent counts equally, since a run
    /// that stops when it is decided plays some pairs for longer than others.
    pub fn points_among_models(&self, name: &str) -> Option<f64> {
        let is_model = |name: &String| self.with_role(Role::Model).any(|model| model.name == *name);
        let pairings = self
            .head_to_head
            .iter()
            .filter(|pairing| pairing.players.iter().any(|player| player == name));
        let shares: Vec<f64> = pairings
            .filter(|pairing| pairing.players.iter().all(is_model))
            .map(|pairing| {
                if pairing.players[0] == name {
                    pairing.points
                } else {
                    1.0 - pairing.points
                }
            })
            .collect();
        // Rounding keeps the order of the additions from breaking a tie.
        (!shares.is_empty()).then(|| (shares.iter().sum::<f64>() / shares.len() as f64 * 1e9).round() / 1e9)
    }
}
