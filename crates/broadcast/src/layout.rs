//! Where the fields and the cards go in a frame of video.

use shotclock_core::palette::{GOLD, INK, MUTED, NIGHT};
use shotclock_core::{Font, Layout, Point, Scene};
use shotclock_wording::Language;

use crate::card;
use crate::hud::{Card, Hud};

pub const FRAME: Point = [FRAME_WIDTH, FRAME_HEIGHT];

/// A frame has room for this many fields. Any more would be too small to follow.
pub const MOST_FIELDS: usize = 8;

const FRAME_WIDTH: f32 = 1280.0;
const FRAME_HEIGHT: f32 = 720.0;
const MARGIN: f32 = 24.0;
const GAP: f32 = 14.0;

/// The body is the part of the frame below the heading.
const BODY_TOP: f32 = 72.0;
const BODY_WIDTH: f32 = FRAME_WIDTH - 2.0 * MARGIN;
const BODY_HEIGHT: f32 = FRAME_HEIGHT - BODY_TOP - MARGIN;

/// A card beside its field is between these widths.
const MIN_CARD_WIDTH: f32 = 290.0;
const MAX_CARD_WIDTH: f32 = 380.0;
/// A card above its field has one of these heights, depending on its width.
const CARD_HEIGHT: f32 = 96.0;
const WIDE_CARD_HEIGHT: f32 = 132.0;
/// A card in a row of tall fields is at least this high.
const ROW_CARD_HEIGHT: f32 = 112.0;

pub fn frame(layout: Layout, hud: &Hud, mut fields: Vec<Scene>) -> Scene {
    let mut scene = Scene::new(FRAME_WIDTH, FRAME_HEIGHT, NIGHT);
    let shared_field = fields.pop_if(|_| layout == Layout::HeadToHead);
    // A shared field is tall, and reaches up beside the title.
    let title_room = if shared_field.is_some() { 390.0 } else { 1000.0 };
    let title_font = Font::new(15.0, MUTED);
    scene.text([MARGIN, 34.0], "SHOTCLOCK", Font::new(17.0, INK).bold());
    scene.text([MARGIN, 56.0], title_font.fit(&hud.title, title_room), title_font);
    match shared_field {
        Some(field) => head_to_head(&mut scene, field, hud),
        None if fields.len() > 2 && fields[0].height > fields[0].width => row(&mut scene, fields, hud),
        None => grid(&mut scene, fields, hud),
    }
    scene.text(
        [FRAME_WIDTH - MARGIN, 52.0],
        &hud.clock,
        Font::new(28.0, INK).bold().right(),
    );
    scene
}

/// Draws a card, and on its top edge any honour that its player has.
fn place_card(scene: &mut Scene, card: &Card, [left, top]: Point, size: Point, language: Language) {
    scene.inset([left, top], 1.0, card::draw(card, size, language));
    let Some(honour) = &card.honour else { return };
    let [width, height] = size;
    let text = honour.in_language(language);
    let font = Font::new(13.0, NIGHT).bold().centred();
    let ribbon = font.width(&text) + 20.0;
    scene.rect([left, top, width, height], 10.0, GOLD.stroke(2.0));
    scene.rect([left + (width - ribbon) / 2.0, top - 11.0, ribbon, 22.0], 11.0, GOLD);
    scene.text([left + width / 2.0, top + 4.5], text, font);
}

/// Stands tall fields in one row, each below a card that takes whatever height the field leaves.
fn row(scene: &mut Scene, fields: Vec<Scene>, hud: &Hud) {
    let count = fields.len();
    let width = ((BODY_WIDTH + GAP) / count as f32 - GAP).floor();
    for (index, (field, card)) in fields.into_iter().zip(&hud.cards).enumerate() {
        let scale = (width / field.width).min((BODY_HEIGHT - ROW_CARD_HEIGHT - GAP) / field.height);
        let card_height = (BODY_HEIGHT - field.height * scale - GAP).floor();
        let left = spread(MARGIN, BODY_WIDTH, width, index, count);
        scene.inset(
            [left + (width - field.width * scale) / 2.0, BODY_TOP + card_height + GAP],
            scale,
            field,
        );
        place_card(scene, card, [left, BODY_TOP], [width, card_height], hud.language);
    }
}

