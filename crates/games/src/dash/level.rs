//! What a level is made of. Lengths are whole [`PX`]ths of a pixel, x runs right and y runs up from the ground.

use shotclock_core::Tick;

pub type Length = i32;

pub const PX: Length = 16;
pub const TILE: Length = 32 * PX;
pub const ENEMY_SIZE: Length = 28 * PX;
pub const COIN_RADIUS: Length = 8 * PX;

/// How many rows of tiles the ground is deep.
const DEPTH: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Gap,
    Wall,
    /// Steps one tile high and [`STEP`] tiles wide, then a sheer drop.
    Stairs,
    /// A floating slab, one tile thick.
    Platform,
}

pub const STEP: i32 = 2;

/// A piece of terrain, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub kind: Kind,
    pub column: i32,
    pub width: i32,
    /// Of its top, above the ground.
    pub height: i32,
}

/// It goes to and fro for ever, so where it is depends on the tick alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enemy {
    /// The least x of its left edge, and how much further it goes.
    pub from: Length,
    pub range: Length,
    /// Of its underside: 0 for a crawler, more for a drone.
    pub y: Length,
    pub speed: Length,
    /// How far through its round it starts.
    pub head_start: Length,
    /// It stays hidden until the runner's x reaches this. What cannot be foreseen is what makes an old observation costly.
    pub shows_at: Length,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// From left to right, as are the enemies and the coins.
    pub obstacles: Vec<Obstacle>,
    /// At most 32, with two tiles or more between their rounds.
    pub enemies: Vec<Enemy>,
    /// The centres of at most 128.
    pub coins: Vec<[Length; 2]>,
    pub goal: Length,
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Column {
    /// A bit for each solid tile, from the bottom of the ground up.
    solid: u32,
    /// The enemy that a runner whose left edge is here could touch.
    enemy: Option<u8>,
}

impl Obstacle {
    pub fn left(&self) -> Length {
        self.column * TILE
    }

    pub fn right(&self) -> Length {
        (self.column + self.width) * TILE
    }

    /// The height in tiles of its `offset`th column.
    pub fn height_at(&self, offset: i32) -> i32 {
        if self.kind == Kind::Stairs { self.height.min(offset / STEP + 1) } else { self.height }
    }
}

impl Enemy {
    /// Its left edge and its velocity.
    pub fn at(&self, tick: Tick) -> (Length, Length) {
        let round = (self.head_start + self.speed * tick as Length) % (2 * self.range);
        match round < self.range {
            true => (self.from + round, self.speed),
            false => (self.from + 2 * self.range - round, -self.speed),
        }
    }
}

impl Level {
    pub fn new(obstacles: Vec<Obstacle>, enemies: Vec<Enemy>, coins: Vec<[Length; 2]>, goal: Length) -> Self {
        let mut columns = vec![Column { solid: (1 << DEPTH) - 1, enemy: None }; (goal / TILE + 3) as usize];
        for obstacle in &obstacles {
            for offset in 0..obstacle.width {
                let (solid, top) =
                    (&mut columns[(obstacle.column + offset) as usize].solid, obstacle.height_at(offset));
                match obstacle.kind {
                    Kind::Gap => *solid = 0,
                    Kind::Wall | Kind::Stairs => *solid |= (1 << (DEPTH + top)) - 1,
                    Kind::Platform => *solid |= 1 << (DEPTH + top - 1),
                }
            }
        }
        for (index, enemy) in (0..).zip(&enemies) {
            let (first, last) = (enemy.from / TILE - 1, (enemy.from + enemy.range + ENEMY_SIZE) / TILE);
            columns[first as usize..=last as usize].iter_mut().for_each(|column| column.enemy = Some(index));
        }
        Self { obstacles, enemies, coins, goal, columns }
    }

    /// Whether a box overlaps anything solid. It must be no wider than a tile. Edges that touch do not overlap.
    pub fn is_blocked(&self, x: Length, y: Length, width: Length, height: Length) -> bool {
        let row = |y: Length| (y + DEPTH * TILE) as u32 / TILE as u32;
        let rows = (2 << row(y + height - 1)) - (1 << row(y));
        (self.column(x).solid | self.column(x + width - 1).solid) & rows != 0
    }

    /// The one enemy that a runner at `x` might be touching.
    pub fn enemy_near(&self, x: Length) -> Option<usize> {
        self.column(x).enemy.map(usize::from)
    }

    fn column(&self, x: Length) -> Column {
        self.columns[x as usize / TILE as usize]
    }
}
