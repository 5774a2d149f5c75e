//! Turning a move into a plan that a mallet can follow: where to wind up, when to swing, and at what angle.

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

/// An adjustment that had to be made to a move before it could be played.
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

/// The set of adjustments that were made for one plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clamps(u8);

/// A move in terms of px and ticks, in its seat's own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub chosen: Move,
    /// The mallet should meet the puck at this moment.
    pub contact: Contact,
    pub target: Vector,
    /// The motor tries to send the puck in this direction, which includes the shot's scatter.
    heading: Vector,
    /// The path to the wind-up spot, if there is time to wind up.
    pub approach: Option<Approach>,
    /// The approach ends and the swing begins on this tick.
    pub swing_from: Tick,
    pub swing: Swing,
    pub clamps: Clamps,
}

/// The mallet's last, straight run at the puck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    /// The mallet's centre should be here at the contact.
    pub spot: Vector,
    /// The direction from that spot to the puck.
    pub normal: Vector,
    /// The mallet should have this velocity at the contact.
    pub velocity: Vector,
    /// The mallet will fall this many px short of the hit.
    pub shortfall: f64,
}

impl Clamps {
    pub fn iter(self) -> impl Iterator<Item = Clamp> {
        let all = [Clamp::Spot, Clamp::WindUp, Clamp::Power, Clamp::Path];
        all.into_iter().filter(move |&clamp| self.0 & 1 << clamp as u8 != 0)
    }

    fn add_if(&mut self, clamp: Clamp, applies: bool) {
        self.0 |= u8::from(applies) << clamp as u8;
    }
}

impl Plan {
    /// Plans a move. `luck`, from -1 to 1, says where within its [`scatter`] the shot falls.
    pub fn new(menu: &Menu, chosen: Move, mallet: Body, tick: Tick, luck: f64) -> Self {
        let contact = menu.contacts[usize::from(chosen.contact)];
        let target = menu.target(chosen.aim);
        let heading = (target - contact.puck.position)
            .turned_right(luck * scatter(chosen.power))
            .unit();
        let idle = Swing {
            spot: mallet.position,
            normal: Vector::ZERO,
            velocity: Vector::ZERO,
            shortfall: 0.0,
        };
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
        if !SWING_SHARES
            .iter()
            .any(|&share| plan.wind_up(share, menu, mallet, tick))
        {
            plan.clamps.add_if(Clamp::Power, true);
            plan.swing = plan.solve_swing(mallet, tick);
        }
        let ideal = contact.puck.position - plan.swing.normal * TOUCH;
        plan.clamps.add_if(Clamp::Spot, confine(ideal) != ideal);
        plan
    }

    /// Returns the top speed of the swing, in px/s.
    pub fn power(&self) -> f64 {
        POWERS[usize::from(self.chosen.power)]
    }

    /// Returns whether the mallet can get to the contact in time.
    pub fn is_reachable(&self) -> bool {
        self.swing.shortfall <= REACH_TOLERANCE
    }

    /// Returns the puck just after the hit, if all goes to plan.
    pub fn shot(&self) -> Body {
        let puck = self.contact.puck;
        Body {
            velocity: rebound(puck.velocity, self.swing.velocity, self.swing.normal),
            ..puck
        }
    }

    /// Returns the angle in degrees between where a puck that was just hit is going and where it should go.
    pub fn aim_error(&self, puck: Body) -> f64 {
        puck.velocity.degrees_to(self.target - puck.position)
    }

