//! Turning text into outlines, with the bundled font, or with the system's fonts for letters that it lacks.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use shotclock_core::{Anchor, Font, Point};
use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The regular and the bold weights.
const BUNDLED: [&[u8]; 2] = [
    include_bytes!("../fonts/Inter-Regular.otf"),
    include_bytes!("../fonts/Inter-Bold.otf"),
];

/// By letter, and by whether it is bold.
static GLYPHS: LazyLock<Mutex<HashMap<(char, bool), Glyph>>> = LazyLock::new(Mutex::default);

/// The system's fonts are read only once a letter needs them.
static SYSTEM: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

/// One letter's shape, in ems, with y downwards.
#[derive(Clone, Default)]
pub struct Glyph {
    outline: Option<Path>,
    advance: f32,
}

pub fn outline([x, y]: Point, text: &str, font: &Font) -> Option<Path> {
    let mut line = PathBuilder::new();
    let mut width = 0.0;
    let mut glyphs = GLYPHS.lock().unwrap_or_else(PoisonError::into_inner);
    for letter in text
        .chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter })
    {
        let glyph = glyphs
            .entry((letter, font.bold))
            .or_insert_with(|| find(letter, font.bold));
        if let Some(outline) = glyph
            .outline
            .clone()
            .and_then(|path| path.transform(Transform::from_translate(width, 0.0)))
        {
            line.push_path(&outline);
        }
        width += glyph.advance;
    }
    let before = match font.anchor {
        Anchor::Left => 0.0,
        Anchor::Center => width / 2.0,
        Anchor::Right => width,
    };
    line.finish()?.transform(Transform::from_row(
        font.size,
        0.0,
        0.0,
        font.size,
        x - before * font.size,
        y,
    ))
}

/// A letter that no font has is drawn as the bundled font's mark for a missing one.
fn find(letter: char, bold: bool) -> Glyph {
    let Ok(bundled) = Face::parse(BUNDLED[usize::from(bold)], 0) else {
        return Glyph::default();
    };
    let own = bundled.glyph_index(letter).map(|id| trace(&bundled, id));
    own.or_else(|| find_in_system(letter, bold))
        .unwrap_or_else(|| trace(&bundled, GlyphId(0)))
}

/// Prefers a font that looks like the bundled one: upright, sans-serif and of a similar weight, with the Japanese forms
/// of kanji.
pub fn find_in_system(letter: char, bold: bool) -> Option<Glyph> {
    let mut faces: Vec<_> = SYSTEM.faces().collect();
    faces.sort_by_key(|face| {
        let named = |words: &[&str]| words.iter().any(|word| face.post_script_name.contains(word));
        let likeness = (
            face.style == fontdb::Style::Normal,
            named(&["Sans", "Gothic"]),
            !face.monospaced,
        );
        let japanese = named(&["jp", "JP", "Hiragino", "YuGothic", "Meiryo"]);
        (
            Reverse((likeness, japanese)),
            face.weight.0.abs_diff(if bold { 700 } else { 400 }),
            &face.post_script_name,
        )
    });
    faces.into_iter().find_map(|face| {
        SYSTEM.with_face_data(face.id, |data, index| {
            let face = Face::parse(data, index).ok()?;
            Some(trace(&face, face.glyph_index(letter)?))
        })?
    })
}

fn trace(face: &Face, id: GlyphId) -> Glyph {
    let mut pen = Pen(PathBuilder::new());
    let em = 1.0 / f32::from(face.units_per_em());
    face.outline_glyph(id, &mut pen);
    let outline = pen
        .0
        .finish()
        .and_then(|path| path.transform(Transform::from_scale(em, -em)));
    Glyph {
        outline,
        advance: f32::from(face.glyph_hor_advance(id).unwrap_or(0)) * em,
    }
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
