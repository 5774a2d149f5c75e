//! Rule-based players of Tetris.

use shotclock_core::{Ask, Choice};
use shotclock_games::tetris::RULES;

use crate::player::{Field, Player, cheapest, number, numbers_in};

pub fn field() -> Field {
    Field {
        rules: &RULES,
        built_in: Player::built_in(&RULES, &[0.01, 0.1], &["dellacherie"]),
        tuning: vec![
            Player::rule("lowest", |ask| place(ask, |it| it.height)),
            Player::rule("no holes", |ask| place(ask, |it| 100.0 * it.holes + it.height)),
            Player::rule("tidy", |ask| {
                place(ask, |it| 4.0 * it.holes + it.steps + it.height - it.clears)
            }),
            Player::rule("well to 10", |ask| place(ask, |it| it.with_a_well(10.0, 8.0))),
            Player::rule("deepest", |ask| place(ask, |it| it.floor + it.holes)),
            Player::rule("hasty", |ask| place(ask, |it| 2.0 * it.holes + it.steps)),
            Player::rule("steady", |ask| place(ask, |it| 6.0 * it.holes + it.steps + it.floor)),
            Player::rule("well to 16", |ask| place(ask, |it| it.with_a_well(16.0, 6.0))),
            Player::rule("greedy", |ask| place(ask, |it| it.height - 10.0 * it.clears)),
            Player::rule("flat", |ask| place(ask, |it| it.steps)),
            Player::rule("careless", |ask| place(ask, |it| it.holes + it.steps + it.height)),
            Player::rule("smooth", |ask| place(ask, |it| 20.0 * it.holes + it.steps)),
            Player::rule("low and clean", |ask| {
                place(ask, |it| 8.0 * it.holes + it.steps + 2.0 * it.floor)
            }),
            Player::rule("well to 7", |ask| place(ask, |it| it.with_a_well(7.0, 12.0))),
            Player::rule("well to 13", |ask| place(ask, |it| it.with_a_well(13.0, 16.0))),
        ],
        held_out: vec![
            Player::rule("line hunter", |ask| {
                place(ask, |it| it.floor + 0.5 * it.steps - 5.0 * it.clears)
            }),
            Player::rule("afraid of height", |ask| {
                place(ask, |it| 5.0 * it.height + 3.0 * it.holes + it.steps)
            }),
            Player::rule("bottom up", |ask| place(ask, |it| 10.0 * it.holes + it.floor)),
            Player::rule("balanced", |ask| {
                place(ask, |it| 5.0 * it.holes + 0.7 * it.steps + it.floor - it.clears)
            }),
            Player::rule("hoarder", |ask| {
                place(ask, |it| 7.0 * it.holes + it.steps + 2.0 * (it.clears % 4.0))
            }),
            Player::rule("stubborn builder", |ask| place(ask, |it| it.building_to(18.0))),
            Player::rule("builder", |ask| place(ask, |it| it.building_to(9.0))),
        ],
    }
}

/// What the ask says about one drop.
struct Facts {
    clears: f64,
    holes: f64,
    height: f64,
    steps: f64,
    /// The height of the tallest column under the piece.
    floor: f64,
    is_in_last_column: bool,
    /// About the sum of the steps, without the one down into the last column.
    steps_beside_well: f64,
}

impl Facts {
    fn read(ask: &Ask, option: &Choice) -> Option<Self> {
        let [clears, holes, height, steps] = numbers_in(&option.text).try_into().ok()?;
        let (rotation, left) = option.id.split_once('x')?;
        let left: usize = left.parse().ok()?;
        let right = left + ask.state["rotations"][rotation][0].as_str()?.len();
        let heights: Vec<f64> = ask.state["column_heights"].as_array()?.iter().map(number).collect();
        let floor = heights[left..right].iter().copied().fold(0.0, f64::max);
        let rows = ask.state["rotations"][rotation].as_array()?.len() as f64;
        let well_depth = match right {
            10 => 0.0,
            9 => floor + rows - 1.0 - heights[9],
            _ => heights[8] - heights[9],
        };
        Some(Self {
            clears,
            holes,
            height,
            steps,
            floor,
            steps_beside_well: steps - well_depth.max(0.0),
            is_in_last_column: right == 10,
        })
    }

    /// A cost that builds a flat stack beside a well, and takes any clear once the stack is above `limit` or has a hole.
    fn building_to(&self, limit: f64) -> f64 {
        let is_calm = self.height <= limit && self.holes == 0.0;
        let for_the_well = match self.clears {
            4.0 => -40.0,
            _ if is_calm && self.is_in_last_column => 12.0,
            _ if is_calm => 0.0,
            clears => 6.0 - 3.0 * clears,
        };
        14.0 * self.holes + self.steps_beside_well + self.floor + for_the_well
    }

    /// A cost that keeps the last column free for tetrises, while the stack is clean and no higher than `limit`.
    fn with_a_well(&self, limit: f64, per_hole: f64) -> f64 {
        let spoils_the_well = self.is_in_last_column && self.clears < 4.0 && self.height <= limit && self.holes == 0.0;
        let bonus = if self.clears == 4.0 { 50.0 } else { 0.0 };
        let penalty = if spoils_the_well {
            0.9 * per_hole + 2.0 * self.height
        } else {
            0.0
        };
        per_hole * self.holes + self.steps + 1.5 * self.floor + penalty - bonus
    }
}

fn place(ask: &Ask, cost: fn(&Facts) -> f64) -> Vec<String> {
    let options = ask.questions[0].options.iter();
    let costed = options.map(|option| (Facts::read(ask, option).map_or(f64::MAX, |facts| cost(&facts)), option));
    vec![cheapest(costed, |(cost, _)| *cost).1.id.clone()]
}
