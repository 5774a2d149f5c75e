//! Pictures as plain data, so that one piece of drawing code serves video, images and the browser.
//!
//! A painter may be newer than the engine whose scenes it paints: add to this vocabulary, and change none of it.

use serde::{Deserialize, Serialize};

/// `[x, y]` in px, with y downwards.
pub type Point = [f32; 2];

/// `[x, y, width, height]`.
pub type Area = [f32; 4];

/// Shapes on an opaque background, painted in order. Put what rarely changes first: a painter may keep it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub width: f32,
    pub height: f32,
    pub background: Colour,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Rect {
        area: Area,
        radius: f32,
        paint: Paint,
    },
    Circle {
        centre: Point,
        radius: f32,
        paint: Paint,
    },
    /// An open line if stroked, and a polygon if filled.
    Path {
        points: Vec<Point>,
        paint: Paint,
    },
    /// One line of text, with `at` on its baseline.
    Text {
        at: Point,
        text: String,
        font: Font,
    },
    /// Another scene, cut off at its own edges, with its top left corner `at`.
    Inset {
        at: Point,
        scale: f32,
        scene: Scene,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    Fill(Colour),
    /// With round caps and joins. `dash` is the length of each dash and of each gap, or 0 for none.
    Stroke {
        colour: Colour,
        width: f32,
        dash: f32,
    },
    /// A gradient from the top of the shape to its bottom.
    Fade(Colour, Colour),
    /// A gradient from the centre of the shape to nothing, half its width away. Half way, a quarter is left.
    Glow(Colour),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Font {
    pub size: f32,
    pub colour: Colour,
    pub bold: bool,
    pub anchor: Anchor,
}

/// Which part of a text lies at its x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    Left,
    Center,
    Right,
}

/// `0xRRGGBBAA`, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub u32);

impl Scene {
    pub fn new(width: f32, height: f32, background: Colour) -> Self {
        Self { width, height, background, shapes: Vec::new() }
    }

    pub fn rect(&mut self, area: Area, radius: f32, paint: impl Into<Paint>) {
        self.shapes.push(Shape::Rect { area, radius, paint: paint.into() });
    }

    pub fn circle(&mut self, centre: Point, radius: f32, paint: impl Into<Paint>) {
        self.shapes.push(Shape::Circle { centre, radius, paint: paint.into() });
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Point>, paint: impl Into<Paint>) {
        self.shapes.push(Shape::Path { points: points.into_iter().collect(), paint: paint.into() });
    }

    pub fn text(&mut self, at: Point, text: impl Into<String>, font: Font) {
        self.shapes.push(Shape::Text { at, text: text.into(), font });
    }

    pub fn inset(&mut self, at: Point, scale: f32, scene: Scene) {
        self.shapes.push(Shape::Inset { at, scale, scene });
    }
}

impl Colour {
    /// From `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        Self(hex << 8 | 0xff)
    }

    /// With this opacity, from 0 to 1.
    pub const fn alpha(self, opacity: f32) -> Self {
        Self(self.0 & !0xff | (opacity * 255.0 + 0.5) as u8 as u32)
    }

    /// A `share` of the way from this colour to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.0.to_be_bytes().map(f32::from), other.0.to_be_bytes().map(f32::from));
        Self(u32::from_be_bytes(std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * share + 0.5) as u8)))
    }

    pub const fn stroke(self, width: f32) -> Paint {
        self.dashed(width, 0.0)
    }

    pub const fn dashed(self, width: f32, dash: f32) -> Paint {
        Paint::Stroke { colour: self, width, dash }
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::Fill(colour)
    }
}

impl Font {
    pub const fn new(size: f32, colour: Colour) -> Self {
        Self { size, colour, bold: false, anchor: Anchor::Left }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: Anchor::Center, ..self }
    }

    pub const fn right(self) -> Self {
        Self { anchor: Anchor::Right, ..self }
    }

    /// About how wide a text is painted, erring on the wide side. Layout is pure, so it has no font to measure.
    pub fn width(&self, text: &str) -> f32 {
        let ems = |letter| match letter {
            ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '!' | '\'' | '|' | '·' => 0.29,
            'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '/' => 0.39,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.96,
            'A'..='Z' => 0.7,
            '0'..='9' | '+' | '=' => 0.65,
            ..'\u{530}' => 0.58,
            _ => 1.0,
        };
        text.chars().map(ems).sum::<f32>() * self.size * if self.bold { 1.04 } else { 1.0 }
    }

    /// The text, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(&self, text: &str, room: f32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let mut used = self.size;
        let fits = |letter: &char| {
            used += self.width(letter.encode_utf8(&mut [0; 4]));
            used <= room
        };
        format!("{}…", text.chars().take_while(fits).collect::<String>().trim_end())
    }
}

/// The colours that every picture shares.
pub mod palette {
    use super::Colour;

    pub const NIGHT: Colour = Colour::rgb(0x070a12);
    pub const PANEL: Colour = Colour::rgb(0x0e1422);
    pub const RULE: Colour = Colour::rgb(0x1f2940);
    pub const MUTED: Colour = Colour::rgb(0x8b98b3);
    pub const INK: Colour = Colour::rgb(0xf1f5fd);
    pub const GOOD: Colour = Colour::rgb(0x4ade80);
    pub const GOLD: Colour = Colour::rgb(0xfbbf24);
    pub const BAD: Colour = Colour::rgb(0xfb4d6d);

    /// The colour of a run's `index`th player.
    pub fn player(index: usize) -> Colour {
        let hues = [0x22d3ee, 0xf472d0, 0xfbbf24, 0xa3e635, 0xa78bfa, 0xfb923c, 0x60a5fa, 0x2dd4a7];
        Colour::rgb(hues[index % hues.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_stays_the_same() {
        let (mut scene, colour) = (Scene::new(8.0, 4.0, Colour(255)), Colour(1));
        scene.rect([0.0, 1.0, 2.0, 3.0], 1.0, Paint::Fade(colour, colour));
        scene.circle([1.0, 2.0], 3.0, Paint::Glow(colour));
        scene.path([[0.0, 1.0]], colour.dashed(1.0, 2.0));
        scene.text([0.0, 1.0], "a", Font::new(9.0, colour).centred());
        scene.inset([0.0, 1.0], 2.0, Scene::new(1.0, 1.0, colour));
        let stored = r#"{"width": 8, "height": 4, "background": 255, "shapes": [
            {"rect": {"area": [0, 1, 2, 3], "radius": 1, "paint": {"fade": [1, 1]}}},
            {"circle": {"centre": [1, 2], "radius": 3, "paint": {"glow": 1}}},
            {"path": {"points": [[0, 1]], "paint": {"stroke": {"colour": 1, "width": 1, "dash": 2}}}},
            {"text": {"at": [0, 1], "text": "a", "font": {"size": 9, "colour": 1, "bold": false, "anchor": "center"}}},
            {"inset": {"at": [0, 1], "scale": 2, "scene": {"width": 1, "height": 1, "background": 1, "shapes": []}}}]}"#;
        assert_eq!(serde_json::from_str::<Scene>(stored).unwrap(), scene);
    }

    #[test]
    fn only_text_that_is_too_wide_is_cut() {
        let font = Font::new(10.0, palette::INK);
        assert_eq!([font.fit("cpu", 45.0), font.fit("たかはしのボット", 45.0)], ["cpu", "たかは…"]);
    }
}
