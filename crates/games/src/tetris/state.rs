//! The state of a game: the board, the piece in play, and the score.

use shotclock_core::{Channel, Failure, OpenAsks, Rng, Setting, Settings, Tick};

use super::board::{Board, DropResult};
use super::constants::{COLS, POINTS, ROWS, SPAWN_X};
use super::explanation::History;
use super::piece::{Move, Piece};

pub const PIECES: Setting = Setting::new("pieces", 1000, 1..=100_000, "pieces in a game");
pub(super) const LEVEL: Setting = Setting::new("level", 5, 0..=9, "the level, which multiplies points");

/// The board as `cells[y][x]`, with y downwards. A cell is 0 if empty, or the number of the [`Piece`] that filled it.
pub type Cells = [[u8; COLS]; ROWS];

#[derive(Clone, Debug, PartialEq)]
pub struct Tetris {
    pub board: Board,
    /// Which piece filled each cell.
    pub cells: Cells,
    pub piece: Piece,
    /// The piece will fall here. It is the spawn position until an answer lands.
    pub aim: Move,
    pub placed: Tick,
    pub score: u32,
    /// The singles, doubles, triples and tetrises.
    pub clears: [u32; 4],
    pub ending: Option<Ending>,
    /// A complete game has this many pieces.
    pub pieces: Tick,
    /// Points are multiplied by this plus 1.
    pub level: u32,
    pub(super) history: History,
    pub(super) asks: OpenAsks,
    pub(super) piece_rng: Rng,
    pub(super) shuffle_rng: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every piece was placed.
    Survived,
    /// A piece came to rest above the top row.
    ToppedOut,
    /// A bot broke a rule or a limit.
    Forfeited(Failure),
}

impl Tetris {
    pub fn new(settings: &Settings, seed: u64) -> Self {
        let mut game = Self {
            board: Board::default(),
            cells: Cells::default(),
            piece: Piece::I,
            aim: Move { x: SPAWN_X, r: 0 },
            placed: 0,
            score: 0,
            clears: [0; 4],
            ending: None,
            pieces: settings[&PIECES],
            level: settings[&LEVEL],
            history: History::default(),
            asks: OpenAsks::default(),
            piece_rng: Rng::new(seed),
            shuffle_rng: Rng::stream(seed, "options"),
        };
        game.spawn();
        game
    }

    pub fn lines(&self) -> u32 {
        (1..).zip(self.clears).map(|(lines, count)| lines * count).sum()
    }

    /// Drops the piece in play, and brings on the next.
    pub(super) fn advance(&mut self) {
        self.asks.close(0, Channel::Move);
        let Some(dropped) = self.board.drop(self.piece, self.aim) else {
            self.ending = Some(Ending::ToppedOut);
            return;
        };
        self.place(dropped);
        if self.placed < self.pieces {
            self.spawn();
        } else {
            self.ending = Some(Ending::Survived);
        }
    }

    fn spawn(&mut self) {
        let (piece, r) = Piece::draw(&mut self.piece_rng);
        self.piece = piece;
        self.aim = Move { x: SPAWN_X, r };
        self.asks.raise(0, Channel::Move);
    }

    fn place(&mut self, dropped: DropResult) {
        let shape = self.piece.shape(self.aim.r);
        let y = ROWS as u8 - dropped.floor as u8 - shape.height;
        for (right, down) in shape.cells {
            self.cells[usize::from(y + down)][usize::from(self.aim.x + right)] = self.piece as u8;
        }
        let cleared = dropped.cleared.reverse_bits() >> (u32::BITS - ROWS as u32);
        for row in (0..ROWS).filter(|row| cleared >> row & 1 == 1) {
            self.cells.copy_within(..row, 1);
            self.cells[0] = [0; COLS];
        }
        if let Some(kind) = dropped.lines.checked_sub(1) {
            self.clears[kind as usize] += 1;
        }
        self.board = dropped.board;
        self.score += POINTS[dropped.lines as usize] * (self.level + 1);
        self.history.add_score(self.score, self.placed, self.pieces);
        self.placed += 1;
    }
}

impl Ending {
    /// Returns the name that files and reports use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Survived => "survived",
            Self::ToppedOut => "topped_out",
            Self::Forfeited(failure) => failure.name(),
        }
    }
}
