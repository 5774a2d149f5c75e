//! One player's panel. It shows as much as its size allows.

use shotclock_core::palette::{BAD, GOOD, INK, MUTED, NIGHT, PANEL, RULE};
use shotclock_core::{Colour, Font, Point, Scene};
use shotclock_wording::{Language, failure, label, message, whole};

use crate::hud::{Card, LastMove, Pick, Timing};

/// A card that is wider than this has three columns.
pub const WIDE: f32 = 900.0;

/// A card that is narrower than this has its score below its name, and not beside it.
const NARROW: f32 = 290.0;
/// A name is made smaller down to this size, and then goes on in another line.
const SMALLEST_NAME: f32 = 14.0;
const MOST_NAME_LINES: usize = 3;

const PADDING: f32 = 18.0;
const COLUMN_GAP: f32 = 48.0;
const ROW: f32 = 24.0;

const LABEL: Font = Font::new(14.0, MUTED);
const VALUE: Font = Font::new(14.0, INK).bold();
const SCORE: Font = Font::new(28.0, INK).bold();

/// A strip of a card. It is filled from the top, and leaves out whatever does not fit.
struct Column<'a> {
    scene: &'a mut Scene,
    language: Language,
    left: f32,
    width: f32,
    /// The last baseline.
    y: f32,
}

pub fn draw(card: &Card, [width, height]: Point, language: Language) -> Scene {
    let mut scene = Scene::new(width, height, NIGHT);
    scene.rect([0.0, 0.0, width, height], 10.0, PANEL);
    scene.rect([0.0, 14.0, 4.0, 42.0], 0.0, card.player.badge.colour);
    let padding = if width < NARROW { 12.0 } else { PADDING };
    let inner_width = width - 2.0 * padding;
    let columns = if width > WIDE { 3.0 } else { 1.0 };
    let mut column = Column {
        scene: &mut scene,
        language,
        left: padding,
        width: (inner_width + COLUMN_GAP) / columns - COLUMN_GAP,
        y: 0.0,
    };
    if width < NARROW {
        column.stack(card);
        return scene;
    }
    column.name(card);
    if columns > 1.0 {
        // What changes least comes first, so that a painter can cache it.
        column.y += 22.0;
        column.latency(card);
        column.shift(1.0);
        column.decision(card);
        column.shift(1.0);
        column.captions(card);
        column.shift(-2.0);
    } else if height < 180.0 {
        column.y += 2.0;
        column.summary(card);
    } else {
        column.y += if column.is_tall() { 80.0 } else { 4.0 };
        column.latency(card);
        column.divider();
        column.decision(card);
        column.y = column.y.max(height - 32.0 - ROW * card.captions.len() as f32);
        column.divider();
        column.captions(card);
    }
    column.score(card);
    scene
}

/// Writes the score with commas between thousands. It is cut and not rounded, so 99.9% never reads as 100.
fn score(card: &Card) -> String {
    let written = format!("{:.9}", card.score.abs());
    let (digits, fraction) = written.split_once('.').unwrap_or((&written, ""));
    let digits = digits.parse().map_or_else(|_| digits.to_owned(), whole);
    let sign = if card.score < 0.0 { "-" } else { "" };
    match fraction.get(..card.score_decimals) {
        None | Some("") => format!("{sign}{digits}"),
        Some(decimals) => format!("{sign}{digits}.{decimals}"),
    }
}

/// A built-in player's delay is never called a latency, since it was not measured.
fn latency(card: &Card, language: Language) -> Option<(String, String)> {
    let name = match card.player.timing {
        Timing::Measured => message!("fact-latency"),
        Timing::Simulated => message!("fact-simulated-delay"),
    };
    let ms = card.latency_ms?;
    let decimals = usize::from(ms < 10.0);
    Some((name.in_language(language), format!("{ms:.decimals$} ms")))
}

fn failure_words(decision: &LastMove, language: Language) -> (String, Colour) {
    match decision {
        LastMove::Failed(how) => (failure(how.name()).in_language(language), BAD),
        _ => ("–".to_owned(), MUTED),
    }
}

fn percent(probability: f64) -> String {
    format!("{:.0}%", 100.0 * probability)
}

