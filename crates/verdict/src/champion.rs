//! Who won the contest among the models.

use shotclock_core::Role;

use crate::ranking::{Contender, Ranking};

impl Ranking {
    /// The model with the best result among the models, or several that share it. The title says nothing about whether
    /// that lead is more than chance. It takes two models to have a champion, and no other player can be one.
    pub fn champions(&self) -> Vec<&Contender> {
        let models: Vec<&Contender> = self.with_role(Role::Model).collect();
        if models.len() < 2 {
            return Vec::new();
        }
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
