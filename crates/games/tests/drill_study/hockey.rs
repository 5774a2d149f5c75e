//! Rule-based players of air hockey.

use shotclock_core::Ask;
use shotclock_games::hockey::RULES;

use crate::player::{Field, Player, cheapest, number, numbers_in};

pub fn field() -> Field {
    Field {
        rules: &RULES,
        built_in: Player::built_in(&RULES, &[0.15, 0.6], &["banks", "patient"]),
        tuning: vec![
            Player::rule("nearest", |ask| {
                hit(ask, |it| it.distance, "GOAL_CENTER STRAIGHT S5 P4")
            }),
            Player::rule("last contact", |ask| hit(ask, |it| -it.ms, "GOAL_LEFT STRAIGHT S5 P3")),
            Player::rule("third contact", |ask| {
                hit(ask, |it| (it.place - 3.0).abs(), "CLEAR STRAIGHT S4 P3")
            }),
            Player::rule("eager", |ask| {
                hit(ask, |it| it.soonest_with(0.0), "AWAY_FROM_OPPONENT STRAIGHT S5 P3")
            }),
        ],
        held_out: vec![
            Player::rule("first contact", |ask| {
                hit(ask, |it| it.ms, "GOAL_CENTER STRAIGHT S5 P4")
            }),
            Player::rule("most time", |ask| {
                hit(ask, |it| -it.spare_ms, "AWAY_FROM_OPPONENT STRAIGHT S5 P4")
            }),
            Player::rule("unhurried", |ask| {
                hit(ask, |it| it.soonest_with(60.0), "AWAY_FROM_OPPONENT STRAIGHT S5 P4")
            }),
            Player::rule("gentle", |ask| {
                hit(ask, |it| it.distance, "GOAL_CENTER CURVE_LEFT S1 P1")
            }),
            Player::rule("banker", |ask| {
                hit(ask, |it| it.soonest_with(30.0), "BANK_RIGHT STRAIGHT S5 P4")
            }),
            Player::rule("central", |ask| hit(ask, |it| it.x.abs(), "GOAL_RIGHT STRAIGHT S3 P2")),
            Player::rule("clearer", |ask| hit(ask, |it| it.distance, "CLEAR STRAIGHT S5 P3")),
        ],
    }
}

struct Contact {
    /// From 1 for `C1`.
    place: f64,
    ms: f64,
    x: f64,
    /// From the player's mallet.
    distance: f64,
    /// A guess at the time that is left once the mallet is there.
    spare_ms: f64,
}

impl Contact {
    /// A cost that prefers the first contact with this much time to spare, or else the one with the most.
    fn soonest_with(&self, margin_ms: f64) -> f64 {
        if self.spare_ms >= margin_ms {
            self.ms
        } else {
            10_000.0 - self.spare_ms
        }
    }
}

/// Answers with the cheapest contact, and `rest` for the other questions. Its playbook has `rest` in every row.
fn hit(ask: &Ask, cost: fn(&Contact) -> f64, rest: &str) -> Vec<String> {
    let ids = |text: String| text.split_whitespace().map(String::from).collect();
    if let Some(table) = &ask.table {
        return ids(format!(
            "DEEP_CENTER {}",
            format!("C4 {rest} ").repeat(table.rows.len())
        ));
    }
    let mallet = &ask.state["your_mallet"]["at"];
    let contacts = ask.questions[0].options.iter().map(|option| {
        let [ms, x, y, ..] = numbers_in(&option.text)[..] else {
            panic!("{}", option.text)
        };
        let distance = (x - number(&mallet[0])).hypot(y - number(&mallet[1]));
        Contact {
            place: numbers_in(&option.id)[0],
            ms,
            x,
            distance,
            spare_ms: ms - number(&ask.state["answer_takes_effect_in_ms"]) - distance,
        }
    });
    ids(format!("C{} {rest}", cheapest(contacts, cost).place))
}
