//! Dash's physics, levels, asks and referee.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use shotclock_core::{
    Builtin, Channel, ClockKind, Cue, Digest, Drawing, Failure, Game, Input, Solver, Strategy as Play, Tick, View,
    play_builtins,
};
use shotclock_games::dash::generate::{ProvenLevel, generate, prove};
use shotclock_games::dash::level::{Enemy, Kind, Length, Level, Obstacle, PX, TILE};
use shotclock_games::dash::runner::{
    Action, Buttons, Drive, Fate, HEIGHT, LATE_JUMP_TICKS, Runner, SPRINT, WALK, WIDTH,
};
use shotclock_games::dash::{Dash, RULES};

fn level(obstacles: &[(Kind, i32, i32, i32)], enemies: &[Enemy]) -> Level {
    let obstacles = obstacles.iter().map(|&(kind, column, width, height)| Obstacle {
        kind,
        column,
        width,
        height,
    });
    Level::new(obstacles.collect(), enemies.to_vec(), Vec::new(), 60 * TILE)
}

fn game(level: Level) -> Dash {
    Dash::on(level, &RULES.defaults(), 1)
}

fn crawler(column: i32, shows_at: Length) -> Enemy {
    Enemy {
        from: column * TILE,
        range: TILE,
        y: 0,
        speed: PX,
        head_start: 0,
        shows_at,
    }
}

fn hold(mut runner: Runner, level: &Level, action: Action, ticks: Tick) -> Runner {
    (0..ticks).for_each(|_| runner.step(level, action.buttons()));
    runner
}

fn cue(game: &Dash, delay: Tick) -> Cue {
    Cue {
        seat: 0,
        channel: Channel::Move,
        number: 1,
        tick: game.tick(),
        delay,
    }
}

/// Answers each ask at once, until the match or the answers end.
fn play(mut game: Dash, answers: impl IntoIterator<Item = Action>) -> Dash {
    for action in answers {
        game.land(0, Channel::Move, &Input::Answer(vec![action as u8]));
        while game.open_asks().get(0, Channel::Move).is_none() && !game.is_over() {
            game.step();
        }
        if game.is_over() {
            break;
        }
    }
    game
}

#[test]
fn speed_ramps_and_a_jump_keeps_it() {
    let flat = level(&[], &[]);
    let speeds = [1, 2, 13, 30].map(|ticks| hold(Runner::READY, &flat, Action::Sprint, ticks).vx);
    assert_eq!(speeds, [PX / 2, PX, SPRINT, SPRINT]);
    let running = hold(Runner::READY, &flat, Action::Sprint, 20);
    let after = |action, ticks| hold(running, &flat, action, ticks).vx;
    assert_eq!(
        [
            after(Action::Jump, 90),
            after(Action::MoveRight, 1),
            after(Action::Idle, 13)
        ],
        [SPRINT, 6 * PX, 0]
    );
    assert_eq!(hold(Runner::READY, &flat, Action::Jump, 30).vx, WALK);
}

#[test]
fn a_jump_rises_while_held_and_carries_as_far_as_the_ask_says() {
    let heights = [1, 8, 16, 99].map(|hold| Runner::jump_at(WALK, hold).height);
    assert!(heights.is_sorted_by(|lower, higher| lower < higher), "{heights:?}");
    let running = play(game(level(&[], &[])), [Action::Sprint; 3]);
    let ticks = Runner::jump_at(SPRINT, Tick::MAX).ticks;
    let [aloft, landed, again] =
        [ticks - 1, ticks, ticks + 1].map(|n| hold(running.runner, &running.level, Action::Jump, n));
    assert_eq!(
        [aloft, landed, again].map(|runner| runner.is_grounded()),
        [false, true, false]
    );
    assert_eq!(
        running.ask(&cue(&running, 0)).state["jump_distance"],
        (landed.x - running.runner.x + PX / 2) / PX
    );
}

