//! Sizes and limits, in px and seconds.
//!
//! The origin is the centre spot. In a seat's own frame its goal is at negative y and x grows to its right. The
//! table's frame is seat 0's; seat 1's is that turned half a turn, which is exact in floating point.

use std::ops::Neg;

use shotclock_core::{Seat, Tick};

use super::vector::{Vector, xy};

pub const TICK_RATE: u32 = 120;
pub const TICK: f64 = 1.0 / TICK_RATE as f64;

pub const HALF_WIDTH: f64 = 300.0;
pub const HALF_LENGTH: f64 = 450.0;
pub const HALF_MOUTH: f64 = 150.0;
pub const POST_RADIUS: f64 = 6.0;
/// The centre of one post, which rounds off the corner between the end wall and the mouth.
pub const POST: Vector = xy(HALF_MOUTH + POST_RADIUS, HALF_LENGTH + POST_RADIUS);

pub const PUCK_RADIUS: f64 = 20.0;
pub const PUCK_TOP_SPEED: f64 = 1700.0;
/// How far the puck's centre gets before it meets a wall.
pub const PUCK_LIMIT: Vector = xy(HALF_WIDTH - PUCK_RADIUS, HALF_LENGTH - PUCK_RADIUS);

pub const MALLET_RADIUS: f64 = 34.0;
pub const MALLET_TOP_SPEED: f64 = 1050.0;
pub const MALLET_ACCELERATION: f64 = 12_000.0;
/// How far a mallet's centre may go. It also keeps a radius short of the centre line, so mallets never meet.
pub const MALLET_LIMIT: Vector = xy(HALF_WIDTH - MALLET_RADIUS, HALF_LENGTH - MALLET_RADIUS);
/// The distance between the centres of a puck and a mallet that touch.
pub const TOUCH: f64 = PUCK_RADIUS + MALLET_RADIUS;

/// The shares of its speed across and along a wall that the puck keeps.
pub const WALL_BOUNCE: f64 = 0.95;
pub const WALL_SLIDE: f64 = 0.96;

const PUCK_MASS: f64 = 0.05;
const MALLET_MASS: f64 = 0.35;
pub const RESTITUTION: f64 = 0.85;
/// What a hit adds to the puck's speed along the contact normal, for each px/s of closing speed.
pub const KICK: f64 = (1.0 + RESTITUTION) * MALLET_MASS / (MALLET_MASS + PUCK_MASS);
/// What it takes from the mallet's.
pub const RECOIL: f64 = KICK * PUCK_MASS / MALLET_MASS;

pub fn seconds(ticks: Tick) -> f64 {
    f64::from(ticks) * TICK
}

/// Converts between the table's frame and a seat's, either way.
pub fn turned<T: Neg<Output = T>>(seat: Seat, value: T) -> T {
    if seat == 0 { value } else { -value }
}

/// The nearest place to `spot` where a mallet may be, in its own frame.
pub fn confine(spot: Vector) -> Vector {
    xy(spot.x.clamp(-MALLET_LIMIT.x, MALLET_LIMIT.x), spot.y.clamp(-MALLET_LIMIT.y, -MALLET_RADIUS))
}
