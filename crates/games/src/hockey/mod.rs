//! Air hockey, head to head: five multiple-choice questions each time the puck crosses the centre line.
//!
//! An answer is a [`menu::Move`], which becomes a [`plan::Plan`], which the [`motor`] follows on the
//! [`physics::Rink`]. This file is the referee. docs/hockey.md has the rules.

pub mod approach;
mod draw;
pub mod flight;
pub mod menu;
pub mod motor;
pub mod physics;
pub mod plan;
pub mod playbook;
pub mod side;
mod solver;
mod stats;
pub mod table;
pub mod vector;
mod wording;

use std::any::Any;
use std::time::Duration;

use shotclock_core::{
    Ask, Candidate, Caption, Channel, ClockKind, Coaching, Control, Controls, Cue, Digest, Drawing, Game, Happening,
    HumanControl, Input, Layout, OpenAsks, Outcome, Ratio, Rng, RolloutConfig, Rollouts, Rules, Scene, ScoreEvent,
    Seat, Setting, Settings, Solver, Tempo, Tick, View,
};

use flight::{Body, Exit, Leg};
use menu::{HORIZON, Menu, OPTIONS, READY_SPOTS};
use physics::Rink;
use playbook::{SITUATIONS, Situation};
use side::Side;
use table::{TICK_RATE, turned};
use vector::{Vector, xy};

const GOALS: Setting = Setting { key: "goals", default: 3, range: 1..=99, help: "goals that win a match" };
const MAX_HITS: Setting =
    Setting { key: "max_hits", default: 100, range: 1..=100_000, help: "hits after which a match ends" };
const MAX_SECONDS: Setting =
    Setting { key: "max_seconds", default: 300, range: 1..=36_000, help: "seconds of play after which a match ends" };

pub static RULES: Rules = Rules {
    name: "hockey",
    version: 1,
    seats: 2,
    tempo: Tempo::RealTime(TICK_RATE),
    default_clock: ClockKind::Paused,
    default_think_time: Duration::from_millis(125),
    default_players: &["cpu", "cpu,noise=0.3", "fixed", "random", "silent"],
    settings: &[GOALS, MAX_HITS, MAX_SECONDS],
    figures: stats::FIGURES,
    cautions: stats::CAUTIONS,
    score_label: "goals",
    score_event: Some(ScoreEvent { singular: "goal", plural: "goals" }),
    asks_for_plan: true,
    layout: Layout::HeadToHead,
    controls: Some(Controls::Pointer),
    styles: solver::STYLES,
    start: |settings, seed| Box::new(Hockey::new(settings, seed)),
    constant: playbook::constant,
    spell: menu::spell,
};

/// A puck that stays this long in one half is served again.
const STALL: Tick = 7 * TICK_RATE;

/// How often an idle mallet turns to its playbook for a lingering puck.
const LINGER_CHECK: Tick = 12;

/// Touches by one mallet that are closer together than this are one hit.
const HIT_GAP: Tick = 12;

/// The speed of a puck that sounds hard hit.
const SMASH: f64 = 0.8 * table::PUCK_TOP_SPEED;

#[derive(Clone, Debug, PartialEq)]
pub struct Hockey {
    pub rink: Rink,
    pub sides: [Side; 2],
    pub hits: u32,
    /// Who served the point in play.
    pub server: Seat,
    visit: Visit,
    coached: [bool; 2],
    last_touches: [Option<Tick>; 2],
    asks: OpenAsks,
    serves: Rng,
    shuffles: Rng,
    goals_to_win: u32,
    max_hits: u32,
    max_ticks: Tick,
}

/// The puck's time in one half.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Visit {
    seat: Seat,
    since: Tick,
    /// As they were when the puck came in.
    menu: Menu,
    situation: Situation,
    /// Whether the seat's playbook may play for it.
    aided: bool,
}