#[test]
fn a_jump_works_for_a_moment_past_an_edge() {
    let level = level(&[(Kind::Gap, 6, 9, 0)], &[]);
    let mut runner = Runner::READY;
    while runner.is_grounded() {
        runner.step(&level, Action::MoveRight.buttons());
    }
    let jumps = |late| hold(hold(runner, &level, Action::MoveRight, late), &level, Action::Jump, 1).vy > 0;
    assert_eq!(
        [jumps(Tick::from(LATE_JUMP_TICKS) - 1), jumps(LATE_JUMP_TICKS.into())],
        [true, false]
    );
}

#[test]
fn an_enemy_is_stomped_from_above_and_fatal_from_the_side() {
    let level = level(&[], &[crawler(6, 0)]);
    assert_eq!(
        play(game(level.clone()), [Action::MoveRight; 20]).outcome(0).ending,
        "hit_enemy"
    );
    let stomped = hold(
        Runner {
            x: 6 * TILE,
            y: 2 * TILE,
            footing: 0,
            ..Runner::READY
        },
        &level,
        Action::Idle,
        12,
    );
    assert_eq!((stomped.stomped, stomped.fate, stomped.vy > 0), (1, None, true));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_runner_is_never_inside_anything(seed in 0..999u64, start in 0..200, keys in prop::collection::vec((0..5usize, any::<bool>(), 1..40), 60)) {
        let level = generate(seed, 10).level;
        let mut runner = Runner { x: start * TILE, y: 6 * TILE, footing: 0, stomped: u32::MAX, ..Runner::READY };
        for (drive, jump, ticks) in keys {
            let drive = [Drive::Left, Drive::Stop, Drive::Walk, Drive::Keep, Drive::Sprint][drive];
            for _ in 0..ticks {
                if runner.fate.is_some() {
                    return Ok(());
                }
                let before = runner;
                runner.step(&level, Buttons { drive, jump });
                prop_assert!(!level.is_blocked(runner.x, runner.y, WIDTH, HEIGHT));
                prop_assert!((runner.x - before.x).abs() <= SPRINT && (runner.y - before.y).abs() < TILE / 2);
            }
        }
    }
}

/// The digest pins the generator and its search on more levels than the golden replays do.
#[test]
fn every_level_comes_with_answers_that_clear_it() {
    let mut digest = Digest::default();
    for difficulty in 1..=10 {
        let settings = RULES.configure([("difficulty", difficulty)]).unwrap();
        for seed in 0..300 {
            let ProvenLevel { level, proof } = generate(seed, difficulty);
            assert!(level.enemies.len() <= 32 && level.coins.len() <= 128);
            assert!(
                level
                    .enemies
                    .iter()
                    .zip(0..)
                    .all(|(enemy, index)| level.enemy_near(enemy.from - WIDTH) == Some(index))
            );
            let terrain = level
                .obstacles
                .iter()
                .flat_map(|piece| [piece.column, piece.width, piece.height]);
            let enemies = level
                .enemies
                .iter()
                .flat_map(|enemy| [enemy.at(99).x, enemy.y, enemy.shows_at]);
            terrain
                .chain(enemies)
                .chain([level.goal])
                .for_each(|number| digest.word(number as u64));
            let end = play(Dash::new(&settings, seed), proof);
            assert_eq!(
                (end.runner.fate, end.progress()),
                (Some(Fate::Cleared), 100.0),
                "{difficulty}, seed {seed}"
            );
        }
    }
    assert_eq!((RULES.version, digest.hex().as_str()), (1, "825df4d6a5a9829e"));
}

#[test]
fn an_unclearable_level_has_no_proof() {
    let proven = [
        (Kind::Gap, 7, 0),
        (Kind::Gap, 12, 0),
        (Kind::Wall, 1, 4),
        (Kind::Wall, 1, 5),
    ]
    .map(|(kind, width, height)| prove(&level(&[(kind, 20, width, height)], &[])).is_some());
    assert_eq!(proven, [true, false, true, false]);
}

