//! Making a level from a seed: a row of challenges with flat ground between them.

use shotclock_core::{Rng, Tick};

use super::level::{Coin, ENEMY_SIZE, Enemy, Kind, Length, Level, Obstacle, PX, STEP, TILE};
use super::runner::{Action, Runner};
use super::search::{SPRINT_FIRST, Search};

/// Every level can be cleared by a player who acts once in this many ticks.
pub const PROVEN_PERIOD: Tick = 8;

/// There are this many tiles of flat ground before the first challenge.
const RUN_UP: i32 = 16;

/// Adds an obstacle, or a combination of them, at [`Builder::column`], and returns how many tiles it takes up.
type Challenge = fn(&mut Builder) -> i32;

/// Each challenge after the least difficulty that has it. One that is listed twice is twice as common.
const CHALLENGES: [(i32, Challenge); 13] = [
    (1, Builder::gap),
    (1, Builder::gap),
    (1, Builder::wall),
    (1, Builder::crawler),
    (1, Builder::stairs),
    (1, Builder::lurker),
    (2, Builder::bridge),
    (3, Builder::drone),
    (4, Builder::two_gaps),
    (4, Builder::drone),
    (5, Builder::wall_and_gap),
    (5, Builder::lurker),
    (6, Builder::crawler_and_roof),
];

/// A level that is known to be possible.
pub struct ProvenLevel {
    pub level: Level,
    /// Actions that clear it, when each is held for [`PROVEN_PERIOD`].
    pub proof: Vec<Action>,
}

pub fn generate(seed: u64, difficulty: u32) -> ProvenLevel {
    let mut rng = Rng::stream(seed, "level").branch(difficulty.into());
    loop {
        let level = Builder::build(Rng::new(rng.next_u64()), difficulty as i32);
        if let Some(proof) = prove(&level) {
            return ProvenLevel { level, proof };
        }
    }
}

/// Searches for actions that clear a level when each is held for [`PROVEN_PERIOD`].
pub fn prove(level: &Level) -> Option<Vec<Action>> {
    let search = Search {
        level,
        period: PROVEN_PERIOD,
        horizon: level.goal,
        order: SPRINT_FIRST,
        may_bump: true,
        budget: 20_000,
    };
    search.run(Runner::READY, Action::Sprint).ok()
}

struct Builder {
    rng: Rng,
    difficulty: i32,
    /// The next challenge begins in this column.
    column: i32,
    obstacles: Vec<Obstacle>,
    enemies: Vec<Enemy>,
    coins: Vec<Coin>,
}

impl Builder {
    fn build(rng: Rng, difficulty: i32) -> Level {
        let mut builder = Self {
            rng,
            difficulty,
            column: RUN_UP,
            obstacles: Vec::new(),
            enemies: Vec::new(),
            coins: Vec::new(),
        };
        // Challenges are drawn without replacement, so that levels of one difficulty are about equally hard.
        let mut remaining = Vec::new();
        for _ in 0..10 + 2 * difficulty {
            if remaining.is_empty() {
                remaining.extend(CHALLENGES.into_iter().filter(|&(least, _)| least <= difficulty));
                builder.rng.shuffle(&mut remaining);
            }
            let width = remaining.pop().map_or(0, |(_, add)| add(&mut builder));
            builder.column += width + builder.tiles([8, 11], [3, 6]);
        }
        builder.coins.sort_unstable();
        Level::new(
            builder.obstacles,
            builder.enemies,
            builder.coins,
            (builder.column + 2) * TILE,
        )
    }

    /// Draws a number from a range that slides from `easy` at difficulty 1 to `hard` at difficulty 10.
    fn tiles(&mut self, easy: [i32; 2], hard: [i32; 2]) -> i32 {
        let [low, high] = [0, 1].map(|end| easy[end] * (10 - self.difficulty) + hard[end] * (self.difficulty - 1));
        (low + self.rng.below((high - low + 9) as usize) as i32) / 9
    }

