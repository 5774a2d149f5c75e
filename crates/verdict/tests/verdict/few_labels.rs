//! How well a few labels tell two models apart, in a run that is scored by agreement.

use shotclock_core::{Rng, Role};
use shotclock_verdict::{Agreement, Comparison, Ranking};

use crate::models::*;

const CASES: usize = 2000;
const TRIALS: u64 = 1000;

/// The models disagree on 12% of the cases, and on these shares only `a`, or only `b`, is right.
fn comparison(seed: u64, [only_a, only_b]: [f64; 2], labels: usize) -> Comparison {
    let mut rng = Rng::new(seed);
    let mut hashes = Agreement {
        answers: vec![Vec::new(); 2],
        labels: Vec::new(),
    };
    let mut disputed = 0;
    for _ in 0..CASES {
        let given = match rng.unit() {
            draw if draw < only_a => [1, 2],
            draw if draw < only_a + only_b => [2, 1],
            draw if draw < 0.12 => [2, 3],
            _ => [1, 1],
        };
        hashes
            .answers
            .iter_mut()
            .zip(given)
            .for_each(|(own, hash)| own.push(hash));
        disputed += usize::from(given != [1, 1]);
        hashes.labels.push((given != [1, 1] && disputed <= labels).then_some(1));
    }
    let players = ["a", "b"].map(|name| model(name, [answer(true, 1, f64::NAN); CASES]));
    let mut answers = plain_answers(&players);
    answers.agreement = Some(hashes);
    Ranking::of_answers(&contest(&[Role::Model; 2]), &answers, None)
        .comparisons
        .remove(0)
}

fn share(holds: impl Fn(u64) -> bool) -> f64 {
    (0..TRIALS).filter(|&seed| holds(seed)).count() as f64 / TRIALS as f64
}

#[test]
fn a_lead_of_five_points_is_shown_by_150_labels() {
    let named = share(|seed| {
        let found = comparison(seed, [0.085, 0.035], 150);
        found.decided && found.leader == "a"
    });
    println!("150 labels name the better model in {named:.3}");
    assert!(named >= 0.8);
    assert!((comparison(0, [0.085, 0.035], CASES).gap - 0.05).abs() < 0.015);
}

#[test]
fn equal_models_seldom_get_a_lead_however_often_the_user_looks() {
    // A verdict stays once it is reached, so the last look shows whether any earlier one found a lead.
    let seed = (0..).find(|&seed| comparison(seed, [0.06, 0.06], 40).decided).unwrap();
    assert!((40..300).all(|labels| comparison(seed, [0.06, 0.06], labels).decided));
    let false_leads = share(|seed| comparison(seed, [0.06, 0.06], CASES).decided);
    println!("a false lead appears in {false_leads:.3}");
    assert!(false_leads <= 0.05);
}