#[test]
fn the_next_ask_waits_for_the_last_answer_and_for_decision_ticks() {
    let landings = |delay_ms, decision_ticks| {
        let player = Builtin {
            strategy: Play::Random,
            delay: Duration::from_millis(delay_ms),
        };
        let settings = RULES.configure([("decision_ticks", decision_ticks)]).unwrap();
        let played = play_builtins(&RULES, &settings, 1, RULES.clock(ClockKind::Charged), &[("a", &player)]);
        (
            [0, 1, 2].map(|index| played.replay.events[index].tick),
            played.outcomes[0].figures[3].mean(),
        )
    };
    assert_eq!(landings(0, 8), ([0, 8, 16], Some(0.0)));
    assert_eq!(landings(50, 8), ([3, 11, 19], Some(50.0)));
    assert_eq!(landings(300, 8), ([18, 36, 54], Some(300.0)));
    assert_eq!(landings(300, 20), ([18, 38, 58], Some(300.0)));
}

#[test]
fn a_failed_answer_changes_nothing() {
    let mut running = play(game(level(&[], &[])), [Action::Sprint]);
    running.land(0, Channel::Move, &Input::Failed(Failure::Unparsable));
    assert_eq!(running.action, Action::Sprint);
}

#[test]
fn each_way_to_lose_is_named() {
    let ending = |obstacles, cycle: &[Action]| {
        play(game(level(obstacles, &[])), cycle.iter().copied().cycle())
            .outcome(0)
            .ending
    };
    assert_eq!(ending(&[(Kind::Gap, 9, 3, 0)], &[Action::Sprint]), "fell");
    assert_eq!(ending(&[(Kind::Wall, 9, 1, 1)], &[Action::Sprint]), "stalled");
    assert_eq!(
        ending(&[], &[Action::MoveRight, Action::Idle, Action::Idle, Action::Idle]),
        "out_of_time"
    );
}

#[test]
fn the_ask_lists_what_is_in_sight() {
    let game = game(level(
        &[(Kind::Gap, 6, 3, 0), (Kind::Wall, 20, 1, 2), (Kind::Wall, 40, 1, 2)],
        &[crawler(12, 0)],
    ));
    let state = game.ask(&cue(&game, 18)).state;
    let expected = json!([
        {"type": "gap", "distance": 70, "width": 96},
        {"type": "enemy", "distance": 262, "width": 28, "y": 0, "height": 28, "vx": 1.0, "turns_at": [262, 294]},
        {"type": "wall", "distance": 518, "width": 32, "height": 64},
    ]);
    assert_eq!(
        (&state["upcoming_obstacles"], &state["answer_delay_ticks"]),
        (&expected, &json!(18))
    );
}

#[test]
fn neither_the_ask_nor_the_picture_nor_cpu_knows_what_is_hidden_or_out_of_sight() {
    let known = |level: Level| {
        let game = play(game(level), [Action::Sprint; 2]);
        (
            game.ask(&cue(&game, 18)),
            game.draw(&View::default()),
            [0, 18, 72].map(|delay| game.solve(&cue(&game, delay), 0, 4)),
        )
    };
    let empty = known(level(&[], &[]));
    assert!(known(level(&[(Kind::Gap, 32, 20, 0)], &[crawler(7, 6 * TILE)])) == empty);
    let shown = known(level(&[], &[crawler(7, 0)]));
    assert!(shown.0 != empty.0 && shown.1 != empty.1 && shown.2 != empty.2);
}

#[test]
fn the_solver_values_life_over_death_by_one_or_more() {
    let mut game = game(level(&[(Kind::Gap, 9, 6, 0)], &[]));
    game.runner.x = 9 * TILE - PX;
    game.runner.vx = SPRINT;
    let ranked = game.solve(&cue(&game, 0), 0, 4);
    assert_eq!(ranked[0].picks, [Action::Jump as u8]);
    assert_eq!(ranked[..1], game.solve(&cue(&game, 0), 0, 1));
    assert!(
        ranked.len() == 4 && ranked[0].value - ranked[1].value >= 1.0,
        "{ranked:?}"
    );
}
