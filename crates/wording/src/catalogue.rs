//! The wording of each message id, in each language.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::Deserialize;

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
            "phrases",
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

/// A language that messages can be worded in. English stands in for any message that another one lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ts_rs::TS)]
pub enum Language {
    /// English.
    #[default]
    #[serde(rename = "en")]
    English,
    /// Japanese.
    #[serde(rename = "ja")]
    Japanese,
}

impl Language {
    pub(crate) fn word(self, id: &str, arguments: &FluentArgs) -> String {
        let bundle = if self == Self::Japanese && JAPANESE.has_message(id) {
            &JAPANESE
        } else {
            &ENGLISH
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
