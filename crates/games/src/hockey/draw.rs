//! The table from above, with seat 0 at the bottom.

use shotclock_core::palette::{GOOD, INK, NIGHT, PANEL, RULE};
use shotclock_core::{Caption, Channel, Colour, Font, Paint, Point, Scene, Seat, View};
use shotclock_wording::{message, some_of};

use super::flight::{Body, Leg, Obstacle};
use super::plan::{Clamp, Plan};
use super::side::{Side, Source};
use super::state::Hockey;
use super::table::*;
use super::vector::{Vector, xy};
use crate::effects::{banner, sparks, trail};

/// The room around the table, for its rail and its goals.
const MARGIN: f64 = 24.0;

const TRAIL_TICKS: usize = 18;
const SPARK_SECONDS: f32 = 0.3;
const GOAL_SECONDS: f32 = 0.8;

fn place(spot: Vector) -> Point {
    [
        (MARGIN + HALF_WIDTH + spot.x) as f32,
        (MARGIN + HALF_LENGTH - spot.y) as f32,
    ]
}

pub fn table(game: &Hockey, view: &View) -> Scene {
    let [width, height] = place(xy(HALF_WIDTH + MARGIN, -HALF_LENGTH - MARGIN));
    let mut scene = Scene::new(width, height, NIGHT);
    markings(&mut scene, view);

    let history = view.history(game);
    let scored = |pair: &[&Hockey]| (0..2).find(|&seat| pair[0].sides[seat].goals != pair[1].sides[seat].goals);
    let goal = history
        .windows(2)
        .enumerate()
        .rev()
        .find_map(|(index, pair)| Some((index, scored(pair)?)));
    // The serve follows a goal at once, so while the picture pauses on a goal it shows the tick before.
    let shown = match goal {
        Some((index, _)) if view.held_seconds > 0.0 && index + 2 == history.len() => &history[..=index],
        _ => &history[..],
    };
    play(&mut scene, shown, view);
    if let Some((index, scorer)) = goal {
        let age = seconds(game.rink.tick - history[index + 1].rink.tick) as f32 + view.held_seconds;
        let spot = place(history[index].rink.puck().position);
        let colour = view.colour(scorer);
        if age < GOAL_SECONDS {
            scene.circle(spot, 200.0, Paint::Glow(colour.alpha(0.8 * (1.0 - age / GOAL_SECONDS))));
        }
        sparks(&mut scene, spot, colour, 45, 300.0, age / GOAL_SECONDS);
        if view.held_seconds > 0.0 && game.ending().is_none() {
            banner(
                &mut scene,
                height / 2.0,
                colour,
                &view.say(message!("banner-goal")),
                &shown_name(view, scorer),
            );
        }
    }
    if game.ending().is_some() {
        result(&mut scene, game, view);
    }
    scene
}

/// Draws the final score and the winner, with the limit that cut the match short if one did.
fn result(scene: &mut Scene, game: &Hockey, view: &View) {
    let middle = scene.height / 2.0;
    let first = game.sides[0].goals;
    let second = game.sides[1].goals;
    let winner = usize::from(second > first);
    let score = format!("{first} – {second}");
    if first == second {
        banner(scene, middle, INK, &score, &view.say(message!("banner-draw")));
    } else {
        let detail = message!("banner-winner", name = name(view, winner)).in_language(view.language);
        banner(scene, middle, view.colour(winner), &score, &detail);
    }
    let limit = match game.ending() {
        Some("max_hits") => message!("banner-hit-limit", hits = game.max_hits.to_string()),
        Some("max_seconds") => message!("banner-time-limit", seconds = seconds(game.max_ticks).to_string()),
        _ => return,
    };
    scene.rect([0.0, middle + 57.0, scene.width, 56.0], 0.0, NIGHT.alpha(0.92));
    scene.text(
        [scene.width / 2.0, middle + 95.0],
        view.say(limit),
        Font::new(30.0, INK).centred(),
    );
}

fn name<'a>(view: &View<'a>, seat: Seat) -> &'a str {
    view.players.get(seat).map_or("", |badge| &badge.name)
}

fn shown_name(view: &View, seat: Seat) -> String {
    message!("player-name", name = name(view, seat)).in_language(view.language)
}

