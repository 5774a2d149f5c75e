//! How often a comparison of two runs gives each result.

use shotclock_core::Rng;
use shotclock_verdict::ChangeVerdict::{Holds, Worse};
use shotclock_verdict::{Change, ChangeVerdict};

const TRIALS: u64 = 2000;
const CASES: usize = 2000;

/// `differing` is the share of cases that score in only one of the runs.
fn share_of(wanted: ChangeVerdict, loss: f64, differing: f64, margin: f64) -> f64 {
    let trial = |seed: &u64| {
        let mut rng = Rng::stream(*seed, "changes");
        let case = |_| match rng.unit() {
            draw if draw < (differing + loss) / 2.0 => ([true, false], 1.0),
            draw if draw < differing => ([false, true], 1.0),
            _ => ([true, true], 1.0),
        };
        Change::of(&Vec::from_iter((0..CASES).map(case)))
            .unwrap()
            .judge(margin, 1)
            .0
            == wanted
    };
    let share = (0..TRIALS).filter(trial).count() as f64 / TRIALS as f64;
    println!("{wanted:?} in {share:.3}, with a loss of {loss}, {differing} differing and a margin of {margin}");
    share
}

#[test]
fn an_unchanged_model_is_seldom_called_worse_and_usually_holds() {
    assert!(share_of(Worse, 0.0, 0.1, 0.02) <= 0.05);
    assert!(share_of(Worse, 0.0, 0.4, 0.02) <= 0.05);
    assert!(share_of(Holds, 0.0, 0.1, 0.02) >= 0.8);
}

#[test]
fn a_loss_over_the_margin_seldom_holds_and_five_points_are_caught() {
    for differing in [0.0205, 0.1, 0.3] {
        assert!(share_of(Holds, 0.0205, differing, 0.02) <= 0.05);
    }
    assert!(share_of(Worse, 0.05, 0.15, 0.02) >= 0.9);
}
