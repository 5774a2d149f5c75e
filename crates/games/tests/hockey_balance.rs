//! Hockey measures skill, and is fair and lively.
//!
//! The ignored tests are the full measurements in docs/games/hockey.md. Their seeds were never used for tuning.

use std::ops::Range;
use std::time::Duration;

use shotclock_core::ClockKind::{Charged, Paused};
use shotclock_core::{Builtin, ClockKind, Game, Playback, Played, Ratio, Strategy, play_builtins};
use shotclock_games::hockey::{Hockey, RULES};

const UNTUNED: u64 = 1_000_000;

fn cpu(noise: f64, delay_ms: u64) -> Builtin {
    Builtin {
        strategy: Strategy::Cpu { style: 0, noise },
        delay: Duration::from_millis(delay_ms),
    }
}

fn fixed(answer: Option<&str>) -> Builtin {
    Strategy::fixed(&RULES, answer).unwrap().into()
}

fn play(seed: u64, clock: ClockKind, players: [(&str, &Builtin); 2]) -> Played {
    play_builtins(&RULES, &RULES.defaults(), seed, RULES.clock(clock), &players)
}

fn mirror_matches(player: &Builtin, seeds: Range<u64>) -> Vec<Played> {
    seeds
        .map(|seed| play(seed, Paused, [("a", player), ("b", player)]))
        .collect()
}

fn mean(samples: impl IntoIterator<Item = f64>) -> f64 {
    let samples: Vec<f64> = samples.into_iter().collect();
    samples.iter().sum::<f64>() / samples.len() as f64
}

fn points(played: &Played, seat: usize) -> f64 {
    let lead = played.outcomes[seat].score - played.outcomes[1 - seat].score;
    (lead.clamp(-1.0, 1.0) + 1.0) / 2.0
}

/// `a`'s share of the points, each seed played from both ends.
fn share(a: &Builtin, b: &Builtin, clock: ClockKind, seeds: Range<u64>) -> f64 {
    let a = ("a", a);
    let b = ("b", b);
    mean(seeds.flat_map(|seed| {
        [
            points(&play(seed, clock, [a, b]), 0),
            points(&play(seed, clock, [b, a]), 1),
        ]
    }))
}

fn round_robin(players: &[Builtin; 4], clock: ClockKind, seeds: Range<u64>) -> [f64; 4] {
    let mut shares = [0.0; 4];
    for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let share = share(&players[a], &players[b], clock, seeds.clone());
        shares[a] += share / 3.0;
        shares[b] += (1.0 - share) / 3.0;
    }
    shares
}

fn capped(matches: &[Played]) -> f64 {
    mean(
        matches
            .iter()
            .map(|played| f64::from(played.outcomes[0].ending != "goals")),
    )
}

fn figure(matches: &[Played], key: &str) -> f64 {
    let index = RULES.figures.iter().position(|figure| figure.key == key).unwrap();
    let mut pooled = Ratio::default();
    matches
        .iter()
        .flat_map(|played| &played.outcomes)
        .for_each(|outcome| pooled += outcome.figures[index]);
    pooled.mean().unwrap()
}

/// For each goal, 1 if the server scored it.
fn server_goals(played: &Played) -> Vec<f64> {
    let mut playback = Playback::new(&RULES, &played.replay).unwrap();
    let mut goals = Vec::new();
    let state = |game: &dyn Game| {
        let hockey: &Hockey = (game as &dyn std::any::Any).downcast_ref().unwrap();
        (hockey.server, hockey.sides.each_ref().map(|side| side.goals))
    };
    while !playback.stepper().game().is_over() {
        let (server, before) = state(playback.stepper().game());
        playback.step(|_, _| {});
        let (_, after) = state(playback.stepper().game());
        goals.extend((after != before).then(|| f64::from(after[server] - before[server])));
    }
    goals
}

