//! Where the fields and the cards go.

use shotclock_core::palette::{INK, MUTED, NIGHT};
use shotclock_core::{Area, Font, Point, Scene};

use crate::{Card, Hud, card};

/// The width and height of a frame.
pub const FRAME: Point = [1280.0, 720.0];

/// Any more would be too small to follow.
pub const MOST_FIELDS: usize = 8;

const MARGIN: f32 = 24.0;
const GAP: f32 = 14.0;
/// What is left below the heading.
const STAGE: Area = [MARGIN, 72.0, FRAME[0] - 2.0 * MARGIN, FRAME[1] - 72.0 - MARGIN];

/// The least and the most room for a card beside its field, and for one above it.
const CARD_WIDTH: [f32; 2] = [290.0, 380.0];
const CARD_HEIGHT: [f32; 2] = [96.0, 132.0];

/// One field between two cards, or a card for each field.
pub fn frame(hud: &Hud, mut fields: Vec<Scene>) -> Scene {
    let mut scene = Scene::new(FRAME[0], FRAME[1], NIGHT);
    let duel = if (fields.len(), hud.cards.len()) == (1, 2) { fields.pop() } else { None };
    let title = Font::new(15.0, MUTED);
    scene.text([MARGIN, 34.0], "SHOTCLOCK", Font::new(17.0, INK).bold());
    scene.text([MARGIN, 56.0], title.fit(&hud.title, if duel.is_some() { 390.0 } else { 1000.0 }), title);
    match duel {
        Some(field) => head_to_head(&mut scene, field, &hud.cards),
        None => side_by_side(&mut scene, fields, &hud.cards),
    }
    scene.text([FRAME[0] - MARGIN, 52.0], &hud.clock, Font::new(28.0, INK).bold().right());
    scene
}

fn head_to_head(scene: &mut Scene, field: Scene, cards: &[Card]) {
    let scale = ((FRAME[1] - GAP) / field.height).min((STAGE[2] - 2.0 * CARD_WIDTH[0]) / field.width);
    let (left, top) = ((FRAME[0] - field.width * scale) / 2.0, (FRAME[1] - field.height * scale) / 2.0);
    let width = (left - MARGIN - GAP).floor();
    scene.inset([left, top], scale, field);
    for (card, x) in cards.iter().zip([MARGIN, FRAME[0] - MARGIN - width]) {
        scene.inset([x, STAGE[1]], 1.0, card::draw(card, [width, STAGE[3]]));
    }
}

/// A field with its card, as placed within one cell of a grid.
struct Cell {
    columns: usize,
    scale: f32,
    card: Area,
    field: Point,
    size: Point,
}

impl Cell {
    fn new(field: &Scene, count: usize, columns: usize, card_beside: bool) -> Self {
        let share = |room: f32, parts: usize| (room + GAP) / parts as f32 - GAP;
        let [width, height] = [share(STAGE[2], columns), share(STAGE[3], count.div_ceil(columns))];
        let room =
            if card_beside { [width - CARD_WIDTH[0] - GAP, height] } else { [width, height - CARD_HEIGHT[0] - GAP] };
        let scale = (room[0] / field.width).min(room[1] / field.height);
        let [across, down] = [field.width, field.height].map(|side| (side * scale).round());
        if card_beside {
            let card = [across + GAP, 0.0, (width - across - GAP).min(CARD_WIDTH[1]).floor(), down];
            Self { columns, scale, card, field: [0.0, 0.0], size: [card[0] + card[2], down] }
        } else {
            let card = [
                0.0,
                0.0,
                across.max(width.min(CARD_WIDTH[0])).floor(),
                (height - down - GAP).min(CARD_HEIGHT[usize::from(across > card::WIDE)]).floor(),
            ];
            let field = [(card[2] - across) / 2.0, card[3] + GAP];
            Self { columns, scale, card, field, size: [card[2], field[1] + down] }
        }
    }
}

/// Takes whichever grid shows the fields largest.
fn side_by_side(scene: &mut Scene, fields: Vec<Scene>, cards: &[Card]) {
    let (count, Some(first)) = (fields.len(), fields.first()) else { return };
    let cells = (1..=count).flat_map(|columns| [false, true].map(|beside| Cell::new(first, count, columns, beside)));
    let Some(cell) = cells.max_by(|a, b| a.scale.total_cmp(&b.scale)) else { return };
    for (index, (field, card)) in fields.into_iter().zip(cards).enumerate() {
        let grid = [(index % cell.columns, cell.columns), (index / cell.columns, count.div_ceil(cell.columns))];
        let [x, y] = [0, 1].map(|axis| {
            let (place, places) = (grid[axis].0 as f32, grid[axis].1 as f32);
            let spare = STAGE[2 + axis] - cell.size[axis] * places;
            let gap = (spare / (places - 1.0).max(1.0)).min(4.0 * GAP);
            (STAGE[axis] + (spare - gap * (places - 1.0)) / 2.0 + (cell.size[axis] + gap) * place).round()
        });
        scene.inset([x + cell.field[0], y + cell.field[1]], cell.scale, field);
        scene.inset([x + cell.card[0], y + cell.card[1]], 1.0, card::draw(card, [cell.card[2], cell.card[3]]));
    }
}
