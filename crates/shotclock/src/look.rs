//! The user's choices of how reports and videos look.

use std::collections::BTreeMap;
use std::{fs, io};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use shotclock_core::{Colour, Error, PlayerColours, Result};
use shotclock_wording::Language;

/// This file, in the folder where a command is given, fixes players' colours.
const COLOURS_FILE: &str = "shotclock-colours.toml";

#[derive(Args)]
pub struct LanguageArgs {
    /// The language of verdicts, tables, charts and videos [default: the locale's, but en for JSON and CSV]
    #[arg(long, value_parser = PossibleValuesParser::new(["en", "ja"]).try_map(|code| code.parse::<Language>()))]
    pub lang: Option<Language>,
}

impl LanguageArgs {
    /// The language of what a person reads.
    pub fn for_people(&self) -> Language {
        self.lang.unwrap_or_else(Language::of_locale)
    }

    /// The language of what is printed. A script's input must not change with the locale.
    pub fn for_output(&self, is_for_scripts: bool) -> Language {
        if is_for_scripts {
            self.lang.unwrap_or_default()
        } else {
            self.for_people()
        }
    }
}

/// Reads the colours that the user has fixed, if any.
pub fn fixed_colours() -> Result<PlayerColours> {
    let bad = |why: &str| {
        Error::Input(format!(
            "{COLOURS_FILE}: {why}; write each line as \"NAME\" = \"#d97757\""
        ))
    };
    let text = match fs::read_to_string(COLOURS_FILE) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(PlayerColours::default()),
        text => text.map_err(|why| bad(&why.to_string()))?,
    };
    let written: BTreeMap<String, String> = toml::from_str(&text).map_err(|why| bad(why.message()))?;
    let read = |(name, hex): (String, String)| match Colour::from_hex(&hex) {
        Some(colour) => Ok((name, colour)),
        None => Err(bad(&format!("`{hex}` is not a colour"))),
    };
    written.into_iter().map(read).collect::<Result<_>>().map(PlayerColours)
}

/// Fails unless pictures can be drawn in a language.
pub fn require_font(language: Language) -> Result<()> {
    if language == Language::English || shotclock_raster::has_japanese_font() {
        return Ok(());
    }
    let why = "Japanese pictures need a Japanese font, and this system has none; install one, such as Noto Sans CJK (fonts-noto-cjk on Debian), or give --lang en";
    Err(Error::Input(why.into()))
}
