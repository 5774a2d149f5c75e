//! The mallet's path to the spot from which it swings: a quadratic Bezier curve that goes around the puck.

use shotclock_core::Tick;

use super::flight::{Body, Leg};
use super::menu::Path;
use super::table::*;
use super::vector::Vector;

/// A curve bulges this many px from the straight line, unless the puck forces it wider.
pub const BULGE: f64 = 60.0;

/// The mallet steers for a point this far along the curve.
const LOOKAHEAD: f64 = 36.0;

/// An arriving mallet goes at this share of the highest speed from which it could still stop.
const BRAKING: f64 = 0.9;

/// A curve is checked against the puck at the joints between this many pieces.
const CHORDS: u32 = 6;

/// A path to the wind-up spot, and how far the mallet has followed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach {
    pub from: Vector,
    pub control: Vector,
    pub to: Vector,
    speed: f64,
    /// The mallet is steering for the point this far along the curve, from 0 to 1.
    progress: f64,
}

impl Approach {
    /// Finds the chosen path, or else the first wider one that misses the puck, and says whether it is a wider one.
    /// It returns `None` if the chosen path takes more than `spare` ticks.
    pub fn find(
        mallet: Body,
        to: Vector,
        path: Path,
        speed: f64,
        flight: Leg,
        tick: Tick,
        spare: Tick,
    ) -> Option<(Self, bool)> {
        let bulges: &[f64] = match path {
            Path::Straight => &[0.0, -1.0, 1.0, -2.0, 2.0],
            Path::CurveLeft => &[-1.0, -1.7, -2.5],
            Path::CurveRight => &[1.0, 1.7, 2.5],
        };
        let from = mallet.position;
        let mut in_time = bulges.iter().map_while(|bulge| {
            let mut control = (from + to) * 0.5;
            let mut length = from.distance(to);
            if *bulge != 0.0 {
                control = confine(control + (to - from).unit().perpendicular() * (2.0 * BULGE * bulge));
                length = (2.0 * length + 1.2 * (from.distance(control) + control.distance(to))) / 3.2;
            }
            let time = travel_time(length, speed) + mallet.velocity.length() / MALLET_ACCELERATION / 2.0;
            (time <= seconds(spare)).then_some((
                Self {
                    from,
                    control,
                    to,
                    speed,
                    progress: 0.0,
                },
                time,
            ))
        });
        let (chosen, time) = in_time.next()?;
        let clears = |curve: &Self, time: f64| curve.clears(flight, seconds(tick), time);
        let detour = if clears(&chosen, time) {
            None
        } else {
            in_time.find(|(curve, time)| clears(curve, *time))
        };
        Some(detour.map_or((chosen, false), |(curve, _)| (curve, true)))
    }

    /// Returns the point that lies a `share` of the way along, from 0 to 1.
    pub fn point(&self, share: f64) -> Vector {
        let rest = 1.0 - share;
        self.from * (rest * rest) + self.control * (2.0 * rest * share) + self.to * (share * share)
    }

    /// Returns the velocity that follows the curve from `position` and stops at its end.
    pub fn follow(&mut self, position: Vector) -> Vector {
        while self.progress < 1.0 && (self.point(self.progress) - position).is_within(LOOKAHEAD) {
            self.progress += 1.0 / 16.0;
        }
        let ahead = self.point(self.progress);
        arrive(ahead - position, ahead.distance(self.to), self.speed)
    }

    fn clears(&self, mut flight: Leg, now: f64, time: f64) -> bool {
        (1..CHORDS)
            .map(|chord| f64::from(chord) / f64::from(CHORDS))
            .all(|share| !(self.point(share) - flight.follow(now + time * share).position).is_within(TOUCH + 8.0))
    }
}

/// Returns the velocity along `offset` from which a mallet can still stop `beyond` px past the end of `offset`.
pub fn arrive(offset: Vector, beyond: f64, top_speed: f64) -> Vector {
    let distance = offset.length();
    if distance < 0.01 {
        return Vector::ZERO;
    }
    let left = distance + beyond;
    let speed = top_speed
        .min(BRAKING * (2.0 * MALLET_ACCELERATION * left).sqrt())
        .min(left / TICK);
    offset * (speed / distance)
}

/// Returns the seconds that it takes to go `length` from rest to rest.
fn travel_time(length: f64, speed: f64) -> f64 {
    let peak = speed.min((MALLET_ACCELERATION * length).sqrt()).max(1.0);
    length / peak + peak / MALLET_ACCELERATION
}
