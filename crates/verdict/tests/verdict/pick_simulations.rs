//! How often a pick is wrong, in seeded simulations.

use shotclock_core::{Metric, Rng};
use shotclock_verdict::stats::{ALPHA, proportion};
use shotclock_verdict::{Pick, PlayerAnswers, StoredAnswer};

use crate::models::plain_answers;
use crate::models::{DEADLINE, EIGHT_MODELS, answer, correlated_merits, model, pick_on_cases, rank_and_pick};

const SIZES: [usize; 2] = [100, 3000];

/// The share of trials that succeed, which is printed. Large trials are fewer, to keep the tests quick.
pub fn share(what: &str, cases: usize, mut trial: impl FnMut(&mut Rng) -> bool) -> f64 {
    let trials = if cases > 500 { 400 } else { 1000 };
    let mut rng = Rng::stream(cases as u64, what);
    let share = (0..trials).filter(|_| trial(&mut rng)).count() as f64 / f64::from(trials);
    println!("{what}, {cases} cases: {:.1}% of {trials}", 100.0 * share);
    share
}

/// Models that are always in time and whose confidence is noise. Each is named by its place.
fn field(rng: &mut Rng, accuracies: &[f64], sharing: f64, cases: usize) -> Vec<PlayerAnswers> {
    let merits = correlated_merits(rng, accuracies, sharing, cases);
    let player = |(place, merits): (usize, &Vec<f64>)| {
        let answers = merits.iter().map(|&merit| answer(merit > 0.0, 100, rng.unit()));
        model(&place.to_string(), answers)
    };
    merits.iter().enumerate().map(player).collect()
}

fn threshold(pick: &Pick) -> Option<f64> {
    pick.winner.player.split_once(",below=")?.1.parse().ok()
}

/// The true score of a pick from a [`field`]. A race there is its slow half, and a cascade is a random mixture.
fn truth_in_field(pick: &Pick, accuracies: &[f64]) -> f64 {
    let halves = pick
        .winner
        .player
        .split([':', '+', ','])
        .filter_map(|word| word.parse::<usize>().ok());
    let halves: Vec<f64> = halves.map(|place| accuracies[place]).collect();
    let is_hedged = pick
        .winner
        .hybrid
        .as_ref()
        .is_some_and(|hybrid| hybrid.after_ms.is_some());
    assert!(!is_hedged || threshold(pick).is_none(), "a delay gains nothing here");
    let slow_share = threshold(pick).unwrap_or(1.0);
    (1.0 - slow_share) * halves[0] + slow_share * halves[halves.len() - 1]
}

/// `fast` is right as often as its confidence says, which is half the time. `slow` is right 70% of the time.
fn calibrated_pair(rng: &mut Rng, cases: usize) -> [PlayerAnswers; 2] {
    let fast = (0..cases).map(|_| {
        let confidence = rng.unit();
        answer(rng.unit() < confidence, 50, confidence)
    });
    let fast = model("fast", fast);
    let slow = (0..cases).map(|_| answer(rng.unit() < 0.7, 300, f64::NAN));
    [fast, model("slow", slow)]
}

fn truth_in_calibrated_pair(pick: &Pick) -> f64 {
    let below = threshold(pick).unwrap_or(if pick.winner.player.ends_with("fast") { 0.0 } else { 1.0 });
    0.7 * below + (1.0 - below * below) / 2.0
}

#[test]
fn the_interval_covers_the_truth_among_single_models() {
    let fields: [(&str, &[f64], f64); 4] = [
        ("eight unequal models", &EIGHT_MODELS, 0.8),
        ("eight equal models", &[0.8; 8], 0.0),
        ("eight equal, correlated models", &[0.8; 8], 0.8),
        ("three nearly perfect models", &[0.98; 3], 0.0),
    ];
    for cases in SIZES {
        for (what, accuracies, sharing) in fields {
            let covered = share(&format!("covered, {what}"), cases, |rng| {
                let pick = pick_on_cases(&field(rng, accuracies, sharing, cases), DEADLINE, None).unwrap();
                pick.winner.score.contains(truth_in_field(&pick, accuracies))
            });
            assert!(covered >= 0.93, "{what}, {cases} cases");
        }
    }
}

