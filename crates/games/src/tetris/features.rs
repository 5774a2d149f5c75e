//! A board as `cpu`'s network sees it: a stack of nine columns, and a well, which is the column kept open for tetrises.

use super::board::{Board, height};
use super::constants::{COLS, ROWS};

const WELL: usize = COLS - 1;
const AMOUNTS: usize = 24;
const CONTOURS: usize = COLS - 2;
pub const INPUTS: usize = AMOUNTS + 49 * CONTOURS;

/// The network's inputs for one board.
#[derive(Clone, Copy)]
pub struct Features {
    /// The first inputs, each scaled to about 1.
    pub amounts: [f32; AMOUNTS],
    /// For each three neighbouring columns, this is the index of the input that stands for their two steps in height.
    /// That input is 1, and the others are 0.
    pub contours: [usize; CONTOURS],
}

#[derive(Default)]
struct HoleFeatures {
    count: u32,
    holed_rows: u32,
    /// The other rows that must be cleared to open the holes, and the empty cells in those rows.
    lid_rows: u32,
    lid_gaps: u32,
    /// The cells that lie on the topmost hole.
    buried: u32,
}

pub fn features(board: &Board) -> Features {
    let heights = board.heights().map(|height| height as i32);
    let stack = &heights[..WELL];
    let well = heights[WELL];
    let top = heights.into_iter().max().unwrap_or(0);

    // Bit x of `at(n)` is set where the stack steps up by n from column x. Steps of 3 or more count as 3.
    let mut steps = [0u32; 7];
    let mut counts = [0; 4];
    let mut cliffs = 0;
    for x in 0..WELL - 1 {
        let step = stack[x + 1] - stack[x];
        steps[(step.clamp(-3, 3) + 3) as usize] |= 1 << x;
        counts[step.abs().min(3) as usize] += 1;
        cliffs += (step.abs() - 3).max(0);
    }
    let at = |step: i32| steps[(step + 3) as usize];
    let lacks = |places: u32| i32::from(places == 0);
    // Only a J, an L or an I fills a notch, and only an I a shaft.
    let mut notches = 0;
    let mut shafts = 0;
    let mut shaft_depth = 0;
    for x in 0..WELL {
        let side = |x: usize| stack.get(x).copied().unwrap_or(ROWS as i32);
        let depth = side(x.wrapping_sub(1)).min(side(x + 1)) - stack[x];
        notches += i32::from(depth == 2);
        shafts += i32::from(depth > 2);
        shaft_depth += (depth - 3).max(0);
    }
    // The rows that an I in the well would clear.
    let ready = (board.columns[..WELL]
        .iter()
        .fold(u32::MAX, |full, column| full & column)
        >> well)
        .trailing_ones()
        .min(4);
    let holes = hole_features(board);
    let near = |x: usize| ((stack[x + 1] - stack[x]).clamp(-3, 3) + 3) as usize;
    let edge = ((stack[WELL - 1] - well).clamp(-1, 5) + 1) as usize;
    let contours =
        std::array::from_fn(|x| AMOUNTS + 49 * x + 7 * near(x) + if x < CONTOURS - 1 { near(x + 1) } else { edge });
    let low = stack.iter().copied().min().unwrap_or(0);
    let amounts = [
        1.0,
        (stack.iter().sum::<i32>() - 60) as f32 / 36.0,
        (low - 4) as f32 / 4.0,
        (top - 9) as f32 / 4.0,
        (top - 14).max(0) as f32 / 3.0,
        cliffs as f32 / 4.0,
        (counts[1] + 2 * counts[2] + 3 * counts[3] - 8) as f32 / 4.0,
        // These say whether an O, and then an S or a Z, has no place where it would leave no hole.
        lacks(at(0)) as f32,
        (lacks(at(-1) | at(0) & at(1) >> 1) + lacks(at(1) | at(-1) & at(0) >> 1)) as f32,
        notches as f32,
        shafts as f32,
        shaft_depth as f32 / 4.0,
        (stack[0] + stack[1] + stack[2] - stack[WELL - 3] - stack[WELL - 2] - stack[WELL - 1]) as f32 / 8.0,
        well as f32 / 4.0,
        stack.iter().map(|height| (well - height).max(0)).sum::<i32>() as f32 / 12.0,
        ready as f32 / 2.0,
        f32::from(ready == 4),
        holes.count as f32 / 3.0,
        holes.holed_rows as f32 / 2.0,
        f32::from(holes.count > 0),
        f32::from(board.holes()[WELL] != 0),
        holes.lid_rows as f32 / 3.0,
        holes.lid_gaps as f32 / 12.0,
        holes.buried as f32 / 3.0,
    ];
    Features { amounts, contours }
}

fn hole_features(board: &Board) -> HoleFeatures {
    let holes = board.holes();
    let holed_rows = holes.iter().fold(0, |rows, holes| rows | holes);
    if holed_rows == 0 {
        return HoleFeatures::default();
    }
    let mut count = 0;
    let mut lid_rows = 0;
    let mut buried = 0;
    for (column, holes) in board.columns.into_iter().zip(holes).filter(|&(_, holes)| holes != 0) {
        count += holes.count_ones();
        lid_rows |= column & u32::MAX << holes.trailing_zeros() & !holed_rows;
        buried += if height(holes) == height(holed_rows) {
            height(column) - height(holes)
        } else {
            0
        };
    }
    let lid_gaps = board
        .columns
        .iter()
        .map(|column| (lid_rows & !column).count_ones())
        .sum();
    HoleFeatures {
        count,
        holed_rows: holed_rows.count_ones(),
        lid_rows: lid_rows.count_ones(),
        lid_gaps,
        buried,
    }
}
