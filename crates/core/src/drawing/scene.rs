//! Pictures as plain data, so that one piece of drawing code serves video, images and the browser.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A position `[x, y]` in px, with y downwards.
pub type Point = [f32; 2];

/// A rectangle `[x, y, width, height]` in px.
pub type Area = [f32; 4];

/// Shapes on an opaque background.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Scene {
    /// The scene is this many px wide.
    pub width: f32,
    /// The scene is this many px high.
    pub height: f32,
    pub background: Colour,
    /// In the order of painting. Put those that rarely change first, so that a painter can cache them.
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Rect {
        area: Area,
        /// Its corners are rounded to this radius.
        radius: f32,
        paint: Paint,
    },
    Circle {
        centre: Point,
        radius: f32,
        paint: Paint,
    },
    /// An open line if it is stroked, and a polygon if it is filled.
    Path {
        points: Vec<Point>,
        paint: Paint,
    },
    Text {
        /// A point on its baseline.
        at: Point,
        text: String,
        font: Font,
    },
    /// Another scene, clipped to its own edges.
    Inset {
        /// Its top left corner is here.
        at: Point,
        scale: f32,
        scene: Scene,
    },
    /// A picture that another program drew. It is never sent to the page.
    #[serde(skip)]
    Pixels {
        /// Each row has this many pixels, and each pixel is one px.
        width: u32,
        /// The rows from the top, with four bytes to a pixel.
        rgba: Arc<[u8]>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    Fill(Colour),
    /// The shape's outline is drawn, with round caps and joins.
    Stroke {
        colour: Colour,
        /// The line is this many px wide.
        width: f32,
        /// Each dash and each gap is this long. The line is solid if this is 0.
        dash: f32,
    },
    /// The shape is filled with a gradient, from the first colour at its top to the second at its bottom.
    Fade(Colour, Colour),
    /// The colour fades from the shape's centre to nothing, half its width away. Half way out, a quarter is left.
    Glow(Colour),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Font {
    /// One em is this many px.
    pub size: f32,
    pub colour: Colour,
    pub bold: bool,
    pub anchor: Anchor,
}

/// Which part of a text lies at its x position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    Left,
    Center,
    Right,
}

/// A colour as `0xRRGGBBAA`, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Colour(pub u32);

impl Scene {
    pub fn new(width: f32, height: f32, background: Colour) -> Self {
        Self {
            width,
            height,
            background,
            shapes: Vec::new(),
        }
    }

    pub fn rect(&mut self, area: Area, radius: f32, paint: impl Into<Paint>) {
        self.shapes.push(Shape::Rect {
            area,
            radius,
            paint: paint.into(),
        });
    }

    pub fn circle(&mut self, centre: Point, radius: f32, paint: impl Into<Paint>) {
        self.shapes.push(Shape::Circle {
            centre,
            radius,
            paint: paint.into(),
        });
    }

    /// Adds a line or a polygon.
    pub fn path(&mut self, points: impl IntoIterator<Item = Point>, paint: impl Into<Paint>) {
        self.shapes.push(Shape::Path {
            points: points.into_iter().collect(),
            paint: paint.into(),
        });
    }

    pub fn text(&mut self, at: Point, text: impl Into<String>, font: Font) {
        self.shapes.push(Shape::Text {
            at,
            text: text.into(),
            font,
        });
    }

    /// Adds another scene, with its top left corner `at`.
    pub fn inset(&mut self, at: Point, scale: f32, scene: Scene) {
        self.shapes.push(Shape::Inset { at, scale, scene });
    }
}

impl Colour {
    /// Makes an opaque colour from `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        Self(hex << 8 | 0xff)
    }

    /// Returns this colour with an opacity from 0 to 1.
    pub const fn alpha(self, opacity: f32) -> Self {
        Self(self.0 & !0xff | (opacity * 255.0 + 0.5) as u8 as u32)
    }

    /// Returns the colour that lies a `share` of the way from this one to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let from = self.0.to_be_bytes().map(f32::from);
        let to = other.0.to_be_bytes().map(f32::from);
        Self(u32::from_be_bytes(std::array::from_fn(|i| {
            (from[i] + (to[i] - from[i]) * share + 0.5) as u8
        })))
    }

    /// Returns the paint for a solid line of this colour.
    pub const fn stroke(self, width: f32) -> Paint {
        self.dashed(width, 0.0)
    }

    pub const fn dashed(self, width: f32, dash: f32) -> Paint {
        Paint::Stroke {
            colour: self,
            width,
            dash,
        }
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::Fill(colour)
    }
}