fn markings(scene: &mut Scene, view: &View) {
    let [left, top] = place(xy(-HALF_WIDTH, HALF_LENGTH));
    let [right, bottom] = place(xy(HALF_WIDTH, -HALF_LENGTH));
    let width = right - left;
    let length = bottom - top;
    let centre = place(Vector::ZERO);
    scene.rect([left, top, width, length], 0.0, PANEL);
    for step in 1..18 {
        let offset = 50.0 * step as f32;
        scene.rect([left, top + offset - 0.5, width, 1.0], 0.0, RULE.alpha(0.5));
        if offset < width {
            scene.rect([left + offset - 0.5, top, 1.0, length], 0.0, RULE.alpha(0.5));
        }
    }
    let line = RULE.mix(INK, 0.2);
    scene.path([[left, centre[1]], [right, centre[1]]], line.dashed(2.0, 12.0));
    scene.circle(centre, 80.0, line.stroke(2.0));
    scene.circle(centre, 5.0, line);
    for seat in 0..2 {
        let colour = view.colour(seat);
        let at = |x, y| place(turned(seat, xy(x, y)));
        let near = colour.alpha(0.13);
        let far = colour.alpha(0.0);
        if seat == 0 {
            scene.rect([left, bottom - 300.0, width, 300.0], 0.0, Paint::Fade(far, near));
        } else {
            scene.rect([left, top, width, 300.0], 0.0, Paint::Fade(near, far));
        }
        let crease = (0..=32).map(|step| libm::sincos(f64::from(step) / 32.0 * std::f64::consts::PI));
        let crease = crease.map(|(sin, cos)| at(HALF_MOUTH * cos, HALF_MOUTH * 0.75 * sin - HALF_LENGTH));
        scene.path(crease, colour.alpha(0.3).stroke(2.0));
        let font = Font::new(46.0, colour.alpha(0.16)).bold().centred();
        let [x, y] = at(0.0, -190.0);
        scene.text([x, y + 16.0], font.fit(&shown_name(view, seat), width - 60.0), font);

        let side = HALF_WIDTH + 3.0;
        let end = -HALF_LENGTH - 3.0;
        for sign in [-1.0, 1.0] {
            let rail = [at(sign * side, 0.0), at(sign * side, end), at(sign * POST.x, end)];
            glowing_line(scene, &rail, PANEL.mix(colour, 0.6), 4.0);
        }
        let net = [
            (-POST.x, -POST.y),
            (-POST.x, end - 12.0),
            (POST.x, end - 12.0),
            (POST.x, -POST.y),
        ];
        scene.path(net.map(|(x, y)| at(x, y)), colour.alpha(0.3));
        glowing_line(scene, &net.map(|(x, y)| at(x, y)), colour, 3.0);
        for x in [-POST.x, POST.x] {
            scene.circle(at(x, -POST.y), POST_RADIUS as f32, INK);
        }
    }
}

fn glowing_line(scene: &mut Scene, points: &[Point], colour: Colour, width: f32) {
    for (spread, opacity) in [(14.0, 0.06), (9.0, 0.09), (4.0, 0.16), (0.0, 1.0)] {
        scene.path(points.iter().copied(), colour.alpha(opacity).stroke(width + spread));
    }
}

/// Draws everything that moves, as it is in the last state of `history`.
fn play(scene: &mut Scene, history: &[&Hockey], view: &View) {
    let game = history[history.len() - 1];
    let ticks_of_this_point = history
        .iter()
        .rev()
        .take_while(|then| then.serve_rng == game.serve_rng)
        .count();
    let history = &history[history.len() - ticks_of_this_point..];
    for (seat, side) in game.sides.iter().enumerate().filter(|_| view.shows_intent) {
        if let Some(plan) = &side.motor.plan {
            intent(scene, plan, seat, view.colour(seat));
        }
    }

    let hitter = (0..2)
        .filter(|&seat| game.last_touches[seat].is_some())
        .max_by_key(|&seat| game.last_touches[seat]);
    let tint = hitter.map_or(INK, |seat| view.colour(seat));
    let tail = history[history.len().saturating_sub(TRAIL_TICKS)..].iter();
    let tail: Vec<Point> = tail.map(|then| place(then.rink.puck().position)).collect();
    trail(scene, &tail, tint, 1.7 * PUCK_RADIUS as f32);

    for (seat, mallet) in game.rink.mallets.iter().enumerate() {
        let at = place(mallet.position);
        let colour = view.colour(seat);
        let radius = MALLET_RADIUS as f32;
        scene.circle(at, radius * 2.0, Paint::Glow(colour.alpha(0.9)));
        scene.circle(at, radius, colour);
        scene.circle(at, radius - 5.0, NIGHT.mix(colour, 0.22));
        scene.circle(at, radius * 0.42, Paint::Fade(colour.mix(INK, 0.6), colour));
        if view.shows_intent && game.asks.get(seat, Channel::Move).is_some() {
            let pulse = libm::sinf(seconds(game.rink.tick - game.visit.since) as f32 * 12.0);
            scene.circle(at, radius + 11.0 + 2.0 * pulse, GOOD.dashed(2.5, 8.0));
        }
    }
    let puck = place(game.rink.puck().position);
    let radius = PUCK_RADIUS as f32;
    scene.circle(puck, radius * 2.4, Paint::Glow(tint));
    scene.circle(puck, radius, INK);
    scene.circle(puck, radius * 0.55, INK.mix(NIGHT, 0.3).stroke(2.0));

    for pair in history
        .windows(2)
        .filter(|pair| pair[0].rink.flight != pair[1].rink.flight)
    {
        let progress = (seconds(game.rink.tick - pair[1].rink.tick) as f32 + view.held_seconds) / SPARK_SECONDS;
        let at = place(pair[1].rink.flight.launch.position);
        match (0..2).find(|&seat| pair[0].last_touches[seat] != pair[1].last_touches[seat]) {
            Some(seat) if pair[0].hits != pair[1].hits => sparks(scene, at, view.colour(seat), 20, 90.0, progress),
            Some(_) => {}
            None => sparks(scene, at, INK, 10, 45.0, progress),
        }
    }
}

