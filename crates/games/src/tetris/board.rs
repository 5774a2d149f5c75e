//! Which cells are filled, and what a drop does to them.

use super::piece::{Move, Piece};

pub const COLS: usize = 10;
pub const ROWS: usize = 20;

/// One word a column. Bit 0 is the bottom row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board(pub [u32; COLS]);

/// A piece that has come to rest inside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    /// With the full rows gone.
    pub board: Board,
    /// How many rows lie below the piece.
    pub floor: u32,
    /// The rows that it filled. Bit 0 is the bottom row.
    pub cleared: u32,
    pub lines: u32,
}

impl Board {
    pub fn heights(&self) -> [u32; COLS] {
        self.0.map(height)
    }

    /// For each column, the empty cells that have a filled one above.
    pub fn holes(&self) -> [u32; COLS] {
        self.0.map(|column| !column & ((1 << height(column)) - 1))
    }

    pub fn hole_count(&self) -> u32 {
        self.holes().iter().map(|holes| holes.count_ones()).sum()
    }

    /// Drops a piece that fits between the walls. `None` if any of it comes to rest above the top row.
    pub fn drop(&self, piece: Piece, Move { x, r }: Move) -> Option<Landing> {
        let (shape, mut board) = (piece.shape(r), *self);
        let under = &mut board.0[x.into()..(x + shape.width).into()];
        let rest = |(column, part): (&u32, u32)| height(*column).saturating_sub(part.trailing_zeros());
        let floor = under.iter().zip(shape.columns).map(rest).max()?;
        if floor + u32::from(shape.height) > ROWS as u32 {
            return None;
        }
        under.iter_mut().zip(shape.columns).for_each(|(column, part)| *column |= part << floor);

        let cleared = board.0.iter().fold(u32::MAX, |full, column| full & column);
        let (mut left, mut lines) = (cleared, 0);
        while left != 0 {
            let below = (1 << left.ilog2()) - 1;
            board.0 = board.0.map(|column| column & below | column >> 1 & !below);
            (left, lines) = (left & below, lines + 1);
        }
        Some(Landing { board, floor, cleared, lines })
    }
}

pub fn height(column: u32) -> u32 {
    u32::BITS - column.leading_zeros()
}
