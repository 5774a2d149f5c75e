//! From a move to a plan that a mallet can follow: the contact-normal solver, the wind-up and the validator.

use shotclock_core::Tick;

use super::approach::Approach;
use super::flight::Body;
use super::menu::{Contact, Menu, Move, POWERS, SPEEDS, scatter};
use super::physics::rebound;
use super::table::*;
use super::vector::Vector;

const SOLVER_ROUNDS: usize = 8;

/// The shares of the chosen power that are tried in turn, until one leaves time to wind up.
const SWING_SHARES: [f64; 3] = [1.0, 0.7, 0.4];

/// A swing that would end further than this from its spot does not reach the contact.
const REACH_TOLERANCE: f64 = 4.0;

/// Something that the validator changed or could not grant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clamp {
    /// The hit needs the mallet outside its half, so it goes to the nearest spot inside.
    Spot,
    /// A wall or the centre line shortened the wind-up.
    WindUp,
    /// There was time only for a weaker swing, or for no wind-up at all.
    Power,
    /// The chosen path ran into the puck, so it was bent round it.
    Path,
}

/// The validator's log for one plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clamps(u8);

/// A move in px and ticks, in its seat's own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub chosen: Move,
    pub contact: Contact,
    /// The aim point.
    pub target: Vector,
    /// The direction that the motor tries to give the puck.
    heading: Vector,
    /// The way to the wind-up spot, if there is time to wind up.
    pub approach: Option<Approach>,
    /// The tick on which the approach gives way to the swing.
    pub swing_from: Tick,
    pub swing: Swing,
    pub clamps: Clamps,
}

/// The last, straight run at the puck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    /// Where the mallet's centre should be at the contact.
    pub spot: Vector,
    /// From that spot to the puck.
    pub normal: Vector,
    /// The mallet's velocity there.
    pub velocity: Vector,
    /// How far short of the hit the mallet will fall.
    pub shortfall: f64,
}

impl Clamps {
    pub fn iter(self) -> impl Iterator<Item = Clamp> {
        let all = [Clamp::Spot, Clamp::WindUp, Clamp::Power, Clamp::Path];
        all.into_iter().filter(move |&clamp| self.0 & 1 << clamp as u8 != 0)
    }

    fn log(&mut self, clamp: Clamp, applies: bool) {
        self.0 |= u8::from(applies) << clamp as u8;
    }
}

impl Plan {
    /// `luck`, from -1 to 1, is where in its [`scatter`] the shot falls.
    pub fn new(menu: &Menu, chosen: Move, mallet: Body, tick: Tick, luck: f64) -> Self {
        let (contact, target) = (menu.contacts[usize::from(chosen.contact)], menu.target(chosen.aim));
        let heading = (target - contact.puck.position).veered(luck * scatter(chosen.power)).unit();
        let idle = Swing { spot: mallet.position, normal: Vector::ZERO, velocity: Vector::ZERO, shortfall: 0.0 };
        let mut plan = Self {
            chosen,
            contact,
            target,
            heading,
            approach: None,
            swing_from: tick,
            swing: idle,
            clamps: Clamps::default(),
        };
        if !SWING_SHARES.iter().any(|&share| plan.wind_up(share, menu, mallet, tick)) {
            plan.clamps.log(Clamp::Power, true);
            plan.swing = plan.solve_swing(mallet, tick);
        }
        let ideal = contact.puck.position - plan.swing.normal * TOUCH;
        plan.clamps.log(Clamp::Spot, confine(ideal) != ideal);
        plan
    }

    pub fn power(&self) -> f64 {
        POWERS[usize::from(self.chosen.power)]
    }

    pub fn is_reachable(&self) -> bool {
        self.swing.shortfall <= REACH_TOLERANCE
    }

    /// The puck just after the hit, if all goes to plan.
    pub fn shot(&self) -> Body {
        let puck = self.contact.puck;
        Body { velocity: rebound(puck.velocity, self.swing.velocity, self.swing.normal), ..puck }
    }

    /// The angle in degrees between where a puck that was just hit is going and where it should go.
    pub fn aim_error(&self, puck: Body) -> f64 {
        puck.velocity.degrees_to(self.target - puck.position)
    }

