//! An ask's facts as numbers. Nothing is here that the ask does not tell a player, and docs/python.md has the layouts.

use std::sync::LazyLock;

use shotclock_core::{Game, Seat, Settings, Tick};
use shotclock_games::dash::level::{ENEMY_SIZE, Kind, Length, PX, TILE};
use shotclock_games::dash::runner::{Runner, SPRINT, WIDTH};
use shotclock_games::dash::{Dash, SIGHT};
use shotclock_games::hockey::Hockey;
use shotclock_games::hockey::flight::Body;
use shotclock_games::hockey::menu::Menu;
use shotclock_games::hockey::table::TICK_RATE;
use shotclock_games::tetris::Tetris;
use shotclock_games::tetris::board::{COLS, ROWS};
use shotclock_games::tetris::piece::Move;

const RUNNER_FACTS: usize = 11;
const OBSTACLES: usize = 8;

/// By speed, which no action makes negative.
static JUMP_DISTANCES: LazyLock<Vec<Length>> =
    LazyLock::new(|| (0..=SPRINT).map(|speed| Runner::jump_at(speed, Tick::MAX).0).collect());

/// A game for one seat, whose answer is one pick.
pub trait Solo: Game + Clone {
    const ACTIONS: u8;
    const WIDTH: usize;

    /// Starts a game.
    fn start(settings: &Settings, seed: u64) -> Self;

    /// Returns the score so far.
    fn score(&self) -> f64;

    /// Fills `WIDTH` numbers. An answer will land `delay` ticks from now.
    fn observe(&self, delay: Tick, out: &mut [f32]);
}

impl Solo for Dash {
    const ACTIONS: u8 = 4;
    const WIDTH: usize = RUNNER_FACTS + OBSTACLES * 8;

    fn start(settings: &Settings, seed: u64) -> Self {
        Self::new(settings, seed)
    }

    fn score(&self) -> f64 {
        self.progress()
    }

    fn observe(&self, delay: Tick, out: &mut [f32]) {
        let px = |length: Length| (length + PX / 2).div_euclid(PX) as f32;
        let speed = |per_tick: Length| per_tick as f32 / PX as f32;
        let (runner, front) = (&self.runner, self.runner.x + WIDTH);
        let (facts, rest) = out.split_at_mut(RUNNER_FACTS);
        facts.copy_from_slice(&[
            px(runner.x),
            px(runner.y),
            speed(runner.vx),
            speed(runner.vy),
            runner.is_grounded().into(),
            runner.can_jump().into(),
            px(JUMP_DISTANCES[runner.vx as usize]),
            px(self.level.goal - front),
            (self.time_limit - runner.tick) as f32,
            (self.action as u8).into(),
            delay as f32,
        ]);
        let ahead = self.level.obstacles.iter().take_while(|piece| piece.left() < runner.x + SIGHT);
        let terrain = ahead.filter(|piece| piece.right() > runner.x).map(|piece| {
            let height = if piece.kind == Kind::Gap { 0 } else { piece.height * TILE };
            let (kind, width) = (f32::from(piece.kind as u8 + 1), piece.width * TILE);
            [kind, px(piece.left() - front), px(width), px(height), 0.0, 0.0, 0.0, 0.0]
        });
        let ahead = self.visible_enemies().take_while(|enemy| enemy.from < runner.x + SIGHT);
        let enemies = ahead.filter(|enemy| enemy.from + enemy.range + ENEMY_SIZE > runner.x).map(|enemy| {
            let ((x, vx), turn) = (enemy.at(runner.tick), enemy.from - front);
            let [distance, width, top] = [x - front, ENEMY_SIZE, enemy.y + ENEMY_SIZE].map(px);
            [5.0, distance, width, top, px(enemy.y), speed(vx), px(turn), px(turn + enemy.range)]
        });
        rest.fill(0.0);
        let (rows, _) = rest.as_chunks_mut::<8>();
        let count = rows.iter_mut().zip(terrain.chain(enemies)).map(|(row, facts)| *row = facts).count();
        rows[..count].sort_by(|a, b| a[1].total_cmp(&b[1]));
    }
}

impl Solo for Tetris {
    const ACTIONS: u8 = 4 * COLS as u8;
    const WIDTH: usize = ROWS * COLS + 2 + Self::ACTIONS as usize;

    fn start(settings: &Settings, seed: u64) -> Self {
        Self::new(settings, seed)
    }

    fn score(&self) -> f64 {
        self.score.into()
    }

    /// The board, the piece, the pieces left, and which actions fit.
    fn observe(&self, _: Tick, out: &mut [f32]) {
        let board = self.cells.as_flattened().iter().map(|&cell| f32::from(cell > 0));
        let facts = [f32::from(self.piece as u8 - 1), (self.pieces - self.placed) as f32];
        let fitting = (0..Self::ACTIONS).map(|pick| f32::from(self.piece.fits(Move::from_pick(pick))));
        board.chain(facts).chain(fitting).zip(out).for_each(|(fact, place)| *place = fact);
    }
}

/// From the seat's own end, as the puck enters its half.
pub fn hockey(game: &Hockey, seat: Seat, delay: Tick) -> Vec<f64> {
    let view = game.view(seat);
    let body = |Body { position, velocity }: Body| [position.x, position.y, velocity.x, velocity.y];
    let millis = |ticks: Tick| f64::from(ticks) * 1000.0 / f64::from(TICK_RATE);
    let goals = [seat, 1 - seat].map(|seat| f64::from(game.sides[seat].goals));
    let bodies = [view.puck(), view.mallets[0], view.mallets[1]].into_iter().flat_map(body);
    let contacts = Menu::new(&view).contacts.into_iter();
    let contacts =
        contacts.flat_map(|contact| [millis(contact.tick - view.tick)].into_iter().chain(body(contact.puck)));
    bodies.chain(goals).chain([millis(delay)]).chain(contacts).map(f64::round).collect()
}
