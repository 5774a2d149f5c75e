//! The seven pieces, their rotations, and the order in which they come.

use shotclock_core::Rng;

use super::constants::COLS;

/// One of the seven pieces. They are numbered from 1 in this order, both on the board and for bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    I = 1,
    J,
    L,
    O,
    S,
    T,
    Z,
}

/// A piece in one rotation, with its least x and least y at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Its cells as (x, y), with y downwards.
    pub cells: [(u8, u8); 4],
    pub width: u8,
    pub height: u8,
    /// Each column has a bit for each of its cells, and bit 0 is the shape's bottom row.
    pub columns: [u32; 4],
}

/// Where a piece is dropped. Bots use these same names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The piece's leftmost cell is in this column.
    pub x: u8,
    /// The piece is rotated by this many clockwise quarter turns.
    pub r: u8,
}

const UNTURNED: [[(u8, u8); 4]; 7] = [
    [(0, 0), (1, 0), (2, 0), (3, 0)],
    [(0, 0), (0, 1), (1, 1), (2, 1)],
    [(2, 0), (0, 1), (1, 1), (2, 1)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(1, 0), (2, 0), (0, 1), (1, 1)],
    [(1, 0), (0, 1), (1, 1), (2, 1)],
    [(0, 0), (1, 0), (1, 1), (2, 1)],
];

static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape::new(UNTURNED[0]); 4]; 7];
    let mut index = 0;
    while index < 7 {
        let first = Shape::new(UNTURNED[index]);
        shapes[index] = [
            first,
            first.turned(),
            first.turned().turned(),
            first.turned().turned().turned(),
        ];
        index += 1;
    }
    shapes
};

impl Piece {
    /// Lists the pieces in the order of their numbers.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    /// Draws the next piece, and the rotation in which it spawns.
    pub fn draw(rng: &mut Rng) -> (Self, u8) {
        let z = rng.next_u64();
        (Self::ALL[(z % 7) as usize], (z >> 32) as u8 % 4)
    }

    pub fn shape(self, r: u8) -> &'static Shape {
        &SHAPES[self as usize - 1][usize::from(r)]
    }

    /// Returns how many different shapes the piece has. They are its first rotations.
    pub fn rotations(self) -> u8 {
        match self {
            Self::O => 1,
            Self::I | Self::S | Self::Z => 2,
            Self::J | Self::L | Self::T => 4,
        }
    }

    /// Lists every distinct move between the walls.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        (0..self.rotations()).flat_map(move |r| (0..=COLS as u8 - self.shape(r).width).map(move |x| Move { x, r }))
    }

    /// Returns whether the move keeps the piece between the walls.
    pub fn fits(self, Move { x, r }: Move) -> bool {
        r < 4 && usize::from(x) + usize::from(self.shape(r).width) <= COLS
    }
}

impl Shape {
    const fn new(cells: [(u8, u8); 4]) -> Self {
        let mut shape = Self {
            cells,
            width: 0,
            height: 0,
            columns: [0; 4],
        };
        let mut index = 0;
        while index < 4 {
            let (x, y) = cells[index];
            shape.width = if x < shape.width { shape.width } else { x + 1 };
            shape.height = if y < shape.height { shape.height } else { y + 1 };
            index += 1;
        }
        while index > 0 {
            index -= 1;
            shape.columns[cells[index].0 as usize] |= 1 << (shape.height - 1 - cells[index].1);
        }
        shape
    }

    const fn turned(self) -> Self {
        let [(ax, ay), (bx, by), (cx, cy), (dx, dy)] = self.cells;
        let bottom = self.height - 1;
        Self::new([
            (bottom - ay, ax),
            (bottom - by, bx),
            (bottom - cy, cx),
            (bottom - dy, dx),
        ])
    }
}

impl Move {
    pub fn pick(self) -> u8 {
        self.r * COLS as u8 + self.x
    }

    pub fn from_pick(pick: u8) -> Self {
        Self {
            x: pick % COLS as u8,
            r: pick / COLS as u8,
        }
    }

    /// Returns the move's option id, such as `r1x4`.
    pub fn id(self) -> String {
        format!("r{}x{}", self.r, self.x)
    }
}
