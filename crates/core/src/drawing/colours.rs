//! The colours of players, and of a picture on paper.

use std::collections::BTreeMap;

use crate::drawing::scene::palette::{self, BAD, GOOD, INK, MUTED, PANEL, RULE};
use crate::drawing::scene::{Colour, Paint, Scene, Shape};

/// The palette's colours, each with the one that takes its place on white.
const ON_WHITE: [(Colour, u32); 6] = [
    (PANEL, 0xffffff),
    (RULE, 0xdde2ea),
    (MUTED, 0x5b6679),
    (INK, 0x111827),
    (GOOD, 0x16a34a),
    (BAD, 0xdc2646),
];
/// The same for the players' usual colours, in their order.
const PLAYERS_ON_WHITE: [u32; 8] = [
    0x0891b2, 0xc0269a, 0xb7791f, 0x5a8f0c, 0x7c3aed, 0xea580c, 0x2563eb, 0x0b8a68,
];

/// The colours that a user has fixed for players, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerColours(pub BTreeMap<String, Colour>);

impl PlayerColours {
    pub fn fixed(&self, name: &str) -> Option<Colour> {
        self.0.get(name).copied()
    }

    pub fn of(&self, name: &str, place: usize) -> Colour {
        self.fixed(name).unwrap_or(palette::player(place))
    }
}

impl Colour {
    /// Reads a colour such as `#d97757`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        let is_valid = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_valid).map(Self::rgb)
    }

    /// Swaps a colour of the palette for its light counterpart, at the same opacity.
    fn lighten(&mut self) {
        let players = (0..).map(palette::player).zip(PLAYERS_ON_WHITE);
        let mut pairs = ON_WHITE.into_iter().chain(players);
        if let Some((_, light)) = pairs.find(|(dark, _)| *dark == self.alpha(1.0)) {
            self.0 = light << 8 | self.0 & 0xff;
        }
    }
}

impl Scene {
    /// Gives a chart a white background. Any colour that is not the palette's, such as a fixed one, stays as it is.
    pub fn lighten(&mut self) {
        self.background.lighten();
        for shape in &mut self.shapes {
            match shape {
                Shape::Rect { paint, .. } | Shape::Circle { paint, .. } | Shape::Path { paint, .. } => match paint {
                    Paint::Fill(colour) | Paint::Glow(colour) | Paint::Stroke { colour, .. } => colour.lighten(),
                    Paint::Fade(top, bottom) => [top, bottom].into_iter().for_each(Colour::lighten),
                },
                Shape::Text { font, .. } => font.colour.lighten(),
                Shape::Inset { scene, .. } => scene.lighten(),
                Shape::Pixels { .. } => {}
            }
        }
    }
}
