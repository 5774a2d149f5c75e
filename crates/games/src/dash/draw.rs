//! The level from the side, from a little behind the runner to the edge of its sight.

use shotclock_core::palette::{BAD, GOLD, GOOD, INK, MUTED, NIGHT, PANEL, RULE};
use shotclock_core::{Area, Channel, Colour, Font, Paint, Point, Rng, Scene, View};
use shotclock_wording::message;

use super::level::{COIN_RADIUS, Coin, ENEMY_SIZE, EnemyPosition, Kind, Length, Obstacle, PX, STEP, TILE};
use super::runner::{Fate, HEIGHT, Runner, START, WIDTH};
use super::state::{Dash, SIGHT, TICK_RATE};
use crate::effects::{banner, sparks, trail};

const BEHIND: Length = 224 * PX;
const SCENE_WIDTH: f32 = px(BEHIND + SIGHT);
const SCENE_HEIGHT: f32 = 400.0;
/// The ground lies this far down the picture.
const GROUND: f32 = 340.0;

const EARTH: Colour = Colour::rgb(0x141d33);
const EDGE: Colour = Colour::rgb(0x7c9cff);
const WALL: Colour = Colour::rgb(0x2dd4a7);
const PLATFORM: Colour = Colour::rgb(0xa78bfa);

const TRAIL_TICKS: usize = 16;
const SPARK_SECONDS: f32 = 0.4;

const fn px(length: Length) -> f32 {
    length as f32 / PX as f32
}

/// A scene that is being drawn, and where it lies in the level.
struct Painter {
    scene: Scene,
    /// The level's x at the scene's left edge.
    left: Length,
    /// A player's picture has no backdrop or glow, which also keeps its file small.
    is_for_spectator: bool,
}

pub fn level(game: &Dash, view: &View) -> Scene {
    let mut painter = Painter {
        scene: Scene::new(SCENE_WIDTH, SCENE_HEIGHT, NIGHT),
        left: game.runner.x - BEHIND,
        is_for_spectator: !view.players.is_empty(),
    };
    if painter.is_for_spectator {
        painter.backdrop();
    }
    painter.terrain(&game.level.obstacles);
    painter.goal(game.level.goal);
    painter.coins(game);
    painter.enemies(game);
    for (ghost, colour) in view.ghosts::<Dash>() {
        painter.body(&ghost.runner, colour, 0.35);
    }
    let history = view.history(game);
    if view.shows_intent {
        painter.observed(game, &history, view);
        route(&mut painter.scene, game, view);
    }
    painter.runner(&history, view);

    let mut scene = painter.scene;
    let (headline, colour) = match game.runner.fate {
        Some(Fate::Cleared) => (message!("banner-cleared"), GOOD),
        Some(Fate::Fell) => (message!("banner-fell"), BAD),
        Some(Fate::Struck) => (message!("banner-hit-an-enemy"), BAD),
        None if game.runner.tick >= game.time_limit => (message!("banner-out-of-time"), BAD),
        None => (message!("banner-stalled"), BAD),
    };
    if game.ending().is_some() {
        let seconds = format!("{:.1}", game.runner.tick as f32 / TICK_RATE as f32);
        let detail = message!("banner-distance", percent = game.progress().to_string(), seconds);
        banner(&mut scene, 116.0, colour, &view.say(headline), &view.say(detail));
    }
    scene
}

/// Draws the whole level as a line along the top, with everyone's place on it.
fn route(scene: &mut Scene, game: &Dash, view: &View) {
    let left = 32.0;
    let length = SCENE_WIDTH - 64.0;
    let along = |x: Length| left + length * (px(x - START) / px(game.level.goal - WIDTH - START)).clamp(0.0, 1.0);
    scene.rect([left, 23.0, length, 3.0], 0.0, RULE);
    scene.rect([left, 23.0, along(game.runner.x) - left, 3.0], 0.0, view.colour(0));
    for (ghost, colour) in view.ghosts::<Dash>() {
        scene.circle([along(ghost.runner.x), 24.5], 4.5, colour.alpha(0.8));
    }
    scene.circle([along(game.runner.x), 24.5], 6.5, view.colour(0));
}

