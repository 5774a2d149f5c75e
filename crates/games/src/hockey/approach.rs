//! The way to the wind-up spot: a quadratic Bezier curve that goes round the puck.

use shotclock_core::Tick;

use super::flight::{Body, Leg};
use super::menu::Path;
use super::table::*;
use super::vector::Vector;

/// How far a curve bulges from the straight line, unless the puck forces it wider.
pub const BULGE: f64 = 60.0;

/// The mallet steers for a point this far along the curve.
const LOOKAHEAD: f64 = 36.0;

/// The share of the greatest stopping speed that arrival control uses.
const BRAKING: f64 = 0.9;

const CHORDS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach {
    pub from: Vector,
    pub control: Vector,
    pub to: Vector,
    speed: f64,
    /// How far along the curve the mallet is steering for, from 0 to 1.
    progress: f64,
}

impl Approach {
    /// The chosen path, or the first wider one that clears the puck, and whether it had to be bent.
    /// `None` if the chosen path takes more than `spare` ticks.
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
                control = confine(control + (to - from).unit().right() * (2.0 * BULGE * bulge));
                length = (2.0 * length + 1.2 * (from.distance(control) + control.distance(to))) / 3.2;
            }
            let time = travel_time(length, speed) + mallet.velocity.length() / MALLET_ACCELERATION / 2.0;
            (time <= seconds(spare)).then_some((Self { from, control, to, speed, progress: 0.0 }, time))
        });
        let (chosen, time) = in_time.next()?;
        let clears = |curve: &Self, time: f64| curve.clears(flight, seconds(tick), time);
        let detour = if clears(&chosen, time) { None } else { in_time.find(|(curve, time)| clears(curve, *time)) };
        Some(detour.map_or((chosen, false), |(curve, _)| (curve, true)))
    }

    /// The point at `share` of the way, from 0 to 1.
    pub fn point(&self, share: f64) -> Vector {
        let rest = 1.0 - share;
        self.from * (rest * rest) + self.control * (2.0 * rest * share) + self.to * (share * share)
    }

    /// The velocity that follows the curve from `position` and stops at its end.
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

/// Arrival control: the velocity along `offset` from which a mallet can still stop `beyond` px past its end.
pub fn arrive(offset: Vector, beyond: f64, top_speed: f64) -> Vector {
    let distance = offset.length();
    if distance < 0.01 {
        return Vector::ZERO;
    }
    let left = distance + beyond;
    let speed = top_speed.min(BRAKING * (2.0 * MALLET_ACCELERATION * left).sqrt()).min(left / TICK);
    offset * (speed / distance)
}

/// The seconds it takes to go `length` from rest to rest.
fn travel_time(length: f64, speed: f64) -> f64 {
    let peak = speed.min((MALLET_ACCELERATION * length).sqrt()).max(1.0);
    length / peak + peak / MALLET_ACCELERATION
}
