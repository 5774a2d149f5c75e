//! Turns a [`Scene`] into pixels.

mod pixels;
mod text;
mod vector;

use shotclock_core::{Scene, Shape};
use tiny_skia::Pixmap;

pub use pixels::scene_of_png;

/// Returns whether the system has a font for Japanese, which the bundled one lacks.
pub fn has_japanese_font() -> bool {
    ['あ', '勝']
        .into_iter()
        .all(|letter| text::find_in_system(letter, false).is_some())
}

/// A picture has at most this many pixels along either side. Anything beyond is cut off.
const LONGEST_SIDE: u32 = 16_384;

/// Paints a scene as a PNG file, with `scale` pixels to each px.
pub fn png(scene: &Scene, scale: f32) -> Vec<u8> {
    Canvas::default().paint(scene, scale).png()
}

/// Paints one scene after another. It caches the first shapes that they share, such as a table's markings.
pub struct Canvas {
    pixels: Pixmap,
    shown: Option<Shown>,
    /// At most two: for the fewest shapes that frames have shared, and for the most.
    cached: Vec<Cached>,
    /// One for each inset, in order.
    insets: Vec<Canvas>,
}

/// What a canvas's pixels show.
struct Shown {
    scene: Scene,
    scale: f32,
}

/// The picture as it was after the shown scene's first shapes.
struct Cached {
    shapes: usize,
    pixels: Pixmap,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            pixels: blank(1.0, 1.0),
            shown: None,
            cached: Vec::new(),
            insets: Vec::new(),
        }
    }
}

impl Canvas {
    /// Paints a scene, with `scale` pixels to each px.
    pub fn paint(&mut self, scene: &Scene, scale: f32) -> &Self {
        let has_same_frame = |shown: &&Shown| {
            let Scene {
                width,
                height,
                background,
                ..
            } = shown.scene;
            shown.scale == scale && width == scene.width && height == scene.height && background == scene.background
        };
        let shared = match self.shown.as_ref().filter(has_same_frame) {
            Some(shown) if shown.scene.shapes == scene.shapes => return self,
            Some(shown) => shown
                .scene
                .shapes
                .iter()
                .zip(&scene.shapes)
                .take_while(|(old, new)| old == new)
                .count(),
            None => {
                self.pixels = blank(scene.width * scale, scene.height * scale);
                self.cached.clear();
                0
            }
        };
        self.cached.retain(|cached| cached.shapes <= shared);
        match self.cached.last() {
            Some(cached) => self.pixels.data_mut().copy_from_slice(cached.pixels.data()),
            None => self.pixels.fill(vector::colour(scene.background.alpha(1.0))),
        }
        let painted = self.cached.last().map_or(0, |cached| cached.shapes);
        if shared > painted {
            self.paint_shapes(scene, painted..shared, scale);
            self.cached.truncate(1);
            self.cached.push(Cached {
                shapes: shared,
                pixels: self.pixels.clone(),
            });
        }
        self.paint_shapes(scene, shared..scene.shapes.len(), scale);
        self.shown = Some(Shown {
            scene: scene.clone(),
            scale,
        });
        self
    }

    pub fn size(&self) -> (u32, u32) {
        (self.pixels.width(), self.pixels.height())
    }

    /// Returns the picture row by row, with four bytes to a pixel.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.data()
    }

    pub fn png(&self) -> Vec<u8> {
        self.pixels.encode_png().expect("encoding into memory cannot fail")
    }

    fn paint_shapes(&mut self, scene: &Scene, range: std::ops::Range<usize>, scale: f32) {
        let mut inset = scene.shapes[..range.start]
            .iter()
            .filter(|shape| matches!(shape, Shape::Inset { .. }))
            .count();
        for shape in &scene.shapes[range] {
            let Shape::Inset { at, scale: own, scene } = shape else {
                vector::paint(&mut self.pixels, shape, scale);
                continue;
            };
            self.insets.resize_with(self.insets.len().max(inset + 1), Self::default);
            let picture = &self.insets[inset].paint(scene, scale * own).pixels;
            paste(&mut self.pixels, picture, at.map(|px| (px * scale).round() as i32));
            inset += 1;
        }
    }
}

