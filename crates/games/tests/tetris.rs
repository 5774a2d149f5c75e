//! Tetris's rules, against a referee on a plain grid.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shotclock_core::{Builtin, Channel, ClockKind, Cue, Game, Input, Rng, Solver, Strategy as Play, play_builtins};
use shotclock_games::tetris::piece::{Move, Piece};
use shotclock_games::tetris::{Cells, Ending, RULES, Tetris};

const CUE: Cue = Cue {
    seat: 0,
    channel: Channel::Move,
    number: 1,
    tick: 0,
    delay: 0,
};

/// Lets the piece fall a row at a time. Returns the lines cleared, or `None` on a top-out.
fn fall(grid: &mut Cells, piece: Piece, to: Move) -> Option<usize> {
    let cells = piece
        .shape(to.r)
        .cells
        .map(|(x, y)| (usize::from(to.x + x), i32::from(y)));
    let fits = |top: i32| {
        cells
            .iter()
            .all(|&(x, y)| top + y < 0 || top + y < 20 && grid[(top + y) as usize][x] == 0)
    };
    let top = usize::try_from((-4..).find(|&top| !fits(top + 1))?).ok()?;
    cells.iter().for_each(|&(x, y)| grid[top + y as usize][x] = piece as u8);
    let kept: Vec<_> = grid.iter().copied().filter(|row| row.contains(&0)).collect();
    *grid = Cells::default();
    grid[20 - kept.len()..].copy_from_slice(&kept);
    Some(20 - kept.len())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn bitboards_and_the_grid_agree(seed: u64, level in 0..10u32) {
        let mut game = Tetris::new(&RULES.configure([("pieces", 150), ("level", level)]).unwrap(), seed);
        let mut grid = Cells::default();
        let mut score = 0;
        let mut rng = Rng::new(seed);
        while !game.is_over() {
            let ranked = game.solve(&CUE, 0, 34);
            prop_assert!(ranked.len() == game.menu(&CUE)[0].len() && ranked.is_sorted_by(|a, b| a.value >= b.value));
            let picks = &ranked[if rng.unit() < 0.1 { rng.below(ranked.len()) } else { 0 }].picks;
            let lines = fall(&mut grid, game.piece, Move::from_pick(picks[0]));
            score += [0, 40, 100, 300, 1200][lines.unwrap_or(0)] * (level + 1);
            game.land(0, Channel::Move, &Input::Answer(picks.clone()));
            game.step();
            prop_assert_eq!((game.cells, game.score), (grid, score));
            prop_assert_eq!(game.ending == Some(Ending::ToppedOut), lines.is_none());
        }
    }
}

#[test]
fn pieces_turn_clockwise_and_keep_the_order_of_their_cells() {
    assert_eq!(Piece::J.shape(1).cells, [(1, 0), (0, 0), (0, 1), (0, 2)]);
    assert_eq!(Piece::I.shape(2).cells, [(3, 0), (2, 0), (1, 0), (0, 0)]);
}

#[test]
fn a_piece_with_no_answer_falls_at_column_3_as_it_spawned() {
    let mut game = Tetris::new(&RULES.defaults(), 7);
    let mut stream = Rng::new(7);
    for _ in 0..5 {
        let z = stream.next_u64();
        let spawned = Move {
            x: 3,
            r: (z >> 32) as u8 % 4,
        };
        assert_eq!(game.piece as u64, 1 + z % 7);
        let dropped = game.board.drop(game.piece, spawned).unwrap();
        game.step();
        assert_eq!(game.board, dropped.board);
    }
}

#[test]
fn a_turn_lasts_a_second_only_when_the_clock_charges() {
    let slow = Builtin {
        strategy: Play::cpu(&RULES, None, 0.0).unwrap(),
        delay: std::time::Duration::from_millis(1001),
    };
    let settings = RULES.configure([("pieces", 60)]).unwrap();
    let ending = |kind| play_builtins(&RULES, &settings, 1, RULES.clock(kind), &[("slow", &slow)]).outcomes[0].ending;
    assert_eq!(
        [ClockKind::Paused, ClockKind::Charged].map(ending),
        ["survived", "topped_out"]
    );
}

#[test]
fn cpu_scores_several_times_what_the_published_baseline_does() {
    let total = |style| -> f64 {
        let cpu = Builtin::from(Play::cpu(&RULES, Some(style), 0.0).unwrap());
        let play = |seed| {
            play_builtins(
                &RULES,
                &RULES.defaults(),
                seed,
                RULES.clock(ClockKind::Paused),
                &[("", &cpu)],
            )
        };
        (1_000_000..1_000_005).map(|seed| play(seed).outcomes[0].score).sum()
    };
    let baseline = total("dellacherie");
    assert!((500_000.0..550_000.0).contains(&baseline) && total("score") > 4.0 * baseline);
}

#[test]
fn a_bot_s_move_is_on_the_menu_whichever_rotation_names_it() {
    for seed in 0..40 {
        let game = Tetris::new(&RULES.defaults(), seed);
        for r in 0..4 {
            let picks = shotclock_games::tetris::bot::picks(&game, Ok(&serde_json::json!([0, r]))).unwrap();
            let offered = game
                .piece
                .moves()
                .find(|to| [to.pick()] == picks[..])
                .expect("it is on the menu");
            let cells = |r| std::collections::BTreeSet::from(game.piece.shape(r).cells);
            assert_eq!(cells(offered.r), cells(r));
        }
    }
}
