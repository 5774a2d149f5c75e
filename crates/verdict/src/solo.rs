//! Ranks a solo contest that is too long to hold as matches.

use crate::contest::Contest;
use crate::evidence::Evidence;
use crate::ranking::Ranking;
use crate::stopping::StoppingRule;

impl Ranking {
    /// Gives what [`Ranking::new`] does for a solo contest, from each player's merits in order of seed. A player that
    /// was cut short has a shorter list.
    pub fn of_solo_merits(contest: &Contest, merits: Vec<Vec<f64>>) -> Self {
        let seeds = merits.iter().map(Vec::len).max().unwrap_or(0);
        if seeds == 0 {
            return Self::default();
        }
        let rule = contest.stops_when_decided.then(|| {
            let mut rule = StoppingRule::new(contest);
            for seed in 0..seeds {
                rule.add_solo_seed(|player| merits[player].get(seed).copied());
            }
            rule
        });
        Self::of_evidence(contest, &Evidence::solo(&contest.metric, merits), rule.as_ref())
    }
}
