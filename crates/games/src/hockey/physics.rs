//! The puck and the mallets, one tick at a time.

use std::ops::Neg;

use shotclock_core::{Seat, Tick};

use super::flight::{Body, Leg};
use super::table::*;
use super::vector::Vector;

const SUBSTEPS: u32 = 10;

/// More collisions than this in one substep mean that the puck is pinned.
const MAX_COLLISIONS: u32 = 8;

/// Everything on the table that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rink {
    pub tick: Tick,
    /// The puck is on this run.
    pub flight: Leg,
    /// The mallets. The first is the one at negative y.
    pub mallets: [Body; 2],
}

/// What the puck met during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Collisions {
    /// The puck just after each seat's first touch, if there was one.
    pub touches: [Option<Body>; 2],
    /// The puck entered this seat's goal.
    pub conceded: Option<Seat>,
}

impl Rink {
    /// Returns the time in seconds.
    pub fn now(&self) -> f64 {
        seconds(self.tick)
    }

    pub fn puck(&self) -> Body {
        self.flight.at(self.now().min(self.flight.end))
    }

    /// Advances one tick, with each mallet trying for a velocity given in the table's frame.
    pub fn step(&mut self, wanted: [Vector; 2]) -> Collisions {
        let start = self.now();
        let end = seconds(self.tick + 1);
        for (seat, wanted) in wanted.into_iter().enumerate() {
            let velocity = &mut self.mallets[seat].velocity;
            *velocity = *velocity + (wanted.capped(MALLET_TOP_SPEED) - *velocity).capped(MALLET_ACCELERATION * TICK);
            self.keep_in_half(seat, TICK);
        }
        // Flight is exact over any span, so substeps matter only where a mallet may touch the puck.
        let substeps = if self.may_touch(end) { SUBSTEPS } else { 1 };
        let mut collisions = Collisions::default();
        let mut time = start;
        for left in (0..substeps).rev() {
            let until = end - f64::from(left) * (TICK / SUBSTEPS as f64);
            self.substep(time, until, end, &mut collisions);
            if collisions.conceded.is_some() {
                break;
            }
            time = until;
        }
        self.tick += 1;
        collisions
    }

    fn may_touch(&self, tick_end: f64) -> bool {
        let puck = self.puck();
        self.mallets.iter().any(|mallet| {
            let offset = puck.position - mallet.position;
            let velocity = puck.velocity - mallet.velocity;
            offset.is_within(TOUCH + (PUCK_TOP_SPEED + 2.0 * MALLET_TOP_SPEED) * TICK)
                && (self.flight.end <= tick_end
                    || offset
                        .time_to_range(velocity, TOUCH + 1.0)
                        .is_some_and(|wait| wait <= TICK))
        })
    }

    /// Resolves collisions in the order that they happen.
    fn substep(&mut self, mut time: f64, until: f64, tick_end: f64, collisions: &mut Collisions) {
        for _ in 0..MAX_COLLISIONS {
            let puck = self.flight.at(time);
            let mut next = until.min(self.flight.end);
            let mut hitter = None;
            for (seat, mallet) in self.mallets.iter().enumerate() {
                let offset = puck.position - mallet.position;
                let velocity = puck.velocity - mallet.velocity;
                if let Some(wait) = offset.time_to_range(velocity, TOUCH).filter(|wait| time + wait < next) {
                    next = time + wait;
                    hitter = Some(seat);
                }
            }
            for mallet in &mut self.mallets {
                mallet.position = mallet.position + mallet.velocity * (next - time);
            }
            time = next;
            if let Some(seat) = hitter {
                self.hit(seat, time);
                self.keep_in_half(seat, tick_end - time);
                collisions.touches[seat].get_or_insert(self.flight.launch);
            } else if self.flight.end > until {
                return;
            } else if let Some(leg) = self.flight.next() {
                self.flight = leg;
            } else {
                collisions.conceded = Some(usize::from(self.flight.at(time).position.y > 0.0));
                return;
            }
        }
        // A pinned puck stops dead, and the mallets give way rather than push it through a wall.
        self.flight = Leg::new(Body::at_rest(self.flight.at(time).position), time);
        for mallet in &mut self.mallets {
            mallet.velocity = Vector::ZERO;
        }
    }

    fn hit(&mut self, seat: Seat, time: f64) {
        let puck = self.flight.at(time);
        let mallet = &mut self.mallets[seat];
        let normal = (puck.position - mallet.position).unit();
        let velocity = rebound(puck.velocity, mallet.velocity, normal);
        self.flight = Leg::new(Body { velocity, ..puck }, time);
        mallet.velocity = mallet.velocity - normal * (RECOIL * (mallet.velocity - puck.velocity).dot(normal));
    }

    /// Slows a mallet that would otherwise leave its half within `span` seconds.
    fn keep_in_half(&mut self, seat: Seat, span: f64) {
        let mallet = &mut self.mallets[seat];
        let bound_for = mallet.position + mallet.velocity * span;
        let allowed = turned(seat, confine(turned(seat, bound_for)));
        if allowed != bound_for && span > 1e-9 {
            mallet.velocity = (allowed - mallet.position) * (1.0 / span);
        }
    }
}

/// Returns the puck's velocity after a hit. `normal` points from the mallet to the puck.
pub fn rebound(puck: Vector, mallet: Vector, normal: Vector) -> Vector {
    (puck + normal * (KICK * (mallet - puck).dot(normal).max(0.0))).capped(PUCK_TOP_SPEED)
}

/// Turns the rink to be seen from the other end, where the mallets change places.
impl Neg for Rink {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            tick: self.tick,
            flight: -self.flight,
            mallets: [-self.mallets[1], -self.mallets[0]],
        }
    }
}