/// Writes the chosen option's id, with the probability that the player gave it.
fn answer(pick: &Pick) -> String {
    match pick.probability(&pick.id) {
        Some(probability) => format!("{} {}", pick.id, percent(probability)),
        None => pick.id.clone(),
    }
}

/// Breaks a name into lines that fit, after a separator where there is one. Only the last line can be cut short.
fn wrap(name: &str, font: Font, room: f32, most_lines: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = name;
    while lines.len() + 1 < most_lines && font.width(rest) > room {
        let ends = rest.char_indices().map(|(start, _)| start);
        let end = ends
            .take_while(|&end| font.width(&rest[..end]) <= room)
            .last()
            .unwrap_or(0);
        let separator = rest[..end]
            .rfind([' ', '-', ':', ',', '/', '_'])
            .filter(|&at| at > end / 2);
        let (line, after) = rest.split_at(separator.map_or(end, |at| at + 1));
        lines.push(line.to_owned());
        rest = after;
    }
    lines.push(font.fit(rest, room));
    lines
}

impl Column<'_> {
    fn is_tall(&self) -> bool {
        self.scene.height > 500.0
    }

    /// Goes to the top of another column.
    fn shift(&mut self, columns: f32) {
        self.left += columns * (self.width + COLUMN_GAP);
        self.y = 10.0;
    }

    /// Moves down to a new baseline, and returns whether there is room for it.
    fn advance(&mut self, by: f32) -> bool {
        self.y += by;
        self.y <= self.scene.height - 10.0
    }

    /// Writes a text at each end of the current line. The left one is cut short first.
    fn pair(&mut self, (left, left_font): (&str, Font), (right, right_font): (&str, Font)) {
        let right = right_font.fit(right, self.width * 0.8);
        let room = self.width - right_font.width(&right) - 8.0;
        let left_font = left_font.shrunk(left, room, 10.0);
        let left = left_font.fit(left, room);
        self.scene.text([self.left, self.y], left, left_font);
        self.scene
            .text([self.left + self.width, self.y], right, right_font.right());
    }

    fn divider(&mut self) {
        if self.advance(14.0 + ROW) {
            self.scene.rect([self.left, self.y - ROW, self.width, 1.0], 0.0, RULE);
        }
        self.y -= ROW;
    }

    fn label(&self, name: &str) -> String {
        label(name).in_language(self.language)
    }

    /// Writes the player's name from the top, in as many lines as it needs of those allowed.
    fn name_lines(&mut self, card: &Card, room: f32, most_lines: usize) -> usize {
        let badge = &card.player.badge;
        let name = message!("player-name", name = &badge.name).in_language(self.language);
        let font = Font::new(22.0, badge.colour).bold().shrunk(&name, room, SMALLEST_NAME);
        let lines = wrap(&name, font, room, most_lines);
        self.y = if lines.len() > 1 { 10.0 } else { 16.0 };
        for line in &lines {
            self.y += 17.0;
            self.scene.text([self.left, self.y], line, font);
        }
        lines.len()
    }

    /// Fills a narrow card: the whole name, the score, and then whatever else fits.
    fn stack(&mut self, card: &Card) {
        self.name_lines(card, self.width, MOST_NAME_LINES);
        // Neighbours' scores are level, however many lines their names take.
        self.y = self.y.max(if self.scene.height > 180.0 { 61.0 } else { 44.0 }) + 28.0;
        let unit = self.label(&card.score_label);
        let score = score(card);
        let font = Font::new(26.0, INK)
            .bold()
            .shrunk(&score, self.width - LABEL.width(&unit) - 8.0, 14.0);
        self.pair((&score, font), (&unit, LABEL));
        self.summary(card);
        self.divider();
        self.captions(card);
    }

    fn name(&mut self, card: &Card) {
        let taken = if self.is_tall() {
            0.0
        } else {
            SCORE.width(&score(card)).max(56.0) + 8.0
        };
        let lines = self.name_lines(card, self.width - taken, 2);
        let small = Font { size: 13.0, ..LABEL };
        let kind = small.fit(&self.label(&card.player.kind), self.width - taken.min(64.0));
        self.scene
            .text([self.left, if lines > 1 { 60.0 } else { 54.0 }], kind, small);
        self.y = 54.0;
    }

    fn score(&mut self, card: &Card) {
        let text = score(card);
        let unit = self.label(&card.score_label);
        if self.is_tall() {
            let font = Font::new(if text.len() > 3 { 40.0 } else { 64.0 }, INK).bold();
            self.scene
                .text([self.left + font.width(&text) + 6.0, 128.0], unit, LABEL);
            self.scene.text([self.left, 128.0], text, font);
        } else {
            let right = self.left + self.width;

            self.scene
                .text([right, 54.0], unit, Font { size: 13.0, ..LABEL }.right());
            self.scene.text([right, 36.0], text, SCORE.right());
        }
    }

    fn latency(&mut self, card: &Card) {
        if self.advance(ROW)
            && let Some((name, value)) = latency(card, self.language)
        {
            self.pair((&name, LABEL), (&value, VALUE));
        }
    }

    /// Writes only the decision and the latency, for a short card.
    fn summary(&mut self, card: &Card) {
        let (decision, colour) = match &card.decision {
            LastMove::Answered(picks) => (picks.iter().map(answer).collect::<Vec<_>>().join(" "), INK),
            other => failure_words(other, self.language),
        };
        let two_lines = self.scene.height >= 116.0;
        let time = latency(card, self.language)
            .filter(|_| !two_lines)
            .map(|(name, value)| format!("{} {value}", name.to_lowercase()));
        if !self.advance(ROW) {
            return;
        }
        self.pair((&decision, VALUE.coloured(colour)), (&time.unwrap_or_default(), LABEL));
        if two_lines {
            self.latency(card);
        }
    }

    fn decision(&mut self, card: &Card) {
        if !self.advance(ROW) {
            return;
        }
        let heading = Font::new(12.0, MUTED).bold();
        let title = message!("card-decision").in_language(self.language);
        let thinking = card
            .thinking
            .then(|| message!("card-thinking").in_language(self.language));
        self.pair(
            (&title, heading),
            (&thinking.unwrap_or_default(), heading.coloured(GOOD)),
        );
        let LastMove::Answered(picks) = &card.decision else {
            let (words, colour) = failure_words(&card.decision, self.language);
            self.advance(ROW + 6.0);
            return self.pair((&words, Font::new(20.0, colour).bold()), ("", VALUE));
        };
        for pick in picks {
            if picks.len() == 1 && pick.options.len() <= 4 {
                self.buttons(pick, card.player.badge.colour);
            } else if self.advance(if self.is_tall() { 33.0 } else { ROW }) {
                let answer_font = VALUE.coloured(card.player.badge.colour);
                self.pair((&pick.heading, LABEL.coloured(INK)), (&answer(pick), answer_font));
            }
            if self.advance(19.0) {
                let font = Font { size: 13.0, ..LABEL };
                self.scene
                    .text([self.left, self.y], font.fit(&pick.text, self.width + PADDING), font);
            }
        }
    }

    /// Draws every option in a row, and highlights the chosen one.
    fn buttons(&mut self, pick: &Pick, colour: Colour) {
        if !self.advance(40.0) {
            return;
        }
        let font = Font::new(12.0, MUTED).bold().centred();
        let count = pick.options.len() as f32;
        let spare = self.width + 5.0 - pick.options.iter().map(|id| font.width(id)).sum::<f32>();
        let mut left = self.left;
        for id in &pick.options {
            let width = font.width(id) + spare / count - 5.0;
            let (fill, colour) = if *id == pick.id {
                (colour, NIGHT)
            } else {
                (RULE.mix(PANEL, 0.3), MUTED)
            };
            self.scene.rect([left, self.y - 28.0, width, 28.0], 6.0, fill);
            self.scene
                .text([left + width / 2.0, self.y - 9.5], id, font.coloured(colour));
            if let Some(probability) = pick.probability(id) {
                self.scene
                    .text([left + width / 2.0, self.y + 14.0], percent(probability), font);
            }
            left += width + 5.0;
        }
        self.y += if pick.probabilities.is_empty() { 2.0 } else { 14.0 };
    }

    fn captions(&mut self, card: &Card) {
        for (label, value) in &card.captions {
            if self.advance(ROW) {
                self.pair((label, LABEL), (value, VALUE));
            }
        }
    }
}
