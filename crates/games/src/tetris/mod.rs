//! Tetris, solo: one tick is one piece, dropped straight down where the player says.
//!
//! This file is the referee. docs/tetris.md has the rules.

pub mod board;
pub mod bot;
mod draw;
pub mod features;
pub mod network;
pub mod piece;
pub mod solver;
mod wording;

use std::any::Any;
use std::time::Duration;

use shotclock_core::{
    Ask, Candidate, Caption, Channel, ClockKind, Cue, Digest, Drawing, Failure, Figure, Game, Happening, Input, Layout,
    OpenAsks, Outcome, Picks, Progress, Ratio, Rng, RolloutConfig, Rollouts, Rules, Scene, Seat, Setting, Settings,
    Solver, Tempo, Tick, Unit, View,
};

use board::{Board, COLS, Landing, ROWS};
use piece::{Move, Piece};

pub const PIECES: Setting = Setting { key: "pieces", default: 1000, range: 1..=100_000, help: "pieces in a game" };
const LEVEL: Setting = Setting { key: "level", default: 5, range: 0..=9, help: "the level, which multiplies points" };

pub static RULES: Rules = Rules {
    name: "tetris",
    version: 1,
    seats: 1,
    tempo: Tempo::Turns(Duration::from_secs(1)),
    default_clock: ClockKind::Paused,
    default_think_time: Duration::ZERO,
    default_players: &[
        "example:greedy",
        "example:tidy",
        "example:stacker",
        "cpu",
        "cpu,style=dellacherie",
        "fixed",
        "random",
        "silent",
    ],
    settings: &[PIECES, LEVEL],
    figures: &[
        Figure::new("survival_rate", "Survived", Unit::Rate),
        Figure::new("pieces_mean", "Pieces", Unit::Mean),
        Figure::new("lines_mean", "Lines", Unit::Mean),
        Figure::new("singles", "Singles", Unit::Mean),
        Figure::new("doubles", "Doubles", Unit::Mean),
        Figure::new("triples", "Triples", Unit::Mean),
        Figure::new("tetrises", "Tetrises", Unit::Mean),
        Figure::new("tetris_rate", "Tetris rate", Unit::Rate),
    ],
    cautions: &[],
    score_label: "points",
    score_event: None,
    asks_for_plan: false,
    layout: Layout::SideBySide,
    controls: None,
    styles: solver::STYLES,
    start: |settings, seed| Box::new(Tetris::new(settings, seed)),
    constant,
    spell: |picks| Some(Move::from_pick(*picks.first()?).id()),
};

/// For 0 to 4 lines at level 0.
pub const POINTS: [u32; 5] = [0, 40, 100, 300, 1200];

/// What a drill charges for ending the game, in level 0 points: well beyond the worst board that is still alive.
const LOST_GAME: f64 = 15_000.0;

/// Where a piece falls when no usable answer has landed.
pub const SPAWN_X: u8 = 3;

/// `cells[y][x]`, with y downwards: 0 if empty, else the number of the [`Piece`] that filled it.
pub type Cells = [[u8; COLS]; ROWS];

#[derive(Clone, Debug, PartialEq)]
pub struct Tetris {
    pub board: Board,
    pub cells: Cells,
    /// The piece in play.
    pub piece: Piece,
    /// Where it will fall: its spawn position, until an answer lands.
    pub aim: Move,
    pub last: Option<Placement>,
    pub placed: Tick,
    pub score: u32,
    /// How many singles, doubles, triples and tetrises.
    pub clears: [u32; 4],
    pub ending: Option<Ending>,
    pub pieces: Tick,
    pub level: u32,
    asks: OpenAsks,
    stream: Rng,
    shuffles: Rng,
}

/// A piece as it came to rest, before any row was cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub piece: Piece,
    pub to: Move,
    /// The row of its top cell.
    pub y: u8,
    /// Bit y is set for each row that it filled.
    pub cleared: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Survived,
    ToppedOut,
    Forfeited(Failure),
}

impl Tetris {
    pub fn new(settings: &Settings, seed: u64) -> Self {
        let mut game = Self {
            board: Board::default(),
            cells: Cells::default(),
            piece: Piece::I,
            aim: Move { x: SPAWN_X, r: 0 },
            last: None,
            placed: 0,
            score: 0,
            clears: [0; 4],
            ending: None,
            pieces: settings[&PIECES],
            level: settings[&LEVEL],
            asks: OpenAsks::default(),
            stream: Rng::new(seed),
            shuffles: Rng::stream(seed, "options"),
        };
        game.spawn();
        game
    }

    pub fn lines(&self) -> u32 {
        (1..).zip(self.clears).map(|(lines, count)| lines * count).sum()
    }

    fn spawn(&mut self) {
        let (piece, r) = Piece::draw(&mut self.stream);
        (self.piece, self.aim) = (piece, Move { x: SPAWN_X, r });
        self.asks.raise(0, Channel::Move);
    }

