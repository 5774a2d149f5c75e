//! The runner, one tick at a time. Speeds are per tick, and all are less than a tile, so nothing is tunnelled through.

use shotclock_core::Tick;

use super::level::{ENEMY_SIZE, Length, Level, PX, TILE};

pub const WIDTH: Length = 26 * PX;
pub const HEIGHT: Length = 36 * PX;
pub const START: Length = 3 * TILE;

pub const WALK: Length = 4 * PX;
pub const SPRINT: Length = 13 * PX / 2;
pub const GROUND_ACCELERATION: Length = PX / 2;
pub const AIR_ACCELERATION: Length = PX / 4;

pub const TAKE_OFF: Length = 13 * PX;
pub const BOUNCE: Length = 10 * PX;
/// Gravity on the way up with the jump held, on the way up without it, and on the way down.
pub const GRAVITY: [Length; 3] = [9 * PX / 16, 2 * PX, 3 * PX / 4];
pub const TOP_FALL: Length = 12 * PX;

/// For how many ticks after running off an edge a jump still works.
pub const COYOTE: u8 = 5;

/// A fall ends here.
const PIT: Length = -3 * TILE;

/// What a player answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    MoveRight,
    Jump,
    Sprint,
    Idle,
}

/// What is being held down: an [`Action`], or a person's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Controls {
    pub drive: Drive,
    pub jump: bool,
}

/// The speed that the runner makes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    Left,
    Stop,
    Walk,
    /// The speed that it has, or a walk if that is faster.
    Keep,
    Sprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Cleared,
    Fell,
    Struck,
}

/// All that changes in a level, coins apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runner {
    pub tick: Tick,
    /// Its left edge and its feet.
    pub x: Length,
    pub y: Length,
    pub vx: Length,
    pub vy: Length,
    /// How many more ticks may begin with a jump: more than [`COYOTE`] on the ground.
    pub footing: u8,
    /// Whether a wall has just stopped it.
    pub bumped: bool,
    /// A bit for each enemy that is gone.
    pub stomped: u32,
    pub fate: Option<Fate>,
}

impl Action {
    pub const ALL: [Self; 4] = [Self::MoveRight, Self::Jump, Self::Sprint, Self::Idle];

    pub fn id(self) -> &'static str {
        ["MOVE_RIGHT", "JUMP", "SPRINT", "IDLE"][self as usize]
    }

    pub fn controls(self) -> Controls {
        let drive = [Drive::Walk, Drive::Keep, Drive::Sprint, Drive::Stop][self as usize];
        Controls { drive, jump: self == Self::Jump }
    }
}

impl Runner {
    pub const READY: Self =
        Self { tick: 0, x: START, y: 0, vx: 0, vy: 0, footing: COYOTE + 1, bumped: false, stomped: 0, fate: None };

    pub fn is_grounded(&self) -> bool {
        self.footing > COYOTE
    }

    pub fn can_jump(&self) -> bool {
        self.footing > 0
    }

    // In the search's loop, this keeps the runner in registers.
    #[inline(always)]
    pub fn step(&mut self, level: &Level, controls: Controls) {
        let feet = self.y;
        self.tick += 1;
        self.accelerate(controls);
        self.slide(level);
        if let Some(index) = level.enemy_near(self.x).filter(|index| self.stomped >> index & 1 == 0) {
            let (enemy, (x, _)) = (&level.enemies[index], level.enemies[index].at(self.tick));
            let overlaps = |own: Length, size, other: Length| own < other + ENEMY_SIZE && other < own + size;
            if overlaps(self.x, WIDTH, x) && overlaps(self.y, HEIGHT, enemy.y) {
                if self.y < feet && feet >= enemy.y + ENEMY_SIZE / 2 {
                    (self.stomped, self.vy, self.footing) = (self.stomped | 1 << index, BOUNCE, 0);
                } else {
                    self.fate = Some(Fate::Struck);
                }
            }
        }
        if self.y < PIT {
            self.fate = Some(Fate::Fell);
        } else if self.x + WIDTH >= level.goal {
            self.fate = Some(Fate::Cleared);
        }
    }

    #[inline(always)]
    fn accelerate(&mut self, controls: Controls) {
        let wanted = match controls.drive {
            Drive::Left => -WALK,
            Drive::Stop => 0,
            Drive::Walk => WALK,
            Drive::Keep => self.vx.max(WALK),
            Drive::Sprint => SPRINT,
        };
        let grip = if self.is_grounded() { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        self.vx += (wanted - self.vx).max(-grip).min(grip);
        if controls.jump && self.can_jump() {
            (self.vy, self.footing) = (TAKE_OFF, 0);
        }
        let gravity = GRAVITY[if self.vy > 0 { usize::from(!controls.jump) } else { 2 }];
        self.vy = (self.vy - gravity).max(-TOP_FALL);
    }

    /// Moves along one axis and then the other, stopping at the face of any tile in the way.
    #[inline(always)]
    fn slide(&mut self, level: &Level) {
        let tile_below = |length: Length| length.div_euclid(TILE) * TILE;
        self.x = (self.x + self.vx).max(0);
        self.bumped = level.is_blocked(self.x, self.y, WIDTH, HEIGHT);
        if self.bumped {
            self.x = if self.vx > 0 { tile_below(self.x + WIDTH) - WIDTH } else { tile_below(self.x) + TILE };
            self.vx = 0;
        }
        self.y += self.vy;
        self.footing = self.footing.saturating_sub(1);
        if level.is_blocked(self.x, self.y, WIDTH, HEIGHT) {
            if self.vy > 0 {
                self.y = tile_below(self.y + HEIGHT) - HEIGHT;
            } else {
                (self.y, self.footing) = (tile_below(self.y) + TILE, COYOTE + 1);
            }
            self.vy = 0;
        }
    }

    /// A jump from level ground at this speed, held for `hold` ticks: its length, its height and its ticks.
    pub fn jump_at(vx: Length, hold: Tick) -> (Length, Length, Tick) {
        let (mut runner, mut height) = (Self { x: 0, vx, ..Self::READY }, 0);
        while runner.tick == 0 || runner.y > 0 {
            runner.accelerate(Controls { drive: Drive::Keep, jump: runner.tick < hold });
            (runner.x, runner.y, runner.tick) = (runner.x + runner.vx, runner.y + runner.vy, runner.tick + 1);
            height = height.max(runner.y);
        }
        (runner.x, height, runner.tick)
    }
}