impl Visit {
    fn begin(seat: Seat, rink: &Rink) -> Self {
        let view = turned(seat, *rink);
        let menu = Menu::new(&view);
        Self { seat, since: rink.tick, menu, situation: Situation::incoming(&menu, view.puck()), aided: true }
    }
}

impl Hockey {
    pub fn new(settings: &Settings, seed: u64) -> Self {
        Self::served_by(Rng::stream(seed, "first serve").below(2), settings, seed)
    }

    /// A match whose first serve is given, where [`Hockey::new`] draws it from the seed.
    pub fn served_by(server: Seat, settings: &Settings, seed: u64) -> Self {
        let (sides, mut serves) =
            ([(); 2].map(|()| Side::new(Rng::stream(seed, "scatter"))), Rng::stream(seed, "serves"));
        let rink = serve(server, &sides, 0, &mut serves);
        let mut asks = OpenAsks::default();
        (0..2).for_each(|seat| asks.raise(seat, Channel::Plan));
        Self {
            rink,
            sides,
            hits: 0,
            server,
            visit: Visit::begin(server, &rink),
            coached: [false; 2],
            last_touches: [None; 2],
            asks,
            serves,
            shuffles: Rng::stream(seed, "options"),
            goals_to_win: settings[&GOALS],
            max_hits: settings[&MAX_HITS],
            max_ticks: settings[&MAX_SECONDS] * TICK_RATE,
        }
    }

    /// The rink from a seat's end, where its own mallet is the first.
    pub fn view(&self, seat: Seat) -> Rink {
        turned(seat, self.rink)
    }

    fn ending(&self) -> Option<&'static str> {
        if self.sides.iter().any(|side| side.goals >= self.goals_to_win) {
            Some(GOALS.key)
        } else if self.hits >= self.max_hits {
            Some(MAX_HITS.key)
        } else {
            (self.rink.tick >= self.max_ticks).then_some(MAX_SECONDS.key)
        }
    }

    fn touch(&mut self, seat: Seat, puck: Body) {
        let last = self.last_touches[seat].replace(self.rink.tick);
        self.hits += u32::from(last.is_none_or(|last| self.rink.tick - last >= HIT_GAP));
        self.sides[seat].touch(turned(seat, puck));
    }

    fn end_visit(&mut self, conceded: bool) {
        let seat = self.visit.seat;
        let (view, side) = (self.view(seat), &mut self.sides[seat]);
        side.abandon(&view);
        if conceded || self.visit.menu.stay.exit == Exit::Goal {
            side.stats.saves += Ratio::of(!conceded);
        }
        self.asks.close(seat, Channel::Move);
    }

    /// The seat whose half the puck is in serves next.
    fn end_point(&mut self, conceded: bool) {
        self.end_visit(conceded);
        if conceded {
            self.sides[self.visit.seat].conceded_in.push(self.visit.situation);
        }
        self.server = self.visit.seat;
        self.sides[1 - self.server].goals += u32::from(conceded);
        if !self.is_over() {
            self.rink = serve(self.server, &self.sides, self.rink.tick, &mut self.serves);
            self.visit = Visit::begin(self.server, &self.rink);
            for seat in (0..2).filter(|&seat| conceded && self.coached[seat]) {
                // A coach who is still thinking is left to finish.
                if self.asks.get(seat, Channel::Plan).is_none() {
                    self.asks.raise(seat, Channel::Plan);
                }
            }
        }
    }
}

/// The puck slides, unstruck, into the other half. A slow serve favours the receiver and a fast one the server.
fn serve(server: Seat, sides: &[Side; 2], tick: Tick, rng: &mut Rng) -> Rink {
    let position = xy(rng.between(-150.0, 150.0), -60.0);
    let puck = Body { position, velocity: xy(rng.between(-90.0, 90.0), rng.between(500.0, 1500.0)) };
    let mallets = [0, 1].map(|seat| Body { position: turned(seat, sides[seat].motor.ready), velocity: Vector::ZERO });
    Rink { tick, flight: Leg::new(turned(server, puck), table::seconds(tick)), mallets }
}