impl Painter {
    fn place(&self, x: Length, y: Length) -> Point {
        [px(x - self.left), GROUND - px(y)]
    }

    /// Converts a box that is given by its left edge and its underside.
    fn area(&self, x: Length, y: Length, width: Length, height: Length) -> Area {
        let [left, top] = self.place(x, y + height);
        [left, top, px(width), px(height)]
    }

    fn middle(&self, runner: &Runner) -> Point {
        self.place(runner.x + WIDTH / 2, runner.y + HEIGHT / 2)
    }

    fn sees(&self, left: Length, right: Length) -> bool {
        right > self.left - TILE && left < self.left + BEHIND + SIGHT + TILE
    }

    fn glow(&mut self, centre: Point, radius: f32, colour: Colour) {
        if self.is_for_spectator {
            self.scene.circle(centre, radius, Paint::Glow(colour));
        }
    }

    /// Draws stars and distant towers, much dimmer than anything solid.
    fn backdrop(&mut self) {
        let dusk = Colour::rgb(0x1b1440);
        self.scene.rect(
            [0.0, 0.0, SCENE_WIDTH, GROUND],
            0.0,
            Paint::Fade(PANEL.mix(NIGHT, 0.4), dusk),
        );
        self.scene.rect(
            [0.0, GROUND, SCENE_WIDTH, SCENE_HEIGHT - GROUND],
            0.0,
            Paint::Fade(dusk, NIGHT.mix(BAD, 0.3)),
        );
        let mut sky = Rng::new(1);
        for _ in 0..60 {
            let star = [SCENE_WIDTH * sky.unit() as f32, 40.0 + 170.0 * sky.unit() as f32];
            self.scene.circle(star, 0.9, INK.alpha(sky.between(0.1, 0.45) as f32));
        }
        let scroll = px(self.left + BEHIND) * 0.25;
        let spacing = 72.0;
        for tower in (scroll / spacing) as u64..=((scroll + SCENE_WIDTH) / spacing) as u64 {
            let mut rng = Rng::new(tower);
            let width = rng.between(40.0, 68.0) as f32;
            let height = rng.between(40.0, 170.0) as f32;
            let area = [tower as f32 * spacing - scroll, GROUND - height, width, height];
            self.scene.rect(area, 0.0, Colour::rgb(0x12112e));
        }
    }

    fn terrain(&mut self, obstacles: &[Obstacle]) {
        let mut from = self.left - TILE;
        for piece in obstacles {
            if !self.sees(piece.left(), piece.right()) {
                continue;
            }
            let x = piece.left();
            let width = piece.width * TILE;
            let top = piece.height * TILE;
            match piece.kind {
                Kind::Gap => self.ground(std::mem::replace(&mut from, piece.right()), x),
                Kind::Wall => self.solid(&[(x, 0), (x, top), (x + width, top), (x + width, 0)], WALL),
                Kind::Platform => {
                    let right = x + width;
                    let under = top - TILE;
                    self.solid(
                        &[(x, under), (x, top), (right, top), (right, under), (x, under)],
                        PLATFORM,
                    );
                }
                Kind::Stairs => {
                    let risers = (0..piece.height).flat_map(|n| [n, n + 1].map(|y| (x + n * STEP * TILE, y * TILE)));
                    self.solid(
                        &risers.chain([(x + width, top), (x + width, 0)]).collect::<Vec<_>>(),
                        WALL,
                    );
                }
            }
        }
        self.ground(from, self.left + BEHIND + SIGHT + TILE);
    }

