//! The runner, one tick at a time. Every speed is less than a tile a tick, so it cannot pass through anything.

use shotclock_core::Tick;

use super::level::{ENEMY_SIZE, Length, Level, PX, TILE};

pub const WIDTH: Length = 26 * PX;
pub const HEIGHT: Length = 36 * PX;
pub const START: Length = 3 * TILE;

/// The runner walks this far in a tick.
pub const WALK: Length = 4 * PX;
/// The runner sprints this far in a tick.
pub const SPRINT: Length = 13 * PX / 2;
/// Its speed changes by this much in a tick on the ground.
pub const GROUND_ACCELERATION: Length = PX / 2;
/// Its speed changes by this much in a tick in the air.
pub const AIR_ACCELERATION: Length = PX / 4;

/// The upward speeds after a jump and after a stomp.
const TAKE_OFF: Length = 13 * PX;
const BOUNCE: Length = 10 * PX;

/// Gravity is weaker while the jump is held, so that holding it gives a higher jump.
const GRAVITY_RISING_HELD: Length = 9 * PX / 16;
const GRAVITY_RISING_RELEASED: Length = 2 * PX;
const GRAVITY_FALLING: Length = 3 * PX / 4;
const TOP_FALL_SPEED: Length = 12 * PX;

/// A jump still works for this many ticks after the runner has run off an edge.
pub const LATE_JUMP_TICKS: u8 = 5;

/// A runner below this height has fallen out of the level.
const PIT: Length = -3 * TILE;

/// What a player answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    MoveRight,
    Jump,
    Sprint,
    Idle,
}

/// What is being held down, either by an [`Action`] or by a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buttons {
    pub drive: Drive,
    pub jump: bool,
}

/// The speed that the runner accelerates to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    Left,
    Stop,
    Walk,
    /// It keeps its speed, or speeds up to a walk.
    Keep,
    Sprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Cleared,
    Fell,
    /// It hit an enemy.
    Struck,
}

/// The size of a jump over flat ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub length: Length,
    pub height: Length,
    pub ticks: Tick,
}

/// The runner, with everything else that changes in a level apart from the coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runner {
    pub tick: Tick,
    /// Its left edge is here.
    pub x: Length,
    /// Its feet are at this height.
    pub y: Length,
    /// It moves this far to the right in a tick.
    pub vx: Length,
    /// It moves this far up in a tick.
    pub vy: Length,
    /// It may still jump on this many more ticks. On the ground, this is more than [`LATE_JUMP_TICKS`].
    pub footing: u8,
    /// Whether a wall has just stopped it.
    pub bumped: bool,
    /// A bit for each enemy that is gone.
    pub stomped: u32,
    /// Set once its attempt is over.
    pub fate: Option<Fate>,
}

impl Action {
    /// Lists the actions in the order of their values.
    pub const ALL: [Self; 4] = [Self::MoveRight, Self::Jump, Self::Sprint, Self::Idle];

    pub fn id(self) -> &'static str {
        match self {
            Self::MoveRight => "MOVE_RIGHT",
            Self::Jump => "JUMP",
            Self::Sprint => "SPRINT",
            Self::Idle => "IDLE",
        }
    }

    pub fn buttons(self) -> Buttons {
        let drive = match self {
            Self::MoveRight => Drive::Walk,
            Self::Jump => Drive::Keep,
            Self::Sprint => Drive::Sprint,
            Self::Idle => Drive::Stop,
        };
        Buttons {
            drive,
            jump: self == Self::Jump,
        }
    }
}

impl Runner {
    /// The runner at the start of a level.
    pub const READY: Self = Self {
        tick: 0,
        x: START,
        y: 0,
        vx: 0,
        vy: 0,
        footing: LATE_JUMP_TICKS + 1,
        bumped: false,
        stomped: 0,
        fate: None,
    };

    pub fn is_grounded(&self) -> bool {
        self.footing > LATE_JUMP_TICKS
    }

    /// Returns whether a jump would work now.
    pub fn can_jump(&self) -> bool {
        self.footing > 0
    }

    // Inlining keeps the runner in registers in the search's loop.
    #[inline(always)]
    pub fn step(&mut self, level: &Level, buttons: Buttons) {
        let feet = self.y;
        self.tick += 1;
        self.accelerate(buttons);
        self.slide(level);
        if let Some(index) = level.enemy_near(self.x).filter(|index| self.stomped >> index & 1 == 0) {
            let enemy = &level.enemies[index];
            let x = enemy.at(self.tick).x;
            let overlaps = |own: Length, size, other: Length| own < other + ENEMY_SIZE && other < own + size;
            if overlaps(self.x, WIDTH, x) && overlaps(self.y, HEIGHT, enemy.y) {
                if self.y < feet && feet >= enemy.y + ENEMY_SIZE / 2 {
                    self.stomped |= 1 << index;
                    self.vy = BOUNCE;
                    self.footing = 0;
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
    fn accelerate(&mut self, buttons: Buttons) {
        let wanted = match buttons.drive {
            Drive::Left => -WALK,
            Drive::Stop => 0,
            Drive::Walk => WALK,
            Drive::Keep => self.vx.max(WALK),
            Drive::Sprint => SPRINT,
        };
        let acceleration = if self.is_grounded() {
            GROUND_ACCELERATION
        } else {
            AIR_ACCELERATION
        };
        self.vx += (wanted - self.vx).max(-acceleration).min(acceleration);
        if buttons.jump && self.can_jump() {
            self.vy = TAKE_OFF;
            self.footing = 0;
        }
        let gravity = match self.vy {
            ..=0 => GRAVITY_FALLING,
            _ if buttons.jump => GRAVITY_RISING_HELD,
            _ => GRAVITY_RISING_RELEASED,
        };
        self.vy = (self.vy - gravity).max(-TOP_FALL_SPEED);
    }

    /// Moves along one axis and then the other, stopping at the face of any tile in the way.
    #[inline(always)]
    fn slide(&mut self, level: &Level) {
        let tile_below = |length: Length| length.div_euclid(TILE) * TILE;
        self.x = (self.x + self.vx).max(0);
        self.bumped = level.is_blocked(self.x, self.y, WIDTH, HEIGHT);
        if self.bumped {
            self.x = if self.vx > 0 {
                tile_below(self.x + WIDTH) - WIDTH
            } else {
                tile_below(self.x) + TILE
            };
            self.vx = 0;
        }
        self.y += self.vy;
        self.footing = self.footing.saturating_sub(1);
        if level.is_blocked(self.x, self.y, WIDTH, HEIGHT) {
            if self.vy > 0 {
                self.y = tile_below(self.y + HEIGHT) - HEIGHT;
            } else {
                self.y = tile_below(self.y) + TILE;
                self.footing = LATE_JUMP_TICKS + 1;
            }
            self.vy = 0;
        }
    }

    /// Measures a jump from flat ground at this speed, with the jump held for `hold` ticks.
    pub fn jump_at(vx: Length, hold: Tick) -> Jump {
        let mut runner = Self {
            x: 0,
            vx,
            ..Self::READY
        };
        let mut height = 0;
        while runner.tick == 0 || runner.y > 0 {
            runner.accelerate(Buttons {
                drive: Drive::Keep,
                jump: runner.tick < hold,
            });
            runner.x += runner.vx;
            runner.y += runner.vy;
            runner.tick += 1;
            height = height.max(runner.y);
        }
        Jump {
            length: runner.x,
            height,
            ticks: runner.tick,
        }
    }
}