    /// The swing that a mallet should make from here. The spot decides the mallet's velocity, which decides the
    /// normal, which decides the spot, so this goes round until they agree.
    pub fn solve_swing(&self, mallet: Body, tick: Tick) -> Swing {
        let (puck, ticks) = (self.contact.puck, self.contact.tick.saturating_sub(tick));
        let mut normal = self.swing.normal;
        if normal == Vector::ZERO {
            normal = contact_normal(puck.velocity, mallet.velocity, self.heading);
        }
        let run = |normal: Vector| rendezvous(mallet, confine(puck.position - normal * TOUCH), ticks, self.power());
        for _ in 0..SOLVER_ROUNDS {
            let change = contact_normal(puck.velocity, run(normal), self.heading) - normal;
            if change.is_within(0.002) {
                break;
            }
            // Whole steps overshoot when time is short.
            normal = (normal + change * 0.7).unit();
        }
        let (ideal, velocity) = (puck.position - normal * TOUCH, run(normal));
        let shortfall = match ticks {
            0 => ideal.distance(mallet.position).max(TOUCH),
            _ => ideal.distance(confine(coast(mallet, velocity, ticks))),
        };
        Swing { spot: confine(ideal), normal, velocity, shortfall }
    }

    /// Plans an approach and a swing at a share of the chosen power, if there is time for both.
    fn wind_up(&mut self, share: f64, menu: &Menu, mallet: Body, tick: Tick) -> bool {
        let (puck, power) = (self.contact.puck, self.power() * share);
        if self.contact.tick <= tick + ticks_to_reach(power) / 2 {
            return false;
        }
        let normal = (0..3).fold(self.heading, |normal, _| contact_normal(puck.velocity, normal * power, self.heading));
        let (spot, mut swing_ticks) = (puck.position - normal * TOUCH, ticks_to_reach(power) + 1);
        let run_up = |ticks| coast(Body::default(), normal * power, ticks);
        let ideal = spot - run_up(swing_ticks);
        let (start, speed) = (confine(ideal), SPEEDS[usize::from(self.chosen.speed)]);
        // A shorter run-up takes less time.
        while swing_ticks > 2 && !run_up(swing_ticks - 2).is_within(spot.distance(start)) {
            swing_ticks -= 1;
        }
        let Some(spare) = self.contact.tick.checked_sub(tick + swing_ticks) else { return false };
        let found = Approach::find(mallet, start, self.chosen.path, speed, menu.flight, tick, spare);
        let Some((approach, bent)) = found else { return false };
        (self.approach, self.swing_from, self.swing.normal) = (Some(approach), tick + spare, normal);
        self.swing = self.solve_swing(Body { position: start, velocity: Vector::ZERO }, self.swing_from);
        self.clamps.log(Clamp::Power, share < 1.0);
        self.clamps.log(Clamp::WindUp, start != ideal);
        self.clamps.log(Clamp::Path, bent);
        true
    }
}

/// The contact normal that sends the puck along `heading`, or as near to that as the two velocities allow.
///
/// As the normal turns, the puck's new velocity traces a circle through its old one. The answer is where the ray
/// along `heading` leaves that circle.
fn contact_normal(puck: Vector, mallet: Vector, heading: Vector) -> Vector {
    let radius = (mallet - puck) * (KICK / 2.0);
    let centre = puck + radius;
    let off_ray = centre.cross(heading);
    let speed = centre.dot(heading) + (radius.dot(radius) - off_ray * off_ray).max(0.0).sqrt();
    let normal = (heading * speed.max(0.0) - puck).unit();
    if normal == Vector::ZERO { heading } else { normal }
}

/// The velocity to reach as fast as possible, and then hold, to be at `spot` in `ticks` or as near as can be.
pub fn rendezvous(mallet: Body, spot: Vector, ticks: Tick, top_speed: f64) -> Vector {
    let gap = spot - mallet.position - mallet.velocity * seconds(ticks);
    // Velocity changes at the start of a tick, which is worth half a tick more.
    let (distance, time) = (gap.length(), seconds(ticks) + TICK / 2.0);
    let cruising = (time * time - 2.0 * distance / MALLET_ACCELERATION).max(0.0).sqrt();
    (mallet.velocity + gap * (MALLET_ACCELERATION * (time - cruising) / distance.max(1e-9))).capped(top_speed)
}

/// Where a mallet that makes for `velocity` is after `ticks`.
fn coast(mallet: Body, velocity: Vector, ticks: Tick) -> Vector {
    let change = (velocity - mallet.velocity).capped(MALLET_ACCELERATION * seconds(ticks));
    let lag = (change.length() / MALLET_ACCELERATION - TICK).max(0.0) / 2.0;
    mallet.position + mallet.velocity * seconds(ticks) + change * (seconds(ticks) - lag)
}

fn ticks_to_reach(speed: f64) -> Tick {
    (speed / (MALLET_ACCELERATION * TICK)) as Tick + 1
}
