//! The study behind docs/games/drills.md: whether drills agree with matches, and how many calls they save.
//!
//! The quick form always runs. The full one takes some minutes:
//! `cargo test -p shotclock-games --test drill_study full -- --ignored --nocapture --test-threads 1`

mod dash;
mod hockey;
mod player;
mod power;
mod results;
mod tetris;

use shotclock_verdict::stats::rank_correlation;

use player::Field;
use results::{Results, UNSEEN_SEED};

/// A player that scores half of what `cpu` does must be told from it within this many positions.
const SHORT_DRILL: usize = 80;

/// The least rank correlation between regret and match results.
const MIN_CORRELATION: f64 = 0.9;

fn held_out(field: Field, seeds: u64, positions: u64) -> Results {
    let players = [field.built_in, field.held_out].concat();
    Results::measure(field.rules, players, UNSEEN_SEED, seeds, positions)
}

/// Prints each player's results, and returns the rank correlation between matches and the drill.
fn print_agreement(results: &Results) -> f64 {
    let places = || 0..results.players.len();
    for (place, player) in results.players.iter().enumerate() {
        println!(
            "{:<24} matches {:>10.3}   of cpu {:>4.2}   regret {:>9.3}   told from cpu {:>4.2}",
            player.name,
            results.strength(place),
            results.share_of_cpu(place),
            results.regret(place),
            results.drill_power(0, place, SHORT_DRILL)
        );
    }
    let strengths: Vec<f64> = places().map(|place| results.strength(place)).collect();
    let merits: Vec<f64> = places().map(|place| -results.regret(place)).collect();
    let correlation = rank_correlation(&strengths, &merits);
    println!("rank correlation {correlation:.3}");
    correlation
}

fn assert_drill_agrees(results: &Results, least_correlation: f64) {
    assert!(print_agreement(results) >= least_correlation);
    for (place, player) in results.players.iter().enumerate() {
        if player.is_rule() && results.share_of_cpu(place) <= 0.5 {
            assert!(results.drill_power(0, place, SHORT_DRILL) >= 0.8, "{}", player.name);
        }
    }
}

/// Prints how many times fewer calls a drill takes, over the pairs of `cpu` and the rules that matches tell apart.
fn print_savings(results: &Results) {
    let mut places: Vec<usize> = (0..results.players.len()).collect();
    places.retain(|&place| place == 0 || results.players[place].is_rule());
    let mut savings = Vec::new();
    for &stronger in &places {
        for &weaker in places.iter().filter(|&&weaker| weaker != stronger) {
            let Some(by_matches) = results.calls_by_matches(stronger, weaker) else {
                continue;
            };
            let by_drill = results.calls_by_drill(stronger, weaker).unwrap_or(f64::INFINITY);
            let is_reversed = results.drill_power(weaker, stronger, 200) >= 0.5;
            let [first, second] = [stronger, weaker].map(|place| &results.players[place].name);
            println!(
                "{first} over {second}: {by_matches:.0} calls by matches, {by_drill} by drill, reversed: {is_reversed}"
            );
            savings.push(by_matches / by_drill);
        }
    }
    savings.sort_by(f64::total_cmp);
    let cheaper = savings.iter().filter(|&&saving| saving > 1.0).count();
    let median = savings[(savings.len() - 1) / 2];
    println!(
        "the drill is cheaper for {cheaper} of {} pairs; median saving {median:.1}",
        savings.len()
    );
}

fn full_study(field: Field, seeds: u64) {
    let results = held_out(field, seeds, 1000);
    print_savings(&results);
    assert_drill_agrees(&results, MIN_CORRELATION);
}

#[test]
fn quick_hockey() {
    assert_drill_agrees(&held_out(hockey::field(), 6, 160), MIN_CORRELATION);
}

#[test]
fn quick_tetris() {
    assert_drill_agrees(&held_out(tetris::field(), 6, 400), MIN_CORRELATION);
}

#[test]
fn quick_dash() {
    assert_drill_agrees(&held_out(dash::field(), 60, 240), MIN_CORRELATION);
}

#[test]
#[ignore = "the full measurement"]
fn full_hockey() {
    full_study(hockey::field(), 60);
}

#[test]
#[ignore = "the full measurement"]
fn full_tetris() {
    full_study(tetris::field(), 60);
}

#[test]
#[ignore = "the full measurement"]
fn full_dash() {
    full_study(dash::field(), 300);
}

/// Use this, and not the held-out players, when changing how positions are chosen or valued.
#[test]
#[ignore = "for tuning"]
fn tuning_players() {
    for (field, seeds) in [(dash::field(), 100), (tetris::field(), 10), (hockey::field(), 10)] {
        let players = [field.built_in, field.tuning].concat();
        let results = Results::measure(field.rules, players, 1, seeds, 600);
        // These are many players of much the same strength, so their order is harder to get right.
        assert!(print_agreement(&results) > 0.85);
    }
}