impl Font {
    pub const fn new(size: f32, colour: Colour) -> Self {
        Self {
            size,
            colour,
            bold: false,
            anchor: Anchor::Left,
        }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn centred(self) -> Self {
        Self {
            anchor: Anchor::Center,
            ..self
        }
    }

    pub const fn right(self) -> Self {
        Self {
            anchor: Anchor::Right,
            ..self
        }
    }

    /// Estimates how wide a text is painted, erring on the wide side. Layout is pure, so it has no font to measure.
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

    /// Returns this font, made smaller if a text needs that to fit in `room`, but no smaller than `least`.
    pub fn shrunk(self, text: &str, room: f32, least: f32) -> Self {
        let size = (self.size * room / self.width(text)).floor().max(least).min(self.size);
        Self { size, ..self }
    }

    /// Cuts a name to fit. If it would then look like another of `names`, its start is cut instead of its end.
    pub fn fit_among<'a>(&self, name: &str, names: impl IntoIterator<Item = &'a str>, room: f32) -> String {
        let cut = self.fit(name, room);
        let rivals = names
            .into_iter()
            .filter(|other| *other != name && self.fit(other, room) == cut);
        let shared_start = |other: &str| {
            name.char_indices()
                .zip(other.chars())
                .find(|((_, own), other)| own != other)
                .map_or(name.len().min(other.len()), |((at, _), _)| at)
        };
        let Some(difference) = rivals.map(shared_start).max() else {
            return cut;
        };
        let endings = name
            .char_indices()
            .take_while(|&(at, _)| at <= difference)
            .map(|(at, _)| format!("…{}", &name[at..]));
        let fitting = endings.clone().find(|ending| self.width(ending) <= room);
        fitting.or(endings.last()).map_or(cut, |ending| self.fit(&ending, room))
    }

    /// Returns the text, cut short with an ellipsis if it is wider than `room`.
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
    /// For panels and fields of play.
    pub const PANEL: Colour = Colour::rgb(0x0e1422);
    /// For borders and grid lines.
    pub const RULE: Colour = Colour::rgb(0x1f2940);
    pub const MUTED: Colour = Colour::rgb(0x8b98b3);
    pub const INK: Colour = Colour::rgb(0xf1f5fd);
    pub const GOOD: Colour = Colour::rgb(0x4ade80);
    pub const GOLD: Colour = Colour::rgb(0xfbbf24);
    pub const BAD: Colour = Colour::rgb(0xfb4d6d);

    pub fn player(index: usize) -> Colour {
        let hues = [
            0x22d3ee, 0xf472d0, 0xfbbf24, 0xa3e635, 0xa78bfa, 0xfb923c, 0x60a5fa, 0x2dd4a7,
        ];
        Colour::rgb(hues[index % hues.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_stays_the_same() {
        let mut scene = Scene::new(8.0, 4.0, Colour(255));
        let colour = Colour(1);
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
    fn long_names_with_one_start_stay_apart() {
        let names = [
            "claude-sonnet-4-5-20250929",
            "claude-sonnet-4-6-20250929",
            "gemini-3.6-flash-preview",
        ];
        let cut = names.map(|name| Font::new(10.0, palette::INK).fit_among(name, names, 70.0));
        assert!(
            cut[0].starts_with("…5-2025") && cut[1].starts_with("…6-2025") && cut[2].starts_with("gemini"),
            "{cut:?}"
        );
    }

    #[test]
    fn only_text_that_is_too_wide_is_cut() {
        let font = Font::new(10.0, palette::INK);
        assert_eq!(
            [font.fit("cpu", 45.0), font.fit("たかはしのボット", 45.0)],
            ["cpu", "たかは…"]
        );
    }
}
