//! What a drop is worth to `cpu`: a weighted sum of features, made for tetrises down the right-hand column.

use super::board::{Board, COLS, Landing, ROWS, height};

/// The features of the drop itself come first, then those of the board that it leaves.
const OF_DROP: usize = 5;
pub const FEATURES: usize = 30;
const WELL: usize = COLS - 1;

/// For each feature: its weight on a low, clean board, then what is added as the stack rises, and with holes.
pub type Weights = [[f32; 3]; FEATURES];

/// `examples/tune_tetris.rs` writes this file.
pub static TUNED: Weights = include!("weights.in");

/// The weights for the board that a decision starts from.
pub struct Judge([f32; FEATURES]);

impl Judge {
    pub fn new(weights: &Weights, board: &Board) -> Self {
        let heights = board.heights();
        let level = heights[..WELL].iter().sum::<u32>() + WELL as u32 * heights.into_iter().max().unwrap_or(0);
        let danger = (level as f32 / (2 * WELL) as f32 - 6.0).max(0.0) / 6.0;
        let holed = f32::from(board.holes() != [0; COLS]);
        Self(weights.map(|[calm, rising, digging]| calm + danger * rising + holed * digging))
    }

    /// What the drop earns or gives up, whatever comes next.
    pub fn drop(&self, landing: &Landing) -> f32 {
        let [single, double, triple, tetris] = [1, 2, 3, 4].map(|lines| f32::from(landing.lines == lines));
        dot(&self.0, [single, double, triple, tetris, landing.floor as f32 / 3.0])
    }

    pub fn board(&self, board: &Board) -> f32 {
        dot(&self.0[OF_DROP..], features(board))
    }
}

fn dot<const N: usize>(weights: &[f32], features: [f32; N]) -> f32 {
    weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
}

/// Each is scaled so that rival drops differ by about 1.
fn features(board: &Board) -> [f32; FEATURES - OF_DROP] {
    let heights = board.heights().map(|height| height as i32);
    let (stack, well) = (&heights[..WELL], heights[WELL]);
    let top = heights.into_iter().max().unwrap_or(0);

    // Bit x of `at(n)` is set where the stack steps up by n from column x. Steps of 3 or more count as 3.
    let (mut steps, mut counts, mut cliffs) = ([0u32; 7], [0; 4], 0);
    for x in 0..WELL - 1 {
        let step = stack[x + 1] - stack[x];
        steps[(step.clamp(-3, 3) + 3) as usize] |= 1 << x;
        counts[step.abs().min(3) as usize] += 1;
        cliffs += (step.abs() - 3).max(0);
    }
    let at = |step: i32| steps[(step + 3) as usize];
    let lacks = |places: u32| i32::from(places == 0);
    let (mut notches, mut shafts, mut shaft_depth) = (0, 0, 0);
    for x in 0..WELL {
        let side = |x: usize| stack.get(x).copied().unwrap_or(ROWS as i32);
        let depth = side(x.wrapping_sub(1)).min(side(x + 1)) - stack[x];
        notches += i32::from(depth == 2);
        shafts += i32::from(depth > 2);
        shaft_depth += (depth - 3).max(0);
    }
    let ready = (board.0[..WELL].iter().fold(u32::MAX, |full, column| full & column) >> well).trailing_ones().min(4);
    let [holes, holed_rows, lid_rows, lid_gaps, buried] = hole_features(board);
    [
        counts[1] as f32 / 2.0,
        counts[2] as f32,
        counts[3] as f32,
        cliffs as f32 / 3.0,
        lacks(at(0)) as f32,
        (lacks(at(-1) | at(0) & at(1) >> 1) + lacks(at(1) | at(-1) & at(0) >> 1)) as f32,
        notches as f32,
        shafts as f32,
        shaft_depth as f32 / 3.0,
        f32::from(shafts > 1),
        (stack[1] - stack[0]).clamp(0, 3) as f32 / 2.0,
        (stack[WELL - 2] - stack[WELL - 1]).clamp(-2, 2) as f32 / 2.0,
        (stack[0] + stack[1] - stack[WELL - 2] - stack[WELL - 1]) as f32 / 4.0,
        top as f32 / 2.0,
        (top - 14).max(0) as f32 / 2.0,
        well as f32 / 2.0,
        stack.iter().map(|height| (well - height).max(0)).sum::<i32>() as f32 / 4.0,
        f32::from(stack.iter().any(|&height| height < well)),
        ready as f32 / 2.0,
        f32::from(ready == 4),
        holes as f32,
        holed_rows as f32,
        lid_rows as f32 / 2.0,
        lid_gaps as f32 / 8.0,
        buried as f32 / 2.0,
    ]
}

/// The holes, the rows that have one, the other rows that must be cleared to open them, the empty cells in those
/// rows, and the cells that lie on the topmost hole.
fn hole_features(board: &Board) -> [u32; 5] {
    let holes = board.holes();
    let holed_rows = holes.iter().fold(0, |rows, holes| rows | holes);
    if holed_rows == 0 {
        return [0; 5];
    }
    let (mut count, mut lid_rows, mut buried) = (0, 0, 0);
    for (column, holes) in board.0.into_iter().zip(holes).filter(|&(_, holes)| holes != 0) {
        count += holes.count_ones();
        lid_rows |= column & u32::MAX << holes.trailing_zeros() & !holed_rows;
        buried += if height(holes) == height(holed_rows) { height(column) - height(holes) } else { 0 };
    }
    let lid_gaps = board.0.iter().map(|column| (lid_rows & !column).count_ones()).sum();
    [count, holed_rows.count_ones(), lid_rows.count_ones(), lid_gaps, buried]
}
