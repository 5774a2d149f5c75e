//! Seeded simulations with a known truth. Run with `--nocapture` to see the figures.

use std::cmp::Ordering;

use shotclock_core::Rng;
use shotclock_verdict::stats::{
    ALPHA, Betting, ELO_PER_LOGIT, Meeting, Ratings, WEAK_PRIOR_ELO, clustered_difference, holm,
};

const TRIALS: usize = 2000;

/// How matches go, beyond the players' strengths.
#[derive(Clone, Copy, Debug)]
struct World {
    /// The chance of a draw between equals.
    draws: f64,
    /// The chance that a seed's second match repeats its first.
    echo: f64,
}

const WORLDS: [World; 3] = [
    World { draws: 0.0, echo: 0.0 },
    World { draws: 0.3, echo: 0.0 },
    World { draws: 0.05, echo: 0.5 },
];

/// The first player's points from both ends of one seed, when it is `gap` Elo ahead.
fn seed_points(rng: &mut Rng, world: World, gap: f64) -> f64 {
    let expected = 1.0 / (1.0 + (-gap / ELO_PER_LOGIT).exp());
    let half_draw = world.draws * expected.min(1.0 - expected);
    let points =
        |roll: f64| f64::from(u8::from(roll < expected - half_draw) + u8::from(roll < expected + half_draw)) / 2.0;
    let first = points(rng.unit());
    first
        + if rng.unit() < world.echo {
            first
        } else {
            points(rng.unit())
        }
}

