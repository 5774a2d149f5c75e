//! The wording of each message id, in each language.

use std::str::FromStr;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

use crate::numbers::whole;

pub(crate) type Bundle = FluentBundle<FluentResource>;

/// The text of each of a language's files. An id never changes its meaning, since scripts may rely on it.
macro_rules! files {
    ($language:literal) => {
        files!(
            $language:
            "bots",
            "charts",
            "conditions",
            "definitions",
            "errors-bots",
            "errors-cases",
            "errors-commands",
            "errors-games",
            "errors-players",
            "errors-runs",
            "experiments",
            "explanations",
            "flags",
            "labels",
            "logs",
            "matches",
            "page",
            "phrases",
            "planning", "production",
            "simulators",
            "tables",
            "verdicts"
        )
    };
    ($language:literal: $($topic:literal),*) => {
        &[$(include_str!(concat!("../languages/", $language, "/", $topic, ".ftl"))),*]
    };
}

/// Each language's code, its files, and the file that overrides them in the page.
const LANGUAGES: [(&str, &[&str], &str); 2] = [
    ("en", files!("en"), include_str!("../languages/en/fields.ftl")),
    ("ja", files!("ja"), include_str!("../languages/ja/fields.ftl")),
];

/// A language that messages can be worded in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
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

    pub fn paragraph(self, sentences: &[String]) -> String {
        sentences.join(if self == Self::Japanese { "" } else { " " })
    }

    pub(crate) fn bundle(self) -> &'static Bundle {
        static BUNDLES: [OnceLock<Bundle>; 2] = [const { OnceLock::new() }; 2];
        BUNDLES[self as usize].get_or_init(|| self.new_bundle())
    }

    pub(crate) fn page_bundle(self) -> &'static Bundle {
        static BUNDLES: [OnceLock<Bundle>; 2] = [const { OnceLock::new() }; 2];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = self.new_bundle();
            bundle.add_resource_overriding(resource(LANGUAGES[self as usize].2.into()));
            bundle
        })
    }

    fn new_bundle(self) -> Bundle {
        let (code, files, _) = LANGUAGES[self as usize];
        let mut bundle = Bundle::new_concurrent(vec![code.parse().expect("the language's code is valid")]);
        // The marks that isolate an argument's direction would end up in terminals and spreadsheets.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(whole(number.value as u64)),
            _ => None,
        }));
        bundle
            .add_resource(resource(files.concat()))
            .expect("no id is given twice");
        bundle
    }
}

fn resource(text: String) -> FluentResource {
    FluentResource::try_new(text).expect("the language's files are valid")
}

pub(crate) fn word(bundle: &Bundle, id: &str, arguments: &FluentArgs) -> String {
    let pattern = bundle.get_message(id).and_then(|message| message.value());
    let mut errors = Vec::new();
    let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(arguments), &mut errors));
    debug_assert!(text.is_some() && errors.is_empty(), "cannot word `{id}`: {errors:?}");
    text.map_or_else(|| id.to_owned(), |text| text.into_owned())
}
