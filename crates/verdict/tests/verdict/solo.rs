//! Ratings and comparisons of players that play alone.

use shotclock_core::Role;

use crate::models::rank_merits;
use crate::models::{contest, rank_matches};

#[test]
fn players_with_different_numbers_of_seeds_are_compared_on_those_they_share() {
    let contest = contest(&[Role::Model; 3]);
    let merits = vec![[vec![1.0; 40], vec![0.0; 160]].concat(), [1.0, 0.0].repeat(20), vec![]];
    let ranking = rank_matches(&contest, &merits);
    let means: Vec<_> = ranking.ratings.iter().map(|rating| rating.map(|it| it.value)).collect();
    assert_eq!(means, [Some(0.2), Some(0.5), None]);
    let [comparison] = &ranking.comparisons[..] else {
        panic!("{ranking:?}");
    };
    assert_eq!(
        (comparison.leader.as_str(), comparison.gap, comparison.decided),
        ("0", 0.5, true)
    );
    assert_eq!(format!("{:?}", rank_merits(&contest, &merits)), format!("{ranking:?}"));
}

/// The coverage is exact: it is summed over every number of right answers.
#[test]
fn the_interval_of_an_accuracy_covers_the_truth_even_near_0_and_1() {
    let contest = contest(&[Role::Model]);
    for cases in [10, 30, 100, 450] {
        let interval = |right: usize| {
            let merits = (0..cases).map(|case| f64::from(case < right)).collect();
            rank_merits(&contest, &[merits]).ratings[0].unwrap()
        };
        let intervals: Vec<_> = (0..=cases).map(interval).collect();
        let coverage = |accuracy: f64| {
            let mut log_chance = cases as f64 * (1.0 - accuracy).ln();
            let mut covered = 0.0;
            for (right, interval) in intervals.iter().enumerate() {
                covered += f64::from(interval.contains(accuracy)) * log_chance.exp();
                log_chance += ((cases - right) as f64 / (right + 1) as f64 * accuracy / (1.0 - accuracy)).ln();
            }
            covered
        };
        let worst = (1..1000)
            .map(|step| coverage(f64::from(step) / 1000.0))
            .fold(1.0, f64::min);
        println!(
            "accuracies from 0.1% to 99.9%, {cases} cases: covered {:.1}% at worst",
            100.0 * worst
        );
        assert!((0.94..0.97).contains(&worst), "{cases} cases");
    }
}
