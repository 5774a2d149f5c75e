//! Trains the network behind Tetris's `cpu` from scratch, and writes it over `src/tetris/network.bin`.
//!
//! `cargo run --release -p shotclock-games --example tune_tetris [THOUSANDS_OF_BOARDS]`
//!
//! The method is relative value iteration along the network's own games: a board's cost is moved towards what looking one
//! piece ahead says of it, less the usual loss on a piece. A discount in place of that would teach it to put losses
//! off. Its pieces come from seed 0 and its trials use seeds below 100, so report on others.

use std::error::Error;

use shotclock_core::{Game, Rng};
use shotclock_games::tetris::board::Board;
use shotclock_games::tetris::features::{Features, features};
use shotclock_games::tetris::network::{HIDDEN, Layer, LookAhead, Network};
use shotclock_games::tetris::piece::Piece;
use shotclock_games::tetris::solver::for_score;
use shotclock_games::tetris::{RULES, Tetris};

const DEFAULT_THOUSANDS: usize = 5000;
const FIRST_RATE: f32 = 0.0003;
/// Games played side by side, and the recent boards that samples are drawn from, so that no two in a row are alike.
const GAMES: usize = 256;
const MEMORY: usize = 8192;
/// Looking ahead is expensive and learning from a sample is cheap.
const SAMPLES_PER_BOARD: usize = 3;
/// The share of drops made at random, so that it also learns its way out of trouble.
const RANDOM_DROPS: f64 = 0.003;

/// A board, and the cost that the network should give it.
struct Sample {
    features: Features,
    cost: f32,
}

/// A network, and the running mean square of each weight's gradient (RMSProp).
struct Trainer {
    network: Network,
    squares: Vec<Layer>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let steps = 1000
        * std::env::args()
            .nth(1)
            .map_or(Ok(DEFAULT_THOUSANDS), |text| text.parse())?;
    let mut rng = Rng::new(0);
    let mut boards = [Board::default(); GAMES];
    let mut memory = Vec::new();
    let amounts = features(&boards[0]).amounts.len();
    let network = Network::new(|row| rng.between(-1.0, 1.0) as f32 * if row < amounts { 0.15 } else { 0.03 });
    let mut trainer = Trainer {
        squares: vec![[1e-5; HIDDEN]; network.rows.len()],
        network,
    };
    for step in 0..steps {
        let board = &mut boards[step % GAMES];
        let LookAhead {
            cost,
            boards: next_boards,
        } = trainer.network.look_ahead(board);
        // This rises with the cost of an empty board, which holds that near 10.
        let usual_loss = 0.15 + 0.03 * (trainer.network.cost(&Board::default()) - 10.0);
        let sample = Sample {
            features: features(board),
            cost: cost - usual_loss,
        };
        if step < MEMORY {
            memory.push(sample)
        } else {
            memory[step % MEMORY] = sample
        }

        let next = if rng.unit() < RANDOM_DROPS {
            random_drop(board, &mut rng)
        } else {
            next_boards[rng.below(7)]
        };
        *board = next.unwrap_or_default();
        let left = 1.0 - step as f32 / steps as f32;
        for _ in 0..SAMPLES_PER_BOARD {
            trainer.learn(&memory[rng.below(memory.len())], FIRST_RATE * (left * left + 0.01));
        }
        if (step + 1).is_multiple_of(steps / 2) {
            report(&trainer.network);
        }
    }
    Ok(std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/tetris/network.bin"),
        trainer.network.to_bytes(),
    )?)
}

impl Trainer {
    fn learn(&mut self, Sample { features, cost }: &Sample, rate: f32) {
        let hidden = self.network.hidden(features);
        // The error is taken between costs and not their roots, so that rare disasters count in full.
        let root = self.network.output(&hidden);
        let scale = root.max(1.0);
        let error = ((cost / (scale * scale * scale) - root) / (4.0 * scale)).clamp(-0.5, 0.5);
        let output = self.network.rows[Network::OUTPUT];
        let slope = std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * output[unit] } else { 0.0 });
        let inputs = features
            .amounts
            .into_iter()
            .enumerate()
            .chain(features.contours.map(|row| (row, 1.0)));
        for (row, amount) in inputs.filter(|&(_, amount)| amount != 0.0) {
            self.update_row(row, slope.map(|slope: f32| amount * slope), rate);
        }
        self.update_row(Network::OUTPUT, hidden.map(|unit| error * unit), rate);
    }

    fn update_row(&mut self, row: usize, slopes: Layer, rate: f32) {
        for ((weight, square), slope) in self.network.rows[row]
            .iter_mut()
            .zip(&mut self.squares[row])
            .zip(slopes)
        {
            *square = 0.999 * *square + 0.001 * (slope * slope + 1e-12);
            *weight += rate * slope / square.sqrt();
        }
    }
}

fn random_drop(board: &Board, rng: &mut Rng) -> Option<Board> {
    let (piece, _) = Piece::draw(rng);
    let to = piece.moves().nth(rng.below(piece.moves().count()))?;
    board.drop(piece, to).map(|landing| landing.board)
}

/// Plays whole games with the whole solver.
fn report(network: &Network) {
    let mut score = 0;
    let mut survived = 0;
    for seed in 0..100 {
        let mut game = Tetris::new(&RULES.defaults(), seed);
        while !game.is_over() {
            game.aim = for_score(network, &game.board, game.piece)[0].to;
            game.step();
        }
        score += game.score;
        survived += u32::from(game.placed == game.pieces);
    }
    println!("mean score {}, and {survived} of 100 games survived", score / 100);
}