    /// Draws the ground, with a mark at every tile by which to judge speed and distance.
    fn ground(&mut self, from: Length, to: Length) {
        let [left, _] = self.place(from, 0);
        let [right, _] = self.place(to, 0);
        let depth = SCENE_HEIGHT - GROUND;
        self.scene.rect([left, GROUND, right - left, depth], 0.0, EARTH);
        for column in from.div_euclid(TILE) + 1..=(to - 1).div_euclid(TILE) {
            self.scene.rect(
                [self.place(column * TILE, 0)[0], GROUND, 1.0, depth],
                0.0,
                EARTH.mix(EDGE, 0.12),
            );
        }
        self.scene
            .rect([left, GROUND, right - left, 9.0], 0.0, EDGE.alpha(0.13));
        self.scene.rect([left, GROUND, right - left, 3.0], 0.0, EDGE);
        for side in [left, right - 2.0].into_iter().filter(|_| left < right) {
            self.scene
                .rect([side, GROUND, 2.0, depth], 0.0, Paint::Fade(EDGE, EARTH));
        }
    }

    fn solid(&mut self, outline: &[(Length, Length)], colour: Colour) {
        let points: Vec<Point> = outline.iter().map(|&(x, y)| self.place(x, y)).collect();
        self.scene.path(points.clone(), NIGHT.mix(colour, 0.2));
        self.scene.path(points.clone(), colour.alpha(0.16).stroke(8.0));
        self.scene.path(points, colour.stroke(2.5));
    }

    fn goal(&mut self, x: Length) {
        if !self.sees(x - TILE, x + 3 * TILE) {
            return;
        }
        let [left, _] = self.place(x, 0);
        self.scene.rect(
            [left, 40.0, 64.0, GROUND - 40.0],
            0.0,
            Paint::Fade(GOOD.alpha(0.0), GOOD.alpha(0.3)),
        );
        self.scene.rect([left, GROUND - 190.0, 3.0, 190.0], 0.0, GOOD);
        for square in (0..15).step_by(2) {
            let [x, y] = [square % 5, square / 5].map(|cell| 12.0 * cell as f32);
            self.scene
                .rect([left + 3.0 + x, GROUND - 190.0 + y, 12.0, 12.0], 0.0, INK);
        }
    }

    fn coins(&mut self, game: &Dash) {
        for (index, &Coin { x, y }) in game.level.coins.iter().enumerate() {
            if game.coins >> index & 1 == 0 && self.sees(x, x) {
                let at = self.place(x, y);
                let radius = px(COIN_RADIUS);
                self.glow(at, 2.0 * radius, GOLD.alpha(0.8));
                self.scene.circle(at, radius, GOLD);
                self.scene
                    .rect([at[0] - 1.0, at[1] - 4.0, 2.0, 8.0], 0.0, GOLD.mix(NIGHT, 0.45));
            }
        }
    }

    fn enemies(&mut self, game: &Dash) {
        for enemy in game.visible_enemies() {
            let EnemyPosition { x, vx } = enemy.at(game.runner.tick);
            if !self.sees(x, x + ENEMY_SIZE) {
                continue;
            }
            let [left, top, size, _] = self.area(x, enemy.y, ENEMY_SIZE, ENEMY_SIZE);
            let at = |x: f32, y: f32| [left + x * size, top + y * size];
            let gaze = vx.signum() as f32;
            self.glow(at(0.5, 0.5), 1.2 * size, BAD.alpha(0.8));
            let crawler = [(0.0, 1.0), (0.0, 0.3), (0.25, 0.0), (0.75, 0.0), (1.0, 0.3), (1.0, 1.0)];
            let feet = [(0.75, 0.82), (0.5, 1.0), (0.25, 0.82)];
            let drone = [
                (0.5, 1.0),
                (0.0, 0.6),
                (0.0, 0.0),
                (0.3, 0.2),
                (0.7, 0.2),
                (1.0, 0.0),
                (1.0, 0.6),
            ];
            let outline = if enemy.y == 0 {
                [&crawler[..], &feet].concat()
            } else {
                drone.to_vec()
            };
            self.scene.path(outline.into_iter().map(|(x, y)| at(x, y)), BAD);
            self.scene.circle(at(0.5 + 0.1 * gaze, 0.48), 6.0, INK);
            self.scene.circle(at(0.5 + 0.18 * gaze, 0.48), 3.0, NIGHT);
        }
    }

