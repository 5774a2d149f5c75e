//! The wording of each message id, in each language.

use std::str::FromStr;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

use crate::numbers::whole;

type Bundle = FluentBundle<FluentResource>;

/// The text of each of a language's files. An id never changes its meaning, since scripts may rely on it.
macro_rules! files {
    ($language:literal) => {
        files!(
            $language:
            "bots",
            "charts",
            "conditions",
            "definitions",
            "experiments",
            "explanations",
            "labels",
            "logs",
            "matches",
            "phrases",
            "planning",
            "simulators",
            "tables",
            "verdicts"
        )
    };
    ($language:literal: $($topic:literal),*) => {
        &[$(include_str!(concat!("../languages/", $language, "/", $topic, ".ftl"))),*]
    };
}

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle("en", files!("en")));
static JAPANESE: LazyLock<Bundle> = LazyLock::new(|| bundle("ja", files!("ja")));

/// A language that messages can be worded in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub enum Language {
    /// English.
    #[default]
    #[serde(rename = "en")]
    English,
    /// Japanese.
    #[serde(rename = "ja")]
    Japanese,
}

impl FromStr for Language {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        match code {
            "en" => Ok(Self::English),
            "ja" => Ok(Self::Japanese),
            _ => Err(format!("`{}` is not a language; use en or ja", code.escape_debug())),
        }
    }
}

impl Language {
    /// The language of the user's locale, by the order of precedence that POSIX gives its variables.
    pub fn of_locale() -> Self {
        let values = ["LC_ALL", "LC_MESSAGES", "LANG"].map(|name| std::env::var(name).unwrap_or_default());
        let locale = values.iter().find(|value| !value.is_empty());
        let code = locale.and_then(|locale| locale.split(['_', '-', '.']).next());
        code.and_then(|code| code.parse().ok()).unwrap_or_default()
    }

    /// Joins sentences into a paragraph.
    pub fn paragraph(self, sentences: &[String]) -> String {
        sentences.join(if self == Self::Japanese { "" } else { " " })
    }

    pub(crate) fn word(self, id: &str, arguments: &FluentArgs) -> String {
        let bundle = match self {
            Self::English => &ENGLISH,
            Self::Japanese => &JAPANESE,
        };
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        let mut errors = Vec::new();
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(arguments), &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "cannot word `{id}`: {errors:?}");
        text.map_or_else(|| id.to_owned(), |text| text.into_owned())
    }
}

fn bundle(language: &str, files: &[&str]) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language.parse().expect("the language's code is valid")]);
    // The marks that isolate an argument's direction would end up in terminals and spreadsheets.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::Number(number) => Some(whole(number.value as u64)),
        _ => None,
    }));
    let resource = FluentResource::try_new(files.concat()).expect("the language's files are valid");
    bundle.add_resource(resource).expect("no id is given twice");
    bundle
}
