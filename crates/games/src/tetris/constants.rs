//! The size of the board, and the scoring.

pub const COLS: usize = 10;

pub const ROWS: usize = 20;

/// Clearing 0, 1, 2, 3 or 4 lines at once scores these points at level 0.
pub const POINTS: [u32; 5] = [0, 40, 100, 300, 1200];

/// A piece falls in this column if no usable answer has landed.
pub const SPAWN_X: u8 = 3;