    /// Outlines where the runner was when the open ask went out, which is what the player is still thinking about.
    fn observed(&mut self, game: &Dash, history: &[&Dash], view: &View) {
        let asked = history.iter().find(|then| then.runner.tick == game.asked_at);
        let waiting = game.asks.get(0, Channel::Move).is_some() && game.ending().is_none();
        if let Some(then) = asked.filter(|then| waiting && game.runner.x - then.runner.x > WIDTH) {
            let area @ [left, top, width, _] = self.area(then.runner.x, then.runner.y, WIDTH, HEIGHT);
            self.scene.rect(area, 7.0, MUTED.dashed(1.5, 4.0));
            self.scene.text(
                [left + width / 2.0, top - 8.0],
                view.say(message!("dash-seen")),
                Font::new(12.0, MUTED).centred(),
            );
        }
    }

    fn runner(&mut self, history: &[&Dash], view: &View) {
        let game = history[history.len() - 1];
        let colour = view.colour(0);
        let tail = history[history.len().saturating_sub(TRAIL_TICKS)..].iter();
        let tail: Vec<Point> = tail.map(|then| self.middle(&then.runner)).collect();
        trail(&mut self.scene, &tail, colour, 20.0);
        let middle = self.middle(&game.runner);
        let dead = matches!(game.runner.fate, Some(Fate::Fell | Fate::Struck));
        self.glow(middle, 44.0, colour.alpha(0.7));
        self.body(&game.runner, colour, 1.0);

        for pair in history.windows(2) {
            let before = pair[0];
            let after = pair[1];
            let age = (game.runner.tick - after.runner.tick) as f32 / TICK_RATE as f32 + view.held_seconds;
            let feet = self.place(after.runner.x + WIDTH / 2, after.runner.y);
            let shows = |x| before.furthest_x < x && x <= after.furthest_x;
            let progress = age / SPARK_SECONDS;
            if before.runner.stomped != after.runner.stomped {
                sparks(&mut self.scene, feet, BAD, 16, 70.0, progress);
            } else if let Some(appearing) = game.level.enemies.iter().find(|enemy| shows(enemy.shows_at)) {
                let at = self.place(appearing.at(after.runner.tick).x + ENEMY_SIZE / 2, ENEMY_SIZE / 2);
                sparks(&mut self.scene, at, BAD, 14, 56.0, progress);
            } else if before.coins != after.coins {
                let coin = game.level.coins[(before.coins ^ after.coins).trailing_zeros() as usize];
                let at = self.place(coin.x, coin.y);
                sparks(&mut self.scene, at, GOLD, 8, 30.0, progress);
            } else if !before.runner.can_jump() && after.runner.is_grounded() {
                sparks(&mut self.scene, feet, colour, 6, 20.0, progress);
            }
        }
        if game.runner.fate.is_some() && history.len() > 1 {
            let at = [middle[0], middle[1].min(SCENE_HEIGHT)];
            sparks(
                &mut self.scene,
                at,
                if dead { BAD } else { GOOD },
                36,
                170.0,
                view.held_seconds / (2.0 * SPARK_SECONDS),
            );
        }
    }

    fn body(&mut self, runner: &Runner, colour: Colour, opacity: f32) {
        let [left, top, width, height] = self.area(runner.x, runner.y, WIDTH, HEIGHT);
        let paint = colour.alpha(opacity);
        let stride = libm::sinf(px(runner.x - START) / 9.0) * 4.0;
        let stride = if !runner.is_grounded() {
            -3.0
        } else {
            stride * f32::from(runner.vx != 0)
        };
        for leg in [4.0 + stride, width - 11.0 - stride] {
            self.scene.rect([left + leg, top + height - 7.0, 7.0, 7.0], 2.0, paint);
        }
        self.scene.rect([left, top, width, height - 7.0], 7.0, paint);
        let visor = if runner.vx < 0 { 2.0 } else { 9.0 };
        self.scene
            .rect([left + visor, top + 7.0, 15.0, 8.0], 4.0, NIGHT.alpha(opacity));
        self.scene
            .rect([left + visor + 4.0, top + 10.0, 8.0, 2.0], 0.0, INK.alpha(opacity));
    }
}