impl Game for Hockey {
    fn tick(&self) -> Tick {
        self.rink.tick
    }

    fn step(&mut self) {
        let wanted = [self.sides[0].motor.drive(&self.rink), -self.sides[1].motor.drive(&-self.rink)];
        let contacts = self.rink.step(wanted);
        for (seat, touch) in contacts.touches.into_iter().enumerate() {
            if let Some(puck) = touch {
                self.touch(seat, puck);
            }
        }
        let (seat, view) = (self.visit.seat, self.view(self.visit.seat));
        let stayed = self.rink.tick - self.visit.since;
        self.sides[seat].check_for_miss(&view);
        if view.puck().position.y > 0.0 {
            self.end_visit(false);
            self.visit = Visit::begin(1 - seat, &self.rink);
            if self.sides[1 - seat].motor.pointer.is_none() {
                self.asks.raise(1 - seat, Channel::Move);
            }
        } else if contacts.conceded.is_some() || stayed >= STALL {
            self.end_point(contacts.conceded.is_some());
        } else if stayed >= HORIZON && self.sides[seat].motor.plan.is_none() {
            // Every contact on the menu has passed, so an answer that is still on its way is late.
            self.asks.close(seat, Channel::Move);
            // A puck that was just hit, or is about to leave, is not lingering.
            let lingers = view.flight.stay(view.now(), TICK_RATE).exit != Exit::CentreLine;
            if lingers && self.visit.aided && stayed.is_multiple_of(LINGER_CHECK) {
                self.sides[seat].play_lingering(&view);
            }
        }
    }

    fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    fn open_asks(&self) -> &OpenAsks {
        &self.asks
    }

    fn land(&mut self, seat: Seat, channel: Channel, input: &Input) {
        self.asks.close(seat, channel);
        let (view, side) = (self.view(seat), &mut self.sides[seat]);
        match (channel, input) {
            (Channel::Move, _) => side.answer(input, &self.visit.menu, self.visit.situation, &view),
            (Channel::Plan, Input::Answer(picks)) => {
                side.motor.ready = side.playbook.revise(picks).unwrap_or(side.motor.ready);
                if view.tick == 0 {
                    self.rink.mallets[seat].position = turned(seat, side.motor.ready);
                }
            }
            (Channel::Plan, _) => {}
        }
    }

    fn land_unaided(&mut self, seat: Seat, _: &Input) {
        self.asks.close(seat, Channel::Move);
        self.visit.aided = false;
    }

    fn ask(&self, cue: &Cue) -> Ask {
        let standing = wording::Standing {
            goals: [cue.seat, 1 - cue.seat].map(|seat| self.sides[seat].goals),
            goals_to_win: self.goals_to_win,
            ready: self.sides[cue.seat].motor.ready,
        };
        // The seat is left out, so that both ends see the same orders.
        let rng = &mut self.shuffles.branch(cue.channel as u64).branch(cue.number.into());
        let side = &self.sides[cue.seat];
        match cue.channel {
            Channel::Move => {
                let mut ask = wording::shot(&self.view(cue.seat), &self.visit.menu, &standing, cue.delay, rng);
                if let Some(row) = side.playbook.get(self.visit.situation).filter(|_| self.coached[cue.seat]) {
                    ask.state["your_coach_suggests"] = wording::ids(row).into();
                }
                ask
            }
            Channel::Plan if cue.tick > 0 => wording::revision(&standing, side, rng),
            Channel::Plan => wording::playbook(&standing, rng),
        }
    }

    fn menu(&self, cue: &Cue) -> Vec<Vec<u8>> {
        let values = |count: usize| (0..count as u8).collect();
        let row = OPTIONS.map(<[_]>::len);
        match cue.channel {
            Channel::Move => row.map(values).into(),
            Channel::Plan => [READY_SPOTS.len()].into_iter().chain(row.repeat(SITUATIONS.len())).map(values).collect(),
        }
    }

