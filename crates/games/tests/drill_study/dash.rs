//! Rule-based players of dash.

use shotclock_core::Ask;
use shotclock_games::dash::RULES;

use crate::player::{Field, Player, number};

pub fn field() -> Field {
    Field {
        rules: &RULES,
        built_in: Player::built_in(&RULES, &[0.05, 0.3], &["walker", "hopper"]),
        tuning: vec![
            Player::rule("near 120", |ask| jump_when_near(ask, 120.0, "SPRINT", |_| true)),
            Player::rule("walker", |ask| {
                jump_when_near(ask, 40.0, "MOVE_RIGHT", Thing::is_in_the_way)
            }),
            Player::rule("near 80", |ask| {
                jump_when_near(ask, 80.0, "SPRINT", Thing::is_in_the_way)
            }),
            Player::rule("timed 12", |ask| timed(ask, 12.0, false)),
            Player::rule("near 45", |ask| {
                jump_when_near(ask, 45.0, "SPRINT", Thing::is_in_the_way)
            }),
            Player::rule("near 160", |ask| {
                jump_when_near(ask, 160.0, "SPRINT", Thing::is_in_the_way)
            }),
            Player::rule("blind to walls", |ask| {
                jump_when_near(ask, 90.0, "SPRINT", |it| it.kind != "wall")
            }),
            Player::rule("timed 9, looking", |ask| timed(ask, 9.0, true)),
            Player::rule("near 30", |ask| jump_when_near(ask, 30.0, "SPRINT", |_| true)),
            Player::rule("near 250", |ask| {
                jump_when_near(ask, 250.0, "SPRINT", Thing::is_in_the_way)
            }),
            Player::rule("blind to gaps", |ask| {
                jump_when_near(ask, 100.0, "SPRINT", |it| it.kind != "gap")
            }),
            Player::rule("early walker", |ask| {
                jump_when_near(ask, 110.0, "MOVE_RIGHT", Thing::is_in_the_way)
            }),
            Player::rule("timed 22, looking", |ask| timed(ask, 22.0, true)),
        ],
        held_out: vec![
            Player::rule("near 60", |ask| jump_when_near(ask, 60.0, "SPRINT", |_| true)),
            Player::rule("near 200", |ask| jump_when_near(ask, 200.0, "SPRINT", |_| true)),
            Player::rule("gaps only", |ask| {
                jump_when_near(ask, 55.0, "SPRINT", |it| it.kind == "gap")
            }),
            Player::rule("blind to enemies", |ask| {
                jump_when_near(ask, 70.0, "SPRINT", |it| it.kind != "enemy")
            }),
            Player::rule("wary walker", |ask| jump_when_near(ask, 70.0, "MOVE_RIGHT", |_| true)),
            Player::rule("timed 18", |ask| timed(ask, 18.0, false)),
            Player::rule("looks before landing", |ask| timed(ask, 14.0, true)),
        ],
    }
}

struct Thing<'a> {
    kind: &'a str,
    distance: f64,
    width: f64,
    height: f64,
    is_flying: bool,
}

impl Thing<'_> {
    fn is_in_the_way(&self) -> bool {
        !self.is_flying && self.kind != "platform"
    }

    fn covers(&self, distance: f64) -> bool {
        (self.distance..self.distance + self.width).contains(&distance)
    }
}

/// Lists what the runner's front has not yet passed.
fn things(ask: &Ask) -> Vec<Thing<'_>> {
    let listed = ask.state["upcoming_obstacles"].as_array().unwrap().iter();
    let things = listed.map(|thing| Thing {
        kind: thing["type"].as_str().unwrap(),
        distance: number(&thing["distance"]),
        width: number(&thing["width"]),
        height: number(&thing["height"]),
        is_flying: number(&thing["y"]) > 0.0,
    });
    things.filter(|thing| thing.distance + thing.width > 0.0).collect()
}

fn answer(jumps: bool, pace: &str) -> Vec<String> {
    vec![if jumps { "JUMP" } else { pace }.into()]
}

fn jump_when_near<'a>(ask: &'a Ask, near: f64, pace: &str, minds: fn(&Thing<'a>) -> bool) -> Vec<String> {
    answer(
        things(ask).iter().any(|thing| minds(thing) && thing.distance < near),
        pace,
    )
}

/// Jumps at the edge of a gap, and `lead` ticks before anything else. If it `looks`, it also steers in the air.
fn timed(ask: &Ask, lead: f64, looks: bool) -> Vec<String> {
    let [y, vx, vy] = ["y", "vx", "vy"].map(|key| number(&ask.state["player"][key]));
    let things = things(ask);
    let platform_at = |at: f64| things.iter().any(|thing| thing.kind == "platform" && thing.covers(at));
    let is_due = |thing: &Thing| match thing.kind {
        "gap" => thing.distance < 8.0 * vx && !platform_at(8.0 * vx),
        _ => thing.is_in_the_way() && thing.distance < lead * vx.max(4.0) && y < thing.height,
    };
    let must_jump = things.iter().any(is_due);
    if !looks || ask.state["can_jump"] == true {
        return answer(must_jump || vy > 0.0, "SPRINT");
    }
    // The ticks until it is down to a height, if it rises against this gravity.
    let ticks_to = |height: f64, gravity: f64| {
        let top = y + vy.max(0.0).powi(2) / (2.0 * gravity);
        let falling = (2.0 * (top - height) / 0.75 + (vy.min(0.0) / 0.75).powi(2)).sqrt();
        vy.max(0.0) / gravity + vy.min(0.0) / 0.75 + falling
    };
    let lands_safely = |speed: f64, gravity: f64| {
        let reach = |height: f64| speed * ticks_to(height, gravity) - 13.0;
        let on_top = |thing: &Thing| !["gap", "enemy"].contains(&thing.kind) && thing.covers(reach(thing.height));
        let is_trouble = |thing: &Thing| match thing.kind {
            "gap" => thing.covers(reach(0.0)),
            "enemy" => (thing.distance - reach(0.0) - 20.0).abs() < 60.0,
            _ => thing.covers(reach(0.0) + 13.0),
        };
        things.iter().any(on_top) || !things.iter().any(is_trouble)
    };
    let choices = [
        ("JUMP", vx.max(4.0), 0.5625),
        ("SPRINT", (vx + 6.5) / 2.0, 2.0),
        ("MOVE_RIGHT", (vx + 4.0) / 2.0, 2.0),
    ];
    let skipped = usize::from(vy <= 0.0 && !must_jump);
    let safe = choices[skipped..]
        .iter()
        .find(|(_, speed, gravity)| lands_safely(*speed, *gravity));
    vec![safe.unwrap_or(&choices[skipped]).0.into()]
}