fn check_skill(seeds: Range<u64>) {
    let controls = [
        ("random", Strategy::Random.into(), 0.95),
        ("silent", Strategy::Silent.into(), 0.95),
    ];
    for (name, control, least) in controls.into_iter().chain([("fixed", fixed(None), 0.85)]) {
        let share = share(&cpu(0.0, 0), &control, Paused, seeds.clone());
        println!("cpu's points from {name}: {share:.3}");
        assert!(share >= least);
    }
    let by_noise = round_robin(&[0.0, 0.1, 0.3, 0.6].map(|noise| cpu(noise, 0)), Paused, seeds.clone());
    let by_delay = round_robin(&[0, 150, 300, 1200].map(|delay| cpu(0.0, delay)), Charged, seeds);
    println!("points by noise: {by_noise:.3?}\npoints by delay, charged: {by_delay:.3?}");
    assert!(by_noise.is_sorted_by(|a, b| a > b) && by_delay.is_sorted_by(|a, b| a > b));
}

fn check_liveliness(seeds: Range<u64>) {
    let matches = mirror_matches(&cpu(0.0, 0), seeds.clone());
    let ticks = mean(matches.iter().map(|played| played.ticks.into()));
    let asks = mean(matches.iter().map(|played| played.conduct[0].decisions.into()));
    println!(
        "cpu v cpu: capped {:.4}, {ticks:.0} ticks, {asks:.1} asks a seat",
        capped(&matches)
    );
    RULES
        .figures
        .iter()
        .for_each(|shown| println!("  {}: {:.3}", shown.key, figure(&matches, &shown.key)));
    assert!(capped(&matches) < 0.05);
    assert!(figure(&matches, "aim_error_deg") < 4.5 && figure(&matches, "prediction_error_px") < 6.0);
    for contact in 1..=8 {
        let capped = capped(&mirror_matches(&fixed(Some(&format!("C{contact}"))), seeds.clone()));
        println!("fixed C{contact} v itself: capped {capped:.4}");
        assert!(capped < 0.05);
    }
}

/// `slack` widens the bounds, for a small sample.
fn check_fairness(seeds: Range<u64>, slack: f64) {
    let matches = mirror_matches(&cpu(0.1, 0), seeds);
    let first_end = mean(
        matches
            .iter()
            .map(|played| points(played, 0))
            .filter(|&points| points != 0.5),
    );
    let server = mean(matches.iter().flat_map(server_goals));
    println!("decided matches won by the first end: {first_end:.3}\ngoals by the server: {server:.3}");
    assert!((first_end - 0.5).abs() <= 0.04 + slack && (server - 0.5).abs() <= 0.1 + slack);
}

#[test]
fn better_and_faster_players_win() {
    check_skill(0..15);
}

#[test]
fn matches_are_decided_by_goals() {
    check_liveliness(0..100);
}

#[test]
fn neither_an_end_nor_the_serve_decides() {
    check_fairness(0..150, 0.06);
}

#[test]
fn delay_changes_nothing_under_the_paused_clock() {
    for seed in 0..5 {
        let hash = |delay| play(seed, Paused, [("a", &cpu(0.1, delay)), ("b", &cpu(0.1, 0))]).hash;
        assert_eq!(hash(0), hash(1200));
    }
}

#[test]
fn every_style_plays_its_own_way_and_well() {
    let styled = |style| Builtin::from(Strategy::Cpu { style, noise: 0.0 });
    let hash = |style| play(1, Paused, [("a", &styled(style)), ("b", &styled(style))]).hash;
    for style in 1..RULES.styles.len() {
        assert!((0..style).all(|other| hash(other) != hash(style)));
        assert!(share(&styled(style), &Strategy::Random.into(), Paused, 0..10) >= 0.9);
    }
}

#[test]
#[ignore = "the full measurement"]
fn full_skill() {
    check_skill(UNTUNED..UNTUNED + 200);
}

#[test]
#[ignore = "the full measurement"]
fn full_liveliness() {
    check_liveliness(UNTUNED..UNTUNED + 5000);
}

#[test]
#[ignore = "the full measurement"]
fn full_fairness() {
    check_fairness(UNTUNED..UNTUNED + 5000, 0.0);
}