/// Draws a plan: the path to the wind-up spot, the swing, where the puck will be met, and where it is aimed.
fn intent(scene: &mut Scene, plan: &Plan, seat: Seat, colour: Colour) {
    let at = |spot| place(turned(seat, spot));
    let contact = plan.contact.puck.position;
    if let Some(approach) = &plan.approach {
        scene.path(
            (0..=12).map(|step| at(approach.point(f64::from(step) / 12.0))),
            colour.alpha(0.6).dashed(3.0, 5.0),
        );
    }
    let mut leg = Leg::new(
        Body {
            position: contact,
            velocity: plan.target - contact,
        },
        0.0,
    );
    let mut aim = vec![at(contact), at(leg.at(leg.end).position)];
    if let Some(bounce) = leg
        .next()
        .filter(|_| leg.obstacle == Obstacle::SideWall && plan.target.x.abs() > HALF_WIDTH)
    {
        leg = bounce;
        aim.push(at(leg.at(leg.end).position));
    }
    scene.circle(aim[aim.len() - 1], 7.0, colour);
    scene.path(aim, colour.alpha(0.65).dashed(2.5, 11.0));
    scene.circle(at(contact), PUCK_RADIUS as f32, INK.alpha(0.7).stroke(2.0));

    let spot = plan.swing.spot;
    let along = plan.swing.velocity.unit();
    let barb = |side: f64| at(spot - along * 12.0 + along.perpendicular() * side);
    scene.path([at(spot - along * (plan.power() * 0.07)), at(spot)], colour.stroke(3.0));
    scene.path([barb(-7.0), at(spot), barb(7.0)], colour.stroke(3.0));
    for arm in [xy(1.0, 0.0), xy(0.0, 1.0), xy(-1.0, 0.0), xy(0.0, -1.0)] {
        scene.path(
            [at(contact + arm * 13.0), at(contact + arm * 29.0)],
            INK.alpha(0.7).stroke(2.0),
        );
    }
}

/// Describes what a seat's mallet is doing, and how it has done so far.
pub fn captions(side: &Side) -> Vec<Caption> {
    let plan = side.motor.plan.as_ref();
    let motor = match (plan, side.source) {
        (None, _) if side.motor.pointer.is_some() => message!("mallet-by-hand"),
        (None, _) => message!("mallet-waiting"),
        (Some(plan), Source::Answer) if plan.is_reachable() => message!("mallet-on-answer"),
        (Some(_), Source::Answer) => message!("mallet-out-of-reach"),
        (Some(_), Source::StandIn(_)) => message!("mallet-stand-in"),
        (Some(_), Source::Lingering(_)) => message!("mallet-idle-puck"),
    };
    let clamps = plan.iter().flat_map(|plan| plan.clamps.iter());
    let clamps = clamps.map(|clamp| match clamp {
        Clamp::Spot => message!("adjustment-spot"),
        Clamp::WindUp => message!("adjustment-wind-up"),
        Clamp::Power => message!("adjustment-power"),
        Clamp::Path => message!("adjustment-path"),
    });
    let adjustments = clamps.reduce(|first, next| message!("list-next", first, next));
    vec![
        Caption::new(message!("fact-mallet"), motor),
        Caption::new(
            message!("fact-adjustments"),
            adjustments.unwrap_or(message!("adjustment-none")),
        ),
        Caption::new(
            message!("fact-saves"),
            some_of(side.stats.saves.sum, side.stats.saves.count),
        ),
        Caption::figure(
            message!("fact-playbook-moves"),
            side.stats.stand_ins + side.stats.lingering,
        ),
    ]
}
