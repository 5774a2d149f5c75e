//! Runs that drop each model once it is shown to be behind.

use std::cmp::Ordering;

use shotclock_core::{Rng, Role};
use shotclock_verdict::{Contest, StoppingRule, round_containing};

use crate::models::rank_merits;
use crate::models::{EIGHT_MODELS, contest, correlated_merits, matches_of, rank_matches};

fn dropping(roles: &[Role]) -> Contest {
    Contest {
        stops_when_decided: true,
        drops_losers: true,
        ..contest(roles)
    }
}

/// Plays in rounds, as the scheduler does, and returns the rule and the merits that were paid for.
fn play(contest: &Contest, merits: &[Vec<f64>]) -> (StoppingRule, Vec<Vec<f64>>) {
    let mut rule = StoppingRule::new(contest);
    let mut played = vec![Vec::new(); merits.len()];
    let mut start = 0;
    while start < merits[0].len() && !rule.is_decided() {
        let end = merits[0].len().min(round_containing(start as u64).end as usize);
        for player in (0..merits.len()).filter(|&player| rule.wants(&[player])) {
            played[player].extend(&merits[player][start..end]);
        }
        (start..end).for_each(|seed| rule.add_seed(&matches_of(&played, seed)));
        start = end;
    }
    (rule, played)
}

fn eight_models_and_two_controls(rng: &mut Rng, sharing: f64) -> (Contest, Vec<Vec<f64>>) {
    let roles = [[Role::Model; 8].as_slice(), &[Role::Control; 2]].concat();
    let accuracies = [EIGHT_MODELS.as_slice(), &[0.1, 0.07]].concat();
    (dropping(&roles), correlated_merits(rng, &accuracies, sharing, 3000))
}

#[test]
fn the_best_of_eight_is_named_after_a_sixth_of_the_calls() {
    // The two best models differ on 13% of the cases in the first world, and 10% in the second.
    for sharing in [0.7, 0.8] {
        let mut rng = Rng::new(1);
        let mut calls = Vec::new();
        let mut named = 0;
        for _ in 0..200 {
            let (contest, merits) = eight_models_and_two_controls(&mut rng, sharing);
            let (rule, played) = play(&contest, &merits);
            assert!(rule.wants(&[0]), "the best model was dropped");
            named += usize::from(rule.is_decided());
            calls.push(played[..8].iter().map(Vec::len).sum::<usize>());
        }
        calls.sort_unstable();
        println!(
            "sharing {sharing}: a median of {} calls; {named} of 200 decided",
            calls[100]
        );
        assert!(calls[100] <= 4000 && named >= 190);
    }
}

#[test]
fn one_of_several_equal_models_is_seldom_named_the_best() {
    let mut rng = Rng::new(2);
    for models in [2, 3, 8] {
        let contest = dropping(&vec![Role::Model; models]);
        let is_decided = |_: &u32| {
            let merits = correlated_merits(&mut rng, &vec![0.7; models], 0.0, 1000);
            play(&contest, &merits).0.is_decided()
        };
        let named = (0..300).filter(is_decided).count();
        println!("{models} equal models: one was named in {named} of 300");
        assert!(named <= 15);
    }
}

#[test]
fn completing_a_dropped_model_changes_no_verdict() {
    let (contest, merits) = eight_models_and_two_controls(&mut Rng::new(3), 0.8);
    let (rule, played) = play(&contest, &merits);
    assert!(rule.is_decided() && played[7].len() < played[0].len() / 4);
    let mut completed = played.clone();
    completed
        .iter_mut()
        .for_each(|merits| merits.resize(played[0].len(), 1.0));
    let mut later = StoppingRule::new(&contest);
    (0..played[0].len()).for_each(|seed| later.add_seed(&matches_of(&completed, seed)));
    for a in 0..10 {
        assert_eq!(later.wants(&[a]), a == 0 || a >= 8);
        assert!((0..10).all(|b| later.verdict(a, b) == rule.verdict(a, b)));
    }
}

#[test]
fn the_ranking_puts_the_last_model_ahead_of_all_that_were_dropped() {
    let mut rng = Rng::new(4);
    for _ in 0..10 {
        let (contest, merits) = eight_models_and_two_controls(&mut rng, 0.8);
        let (_, played) = play(&contest, &merits);
        let ranking = rank_matches(&contest, &played);
        let wins = ranking.comparisons.iter().filter(|it| it.decided && it.leader == "0");
        assert_eq!(wins.count(), 9);
        assert!(ranking.comparisons.iter().all(|it| it.more_seeds.is_none()));
        assert_eq!(format!("{:?}", rank_merits(&contest, &played)), format!("{ranking:?}"));
    }
}

#[test]
fn only_another_model_can_drop_a_model() {
    let contest = dropping(&[Role::Model, Role::Model, Role::Reference, Role::Control]);
    let (rule, _) = play(&contest, &[0.5, 0.5, 1.0, 0.0].map(|merit| vec![merit; 100]));
    assert_eq!(rule.verdict(0, 2), Some(Ordering::Less));
    assert!(!rule.is_decided() && (0..4).all(|player| rule.wants(&[player])));
}

#[test]
fn references_stand_in_for_models_and_a_control_never_holds_the_run_open() {
    let contest = dropping(&[Role::Reference, Role::Reference, Role::Control]);
    let (rule, _) = play(&contest, &[1.0, 0.0, 1.0].map(|merit| vec![merit; 100]));
    assert!(rule.is_decided());
    assert_eq!([0, 1, 2].map(|player| rule.wants(&[player])), [true, false, true]);
}

#[test]
fn a_lone_model_plays_until_it_is_told_from_the_control() {
    let contest = dropping(&[Role::Model, Role::Control]);
    let (rule, played) = play(&contest, &[vec![1.0; 100], vec![0.0; 100]]);
    assert_eq!(rule.verdict(0, 1), Some(Ordering::Greater));
    assert!(played[0].len() < 100);
}

#[test]
fn the_last_model_plays_on_until_it_is_told_from_the_control() {
    let contest = dropping(&[Role::Model, Role::Model, Role::Control]);
    let often_right = (0..400).map(|case| f64::from(case % 5 > 0)).collect();
    let (rule, played) = play(&contest, &[vec![1.0; 400], vec![0.0; 400], often_right]);
    assert_eq!(rule.verdict(0, 2), Some(Ordering::Greater));
    assert!(played[1].len() < played[0].len() && played[0].len() < 400);
}
