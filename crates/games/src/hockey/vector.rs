//! Two-dimensional vectors, using only arithmetic that gives the same bits on every platform.

use std::ops::{Add, Mul, Neg, Sub};

/// A point in px, or a velocity in px/s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    /// To the right.
    pub x: f64,
    /// Towards the far goal.
    pub y: f64,
}

pub const fn xy(x: f64, y: f64) -> Vector {
    Vector { x, y }
}

impl Vector {
    /// The origin, or no movement.
    pub const ZERO: Self = xy(0.0, 0.0);

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Returns the z component of the cross product.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// Returns whether the length is at most `range`.
    pub fn is_within(self, range: f64) -> bool {
        self.dot(self) <= range * range
    }

    /// Returns the same direction at length 1. Zero stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-9 {
            self * (1.0 / length)
        } else {
            Self::ZERO
        }
    }

    /// Shortens the vector to `limit` if it is longer.
    pub fn capped(self, limit: f64) -> Self {
        if self.is_within(limit) {
            self
        } else {
            self * (limit / self.length())
        }
    }

    /// Turns the vector a quarter turn to the right.
    pub fn perpendicular(self) -> Self {
        xy(self.y, -self.x)
    }

    /// Turns the vector to the right by the angle whose tangent is `slope`.
    pub fn turned_right(self, slope: f64) -> Self {
        (self + self.perpendicular() * slope) * (1.0 / (1.0 + slope * slope).sqrt())
    }

    /// Removes any part that points along the unit vector `direction`.
    pub fn without(self, direction: Self) -> Self {
        self - direction * self.dot(direction).max(0.0)
    }

    /// Returns the angle to another vector, from 0 to 180 degrees.
    pub fn degrees_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other).abs(), self.dot(other)).to_degrees()
    }

    /// Returns when a point that starts here and moves at `velocity` first comes within `range` of the origin.
    pub fn time_to_range(self, velocity: Self, range: f64) -> Option<f64> {
        let closing = -self.dot(velocity);
        let excess = self.dot(self) - range * range;
        let discriminant = closing * closing - velocity.dot(velocity) * excess;
        // The floor on `closing` keeps rounding from turning a graze into endless collisions.
        (closing > 1e-6 && discriminant >= 0.0).then(|| (excess / (closing + discriminant.sqrt())).max(0.0))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        xy(-self.x, -self.y)
    }
}
