//! The measurements behind docs/drills.md: whether drills agree with matches, and how many calls they save.
//!
//! They take some minutes: `cargo test -p shotclock --test drill_study -- --ignored --nocapture`

use shotclock::Games;
use shotclock_arena::{RunPlan, RunRequest};
use shotclock_calls::Halt;
use shotclock_core::Rng;
use shotclock_record::RunFile;
use shotclock_report::{MatchLine, Report, Summary};
use shotclock_stats::{Estimate, Meeting, Ratings, WEAK_PRIOR_ELO, clustered_difference, rank_correlation};

/// No oracle was tuned on these.
const FIRST_SEED: &str = "1000000";
const RESAMPLES: usize = 1000;

fn play(game: &str, players: &[&str], seeds: u64, drill: bool) -> Summary {
    let mut request = RunRequest::default();
    for (key, value) in [("game", game), ("seeds", &seeds.to_string()), ("seed", FIRST_SEED)] {
        request.set(key, value).unwrap();
    }
    players
        .iter()
        .for_each(|player| request.set("players", player).unwrap());
    if drill {
        request.make_drill().unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.db");
    let plan = RunPlan::new(&request, &Games, &request.load_resources().unwrap()).unwrap();
    assert_eq!(plan.create(&path).unwrap().play(&Halt::default(), drop).unwrap(), None);
    Report::new(&RunFile::open(&path).unwrap()).unwrap().summary
}

fn ratings(report: &Summary) -> Vec<f64> {
    let of = |name: &str| {
        report
            .players
            .iter()
            .find(|player| player.name == name)
            .unwrap()
            .rating
            .unwrap()
            .value
    };
    report.setup.entrants.iter().map(|entrant| of(entrant.name())).collect()
}

fn assert_valid(game: &str, players: &[&str], seeds: u64) {
    let (matches, drill) = (play(game, players, seeds, false), play(game, players, 1000, true));
    let (results, regrets) = (ratings(&matches), ratings(&drill));
    for ((player, result), regret) in players.iter().zip(&results).zip(&regrets) {
        println!("{player:<32} result {result:>9.1}   regret {:>8.3}", -regret);
    }
    let correlation = rank_correlation(&results, &regrets);
    println!("{game}: rank correlation {correlation:.3}");
    assert!(correlation >= 0.9);
}

#[test]
#[ignore = "the full measurement"]
fn hockey_drills_agree_with_matches() {
    let players = [
        "cpu",
        "cpu,noise=0.15",
        "cpu,noise=0.6",
        "cpu,style=banks",
        "cpu,style=patient",
        "fixed",
        "fixed,answer=C4",
        "fixed,answer=C7+BANK_LEFT",
        "random",
        "silent",
    ];
    assert_valid("hockey", &players, 100);
}

#[test]
#[ignore = "the full measurement"]
fn tetris_drills_agree_with_matches() {
    let players = [
        "cpu",
        "cpu,noise=0.01",
        "cpu,noise=0.1",
        "cpu,style=dellacherie",
        "cpu,style=dellacherie,noise=0.2",
        "fixed",
        "random",
        "silent",
    ];
    assert_valid("tetris", &players, 100);
}

#[test]
#[ignore = "the full measurement"]
fn dash_drills_agree_with_matches() {
    let players = [
        "cpu",
        "cpu,noise=0.05",
        "cpu,noise=0.3",
        "cpu,style=walker,noise=0.02",
        "cpu,style=hopper,noise=0.1",
        "fixed",
        "fixed,answer=SPRINT",
        "fixed,answer=MOVE_RIGHT",
        "random",
        "silent",
    ];
    assert_valid("dash", &players, 200);
}

/// The fewest units at which the interval excludes zero on the right side four times in five.
fn units_needed<T>(units: &[T], gap: impl Fn(&[&T]) -> Estimate) -> usize {
    let mut rng = Rng::new(7);
    let mut is_enough = |size: &usize| {
        let found = |_: &usize| {
            gap(&(0..*size).map(|_| &units[rng.below(units.len())]).collect::<Vec<_>>())
                .interval()
                .low
                > 0.0
        };
        (0..RESAMPLES).filter(found).count() * 5 >= RESAMPLES * 4
    };
    std::iter::successors(Some(4), |size| Some(size + 1 + size / 20))
        .take_while(|&size| size < 5000)
        .find(&mut is_enough)
        .unwrap()
}

#[test]
#[ignore = "the full measurement"]
fn hockey_drills_need_a_tenth_of_the_calls() {
    let pairs = [
        ["cpu", "cpu,noise=0.08"],
        ["cpu,style=patient", "cpu,style=patient,noise=0.08"],
        ["cpu", "cpu,style=patient"],
    ];
    let saving = |pair: [&str; 2]| {
        let (matches, drill) = (play("hockey", &pair, 2000, false), play("hockey", &pair, 2000, true));
        let points = |line: &MatchLine, seat: usize| line.scores[seat].points_against(line.scores[1 - seat]);
        let meeting = |ends: &[_]| {
            vec![Meeting {
                players: [0, 1],
                matches: 2.0,
                points: points(&ends[0], 0) + points(&ends[1], 1),
            }]
        };
        let seeds: Vec<_> = matches.matches.chunks(2).map(meeting).collect();
        let seeds_needed = units_needed(&seeds, |sample| {
            Ratings::fit(
                2,
                &sample.iter().map(|&seed| seed.clone()).collect::<Vec<_>>(),
                WEAK_PRIOR_ELO,
            )
            .gap(0, 1)
        });
        let positions: Vec<_> = drill
            .matches
            .chunks(2)
            .map(|answers| [answers[0].scores[0].merit, answers[1].scores[0].merit])
            .collect();
        let positions_needed = units_needed(&positions, |sample| {
            let [a, b] = [0, 1].map(|player| sample.iter().map(|scores| scores[player]).collect::<Vec<_>>());
            let wide = a
                .iter()
                .chain(&b)
                .fold(f64::MIN_POSITIVE, |most, score| score.abs().max(most));
            clustered_difference(&[&a], &[&b], wide).unwrap()
        });
        // A model would make a call for each decision and for each match's playbook.
        let calls_per_seed = matches
            .players
            .iter()
            .map(|player| player.decisions + player.matches)
            .sum::<u64>() as f64
            / 2000.0;
        let (match_calls, drill_calls) = (seeds_needed as f64 * calls_per_seed, 2.0 * positions_needed as f64);
        let elo = ratings(&matches);
        println!(
            "{pair:?}: {:.0} Elo apart; {seeds_needed} seeds ({match_calls:.0} calls) or {positions_needed} positions \
             ({drill_calls} calls): {:.1} times fewer",
            elo[0] - elo[1],
            match_calls / drill_calls
        );
        match_calls / drill_calls
    };
    let savings = pairs.map(saving);
    // For the record: where drills save less.
    saving(["cpu,noise=0.3", "cpu,noise=0.39"]);
    assert!(savings.iter().all(|&saving| saving >= 10.0));
}
