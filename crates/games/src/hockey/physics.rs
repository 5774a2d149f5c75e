//! The puck and the mallets, one tick at a time.

use std::ops::Neg;

use shotclock_core::{Seat, Tick};

use super::flight::{Body, Leg};
use super::table::*;
use super::vector::Vector;

const SUBSTEPS: u32 = 10;

/// More collisions than this in one substep mean that the puck is pinned.
const MOST_COLLISIONS: u32 = 8;

/// All that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rink {
    pub tick: Tick,
    pub flight: Leg,
    pub mallets: [Body; 2],
}

/// What happened in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    /// The puck just after each seat's first touch.
    pub touches: [Option<Body>; 2],
    pub conceded: Option<Seat>,
}

impl Rink {
    pub fn now(&self) -> f64 {
        seconds(self.tick)
    }

    pub fn puck(&self) -> Body {
        self.flight.at(self.now().min(self.flight.end))
    }

    /// Advances one tick, with each mallet trying for a velocity given in the table's frame.
    pub fn step(&mut self, wanted: [Vector; 2]) -> Contacts {
        let (start, end) = (self.now(), seconds(self.tick + 1));
        for (seat, wanted) in wanted.into_iter().enumerate() {
            let velocity = &mut self.mallets[seat].velocity;
            *velocity = *velocity + (wanted.capped(MALLET_TOP_SPEED) - *velocity).capped(MALLET_ACCELERATION * TICK);
            self.keep_in_half(seat, TICK);
        }
        // Flight is exact over any span, so substeps matter only where a mallet may touch the puck.
        let substeps = if self.may_touch(end) { SUBSTEPS } else { 1 };
        let (mut contacts, mut time) = (Contacts::default(), start);
        for left in (0..substeps).rev() {
            let until = end - f64::from(left) * (TICK / SUBSTEPS as f64);
            self.substep(time, until, end, &mut contacts);
            if contacts.conceded.is_some() {
                break;
            }
            time = until;
        }
        self.tick += 1;
        contacts
    }

    fn may_touch(&self, tick_end: f64) -> bool {
        let puck = self.puck();
        self.mallets.iter().any(|mallet| {
            let (offset, velocity) = (puck.position - mallet.position, puck.velocity - mallet.velocity);
            offset.is_within(TOUCH + (PUCK_TOP_SPEED + 2.0 * MALLET_TOP_SPEED) * TICK)
                && (self.flight.end <= tick_end || offset.sweep(velocity, TOUCH + 1.0).is_some_and(|wait| wait <= TICK))
        })
    }

    /// Resolves collisions in the order that they happen.
    fn substep(&mut self, mut time: f64, until: f64, tick_end: f64, contacts: &mut Contacts) {
        for _ in 0..MOST_COLLISIONS {
            let puck = self.flight.at(time);
            let (mut next, mut hitter) = (until.min(self.flight.end), None);
            for (seat, mallet) in self.mallets.iter().enumerate() {
                let (offset, velocity) = (puck.position - mallet.position, puck.velocity - mallet.velocity);
                if let Some(wait) = offset.sweep(velocity, TOUCH).filter(|wait| time + wait < next) {
                    (next, hitter) = (time + wait, Some(seat));
                }
            }
            self.mallets
                .iter_mut()
                .for_each(|mallet| mallet.position = mallet.position + mallet.velocity * (next - time));
            time = next;
            if let Some(seat) = hitter {
                self.hit(seat, time);
                self.keep_in_half(seat, tick_end - time);
                contacts.touches[seat].get_or_insert(self.flight.launch);
            } else if self.flight.end > until {
                return;
            } else if let Some(leg) = self.flight.next() {
                self.flight = leg;
            } else {
                contacts.conceded = Some(usize::from(self.flight.at(time).position.y > 0.0));
                return;
            }
        }
        // A pinned puck stops dead, and the mallets give way rather than push it through a wall.
        self.flight = Leg::new(Body { velocity: Vector::ZERO, ..self.flight.at(time) }, time);
        self.mallets.iter_mut().for_each(|mallet| mallet.velocity = Vector::ZERO);
    }

    fn hit(&mut self, seat: Seat, time: f64) {
        let (puck, mallet) = (self.flight.at(time), &mut self.mallets[seat]);
        let normal = (puck.position - mallet.position).unit();
        self.flight = Leg::new(Body { velocity: rebound(puck.velocity, mallet.velocity, normal), ..puck }, time);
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

/// The puck's velocity after a hit. `normal` points from the mallet to the puck.
pub fn rebound(puck: Vector, mallet: Vector, normal: Vector) -> Vector {
    (puck + normal * (KICK * (mallet - puck).dot(normal).max(0.0))).capped(PUCK_TOP_SPEED)
}

/// The same rink from the other end, where the seats change places.
impl Neg for Rink {
    type Output = Self;

    fn neg(self) -> Self {
        Self { tick: self.tick, flight: -self.flight, mallets: [-self.mallets[1], -self.mallets[0]] }
    }
}
