//! What the page's forms offer.

use serde_json::{Value, json};
use shotclock_core::{Rules, Setting, palette};
use shotclock_games::GAMES;
use shotclock_games::tetris::bot;

pub fn catalogue() -> Value {
    json!({
        "games": GAMES.iter().copied().map(game).collect::<Value>(),
        "colours": (0..8).map(palette::player).collect::<Vec<_>>(),
        "prompts": bot::PROMPTS,
        "examples": bot::EXAMPLES,
        "host": bot::HOST,
    })
}

fn game(rules: &Rules) -> Value {
    let setting = |Setting { key, default, range, help }: &Setting| json!({"key": key, "default": default, "min": range.start(), "max": range.end(), "help": help});
    json!({
        "name": rules.name,
        "clock": rules.default_clock,
        "styles": rules.styles,
        "settings": rules.settings.iter().map(setting).collect::<Value>(),
    })
}