fn head_to_head(scene: &mut Scene, field: Scene, hud: &Hud) {
    let scale = ((FRAME_HEIGHT - GAP) / field.height).min((BODY_WIDTH - 2.0 * MIN_CARD_WIDTH) / field.width);
    let left = (FRAME_WIDTH - field.width * scale) / 2.0;
    let top = (FRAME_HEIGHT - field.height * scale) / 2.0;
    let card_width = (left - MARGIN - GAP).floor();
    scene.inset([left, top], scale, field);
    for (card, x) in hud.cards.iter().zip([MARGIN, FRAME_WIDTH - MARGIN - card_width]) {
        place_card(scene, card, [x, BODY_TOP], [card_width, BODY_HEIGHT], hud.language);
    }
}

#[derive(Clone, Copy, Default)]
struct Rectangle {
    left: f32,
    top: f32,
    width: f32,
    height: f32,
}

/// Where a field and its card lie within each cell of a grid.
struct Cell {
    columns: usize,
    field_scale: f32,
    field: Rectangle,
    card: Rectangle,
    width: f32,
    height: f32,
}

impl Cell {
    fn new(scene: &Scene, count: usize, columns: usize, is_card_beside: bool) -> Self {
        let share = |room: f32, parts: usize| (room + GAP) / parts as f32 - GAP;
        let width = share(BODY_WIDTH, columns);
        let height = share(BODY_HEIGHT, count.div_ceil(columns));
        let field_scale = if is_card_beside {
            ((width - MIN_CARD_WIDTH - GAP) / scene.width).min(height / scene.height)
        } else {
            (width / scene.width).min((height - CARD_HEIGHT - GAP) / scene.height)
        };
        let mut field = Rectangle {
            width: (scene.width * field_scale).round(),
            height: (scene.height * field_scale).round(),
            ..Rectangle::default()
        };
        let mut card = Rectangle::default();
        if is_card_beside {
            card.left = field.width + GAP;
            card.width = (width - field.width - GAP).min(MAX_CARD_WIDTH).floor();
            card.height = field.height;
        } else {
            let usual_height = if field.width > card::WIDE {
                WIDE_CARD_HEIGHT
            } else {
                CARD_HEIGHT
            };
            card.width = field.width.max(width.min(MIN_CARD_WIDTH)).floor();
            card.height = (height - field.height - GAP).min(usual_height).floor();
            field.left = (card.width - field.width) / 2.0;
            field.top = card.height + GAP;
        }
        Self {
            columns,
            field_scale,
            field,
            card,
            width: card.left + card.width,
            height: field.top + field.height,
        }
    }
}

/// Gives each field a card, in whichever grid shows the fields largest.
fn grid(scene: &mut Scene, fields: Vec<Scene>, hud: &Hud) {
    let count = fields.len();
    let Some(first) = fields.first() else { return };
    let cells = (1..=count).flat_map(|columns| [false, true].map(|beside| Cell::new(first, count, columns, beside)));
    let Some(cell) = cells.max_by(|a, b| a.field_scale.total_cmp(&b.field_scale)) else {
        return;
    };
    let rows = count.div_ceil(cell.columns);
    for (index, (field, card)) in fields.into_iter().zip(&hud.cards).enumerate() {
        let x = spread(MARGIN, BODY_WIDTH, cell.width, index % cell.columns, cell.columns);
        let y = spread(BODY_TOP, BODY_HEIGHT, cell.height, index / cell.columns, rows);
        scene.inset([x + cell.field.left, y + cell.field.top], cell.field_scale, field);
        let at = [x + cell.card.left, y + cell.card.top];
        place_card(scene, card, at, [cell.card.width, cell.card.height], hud.language);
    }
}

/// Returns where one of `count` items of a size begins, when they are centred in `room` from `start`.
fn spread(start: f32, room: f32, size: f32, index: usize, count: usize) -> f32 {
    let gaps = count as f32 - 1.0;
    let spare = room - size * count as f32;
    let gap = (spare / gaps.max(1.0)).min(4.0 * GAP);
    (start + (spare - gap * gaps) / 2.0 + (size + gap) * index as f32).round()
}
