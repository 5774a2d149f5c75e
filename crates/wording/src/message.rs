//! Something to say, as data.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, io};

use fluent_bundle::FluentArgs;
use serde::{Deserialize, Serialize};

use crate::catalogue::{Bundle, Language, word};

/// A stable id and its arguments. Displaying it gives its English wording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Message {
    /// The id that the files in `languages/` word.
    pub id: Cow<'static, str>,
    /// The values that the wording refers to, by name.
    pub arguments: BTreeMap<Cow<'static, str>, Argument>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(untagged)]
pub enum Argument {
    /// Text that is the same in every language, such as a name or a rounded figure.
    Text(String),
    /// A number of things, which decides between singular and plural.
    Count(u64),
    /// A phrase that is worded in the same language.
    Phrase(Message),
}

/// Makes a [`Message`], as in `message!("verdict-ahead", leader, others = list(&names))`.
#[macro_export]
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Message::new($id)$(.with(stringify!($name), $crate::message!(@value $name $($value)?)))*
    };
}

impl Message {
    /// A message with no arguments yet.
    pub fn new(id: &'static str) -> Self {
        Self {
            id: id.into(),
            arguments: BTreeMap::new(),
        }
    }

    /// A text that is shown as it is in every language.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self::new("verbatim").with("text", text.into())
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.insert(name.into(), value.into());
        self
    }

    pub fn in_language(&self, language: Language) -> String {
        self.worded(language.bundle())
    }

    /// Words it with the names of the page's fields in place of flags.
    pub fn for_page(&self, language: Language) -> String {
        self.worded(language.page_bundle())
    }

    /// Finds the message with this id, which is this one or a phrase in it.
    pub fn find(&self, id: &str) -> Option<&Self> {
        let mut phrases = self.arguments.values().filter_map(|argument| match argument {
            Argument::Phrase(phrase) => Some(phrase),
            _ => None,
        });
        if self.id == id {
            Some(self)
        } else {
            phrases.find_map(|phrase| phrase.find(id))
        }
    }

    /// Changes every text in it that is the same in all languages, such as to blank keys out.
    pub fn map_text(mut self, change: &impl Fn(&str) -> String) -> Self {
        for argument in self.arguments.values_mut() {
            match argument {
                Argument::Text(text) => *text = change(text),
                Argument::Phrase(phrase) => *phrase = phrase.clone().map_text(change),
                Argument::Count(_) => {}
            }
        }
        self
    }

    fn worded(&self, bundle: &Bundle) -> String {
        let mut arguments = FluentArgs::new();
        for (name, argument) in &self.arguments {
            match argument {
                Argument::Text(text) => arguments.set(name.as_ref(), text.as_str()),
                Argument::Count(count) => arguments.set(name.as_ref(), *count),
                Argument::Phrase(phrase) => arguments.set(name.as_ref(), phrase.worded(bundle)),
            }
        }
        word(bundle, &self.id, &arguments)
    }
}

impl Argument {
    pub fn into_message(self) -> Message {
        match self {
            Self::Phrase(phrase) => phrase,
            value => Message::new("verbatim").with("text", value),
        }
    }

    /// Words the value by itself, as in a table's cell.
    pub fn into_words(self, language: Language) -> String {
        match self {
            Self::Text(text) => text,
            Self::Count(count) => Message::new("verbatim").with("text", count).in_language(language),
            Self::Phrase(phrase) => phrase.in_language(language),
        }
    }
}

impl Language {
    pub fn lines(self, messages: &[Message]) -> Vec<String> {
        messages.iter().map(|message| message.in_language(self)).collect()
    }
}

/// One message in every language, for a reader who can switch between them.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Translations {
    en: String,
    ja: String,
}

impl From<Message> for Translations {
    fn from(message: Message) -> Self {
        Self {
            en: message.in_language(Language::English),
            ja: message.in_language(Language::Japanese),
        }
    }
}

/// A message that JSON gives as its English text.
#[derive(Clone, Debug, PartialEq, ts_rs::TS)]
#[ts(as = "String")]
pub struct Worded(pub Message);

impl Serialize for Worded {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_language(Language::English))
    }
}

impl std::error::Error for Message {}

impl From<&Path> for Argument {
    fn from(path: &Path) -> Self {
        Self::Text(path.display().to_string())
    }
}

impl From<io::Error> for Argument {
    fn from(error: io::Error) -> Self {
        Self::Text(error.to_string())
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&String> for Argument {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<u64> for Argument {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<Message> for Argument {
    fn from(phrase: Message) -> Self {
        Self::Phrase(phrase)
    }
}
