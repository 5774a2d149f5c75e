//! Ranks single decisions, which can be too many to hold as matches.

use std::time::Duration;

use crate::answers::Answers;
use crate::contest::Contest;
use crate::evidence::Evidence;
use crate::ranking::Ranking;
use crate::stopping::StoppingRule;

impl Ranking {
    /// Gives what [`Ranking::new`] does for a solo contest, under this deadline and the answers' weights.
    pub fn of_answers(contest: &Contest, answers: &Answers, deadline: Option<Duration>) -> Self {
        if answers.cases.is_empty() {
            return Self::default();
        }
        let rule = contest
            .stops_when_decided
            .then(|| StoppingRule::after_answers(contest, answers, deadline));
        let merits = answers
            .players
            .iter()
            .map(|player| player.scored(deadline).map(|it| it.merit).collect());
        let weights = answers.cases.iter().map(|case| case.weight).collect();
        let mut ranking = Self::of_evidence(
            contest,
            &Evidence::solo(&contest.metric, merits.collect(), weights),
            rule.as_ref(),
        );
        // Agreement does not say who is better.
        if let Some(labelled) = answers.labelled(deadline) {
            ranking.comparisons = labelled.comparisons();
        }
        ranking
    }
}