fn tournament(rng: &mut Rng, world: World, truth: &[f64], seeds: usize) -> Ratings {
    let pairs = || (0..truth.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    let mut meet = |players @ [a, b]: [usize; 2]| Meeting {
        players,
        matches: 2.0,
        points: seed_points(rng, world, truth[a] - truth[b]),
    };
    let played: Vec<Vec<Meeting>> = (0..seeds).map(|_| pairs().map(&mut meet).collect()).collect();
    Ratings::fit(truth.len(), &played, WEAK_PRIOR_ELO)
}

fn share(mut trial: impl FnMut() -> bool) -> f64 {
    (0..TRIALS).filter(|_| trial()).count() as f64 / TRIALS as f64
}

fn assert_covers(what: &str, seeds: usize, covered: f64) {
    println!("{what}, {seeds} seeds: {:.1}%", covered * 100.0);
    assert!(
        covered >= 0.93 && (seeds < 100 || covered <= 0.98),
        "{what}, {seeds} seeds: {covered}"
    );
}

#[test]
fn rating_intervals_cover_the_truth() {
    let fields: [&[f64]; 4] = [
        &[0.0, 0.0],
        &[100.0, -100.0],
        &[60.0, 0.0, -60.0],
        &[350.0, 50.0, -100.0, -300.0],
    ];
    let mut rng = Rng::new(1);
    for (world, truth) in WORLDS.into_iter().flat_map(|world| fields.map(|truth| (world, truth))) {
        for seeds in [3, 10, 100] {
            let covered = share(|| {
                let player = rng.below(truth.len());
                tournament(&mut rng, world, truth, seeds)
                    .rating(player)
                    .contains(truth[player])
            });
            assert_covers(&format!("{truth:?} {world:?}"), seeds, covered);
        }
    }
}

#[test]
fn a_clean_sweep_is_wide_and_finite() {
    let sweep = |seeds| {
        Ratings::fit(
            2,
            &vec![
                vec![Meeting {
                    players: [0, 1],
                    matches: 2.0,
                    points: 2.0
                }];
                seeds
            ],
            WEAK_PRIOR_ELO,
        )
    };
    for seeds in [1, 3, 20, 10_000] {
        let rating = sweep(seeds).rating(0);
        println!("{seeds} seeds swept: {rating:?}");
        assert!(rating.high.is_finite() && rating.high - rating.low > 400.0);
        assert_eq!(sweep(seeds).gap(0, 1).p_value() < ALPHA, seeds > 3);
    }
}

#[test]
fn equal_players_are_rarely_told_apart() {
    let mut rng = Rng::new(5);
    for (world, seeds) in WORLDS
        .into_iter()
        .flat_map(|world| [1, 3, 10, 100].map(|seeds| (world, seeds)))
    {
        let parted = share(|| {
            let ratings = tournament(&mut rng, world, &[0.0; 3], seeds);
            holm(&[(0, 1), (0, 2), (1, 2)].map(|(a, b)| ratings.gap(a, b).p_value())).contains(&true)
        });
        println!(
            "three equal players, {world:?}, {seeds} seeds: {:.1}% told apart",
            parted * 100.0
        );
        assert!(parted <= ALPHA);
    }
}

/// Scores from 0 to 1 as solo games give them: with chance `risk` it ends early, and else it scores near `top`.
fn solo_score(rng: &mut Rng, top: f64, risk: f64) -> f64 {
    if rng.unit() < risk {
        rng.between(0.0, top)
    } else {
        top + rng.between(-0.03, 0.03)
    }
}

fn solo_mean(top: f64, risk: f64) -> f64 {
    top * (1.0 - risk / 2.0)
}

#[test]
fn paired_intervals_cover_the_truth() {
    let mut rng = Rng::new(2);
    for (a, b) in [
        ((0.9, 1.0), (0.7, 1.0)),
        ((0.9, 0.5), (0.6, 0.2)),
        ((0.9, 0.15), (0.8, 0.02)),
    ] {
        for seeds in [3, 10, 100] {
            let covered = share(|| {
                let [first, second] =
                    [a, b].map(|(top, risk)| (0..seeds).map(|_| solo_score(&mut rng, top, risk)).collect::<Vec<_>>());
                let wide = first
                    .iter()
                    .chain(&second)
                    .fold(0.0, |most: f64, &score| most.max(score));
                let gap = clustered_difference(&[&first], &[&second], wide).unwrap();
                gap.interval().contains(solo_mean(a.0, a.1) - solo_mean(b.0, b.1))
            });
            assert_covers(&format!("{a:?} against {b:?}"), seeds, covered);
        }
    }
}

#[test]
fn clustered_intervals_cover_the_models_and_not_just_their_programs() {
    let mut rng = Rng::new(3);
    for seeds in [3, 10, 100] {
        let covered = share(|| {
            let mut program = || {
                let top = rng.between(0.2, 0.9);
                (0..seeds).map(|_| solo_score(&mut rng, top, 0.3)).collect::<Vec<_>>()
            };
            let programs: Vec<Vec<f64>> = (0..8).map(|_| program()).collect();
            let programs: Vec<&[f64]> = programs.iter().map(Vec::as_slice).collect();
            clustered_difference(&programs[..4], &programs[4..], 0.9)
                .unwrap()
                .interval()
                .contains(0.0)
        });
        assert_covers("four programs each", seeds, covered);
    }
}

fn bet(rng: &mut Rng, world: World, gap: f64, seeds: usize) -> Option<Ordering> {
    let mut betting = Betting::new(ALPHA);
    (0..seeds).for_each(|_| betting.add(seed_points(rng, world, gap) - 1.0));
    betting.verdict()
}

#[test]
fn betting_rarely_parts_equals_and_soon_parts_a_real_gap() {
    let mut rng = Rng::new(4);
    for world in WORLDS {
        let false_winners = share(|| bet(&mut rng, world, 0.0, 1000).is_some());
        let settled = share(|| bet(&mut rng, world, 200.0, 150) == Some(Ordering::Greater));
        println!(
            "{world:?}: {:.1}% false winners in 1,000 seeds; 200 Elo settled in 150: {:.1}%",
            false_winners * 100.0,
            settled * 100.0
        );
        assert!(false_winners <= 0.05 && settled >= 0.8);
    }
}
