//! Dash measures the player: skill clears it, nothing blind does, and latency costs by degrees.
//!
//! The ignored tests print the figures in docs/games/dash.md, from seeds that played no part in tuning.

use std::ops::Range;
use std::time::Duration;

use shotclock_core::{Builtin, Channel, ClockKind, Game, Input, Outcome, Settings, Strategy, play_builtins};
use shotclock_games::dash::runner::Action;
use shotclock_games::dash::{Dash, RULES};

const UNSEEN: Range<u64> = 1_000_000..1_001_000;
const DELAYS: [u64; 5] = [0, 150, 300, 600, 1200];

#[derive(Debug)]
struct Record {
    score: f64,
    cleared: f64,
}

impl FromIterator<Outcome> for Record {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        let outcomes: Vec<Outcome> = outcomes.into_iter().collect();
        let mean = |of: fn(&Outcome) -> f64| outcomes.iter().map(of).sum::<f64>() / outcomes.len() as f64;
        Self {
            score: mean(|outcome| outcome.score),
            cleared: mean(|outcome| (outcome.ending == "cleared").into()),
        }
    }
}

fn at(difficulty: u32) -> Settings {
    RULES.configure([("difficulty", difficulty)]).unwrap()
}

fn cpu(style: &str, noise: f64, delay_ms: u64) -> Builtin {
    Builtin {
        strategy: Strategy::cpu(&RULES, Some(style), noise).unwrap(),
        delay: Duration::from_millis(delay_ms),
    }
}

fn record(player: &Builtin, difficulty: u32, seeds: Range<u64>) -> Record {
    let settings = at(difficulty);
    let clock = RULES.clock(ClockKind::Charged);
    seeds
        .map(|seed| {
            play_builtins(&RULES, &settings, seed, clock, &[("player", player)])
                .outcomes
                .remove(0)
        })
        .collect()
}

/// Every cycle of up to `longest` answers, with the best by clears and then by score.
fn best_cycle(longest: u32, seeds: Range<u64>) -> (Vec<Action>, Record) {
    let starts: Vec<Dash> = seeds.map(|seed| Dash::new(&at(5), seed)).collect();
    let cycles = (1..=longest).flat_map(|length| {
        (0..1 << (2 * length)).map(move |code: usize| (0..length).map(|n| Action::ALL[code >> (2 * n) & 3]).collect())
    });
    let play = |cycle: &[Action], mut game: Dash| {
        let mut answers = cycle.iter().cycle();
        while !game.is_over() {
            if game.open_asks().get(0, Channel::Move).is_some() {
                game.land(0, Channel::Move, &Input::Answer(vec![*answers.next().unwrap() as u8]));
            }
            game.step();
        }
        game.outcome(0)
    };
    let records = cycles.map(|cycle: Vec<Action>| {
        let record: Record = starts.iter().map(|start| play(&cycle, start.clone())).collect();
        (cycle, record)
    });
    records
        .max_by(|(_, a), (_, b)| (a.cleared, a.score).partial_cmp(&(b.cleared, b.score)).unwrap())
        .unwrap()
}

#[test]
fn cpu_clears_every_difficulty() {
    for difficulty in [1, 5, 10] {
        let record = record(&cpu("balanced", 0.0, 0), difficulty, 0..200);
        assert!(record.cleared >= 0.99, "difficulty {difficulty}: {record:?}");
    }
    for style in RULES.styles {
        assert!(record(&cpu(style, 0.0, 0), 5, 0..20).cleared >= 0.9, "{style}");
    }
}

#[test]
fn nothing_blind_clears() {
    let (cycle, best) = best_cycle(4, 0..100);
    assert!(best.cleared <= 0.02, "{cycle:?}: {best:?}");
    assert!(record(&Strategy::Random.into(), 5, 0..200).cleared <= 0.02);
    assert_eq!(record(&Strategy::Silent.into(), 5, 0..5).score, 0.0);
}

#[test]
fn latency_costs_by_degrees() {
    let scores = [0, 300, 600, 1200].map(|delay| record(&cpu("balanced", 0.0, delay), 5, 0..100).score);
    assert!(scores.is_sorted_by(|faster, slower| faster > slower), "{scores:?}");
    assert!(record(&cpu("balanced", 0.0, 300), 3, 0..100).cleared > 0.5);
}

#[test]
#[ignore = "prints figures"]
fn print_cpu_by_delay_and_difficulty() {
    let rows = [1, 3, 5, 10].map(|difficulty| (difficulty, "balanced"));
    for (difficulty, style) in rows
        .into_iter()
        .chain(RULES.styles[1..].iter().map(|&style| (5, style)))
    {
        let cells = DELAYS.map(|delay| record(&cpu(style, 0.0, delay), difficulty, UNSEEN));
        let cells = cells.map(|Record { score, cleared }| format!("{score:.1} ({:.1}%)", 100.0 * cleared));
        println!("| {difficulty} | `{style}` | {} |", cells.join(" | "));
    }
}

#[test]
#[ignore = "prints figures"]
fn print_other_players() {
    let controls = Action::ALL.map(|action| (action.id(), Strategy::fixed(&RULES, Some(action.id())).unwrap().into()));
    let others = [
        ("random", Strategy::Random.into()),
        ("noise=0.1", cpu("balanced", 0.1, 0)),
        ("noise=0.3", cpu("balanced", 0.3, 0)),
        ("noise=0.6", cpu("balanced", 0.6, 0)),
    ];
    controls
        .iter()
        .chain(&others)
        .for_each(|(name, player)| println!("{name}: {:.3?}", record(player, 5, UNSEEN)));
    println!("best cycle: {:.3?}", best_cycle(5, UNSEEN));
}
