//! Which cells are filled, and what a drop does to them.

use super::constants::{COLS, ROWS};
use super::piece::{Move, Piece};

/// Which cells are filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// Each column has a bit for each filled cell, and bit 0 is the bottom row.
    pub columns: [u32; COLS],
}

/// What happens when a piece comes to rest inside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropResult {
    /// The board afterwards, with its complete rows removed.
    pub board: Board,
    /// How many rows lie below the piece.
    pub floor: u32,
    /// A bit for each row that the piece completed, and bit 0 is the bottom row.
    pub cleared: u32,
    /// The piece completed this many rows.
    pub lines: u32,
}

impl Board {
    pub fn heights(&self) -> [u32; COLS] {
        self.columns.map(height)
    }

    /// Returns, for each column, a bit for each empty cell that has a filled one above it.
    pub fn holes(&self) -> [u32; COLS] {
        self.columns.map(|column| !column & ((1 << height(column)) - 1))
    }

    /// Returns the sum of the differences in height between neighbouring columns.
    pub fn steps(&self) -> u32 {
        self.heights().windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum()
    }

    pub fn hole_count(&self) -> u32 {
        self.holes().iter().map(|holes| holes.count_ones()).sum()
    }

    /// Drops a piece that fits between the walls. It returns `None` if any of the piece comes to rest above the top
    /// row.
    pub fn drop(&self, piece: Piece, Move { x, r }: Move) -> Option<DropResult> {
        let shape = piece.shape(r);
        let mut board = *self;
        let under = &mut board.columns[x.into()..(x + shape.width).into()];
        let rest = |(column, part): (&u32, u32)| height(*column).saturating_sub(part.trailing_zeros());
        let floor = under.iter().zip(shape.columns).map(rest).max()?;
        if floor + u32::from(shape.height) > ROWS as u32 {
            return None;
        }
        for (column, part) in under.iter_mut().zip(shape.columns) {
            *column |= part << floor;
        }

        let cleared = board.columns.iter().fold(u32::MAX, |full, column| full & column);
        let mut uncleared = cleared;
        let mut lines = 0;
        while uncleared != 0 {
            let below = (1 << uncleared.ilog2()) - 1;
            board.columns = board.columns.map(|column| column & below | column >> 1 & !below);
            uncleared &= below;
            lines += 1;
        }
        Some(DropResult {
            board,
            floor,
            cleared,
            lines,
        })
    }
}

/// Returns the height of a column's highest filled cell.
pub fn height(column: u32) -> u32 {
    u32::BITS - column.leading_zeros()
}
