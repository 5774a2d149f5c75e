//! What a level is made of. The x axis runs to the right, and the y axis runs up from the ground.

use shotclock_core::Tick;

/// A length in sixteenths of a pixel. Whole numbers give the same results on every platform.
pub type Length = i32;

pub const PX: Length = 16;
/// Terrain is made of square tiles of this size.
pub const TILE: Length = 32 * PX;
pub const ENEMY_SIZE: Length = 28 * PX;
pub const COIN_RADIUS: Length = 8 * PX;

/// The ground is this many tiles deep.
const DEPTH: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The ground is missing.
    Gap,
    /// A solid block stands on the ground.
    Wall,
    /// Steps rise, each one tile high and [`STEP`] tiles wide, and end in a sheer drop.
    Stairs,
    /// A slab floats in the air, one tile thick.
    Platform,
}

/// Each step of a staircase is this many tiles wide.
pub const STEP: i32 = 2;

/// A piece of terrain, measured in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub kind: Kind,
    pub column: i32,
    pub width: i32,
    /// Its top is this far above the ground.
    pub height: i32,
}

/// The centre of a coin. Coins sort from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coin {
    /// It is this far along the level.
    pub x: Length,
    /// It is this far above the ground.
    pub y: Length,
}

/// Where an enemy is on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemyPosition {
    /// Its left edge is here.
    pub x: Length,
    /// It moves this far in a tick.
    pub vx: Length,
}

/// An enemy that goes back and forth for ever, so that its position depends only on the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enemy {
    /// Its left edge turns round here.
    pub from: Length,
    /// It goes this much further to the right.
    pub range: Length,
    /// Its underside is at this height, which is 0 for a crawler and more for a drone.
    pub y: Length,
    /// It moves this far in a tick.
    pub speed: Length,
    /// It starts this far through its round trip.
    pub head_start: Length,
    /// It stays hidden until the runner's x reaches this. Such surprises are what make an old observation costly.
    pub shows_at: Length,
}

/// A whole level. Its obstacles, enemies and coins are each in order from left to right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub obstacles: Vec<Obstacle>,
    /// There are at most 32 enemies, with two tiles or more between their ranges.
    pub enemies: Vec<Enemy>,
    /// There are at most 128 coins.
    pub coins: Vec<Coin>,
    /// The runner's front must reach this x.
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

    /// Returns its height in tiles, `offset` columns from its left edge.
    pub fn height_at(&self, offset: i32) -> i32 {
        if self.kind == Kind::Stairs {
            self.height.min(offset / STEP + 1)
        } else {
            self.height
        }
    }
}

impl Enemy {
    pub fn at(&self, tick: Tick) -> EnemyPosition {
        let travelled = (self.head_start + self.speed * tick as Length) % (2 * self.range);
        if travelled < self.range {
            EnemyPosition {
                x: self.from + travelled,
                vx: self.speed,
            }
        } else {
            EnemyPosition {
                x: self.from + 2 * self.range - travelled,
                vx: -self.speed,
            }
        }
    }
}

impl Level {
    /// Makes a level, and indexes it by column so that collisions are quick to find.
    pub fn new(obstacles: Vec<Obstacle>, enemies: Vec<Enemy>, coins: Vec<Coin>, goal: Length) -> Self {
        let mut columns = vec![
            Column {
                solid: (1 << DEPTH) - 1,
                enemy: None
            };
            (goal / TILE + 3) as usize
        ];
        for obstacle in &obstacles {
            for offset in 0..obstacle.width {
                let solid = &mut columns[(obstacle.column + offset) as usize].solid;
                let top = obstacle.height_at(offset);
                match obstacle.kind {
                    Kind::Gap => *solid = 0,
                    Kind::Wall | Kind::Stairs => *solid |= (1 << (DEPTH + top)) - 1,
                    Kind::Platform => *solid |= 1 << (DEPTH + top - 1),
                }
            }
        }
        for (index, enemy) in (0..).zip(&enemies) {
            let first = enemy.from / TILE - 1;
            let last = (enemy.from + enemy.range + ENEMY_SIZE) / TILE;
            for column in &mut columns[first as usize..=last as usize] {
                column.enemy = Some(index);
            }
        }
        Self {
            obstacles,
            enemies,
            coins,
            goal,
            columns,
        }
    }

    /// Returns whether a box overlaps anything solid. The box must be no wider than a tile. Edges that only touch do
    /// not overlap.
    pub fn is_blocked(&self, x: Length, y: Length, width: Length, height: Length) -> bool {
        let row = |y: Length| (y + DEPTH * TILE) as u32 / TILE as u32;
        let rows = (2 << row(y + height - 1)) - (1 << row(y));
        (self.column(x).solid | self.column(x + width - 1).solid) & rows != 0
    }

    /// Returns the index of the one enemy that a runner at `x` might be touching.
    pub fn enemy_near(&self, x: Length) -> Option<usize> {
        self.column(x).enemy.map(usize::from)
    }

    fn column(&self, x: Length) -> Column {
        self.columns[x as usize / TILE as usize]
    }
}