    fn place(&mut self, landing: Landing) {
        let shape = self.piece.shape(self.aim.r);
        let y = ROWS as u8 - landing.floor as u8 - shape.height;
        for (right, down) in shape.cells {
            self.cells[usize::from(y + down)][usize::from(self.aim.x + right)] = self.piece as u8;
        }
        let cleared = landing.cleared.reverse_bits() >> (u32::BITS - ROWS as u32);
        for row in (0..ROWS).filter(|row| cleared >> row & 1 == 1) {
            self.cells.copy_within(..row, 1);
            self.cells[0] = [0; COLS];
        }
        if let Some(kind) = landing.lines.checked_sub(1) {
            self.clears[kind as usize] += 1;
        }
        self.board = landing.board;
        self.last = Some(Placement { piece: self.piece, to: self.aim, y, cleared });
        self.score += POINTS[landing.lines as usize] * (self.level + 1);
        self.placed += 1;
    }
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Survived => "survived",
            Self::ToppedOut => "topped_out",
            Self::Forfeited(failure) => failure.name(),
        }
    }
}

/// `fixed` names one move, such as `r1x0`. A piece that does not fit there falls where it spawned.
fn constant(answer: Option<&str>, _: Channel) -> Result<Picks, String> {
    let answer = answer.unwrap_or("r0x3");
    let found = (0..4 * COLS as u8).find(|&pick| Move::from_pick(pick).id().eq_ignore_ascii_case(answer.trim()));
    let complaint = || format!("`{}` is not a move from r0x0 to r3x9", answer.escape_debug());
    found.map(|pick| vec![pick]).ok_or_else(complaint)
}

impl Game for Tetris {
    fn tick(&self) -> Tick {
        self.placed
    }

    fn step(&mut self) {
        self.asks.close(0, Channel::Move);
        let Some(landing) = self.board.drop(self.piece, self.aim) else {
            self.ending = Some(Ending::ToppedOut);
            return;
        };
        self.place(landing);
        if self.placed < self.pieces { self.spawn() } else { self.ending = Some(Ending::Survived) }
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn open_asks(&self) -> &OpenAsks {
        &self.asks
    }

    fn land(&mut self, seat: Seat, channel: Channel, input: &Input) {
        self.asks.close(seat, channel);
        match input {
            Input::Answer(picks) => self.aim = Move::from_pick(picks[0]),
            Input::Failed(failure) if failure.forfeits() => self.ending = Some(Ending::Forfeited(*failure)),
            _ => {}
        }
    }

    fn ask(&self, cue: &Cue) -> Ask {
        wording::placement(self, &mut self.shuffles.branch(cue.number.into()))
    }

    fn menu(&self, _: &Cue) -> Vec<Vec<u8>> {
        vec![self.piece.moves().map(Move::pick).collect()]
    }

    /// The menu lists each placement once, but a bot may name it by any rotation that gives it.
    fn accepts(&self, _: &Cue, picks: &[u8]) -> bool {
        matches!(picks, &[pick] if self.piece.fits(Move::from_pick(pick)))
    }

    fn outcome(&self, _: Seat) -> Outcome {
        let [singles, doubles, triples, tetrises] = self.clears;
        let survived = u32::from(self.ending == Some(Ending::Survived));
        let means = [survived, self.placed, self.lines(), singles, doubles, triples, tetrises].map(Ratio::of);
        Outcome {
            score: self.score.into(),
            ending: self.ending.map_or("unfinished", Ending::name),
            figures: [&means[..], &[Ratio::new((4 * tetrises).into(), self.lines().into())]].concat(),
        }
    }

    fn best_score(&self) -> f64 {
        // A tetris takes ten pieces, and no other clear pays as much for its cells.
        f64::from(self.pieces) / 10.0 * f64::from(POINTS[4] * (self.level + 1))
    }

    fn digest(&self, digest: &mut Digest) {
        for column in self.board.0 {
            digest.word(column);
        }
        digest.word(self.score);
        digest.word(self.piece as u32);
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }

    fn rollouts(&mut self) -> Option<&mut dyn Rollouts> {
        Some(self)
    }

    fn drawing(&self) -> Option<&dyn Drawing> {
        Some(self)
    }
}

impl Solver for Tetris {
    fn solve(&self, _: &Cue, style: usize, count: usize) -> Vec<Candidate> {
        solver::solve(&self.board, self.piece, style, count)
    }
}

impl Rollouts for Tetris {
    fn config(&self) -> RolloutConfig {
        RolloutConfig {
            source_noise: 0.02,
            source_asks: 60,
            sampled_positions: 1,
            shortlist: 3,
            choosing_rollouts: 4,
            valuing_rollouts: 8,
            horizon: 4,
        }
    }

    fn resample(&mut self, rng: Rng) {
        self.stream = rng;
    }

    fn value(&self, _: Seat) -> f64 {
        let to_come = match self.ending {
            None => solver::prospects(&self.board),
            Some(Ending::Survived) => 0.0,
            Some(Ending::ToppedOut | Ending::Forfeited(_)) => -LOST_GAME,
        };
        f64::from(self.score) + to_come * f64::from(self.level + 1)
    }
}

impl Drawing for Tetris {
    fn draw(&self, view: &View) -> Scene {
        draw::well(self, view)
    }

    fn happening(&self, before: &dyn Any) -> Option<Happening> {
        let before: &Self = before.downcast_ref()?;
        let name = match self.lines() - before.lines() {
            _ if self.ending == Some(Ending::ToppedOut) => "lost",
            0 => return None,
            4 => "tetris",
            _ => "line",
        };
        Some(Happening { name, seat: 0 })
    }

    fn progress(&self, _: Seat) -> Option<Progress> {
        Some(Progress { label: "Pieces", done: self.placed.into(), total: self.pieces.into() })
    }

    fn captions(&self, _: Seat) -> Vec<Caption> {
        draw::captions(self)
    }
}
