//! The table's sizes and limits, in px and seconds.
//!
//! The origin is the centre spot. In a seat's own frame its goal is at negative y and x grows to its right. The
//! table's frame is seat 0's; seat 1's is the same rotated by 180°, which is exact in floating point.

use std::ops::Neg;

use shotclock_core::{Seat, Tick};

use super::vector::{Vector, xy};

pub const TICK_RATE: u32 = 120;
/// One tick lasts this many seconds.
pub const TICK: f64 = 1.0 / TICK_RATE as f64;

/// The side walls are this far from the centre.
pub const HALF_WIDTH: f64 = 300.0;
/// The goal lines are this far from the centre.
pub const HALF_LENGTH: f64 = 450.0;
/// A goal's opening reaches this far to each side.
pub const HALF_MOUTH: f64 = 150.0;
pub const POST_RADIUS: f64 = 6.0;
/// The centre of one post, which rounds off the corner between the end wall and the goal's opening.
pub const POST: Vector = xy(HALF_MOUTH + POST_RADIUS, HALF_LENGTH + POST_RADIUS);

pub const PUCK_RADIUS: f64 = 20.0;
pub const PUCK_TOP_SPEED: f64 = 1700.0;
/// The puck's centre gets this far before the puck meets a wall.
pub const PUCK_LIMIT: Vector = xy(HALF_WIDTH - PUCK_RADIUS, HALF_LENGTH - PUCK_RADIUS);

pub const MALLET_RADIUS: f64 = 34.0;
pub const MALLET_TOP_SPEED: f64 = 1050.0;
/// A mallet's velocity changes by at most this much in a second.
pub const MALLET_ACCELERATION: f64 = 12_000.0;
/// A mallet's centre may go this far. It also stays one radius short of the centre line, so mallets never meet.
pub const MALLET_LIMIT: Vector = xy(HALF_WIDTH - MALLET_RADIUS, HALF_LENGTH - MALLET_RADIUS);
/// The centres of a puck and a mallet are this far apart when they touch.
pub const TOUCH: f64 = PUCK_RADIUS + MALLET_RADIUS;

/// The puck keeps this share of its speed across a wall.
pub const WALL_BOUNCE: f64 = 0.95;
/// The puck keeps this share of its speed along a wall.
pub const WALL_SLIDE: f64 = 0.96;

const PUCK_MASS: f64 = 0.05;
const MALLET_MASS: f64 = 0.35;
/// The coefficient of restitution between the puck and a mallet.
pub const RESTITUTION: f64 = 0.85;
/// A hit adds this much to the puck's speed along the contact normal, for each px/s of closing speed.
pub const KICK: f64 = (1.0 + RESTITUTION) * MALLET_MASS / (MALLET_MASS + PUCK_MASS);
/// A hit takes this much from the mallet's speed, for each px/s of closing speed.
pub const RECOIL: f64 = KICK * PUCK_MASS / MALLET_MASS;

pub fn seconds(ticks: Tick) -> f64 {
    f64::from(ticks) * TICK
}

/// Converts between the table's frame and a seat's, either way.
pub fn turned<T: Neg<Output = T>>(seat: Seat, value: T) -> T {
    if seat == 0 { value } else { -value }
}

/// Returns the nearest place to `spot` where a mallet may be, in its own frame.
pub fn confine(spot: Vector) -> Vector {
    xy(
        spot.x.clamp(-MALLET_LIMIT.x, MALLET_LIMIT.x),
        spot.y.clamp(-MALLET_LIMIT.y, -MALLET_RADIUS),
    )
}