    fn add_obstacle(&mut self, kind: Kind, offset: i32, width: i32, height: i32) -> i32 {
        self.obstacles.push(Obstacle {
            kind,
            column: self.column + offset,
            width,
            height,
        });
        offset + width
    }

    /// Adds three coins in an arc, over the middle of a span of tiles.
    fn coins_over(&mut self, [from, to]: [i32; 2], height: i32) {
        let middle = (2 * self.column + from + to) * TILE / 2;
        let arc = [(-40, 20), (0, 30), (40, 20)];
        self.coins.extend(arc.map(|(x, y)| Coin {
            x: middle + x * PX,
            y: height * TILE + y * PX,
        }));
    }

    fn add_enemy(&mut self, width: i32, y: Length, shows_at: Length) -> i32 {
        let range = width * TILE - ENEMY_SIZE;
        let speed = self.tiles([4, 6], [6, 10]) * PX / 4;
        let head_start = self.rng.below(2 * range as usize) as Length;
        self.enemies.push(Enemy {
            from: self.column * TILE,
            range,
            y,
            speed,
            head_start,
            shows_at,
        });
        width
    }

    fn gap(&mut self) -> i32 {
        let width = self.tiles([2, 3], [5, 7]);
        self.coins_over([0, width], 3);
        self.add_obstacle(Kind::Gap, 0, width, 0)
    }

    fn wall(&mut self) -> i32 {
        let width = self.tiles([1, 3], [1, 2]);
        let height = self.tiles([1, 2], [3, 4]);
        self.coins_over([0, width], height);
        self.add_obstacle(Kind::Wall, 0, width, height)
    }

    fn stairs(&mut self) -> i32 {
        let height = self.tiles([2, 3], [3, 4]);
        let top = self.add_obstacle(Kind::Stairs, 0, height * STEP + 1, height);
        self.coins_over([top - STEP - 1, top], height);
        let drop = self.tiles([0, 0], [5, 7]);
        if drop < 2 {
            top
        } else {
            self.add_obstacle(Kind::Gap, top, drop, 0)
        }
    }

    fn crawler(&mut self) -> i32 {
        let width = self.tiles([4, 6], [4, 7]);
        self.add_enemy(width, 0, 0)
    }

    /// Adds a crawler that stays hidden until the runner is a few tiles away.
    fn lurker(&mut self) -> i32 {
        let notice = self.tiles([6, 13], [3, 6]);
        self.column += 2;
        self.add_enemy(2, 0, (self.column - notice) * TILE)
    }

    /// Adds an enemy that flies just overhead, and so harms only a runner that jumps.
    fn drone(&mut self) -> i32 {
        let width = self.tiles([3, 5], [3, 4]);
        self.coins_over([0, width], 0);
        self.add_enemy(width, 2 * TILE, 0)
    }

    /// Adds a gap that is too wide for one jump, with a platform in it.
    fn bridge(&mut self) -> i32 {
        let before = self.tiles([2, 2], [3, 5]);
        let after = self.tiles([2, 2], [3, 5]);
        let width = self.tiles([6, 8], [2, 3]);
        let height = self.tiles([1, 1], [1, 2]);
        let end = self.add_obstacle(Kind::Gap, 0, before + width + after, 0);
        self.add_obstacle(Kind::Platform, before, width, height);
        self.coins_over([before, before + width], height);
        end
    }

    fn two_gaps(&mut self) -> i32 {
        let first = self.gap() + self.tiles([5, 7], [2, 3]);
        self.column += first;
        self.gap()
    }

    fn wall_and_gap(&mut self) -> i32 {
        let landing = self.wall() + self.tiles([4, 6], [2, 4]);
        let width = self.tiles([2, 3], [4, 6]);
        self.add_obstacle(Kind::Gap, landing, width, 0)
    }

    /// Adds a crawler under a roof, which leaves room for only a low jump but can itself be climbed.
    fn crawler_and_roof(&mut self) -> i32 {
        let width = self.crawler();
        self.coins_over([0, width], 4);
        self.add_obstacle(Kind::Platform, 0, width, 4)
    }
}
