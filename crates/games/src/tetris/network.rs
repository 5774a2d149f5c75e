//! What a board will cost `cpu`, as judged by a small network. `examples/tune_tetris.rs` trains it.
//!
//! A cost is the points that will be given up by clearing lines outside a tetris, or by topping out. Its unit is what
//! one single gives up, and only differences between costs mean anything.

use std::sync::LazyLock;

use super::board::{Board, DropResult};
use super::constants::POINTS;
use super::features::{Features, INPUTS, features};
use super::piece::Piece;

pub const HIDDEN: usize = 32;
/// The cost of topping out. It is several times the real cost, which trades a few points for survival.
pub const TOP_OUT: f32 = 1500.0;
/// Weights are multiplied by this and stored as 16-bit integers.
const PRECISION: f32 = 4096.0;

/// The trained network that `cpu` uses.
pub static TUNED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

pub type Layer = [f32; HIDDEN];

/// What a board leads to after one more piece.
pub struct LookAhead {
    /// The mean, over the seven pieces, of the cost of the best drop.
    pub cost: f32,
    /// The board that each piece's best drop leaves, or `None` if every drop tops out.
    pub boards: [Option<Board>; 7],
}

/// A network with one hidden layer.
pub struct Network {
    /// There is a row of weights for each input, and then one for the output.
    pub rows: Vec<Layer>,
}

impl Network {
    pub const OUTPUT: usize = INPUTS;

    /// Makes a network, by calling a function with the row of each weight in turn.
    pub fn new(mut weight_in_row: impl FnMut(usize) -> f32) -> Self {
        Self {
            rows: (0..=INPUTS)
                .map(|row| std::array::from_fn(|_| weight_in_row(row)))
                .collect(),
        }
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let mut stored = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| f32::from(i16::from_le_bytes(pair)) / PRECISION);
        Self::new(|_| stored.next().unwrap_or_default())
    }

    /// Writes the weights in the format of `network.bin`.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows
            .iter()
            .flatten()
            .flat_map(|weight| (libm::roundf(weight * PRECISION) as i16).to_le_bytes())
            .collect()
    }

    /// When this is inlined, the compiler may add two sums at a time and not four, which makes `cpu` a fifth slower.
    #[inline(never)]
    pub fn hidden(&self, features: &Features) -> Layer {
        let mut sums = [0.0; HIDDEN];
        for (weights, amount) in self.rows.iter().zip(features.amounts) {
            sums.iter_mut()
                .zip(weights)
                .for_each(|(sum, weight)| *sum += amount * weight);
        }
        for contour in features.contours {
            sums.iter_mut()
                .zip(&self.rows[contour])
                .for_each(|(sum, weight)| *sum += weight);
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    /// Returns the fourth root of the cost. The root is learnt because danger grows much faster than the stack.
    #[inline]
    pub fn output(&self, hidden: &Layer) -> f32 {
        // Four running sums in a fixed order can be vectorised, and still give the same bits everywhere.
        let mut lanes = [0.0; 4];
        for (units, weights) in hidden
            .as_chunks::<4>()
            .0
            .iter()
            .zip(self.rows[Self::OUTPUT].as_chunks::<4>().0)
        {
            lanes = std::array::from_fn(|lane| lanes[lane] + units[lane] * weights[lane]);
        }
        2.0 + lanes.iter().sum::<f32>()
    }

    pub fn cost(&self, board: &Board) -> f32 {
        let root = self.output(&self.hidden(&features(board))).max(0.0);
        (root * root * root * root).min(TOP_OUT)
    }

    /// Finds the best drop of each of the seven pieces.
    pub fn look_ahead(&self, board: &Board) -> LookAhead {
        let best = Piece::ALL.map(|piece| {
            let drops = piece.moves().filter_map(|to| board.drop(piece, to));
            drops
                .map(|at| (loss(&at) + self.cost(&at.board), at.board))
                .min_by(|(a, _), (b, _)| a.total_cmp(b))
        });
        let total: f32 = best.iter().map(|best| best.map_or(TOP_OUT, |(cost, _)| cost)).sum();
        LookAhead {
            cost: total / 7.0,
            boards: best.map(|best| best.map(|(_, board)| board)),
        }
    }
}

/// Returns what a drop itself gives up, by clearing lines outside a tetris.
pub fn loss(dropped: &DropResult) -> f32 {
    let forgone = |lines: u32| (lines * POINTS[4] / 4 - POINTS[lines as usize]) as f32;
    forgone(dropped.lines) / forgone(1)
}
