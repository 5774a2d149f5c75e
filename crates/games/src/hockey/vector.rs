use std::ops::{Add, Mul, Neg, Sub};

/// A point in px, or a velocity in px/s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

pub const fn xy(x: f64, y: f64) -> Vector {
    Vector { x, y }
}

impl Vector {
    pub const ZERO: Self = xy(0.0, 0.0);

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    pub fn is_within(self, range: f64) -> bool {
        self.dot(self) <= range * range
    }

    /// The same direction at length 1. Zero stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-9 { self * (1.0 / length) } else { Self::ZERO }
    }

    /// Shortened to `limit` if it is longer.
    pub fn capped(self, limit: f64) -> Self {
        if self.is_within(limit) { self } else { self * (limit / self.length()) }
    }

    /// Turned a quarter turn to the right.
    pub fn right(self) -> Self {
        xy(self.y, -self.x)
    }

    /// Turned to the right by the angle whose tangent is `slope`, at the same length.
    pub fn veered(self, slope: f64) -> Self {
        (self + self.right() * slope) * (1.0 / (1.0 + slope * slope).sqrt())
    }

    /// With any part that points along the unit vector `direction` taken out.
    pub fn without(self, direction: Self) -> Self {
        self - direction * self.dot(direction).max(0.0)
    }

    pub fn degrees_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other).abs(), self.dot(other)).to_degrees()
    }

    /// When a point that starts here and moves at `velocity` first closes to `range` of the origin.
    pub fn sweep(self, velocity: Self, range: f64) -> Option<f64> {
        let (closing, excess) = (-self.dot(velocity), self.dot(self) - range * range);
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
