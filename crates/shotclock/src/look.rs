//! The user's choices of how reports and videos look.

use std::collections::BTreeMap;
use std::{fs, io};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use shotclock_core::{Colour, Error, PlayerColours, Result};
use shotclock_wording::{Argument, Language, message};

/// The file that fixes players' colours, in the folder where a command is given.
const COLOURS_FILE: &str = "shotclock-colours.toml";

#[derive(Args)]
pub struct LanguageArgs {
    /// The language of verdicts, tables, charts and videos [default: the locale's, but en for JSON and CSV]
    #[arg(long, value_parser = PossibleValuesParser::new(["en", "ja"]).try_map(|code| code.parse::<Language>()))]
    pub lang: Option<Language>,
}

impl LanguageArgs {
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

pub fn fixed_colours() -> Result<PlayerColours> {
    let bad = |why: Argument| Error::Input(message!("colours-bad-file", file = COLOURS_FILE, why));
    let text = match fs::read_to_string(COLOURS_FILE) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(PlayerColours::default()),
        text => text.map_err(|why| bad(why.into()))?,
    };
    let written: BTreeMap<String, String> = toml::from_str(&text).map_err(|why| bad(why.message().into()))?;
    let read = |(name, hex): (String, String)| match Colour::from_hex(&hex) {
        Some(colour) => Ok((name, colour)),
        None => Err(bad(message!("colours-bad-colour", hex).into())),
    };
    written.into_iter().map(read).collect::<Result<_>>().map(PlayerColours)
}

pub fn require_font(language: Language) -> Result<()> {
    if language == Language::English || shotclock_raster::has_japanese_font() {
        return Ok(());
    }
    Err(Error::Input(message!("video-no-font")))
}
