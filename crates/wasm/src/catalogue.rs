//! What the page's forms offer.

use serde::Serialize;
use shotclock_core::{Colour, Controls, Rules, palette};
use shotclock_games::GAMES;
use shotclock_games::tetris::bot;

/// The games, the players' colours and what the Tetris bot contest needs.
#[derive(Serialize, ts_rs::TS)]
pub struct Catalogue {
    games: Vec<Game>,
    colours: Vec<Colour>,
    /// The name and text of each prompt that asks a model for a bot.
    prompts: Vec<(&'static str, &'static str)>,
    /// The name and code of each example bot.
    examples: Vec<(&'static str, &'static str)>,
    /// The script that runs a bot.
    host: &'static str,
}

#[derive(Serialize, ts_rs::TS)]
struct Game {
    name: &'static str,
    controls: Option<Controls>,
    styles: Vec<&'static str>,
    settings: Vec<Setting>,
}

/// A whole number that users may set in a game.
#[derive(Serialize, ts_rs::TS)]
struct Setting {
    key: &'static str,
    default: u32,
    /// Whether raising another setting raises the default.
    grows: bool,
    min: u32,
    max: u32,
}

impl Catalogue {
    pub fn new() -> Self {
        Self {
            games: GAMES.iter().copied().map(game).collect(),
            colours: (0..8).map(palette::player).collect(),
            prompts: bot::PROMPTS.to_vec(),
            examples: bot::EXAMPLES.to_vec(),
            host: bot::HOST,
        }
    }
}

fn game(rules: &Rules) -> Game {
    Game {
        name: rules.name,
        controls: rules.controls,
        styles: rules.styles.to_vec(),
        settings: rules.settings.iter().map(setting).collect(),
    }
}

fn setting(setting: &shotclock_core::Setting) -> Setting {
    Setting {
        key: setting.key,
        default: setting.default,
        grows: setting.grows_with.is_some(),
        min: *setting.range.start(),
        max: *setting.range.end(),
    }
}
