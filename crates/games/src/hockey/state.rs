//! The state of a match: serves, goals, and the puck's visits to each half.

use shotclock_core::{Channel, OpenAsks, Ratio, Rng, Seat, Setting, Settings, Tick};

use super::explanation::Defence;
use super::flight::{Body, Exit, Leg};
use super::menu::{HORIZON, Menu};
use super::physics::Rink;
use super::playbook::Situation;
use super::side::Side;
use super::table::{self, TICK_RATE, turned};
use super::vector::xy;

pub(super) const GOALS: Setting = Setting::new("goals", 3, 1..=99, "goals that win a match");
pub(super) const MAX_HITS: Setting =
    Setting::new("max_hits", 100, 1..=100_000, "hits after which a match ends").growing_with(&GOALS);
pub(super) const MAX_SECONDS: Setting = Setting::new(
    "max_seconds",
    300,
    1..=36_000,
    "seconds of play after which a match ends",
)
.growing_with(&GOALS);

/// A puck that stays this long in one half is served again.
const STALL_TICKS: Tick = 7 * TICK_RATE;

/// An idle mallet consults its playbook about a lingering puck once in this many ticks.
const LINGER_CHECK_TICKS: Tick = 12;

/// Touches by one mallet that are closer together than this count as one hit.
const HIT_GAP_TICKS: Tick = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Hockey {
    /// As seat 0 sees it.
    pub rink: Rink,
    pub sides: [Side; 2],
    /// The two players have hit the puck this many times.
    pub hits: u32,
    /// The seat that served the point in play.
    pub server: Seat,
    pub(super) visit: Visit,
    pub(super) coached: [bool; 2],
    pub(super) last_touches: [Option<Tick>; 2],
    pub(super) asks: OpenAsks,
    pub(super) serve_rng: Rng,
    pub(super) shuffle_rng: Rng,
    pub(super) goals_to_win: u32,
    pub(super) max_hits: u32,
    pub(super) max_ticks: Tick,
}

/// The puck's present stay in one half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Visit {
    pub seat: Seat,
    pub since: Tick,
    /// The menu and the situation are as they were when the puck came in.
    pub menu: Menu,
    pub situation: Situation,
    /// If this is false, the seat's playbook may not play for it.
    pub is_aided: bool,
    pub defence: Defence,
}

impl Visit {
    fn begin(seat: Seat, rink: &Rink, side: &Side, is_asked: bool) -> Self {
        let own_view = turned(seat, *rink);
        let menu = Menu::new(&own_view);
        let situation = Situation::incoming(&menu, own_view.puck());
        Self {
            seat,
            since: rink.tick,
            menu,
            situation,
            is_aided: true,
            defence: Defence::begin(own_view, side.motor.ready, is_asked),
        }
    }
}

impl Hockey {
    /// Starts a match. The seed decides who serves first.
    pub fn new(settings: &Settings, seed: u64) -> Self {
        Self::served_by(Rng::stream(seed, "first serve").below(2), settings, seed)
    }

    /// Starts a match in which `server` serves first.
    pub fn served_by(server: Seat, settings: &Settings, seed: u64) -> Self {
        let sides = std::array::from_fn(|_| Side::new(Rng::stream(seed, "scatter")));
        let mut serve_rng = Rng::stream(seed, "serves");
        let rink = serve(server, &sides, 0, &mut serve_rng);
        let mut asks = OpenAsks::default();
        asks.raise(0, Channel::Plan);
        asks.raise(1, Channel::Plan);
        Self {
            visit: Visit::begin(server, &rink, &sides[server], false),
            rink,
            sides,
            hits: 0,
            server,
            coached: [false; 2],
            last_touches: [None; 2],
            asks,
            serve_rng,
            shuffle_rng: Rng::stream(seed, "options"),
            goals_to_win: settings[&GOALS],
            max_hits: settings[&MAX_HITS],
            max_ticks: settings[&MAX_SECONDS] * TICK_RATE,
        }
    }

    /// Returns the rink as it looks from a seat's end, with that seat's mallet first.
    pub fn seen_from(&self, seat: Seat) -> Rink {
        turned(seat, self.rink)
    }

