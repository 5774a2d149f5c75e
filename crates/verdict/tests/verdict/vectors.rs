//! Published results that the methods must reproduce.

use shotclock_verdict::stats::{
    Calibration, Confusion, ELO_PER_LOGIT, Estimate, Meeting, Pentanomial, Ratings, holm, proportion, rank_correlation,
};

fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not {expected}");
}

/// The counts and figures are those of fastchess's Elo tests.
#[test]
fn pentanomial_elo() {
    for (counts, share, elo, error) in [
        ([34, 54, 63, 64, 75], 0.579, 55.58, 27.65),
        ([332, 433, 498, 333, 334], 0.488, -8.64, 10.33),
    ] {
        let pairs = Pentanomial(counts.map(f64::from));
        assert_near(pairs.share().value, share, 0.0005);
        assert_near(pairs.elo().value, elo, 0.005);
        assert_near((pairs.elo().high - pairs.elo().low) / 2.0, error, 0.005);
    }
}

/// The 1987 American League East season (Agresti, Categorical Data Analysis, 2002, table 10.11).
#[test]
fn bradley_terry_baseball() {
    let wins = [
        [0, 1, 7, 4, 2, 3, 1],
        [12, 0, 7, 2, 6, 7, 6],
        [6, 6, 0, 4, 4, 6, 5],
        [9, 11, 9, 0, 6, 5, 7],
        [11, 7, 9, 7, 0, 7, 9],
        [10, 6, 7, 8, 6, 0, 6],
        [12, 7, 8, 6, 4, 7, 0],
    ];
    let meeting = |a: usize, b: usize| Meeting {
        players: [a, b],
        matches: 13.0,
        points: f64::from(wins[a][b]),
    };
    let season = (0..7).flat_map(|a| (0..a).map(move |b| meeting(a, b))).collect();
    let ratings = Ratings::fit(7, &[season], 1e6);
    for (team, expected) in (1..).zip([1.1077, 0.6839, 1.4364, 1.5814, 1.2476, 1.2945]) {
        assert_near(ratings.gap(team, 0).value / ELO_PER_LOGIT, expected, 0.0001);
    }
}

#[test]
fn holm_steps_down_and_stops_at_the_first_failure() {
    assert_eq!(holm(&[0.04, 0.001, 0.03, 0.016]), [false, true, false, true]);
}

/// A paired t test needs 34 pairs for a gap of half a standard deviation, and a few even for a huge one.
#[test]
fn the_forecast_of_seeds_follows_the_t_test() {
    let seeds = |gap: f64, now: f64| {
        now * Estimate {
            value: gap,
            error: now.sqrt().recip(),
            freedom: now,
        }
        .growth_to_detect(0.05)
    };
    assert_near(seeds(0.5, 10.0), 34.0, 2.0);
    assert_near(seeds(3.0, 1.0), 3.0, 1.0);
}

#[test]
fn rank_correlation_looks_only_at_order() {
    assert_near(
        rank_correlation(&[1.0, 2.0, 3.0, 4.0], &[1.0, 10.0, 1000.0, 100.0]),
        0.8,
        1e-12,
    );
}

#[test]
fn brier_score_and_reliability() {
    let mut calibration = Calibration::default();
    calibration.add([(0.75, true), (0.25, false)]);
    calibration.add([(0.75, false), (0.25, true)]);
    assert_eq!(calibration.brier(), Some(0.625));
    assert_eq!(
        calibration
            .bins()
            .iter()
            .map(|bin| (bin.stated, bin.observed))
            .collect::<Vec<_>>(),
        [(0.25, 0.5), (0.75, 0.5)]
    );
}

/// The figures are those of scikit-learn 1.9.1, given the five options that occur as its `labels`.
#[test]
fn accuracy_and_macro_f1() {
    let mut confusion = Confusion::new(6);
    assert_eq!(confusion.macro_f1(), None);
    let labels = [0, 0, 0, 0, 1, 1, 1, 2, 2, 4];
    let answers = [0, 0, 1, -1, 1, 1, 3, 0, -1, 4];
    for (label, answer) in labels.into_iter().zip(answers) {
        confusion.add(label, usize::try_from(answer).ok());
    }

    assert_near(confusion.macro_f1().unwrap(), 0.447_619_047_619_047_64, 1e-15);
    let first_row: Vec<_> = confusion.counts().take_while(|&(label, ..)| label == 0).collect();
    assert_eq!(first_row, [(0, None, 1), (0, Some(0), 2), (0, Some(1), 1)]);
}

/// The figures are those of SciPy's `binomtest(...).proportion_ci(method="wilsoncc")`.
#[test]
fn wilson_interval() {
    for (right, trials, low, high) in [
        (81, 263, 0.253509, 0.368176),
        (0, 20, 0.0, 0.200453),
        (99, 100, 0.937588, 0.999478),
    ] {
        let interval = proportion(f64::from(right) / trials as f64, trials as f64, 0.05);
        assert_near(interval.low, low, 1e-6);
        assert_near(interval.high, high, 1e-6);
    }
}
