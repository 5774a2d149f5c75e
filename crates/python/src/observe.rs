//! An ask's facts as numbers. They hold nothing that the ask does not tell a player. `docs/games/environments.md` has the layouts.

use std::sync::LazyLock;

use shotclock_core::{Game, Seat, Settings, Tick};
use shotclock_games::dash::level::{ENEMY_SIZE, EnemyPosition, Kind, Length, PX, TILE};
use shotclock_games::dash::runner::{Runner, SPRINT, WIDTH};
use shotclock_games::dash::{Dash, SIGHT};
use shotclock_games::hockey::Hockey;
use shotclock_games::hockey::flight::Body;
use shotclock_games::hockey::menu::Menu;
use shotclock_games::hockey::table::TICK_RATE;
use shotclock_games::tetris::piece::Move;
use shotclock_games::tetris::{COLS, ROWS, Tetris};

/// A dash observation starts with this many numbers about the runner.
const RUNNER_FACTS: usize = 11;
/// It then describes this many obstacles, each by this many numbers.
const OBSTACLES: usize = 8;
const OBSTACLE_FACTS: usize = 8;
/// An obstacle's type is 0 for none, 1 to 4 for terrain, and this for an enemy.
const ENEMY_TYPE: f32 = 5.0;

/// The length of a jump at each speed. No action makes the speed negative.
static JUMP_DISTANCES: LazyLock<Vec<Length>> = LazyLock::new(|| {
    (0..=SPRINT)
        .map(|speed| Runner::jump_at(speed, Tick::MAX).length)
        .collect()
});

/// A game for one seat, whose answer is one pick.
pub trait Solo: Game + Clone {
    const ACTIONS: u8;
    /// An observation has this many numbers.
    const WIDTH: usize;

    fn start(settings: &Settings, seed: u64) -> Self;

    fn score(&self) -> f64;

    /// Writes an observation, for an answer that will land `delay` ticks from now.
    fn observe(&self, delay: Tick, out: &mut [f32]);
}

impl Solo for Dash {
    const ACTIONS: u8 = 4;
    const WIDTH: usize = RUNNER_FACTS + OBSTACLES * OBSTACLE_FACTS;

    fn start(settings: &Settings, seed: u64) -> Self {
        Self::new(settings, seed)
    }

    fn score(&self) -> f64 {
        self.progress()
    }

    fn observe(&self, delay: Tick, out: &mut [f32]) {
        let px = |length: Length| (length + PX / 2).div_euclid(PX) as f32;
        let speed = |per_tick: Length| per_tick as f32 / PX as f32;
        let runner = &self.runner;
        let front = runner.x + WIDTH;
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

        let horizon = runner.x + SIGHT;
        let terrain = self.level.obstacles.iter().take_while(|piece| piece.left() < horizon);
        let terrain = terrain.filter(|piece| piece.right() > runner.x).map(|piece| {
            let kind = f32::from(piece.kind as u8 + 1);
            let tiles_high = if piece.kind == Kind::Gap { 0 } else { piece.height };
            let [distance, width, top] = [piece.left() - front, piece.width * TILE, tiles_high * TILE].map(px);
            [kind, distance, width, top, 0.0, 0.0, 0.0, 0.0]
        });
        let enemies = self.visible_enemies().take_while(|enemy| enemy.from < horizon);
        let enemies = enemies.filter(|enemy| enemy.from + enemy.range + ENEMY_SIZE > runner.x);
        let enemies = enemies.map(|enemy| {
            let EnemyPosition { x, vx } = enemy.at(runner.tick);
            let [distance, width, top, bottom] = [x - front, ENEMY_SIZE, enemy.y + ENEMY_SIZE, enemy.y].map(px);
            let [near_turn, far_turn] = [enemy.from, enemy.from + enemy.range].map(|turn| px(turn - front));
            [ENEMY_TYPE, distance, width, top, bottom, speed(vx), near_turn, far_turn]
        });

        rest.fill(0.0);
        let (rows, _) = rest.as_chunks_mut::<OBSTACLE_FACTS>();
        let mut count = 0;
        for (row, facts) in rows.iter_mut().zip(terrain.chain(enemies)) {
            *row = facts;
            count += 1;
        }
        rows[..count].sort_by(|[_, distance, ..], [_, other_distance, ..]| distance.total_cmp(other_distance));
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

    /// Writes the board, the piece, the number of pieces left, and which actions fit.
    fn observe(&self, _: Tick, out: &mut [f32]) {
        let board = self.cells.as_flattened().iter().map(|&cell| f32::from(cell > 0));
        let facts = [f32::from(self.piece as u8 - 1), (self.pieces - self.placed) as f32];
        let fitting = (0..Self::ACTIONS).map(|pick| f32::from(self.piece.fits(Move::from_pick(pick))));
        board
            .chain(facts)
            .chain(fitting)
            .zip(out)
            .for_each(|(fact, place)| *place = fact);
    }
}

/// Returns a hockey observation from the seat's own end, as the puck enters its half.
pub fn hockey(game: &Hockey, seat: Seat, delay: Tick) -> Vec<f64> {
    let rink = game.seen_from(seat);
    let body = |Body { position, velocity }: Body| [position.x, position.y, velocity.x, velocity.y];
    let millis = |ticks: Tick| f64::from(ticks) * 1000.0 / f64::from(TICK_RATE);
    let mut facts = [rink.puck(), rink.mallets[0], rink.mallets[1]].map(body).concat();
    facts.push(game.sides[seat].goals.into());
    facts.push(game.sides[1 - seat].goals.into());
    facts.push(millis(delay));
    for contact in Menu::new(&rink).contacts {
        facts.push(millis(contact.tick - rink.tick));
        facts.extend(body(contact.puck));
    }
    facts.into_iter().map(f64::round).collect()
}