    fn outcome(&self, seat: Seat) -> Outcome {
        let side = &self.sides[seat];
        let figures = side.stats.figures(side.playbook.rows());
        Outcome { score: side.goals.into(), ending: self.ending().unwrap_or("unfinished"), figures }
    }

    fn best_score(&self) -> f64 {
        self.goals_to_win.into()
    }

    fn digest(&self, digest: &mut Digest) {
        for Body { position, velocity } in [self.rink.puck(), self.rink.mallets[0], self.rink.mallets[1]] {
            // Adding zero turns -0 into 0, whose sign `min` and `max` leave to the platform.
            digest.floats(&[position.x, position.y, velocity.x, velocity.y].map(|value| value + 0.0));
        }
        digest.word(self.sides[0].goals);
        digest.word(self.sides[1].goals);
        digest.word(self.hits);
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }

    fn rollouts(&mut self) -> Option<&mut dyn Rollouts> {
        Some(self)
    }

    fn drawing(&self) -> Option<&dyn Drawing> {
        Some(self)
    }

    fn human_control(&mut self) -> Option<&mut dyn HumanControl> {
        Some(self)
    }

    fn coaching(&mut self) -> Option<&mut dyn Coaching> {
        Some(self)
    }
}

impl Solver for Hockey {
    fn solve(&self, cue: &Cue, style: usize, count: usize) -> Vec<Candidate> {
        let ready = self.sides[cue.seat].motor.ready;
        match cue.channel {
            Channel::Move => solver::shots(&self.view(cue.seat), &self.visit.menu, ready, cue.delay, style, count),
            Channel::Plan => vec![Candidate { picks: solver::playbook(style), value: 0.0 }],
        }
    }
}

impl Rollouts for Hockey {
    fn config(&self) -> RolloutConfig {
        RolloutConfig {
            source_noise: 0.2,
            source_asks: 40,
            sampled_positions: 10,
            shortlist: 4,
            choosing_rollouts: 4,
            valuing_rollouts: 12,
            horizon: 4,
        }
    }

    fn resample(&mut self, rng: Rng) {
        self.serves = rng.branch(0);
        for side in &mut self.sides {
            side.luck = rng.branch(1);
        }
    }

    fn value(&self, seat: Seat) -> f64 {
        f64::from(self.sides[seat].goals) - f64::from(self.sides[1 - seat].goals)
    }
}

impl Drawing for Hockey {
    fn draw(&self, view: &View) -> Scene {
        draw::table(self, view)
    }

    fn captions(&self, seat: Seat) -> Vec<Caption> {
        draw::captions(&self.sides[seat])
    }

    fn happening(&self, before: &dyn Any) -> Option<Happening> {
        let before: &Self = before.downcast_ref()?;
        if let Some(seat) = (0..2).find(|&seat| self.sides[seat].goals != before.sides[seat].goals) {
            return Some(Happening { name: "goal", seat });
        }
        if let Some(seat) = (0..2).find(|&seat| self.last_touches[seat] != before.last_touches[seat]) {
            let name = if self.rink.puck().velocity.length() > SMASH { "smash" } else { "hit" };
            return (self.hits != before.hits).then_some(Happening { name, seat });
        }
        (self.rink.flight != before.rink.flight).then_some(Happening { name: "wall", seat: self.visit.seat })
    }
}

impl HumanControl for Hockey {
    fn seat_person(&mut self, seat: Seat) {
        let motor = &mut self.sides[seat].motor;
        motor.pointer = Some(motor.ready);
        self.asks.close(seat, Channel::Plan);
    }

    fn control(&mut self, seat: Seat, [x, y]: Control) {
        self.sides[seat].motor.pointer = Some(table::confine(turned(seat, xy(x.into(), y.into()))));
    }
}

impl Coaching for Hockey {
    fn coach(&mut self, seat: Seat) {
        self.coached[seat] = true;
    }
}
