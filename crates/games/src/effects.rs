//! Visual effects that the games share.

use shotclock_core::{Colour, Font, Paint, Point, Rng, Scene, palette};

/// Draws sparks that fly `reach` px from a point as `progress` goes from 0 to 1. The same point always gives the same
/// sparks.
pub fn sparks(scene: &mut Scene, [x, y]: Point, colour: Colour, count: u32, reach: f32, progress: f32) {
    if !(0.0..1.0).contains(&progress) {
        return;
    }
    let mut rng = Rng::new((x * 31.0 + y).to_bits().into());
    let remaining = 1.0 - progress;
    for spark in 0..count {
        let (dy, dx) = libm::sincosf((spark as f32 + rng.unit() as f32) / count as f32 * std::f32::consts::TAU);
        let head = reach * rng.between(0.45, 1.0) as f32 * (1.0 - remaining * remaining * remaining);
        let ends = [head * (1.0 - 0.35 * remaining), head].map(|along| [x + dx * along, y + dy * along]);
        scene.path(
            ends,
            colour
                .mix(palette::INK, 0.5 * remaining)
                .alpha(remaining)
                .stroke(1.0 + 2.0 * remaining),
        );
    }
}

/// Draws a ribbon through `points` that widens and brightens towards the last one.
pub fn trail(scene: &mut Scene, points: &[Point], colour: Colour, width: f32) {
    for tail in [points, &points[points.len() / 2..]] {
        let edge = |side: f32| {
            tail.windows(2).zip(0u8..).map(move |(pair, index)| {
                let [x, y] = pair[1];
                let [dx, dy] = [0, 1].map(|axis| pair[1][axis] - pair[0][axis]);
                let out = side * width / 2.0 * f32::from(index) / tail.len() as f32 / libm::hypotf(dx, dy).max(0.01);
                [x - dy * out, y + dx * out]
            })
        };
        let back: Vec<Point> = edge(-1.0).collect();
        scene.path(edge(1.0).chain(back.into_iter().rev()), colour.alpha(0.2));
    }
}

/// Draws a band across the whole scene, with a headline and a line of detail below it.
pub fn banner(scene: &mut Scene, y: f32, colour: Colour, headline: &str, detail: &str) {
    let width = scene.width;
    let clear = colour.alpha(0.0);
    scene.rect([0.0, y - 56.0, width, 112.0], 0.0, palette::NIGHT.alpha(0.92));
    scene.rect(
        [0.0, y - 56.0, width, 30.0],
        0.0,
        Paint::Fade(colour.alpha(0.14), clear),
    );
    for edge in [y - 57.0, y + 55.0] {
        scene.rect([0.0, edge, width, 2.0], 0.0, colour);
    }
    let room = width - 32.0;
    let large = Font::new(44.0, colour).bold().centred().shrunk(headline, room, 24.0);
    let small = Font::new(20.0, palette::INK).centred().shrunk(detail, room, 14.0);
    scene.text([width / 2.0, y + 2.0], headline, large);
    scene.text([width / 2.0, y + 35.0], small.fit(detail, room), small);
}
