//! What the page's forms offer.

use serde_json::{Value, json};
use shotclock_core::{Rules, Setting, palette};
use shotclock_games::GAMES;
use shotclock_games::tetris::bot;

/// Describes the games, the players' colours and the Tetris bot contest.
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
    json!({
        "name": rules.name,
        "clock": rules.default_clock,
        "controls": rules.controls,
        "styles": rules.styles,
        "settings": rules.settings.iter().map(setting).collect::<Value>(),
    })
}

fn setting(setting: &Setting) -> Value {
    json!({
        "key": setting.key,
        "default": setting.default,
        "min": setting.range.start(),
        "max": setting.range.end(),
        "help": setting.help,
    })
}