#[test]
fn the_ordinary_interval_of_the_luckiest_of_eight_would_not_do() {
    let covered = share("covered by the winner's ordinary interval", 400, |rng| {
        let pick = pick_on_cases(&field(rng, &[0.8; 8], 0.0, 400), None, None).unwrap();
        proportion(pick.winner.score.value, 400.0, ALPHA).contains(0.8)
    });
    assert!(covered < 0.9);
}

#[test]
fn the_interval_covers_the_truth_where_a_cascade_is_best() {
    for cases in [100, 450, 3000] {
        let covered = share("covered, a cascade 4.5 points ahead", cases, |rng| {
            let pick = pick_on_cases(&calibrated_pair(rng, cases), DEADLINE, None).unwrap();
            pick.winner.score.contains(truth_in_calibrated_pair(&pick))
        });
        assert!(covered >= 0.93, "{cases} cases");
    }
}

#[test]
fn the_interval_covers_the_truth_in_a_drill() {
    let metric = Metric {
        higher_is_better: false,
        ..Metric::unbounded("goals")
    };

    // Half of the moves are the best one, and the others have an exponential regret, so the mean regret is 15.
    let position = |rng: &mut Rng| StoredAnswer {
        merit: (30.0 * (2.0 * (1.0 - rng.unit())).ln().min(0.0)) as f32,
        ..answer(true, 100, f64::NAN)
    };
    for cases in SIZES {
        let covered = share("covered, four equal models with skewed regrets", cases, |rng| {
            let players = ["a", "b", "c", "d"].map(|name| model(name, (0..cases).map(|_| position(rng))));
            rank_and_pick(&plain_answers(&players), metric.clone(), DEADLINE, None)
                .unwrap()
                .winner
                .score
                .contains(-15.0)
        });
        assert!(covered >= 0.93, "{cases} cases");
    }
}

#[test]
fn a_hybrid_that_is_no_better_is_seldom_picked() {
    for cases in SIZES {
        let picked = share("a hybrid of eight equal models is picked", cases, |rng| {
            pick_on_cases(&field(rng, &[0.8; 8], 0.0, cases), DEADLINE, None)
                .unwrap()
                .is_hybrid
        });
        assert!(picked <= 0.05, "{cases} cases");

        // The hardest case: the race and the best cascade are exactly as good as `fast`, and often answer otherwise.
        let picked = share("a hybrid that ties with the one good model is picked", cases, |rng| {
            let confidences: Vec<f64> = (0..cases).map(|_| rng.unit()).collect();
            let fast = model(
                "fast",
                confidences.iter().map(|&sure| answer(rng.unit() < 0.8, 50, sure)),
            );
            let slow = |&sure: &f64| answer(rng.unit() < 0.8, if sure < 0.7 { 300 } else { 500 }, f64::NAN);
            let slow = model("slow", confidences.iter().map(slow));
            pick_on_cases(&[fast, slow], DEADLINE, None).unwrap().is_hybrid
        });
        assert!(picked <= 0.05, "{cases} cases");
    }
}

#[test]
fn a_hybrid_that_is_clearly_better_is_found() {
    let found = share("a cascade 4.5 points ahead is picked", 3000, |rng| {
        let pick = pick_on_cases(&calibrated_pair(rng, 3000), DEADLINE, None).unwrap();
        pick.winner.player.starts_with("cascade:fast+slow")
    });
    assert!(found >= 0.9);

    // Alone, these score 60% and 63%. Raced, they score 81%.
    let found = share("a hedge 18 points ahead is picked", 450, |rng| {
        let fast = model("fast", (0..450).map(|_| answer(rng.unit() < 0.6, 50, f64::NAN)));
        let slow = (0..450).map(|_| answer(rng.unit() < 0.9, if rng.unit() < 0.7 { 300 } else { 500 }, f64::NAN));
        pick_on_cases(&[fast, model("slow", slow)], DEADLINE, None)
            .unwrap()
            .is_hybrid
    });
    assert!(found >= 0.9);
}