    /// Returns the key of the setting whose limit has ended the match, if it is over.
    pub(super) fn ending(&self) -> Option<&'static str> {
        if self.sides.iter().any(|side| side.goals >= self.goals_to_win) {
            Some(GOALS.key)
        } else if self.hits >= self.max_hits {
            Some(MAX_HITS.key)
        } else {
            (self.rink.tick >= self.max_ticks).then_some(MAX_SECONDS.key)
        }
    }

    pub(super) fn advance(&mut self) {
        let wanted = [
            self.sides[0].motor.drive(&self.rink),
            -self.sides[1].motor.drive(&-self.rink),
        ];
        let collisions = self.rink.step(wanted);
        for (seat, touch) in collisions.touches.into_iter().enumerate() {
            if let Some(puck) = touch {
                self.touch(seat, puck);
            }
        }
        let seat = self.visit.seat;
        let own_view = self.seen_from(seat);
        let stayed = self.rink.tick - self.visit.since;
        self.sides[seat].check_for_miss(&own_view);
        if own_view.puck().position.y > 0.0 {
            self.end_visit(false);
            let receiver = &self.sides[1 - seat];
            let is_asked = receiver.motor.pointer.is_none();
            self.visit = Visit::begin(1 - seat, &self.rink, receiver, is_asked);
            if is_asked {
                self.asks.raise(1 - seat, Channel::Move);
            }
        } else if collisions.conceded.is_some() || stayed >= STALL_TICKS {
            self.end_point(collisions.conceded.is_some());
        } else if stayed >= HORIZON && self.sides[seat].motor.plan.is_none() {
            // Every contact on the menu has passed, so an answer that is still pending is late.
            self.asks.close(seat, Channel::Move);
            // A puck that was just hit, or is about to leave, is not lingering.
            let lingers = own_view.flight.stay(own_view.now(), TICK_RATE).exit != Exit::CentreLine;
            if lingers && self.visit.is_aided && stayed.is_multiple_of(LINGER_CHECK_TICKS) {
                self.sides[seat].play_lingering(&own_view);
            }
        }
    }

    fn touch(&mut self, seat: Seat, puck: Body) {
        let last = self.last_touches[seat].replace(self.rink.tick);
        self.hits += u32::from(last.is_none_or(|last| self.rink.tick - last >= HIT_GAP_TICKS));
        self.sides[seat].touch(turned(seat, puck));
        self.visit.defence.has_touched |= seat == self.visit.seat;
    }

    fn end_visit(&mut self, conceded: bool) {
        let seat = self.visit.seat;
        let own_view = self.seen_from(seat);
        let side = &mut self.sides[seat];
        side.abandon_plan(&own_view);
        if conceded || self.visit.menu.stay.exit == Exit::Goal {
            side.stats.saves += Ratio::of(!conceded);
        }
        self.asks.close(seat, Channel::Move);
    }

    /// Ends a point with a goal or a stall. The seat whose half the puck is in serves next.
    fn end_point(&mut self, conceded: bool) {
        self.end_visit(conceded);
        if conceded {
            let side = &mut self.sides[self.visit.seat];
            side.conceded_in.push(self.visit.situation);
            side.history.conceded.push(self.visit.defence);
        }
        self.server = self.visit.seat;
        self.sides[1 - self.server].goals += u32::from(conceded);
        if self.ending().is_some() {
            return;
        }
        self.rink = serve(self.server, &self.sides, self.rink.tick, &mut self.serve_rng);
        self.visit = Visit::begin(self.server, &self.rink, &self.sides[self.server], false);
        for seat in (0..2).filter(|&seat| conceded && self.coached[seat]) {
            // A coach who is still thinking is left to finish.
            if self.asks.get(seat, Channel::Plan).is_none() {
                self.asks.raise(seat, Channel::Plan);
            }
        }
    }
}

/// Slides the puck into the other half. A slow serve favours the receiver, and a fast one favours the server.
fn serve(server: Seat, sides: &[Side; 2], tick: Tick, rng: &mut Rng) -> Rink {
    let position = xy(rng.between(-150.0, 150.0), -60.0);
    let puck = Body {
        position,
        velocity: xy(rng.between(-90.0, 90.0), rng.between(500.0, 1500.0)),
    };
    let mallets = [0, 1].map(|seat| Body::at_rest(turned(seat, sides[seat].motor.ready)));
    Rink {
        tick,
        flight: Leg::new(turned(server, puck), table::seconds(tick)),
        mallets,
    }
}