fn blank(width: f32, height: f32) -> Pixmap {
    let [width, height] = [width, height].map(|side| (side.round() as u32).clamp(1, LONGEST_SIDE));
    Pixmap::new(width, height).expect("the size is within bounds")
}

/// Copies one picture onto another, row by row. This is many times faster than `draw_pixmap`, and is correct because
/// every scene is opaque.
fn paste(onto: &mut Pixmap, picture: &Pixmap, [x, y]: [i32; 2]) {
    let stride = onto.width() as usize;
    let width = picture.width() as usize;
    let [left, top] = [x, y].map(|px| px.max(0) as usize);
    let [cut_left, cut_top] = [x, y].map(|px| px.min(0).unsigned_abs() as usize);
    let count = stride.saturating_sub(left).min(width.saturating_sub(cut_left));
    let rows = onto
        .pixels_mut()
        .chunks_mut(stride)
        .skip(top)
        .zip(picture.pixels().chunks(width).skip(cut_top));
    for (to, from) in rows.filter(|_| count > 0) {
        to[left..][..count].copy_from_slice(&from[cut_left..][..count]);
    }
}

#[cfg(test)]
mod tests {
    use shotclock_core::{Colour, Font, Paint};

    use super::*;

    const BLACK: Colour = Colour::rgb(0);
    const RED: Colour = Colour::rgb(0xff0000);

    fn pixels(scene: &Scene) -> Vec<u8> {
        Canvas::default().paint(scene, 1.0).rgba().to_vec()
    }

    #[test]
    fn an_inset_is_scaled_and_cut_off_at_both_scenes_edges() {
        let mut outer = Scene::new(4.0, 1.0, BLACK);
        let mut inner = Scene::new(1.0, 1.0, BLACK);
        inner.rect([-9.0, -9.0, 99.0, 99.0], 0.0, RED);
        outer.inset([-1.0, -1.0], 2.0, inner.clone());
        outer.inset([3.0, 0.0], 2.0, inner.clone());
        outer.inset([9.0, 0.0], 2.0, inner);
        assert_eq!(
            pixels(&outer).into_iter().step_by(4).collect::<Vec<_>>(),
            [255, 0, 0, 255]
        );
    }

    #[test]
    fn a_used_canvas_paints_the_same_as_a_new_one() {
        let mut canvas = Canvas::default();
        for step in 0..40u8 {
            let [slow, medium, fast] = [step / 9, step / 4, step / 2].map(f32::from);
            let mut scene = Scene::new(60.0, 40.0 + f32::from(step / 30), BLACK);
            let mut inner = Scene::new(20.0, 20.0, RED);
            scene.circle([9.0 + slow, 9.0], 8.0, Paint::Glow(RED));
            inner.text([medium, 15.0], "a", Font::new(12.0, BLACK));
            (0..step % 7 / 3).for_each(|copy| scene.inset([20.0 * f32::from(copy), 15.0], 1.0, inner.clone()));
            scene.path([[0.0, 0.0], [fast, 30.0]], RED.alpha(0.5).dashed(2.0, 3.0));
            assert_eq!(canvas.paint(&scene, 1.0).rgba(), pixels(&scene), "step {step}");
        }
    }

    #[test]
    fn text_is_no_wider_than_layout_expects() {
        let plain = Font::new(20.0, RED);
        for font in [plain, plain.bold()] {
            for text in [
                "claude-haiku-4-5",
                "AWAY_FROM_OPPONENT",
                "1,234,560",
                "the left corner of the goal",
            ] {
                let mut scene = Scene::new(400.0, 30.0, BLACK);
                scene.text([0.0, 22.0], text, font);
                let lit = pixels(&scene)
                    .into_iter()
                    .step_by(4)
                    .enumerate()
                    .filter(|(_, red)| *red > 0);
                let share = lit.map(|(index, _)| index % 400).max().unwrap() as f32 / font.width(text);
                assert!((0.85..=1.02).contains(&share), "{text}: {share}");
            }
        }
    }
}
