//! Improves the weights of Tetris's `cpu`, starting from the present ones, and writes them to `src/tetris/weights.in`.
//!
//! `cargo run --release -p shotclock-games --example tune_tetris [GENERATIONS [SPREAD]]`
//!
//! It is an evolution strategy: the weights move towards those of the random variations that played best. Trials
//! skip the solver's second look, for speed. It uses seeds below 100,000, so report on others.

use std::error::Error;

use shotclock_core::{Game, Rng};
use shotclock_games::tetris::board::Board;
use shotclock_games::tetris::judge::{Judge, TUNED, Weights};
use shotclock_games::tetris::piece::Piece;
use shotclock_games::tetris::solver::{best_drop, for_score};
use shotclock_games::tetris::{POINTS, RULES, Tetris};

const VARIATIONS: usize = 64;
const PIECES: u32 = 3000;
/// In level 0's points. A high stack is charged as well, since it warns of top-outs, which are too rare to learn from.
const TOP_OUT_COST: f64 = 20_000.0;
const HIGH_STACK_COST: f64 = 100.0;
const HIGH_STACK: u32 = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let generations: u64 = std::env::args().nth(1).map_or(Ok(200), |text| text.parse())?;
    let spread: f64 = std::env::args().nth(2).map_or(Ok(0.5), |text| text.parse())?;
    let (mut weights, mut rng) = (TUNED, Rng::new(TUNED[0][0].to_bits().into()));
    for generation in 0..generations {
        let seed = rng.below(100_000) as u64;
        let mut trials: Vec<(f64, Weights)> = Vec::new();
        for _ in 0..VARIATIONS / 2 {
            let change: Weights = weights.map(|row| row.map(|_| rng.between(-spread, spread) as f32));
            for sign in [1.0, -1.0] {
                let change = scaled(&change, sign);
                trials.push((fitness(&sum(&weights, &change), seed), change));
            }
        }
        trials.sort_by(|a, b| a.0.total_cmp(&b.0));
        let rate = 6.0 * (1.05 - generation as f32 / generations as f32) / VARIATIONS as f32;
        for (rank, (_, change)) in trials.iter().enumerate() {
            weights = sum(&weights, &scaled(change, rate * (rank as f32 / (VARIATIONS - 1) as f32 - 0.5)));
        }
        if (generation + 1).is_multiple_of(20) {
            let mean = (0..30).map(|seed| fitness(&weights, seed)).sum::<f64>() / 30.0;
            println!("generation {}: {mean:.1} points a piece at level 0, less costs", generation + 1);
        }
    }
    report(&weights);
    let rows: String = weights.iter().map(|row| format!("    {row:.2?},\n")).collect();
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tetris/weights.in"), format!("[\n{rows}]\n"))?)
}

/// Points a piece, less costs. After a top-out, play goes on from an empty board.
fn fitness(weights: &Weights, seed: u64) -> f64 {
    let (mut board, mut stream, mut points) = (Board::default(), Rng::new(seed), 0.0);
    for _ in 0..PIECES {
        let best = best_drop(&Judge::new(weights, &board), &board, Piece::draw(&mut stream).0);
        points += best.map_or(-TOP_OUT_COST, |(_, landing)| POINTS[landing.lines as usize].into());
        board = best.map_or_else(Board::default, |(_, landing)| landing.board);
        points -= HIGH_STACK_COST * f64::from(board.heights().iter().any(|&height| height >= HIGH_STACK));
    }
    points / f64::from(PIECES)
}

/// Plays whole games with the whole solver.
fn report(weights: &Weights) {
    let (mut score, mut survived) = (0, 0);
    for seed in 0..100 {
        let mut game = Tetris::new(&RULES.defaults(), seed);
        while !game.is_over() {
            game.aim = for_score(&Judge::new(weights, &game.board), &game.board, game.piece)[0].0;
            game.step();
        }
        (score, survived) = (score + game.score, survived + u32::from(game.placed == game.pieces));
    }
    println!("with the second look: mean score {}, and {survived} of 100 games survived", score / 100);
}

fn sum(a: &Weights, b: &Weights) -> Weights {
    std::array::from_fn(|row| std::array::from_fn(|column| a[row][column] + b[row][column]))
}

fn scaled(weights: &Weights, by: f32) -> Weights {
    weights.map(|row| row.map(|weight| weight * by))
}
