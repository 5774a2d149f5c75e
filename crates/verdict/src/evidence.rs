//! The scores in the form that ratings and gaps are estimated from.

use std::collections::BTreeMap;

use crate::sample::Gap;
use crate::stats::{Estimate, Interval, Meeting, Ratings, WEAK_PRIOR_ELO, clustered_difference, clustered_mean};
use shotclock_core::Metric;

use crate::contest::{Contest, Score, pair_and_points};
use crate::sample::{Sample, first_reach, reach};

pub(crate) enum Evidence {
    HeadToHead {
        ratings: Box<Ratings>,
        meetings: Vec<Vec<Meeting>>,
    },
    Solo {
        /// Each player's merit on each seed that it played.
        merits: Vec<Vec<f64>>,
        /// The merit from which the scale is measured.
        origin: f64,
        /// How far from it anyone's merits reach.
        usual_reach: f64,
        /// If every merit is 0 or 1, the weight of each seed.
        right_or_wrong_weights: Option<Vec<f64>>,
    },
}

impl Evidence {
    pub fn new(contest: &Contest, seeds: &[&[impl AsRef<[Score]>]]) -> Self {
        let players = contest.players.len();
        if contest.is_head_to_head {
            let meetings: Vec<Vec<Meeting>> = seeds.iter().map(|matches| meetings(matches)).collect();
            return Self::HeadToHead {
                ratings: Box::new(Ratings::fit(players, &meetings, WEAK_PRIOR_ELO)),
                meetings,
            };
        }
        let mut merits = vec![Vec::new(); players];
        for score in seeds.iter().copied().flatten().flat_map(AsRef::as_ref) {
            merits[score.player].push(score.merit);
        }
        Self::solo(&contest.metric, merits, vec![1.0; seeds.len()])
    }

    pub fn solo(metric: &Metric, merits: Vec<Vec<f64>>, weights: Vec<f64>) -> Self {
        let is_right_or_wrong = merits.iter().flatten().all(|&merit| merit == 0.0 || merit == 1.0);
        let origin = metric.origin(merits.iter().flatten().copied());
        Self::Solo {
            usual_reach: reach(merits.iter().flatten().map(|merit| merit - origin)),
            right_or_wrong_weights: is_right_or_wrong.then_some(weights),
            origin,
            merits,
        }
    }

    /// How many seeds the gap between two players rests on.
    pub fn shared_seeds(&self, a: usize, b: usize) -> usize {
        match self {
            Self::HeadToHead { meetings, .. } => meetings.len(),
            Self::Solo { merits, .. } => merits[a].len().min(merits[b].len()),
        }
    }

    /// The rating of a player, or of a group of them as one.
    pub fn rating(&self, metric: &Metric, members: &[usize]) -> Option<Interval> {
        match self {
            Self::HeadToHead { ratings, .. } => Some(ratings.rating(members[0])),
            Self::Solo {
                merits,
                origin,
                usual_reach,
                right_or_wrong_weights,
            } => {
                let weights = right_or_wrong_weights
                    .iter()
                    .flatten()
                    .copied()
                    .chain(std::iter::repeat(1.0));
                let own = Sample::from_iter(merits[members[0]].iter().copied().zip(weights));
                if members.len() == 1 && own.is_right_or_wrong(metric) {
                    return own.interval(metric, *usual_reach);
                }
                let samples = samples(merits, members);
                let interval = clustered_mean(&samples, reach_of(&samples, *origin, *usual_reach))?.interval();
                Some(interval.map(|merit| metric.clamp_merit(merit)))
            }
        }
    }

    /// How far the players `a` are ahead of the players `b`.
    pub fn gap(&self, a: &[usize], b: &[usize]) -> Estimate {
        match self {
            Self::HeadToHead { ratings, .. } => ratings.gap(a[0], b[0]),
            Self::Solo {
                merits,
                origin,
                usual_reach,
                right_or_wrong_weights,
            } => {
                let gap = match (a, b, right_or_wrong_weights) {
                    (&[a], &[b], Some(weights)) => {
                        let cases = merits[a].iter().zip(&merits[b]).zip(weights);
                        Gap::of(cases.map(|((&a, &b), &weight)| (a, b, weight))).map(|gap| gap.tested())
                    }
                    _ => {
                        let [a, b] = [a, b].map(|members| samples(merits, members));
                        clustered_difference(&a, &b, reach_of(&[&a[..], &b].concat(), *origin, *usual_reach))
                    }
                };
                gap.unwrap_or(Estimate {
                    value: 0.0,
                    error: 1.0,
                    freedom: 1.0,
                })
            }
        }
    }
}

fn samples<'a>(merits: &'a [Vec<f64>], members: &[usize]) -> Vec<&'a [f64]> {
    members.iter().map(|&member| &merits[member][..]).collect()
}

/// How far from the origin these samples reach, or anyone's if they are all there.
fn reach_of(samples: &[&[f64]], origin: f64, usual_reach: f64) -> f64 {
    first_reach([
        reach(samples.iter().copied().flatten().map(|merit| merit - origin)),
        usual_reach,
    ])
}

/// One seed's matches, with both ends of a pairing together.
fn meetings(matches: &[impl AsRef<[Score]>]) -> Vec<Meeting> {
    let mut meetings = BTreeMap::<[usize; 2], Meeting>::new();
    for (players, points) in matches.iter().filter_map(|scores| pair_and_points(scores.as_ref())) {
        let meeting = meetings.entry(players).or_insert(Meeting {
            players,
            matches: 0.0,
            points: 0.0,
        });
        meeting.matches += 1.0;
        meeting.points += points;
    }
    meetings.into_values().collect()
}