    /// Finds the swing that a mallet should make from here. The spot decides the mallet's velocity, which decides the
    /// normal, which decides the spot, so it iterates until they agree.
    pub fn solve_swing(&self, mallet: Body, tick: Tick) -> Swing {
        let puck = self.contact.puck;
        let ticks = self.contact.tick.saturating_sub(tick);
        let mut normal = self.swing.normal;
        if normal == Vector::ZERO {
            normal = contact_normal(puck.velocity, mallet.velocity, self.heading);
        }
        let run =
            |normal: Vector| velocity_to_reach(mallet, confine(puck.position - normal * TOUCH), ticks, self.power());
        for _ in 0..SOLVER_ROUNDS {
            let change = contact_normal(puck.velocity, run(normal), self.heading) - normal;
            if change.is_within(0.002) {
                break;
            }
            // Whole steps overshoot when time is short.
            normal = (normal + change * 0.7).unit();
        }
        let ideal = puck.position - normal * TOUCH;
        let velocity = run(normal);
        let shortfall = match ticks {
            0 => ideal.distance(mallet.position).max(TOUCH),
            _ => ideal.distance(confine(position_after(mallet, velocity, ticks))),
        };
        Swing {
            spot: confine(ideal),
            normal,
            velocity,
            shortfall,
        }
    }

    /// Plans an approach and a swing at a share of the chosen power, if there is time for both.
    fn wind_up(&mut self, share: f64, menu: &Menu, mallet: Body, tick: Tick) -> bool {
        let puck = self.contact.puck;
        let power = self.power() * share;
        if self.contact.tick <= tick + ticks_to_reach(power) / 2 {
            return false;
        }
        let normal = (0..3).fold(self.heading, |normal, _| {
            contact_normal(puck.velocity, normal * power, self.heading)
        });
        let spot = puck.position - normal * TOUCH;
        let mut swing_ticks = ticks_to_reach(power) + 1;
        let run_up = |ticks| position_after(Body::default(), normal * power, ticks);
        let ideal = spot - run_up(swing_ticks);
        let start = confine(ideal);
        let speed = SPEEDS[usize::from(self.chosen.speed)];
        // A shorter run-up takes less time.
        while swing_ticks > 2 && !run_up(swing_ticks - 2).is_within(spot.distance(start)) {
            swing_ticks -= 1;
        }
        let Some(spare) = self.contact.tick.checked_sub(tick + swing_ticks) else {
            return false;
        };
        let found = Approach::find(mallet, start, self.chosen.path, speed, menu.flight, tick, spare);
        let Some((approach, is_bent)) = found else {
            return false;
        };
        self.approach = Some(approach);
        self.swing_from = tick + spare;
        self.swing.normal = normal;
        self.swing = self.solve_swing(Body::at_rest(start), self.swing_from);
        self.clamps.add_if(Clamp::Power, share < 1.0);
        self.clamps.add_if(Clamp::WindUp, start != ideal);
        self.clamps.add_if(Clamp::Path, is_bent);
        true
    }
}

/// Returns the contact normal that sends the puck along `heading`, or as near to that as the two velocities allow.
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

/// Returns the velocity that a mallet should accelerate to and then hold, in order to be at `spot` after `ticks`, or as
/// near to it as possible.
pub fn velocity_to_reach(mallet: Body, spot: Vector, ticks: Tick, top_speed: f64) -> Vector {
    let gap = spot - mallet.position - mallet.velocity * seconds(ticks);
    // Velocity changes at the start of a tick, which is worth half a tick more.
    let distance = gap.length();
    let time = seconds(ticks) + TICK / 2.0;
    let cruising = (time * time - 2.0 * distance / MALLET_ACCELERATION).max(0.0).sqrt();
    (mallet.velocity + gap * (MALLET_ACCELERATION * (time - cruising) / distance.max(1e-9))).capped(top_speed)
}

/// Returns where a mallet that accelerates towards `velocity` is after `ticks`.
fn position_after(mallet: Body, velocity: Vector, ticks: Tick) -> Vector {
    let change = (velocity - mallet.velocity).capped(MALLET_ACCELERATION * seconds(ticks));
    let lag = (change.length() / MALLET_ACCELERATION - TICK).max(0.0) / 2.0;
    mallet.position + mallet.velocity * seconds(ticks) + change * (seconds(ticks) - lag)
}

fn ticks_to_reach(speed: f64) -> Tick {
    (speed / (MALLET_ACCELERATION * TICK)) as Tick + 1
}
