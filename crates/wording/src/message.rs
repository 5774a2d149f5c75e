//! Something to say, as data.

use std::collections::BTreeMap;
use std::fmt;

use fluent_bundle::FluentArgs;
use serde::Serialize;

use crate::catalogue::Language;

/// A stable id and its arguments. Displaying it gives its English wording.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Message {
    /// The id that the files in `languages/` word.
    pub id: &'static str,
    /// The values that the wording refers to, by name.
    pub arguments: BTreeMap<&'static str, Argument>,
}

/// A value in a message.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
#[serde(untagged)]
pub enum Argument {
    /// Text that is the same in every language, such as a name or a rounded figure.
    Text(String),
    /// A number of things, which decides between singular and plural.
    Count(u64),
    /// A phrase that is worded in the same language.
    Phrase(Message),
}

/// Makes a [`Message`], as in `message!("verdict-ahead", leader = name, others = list(&names))`.
#[macro_export]
macro_rules! message {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($id)$(.with(stringify!($name), $value))*
    };
}

impl Message {
    /// A message with no arguments yet.
    pub fn new(id: &'static str) -> Self {
        Self {
            id,
            arguments: BTreeMap::new(),
        }
    }

    /// A text that is shown as it is in every language.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self::new("verbatim").with("text", text.into())
    }

    /// Adds an argument.
    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.insert(name, value.into());
        self
    }

    /// Words the message.
    pub fn in_language(&self, language: Language) -> String {
        let mut arguments = FluentArgs::new();
        for (name, argument) in &self.arguments {
            match argument {
                Argument::Text(text) => arguments.set(*name, text.as_str()),
                Argument::Count(count) => arguments.set(*name, *count),
                Argument::Phrase(phrase) => arguments.set(*name, phrase.in_language(language)),
            }
        }
        language.word(self.id, &arguments)
    }
}

impl Argument {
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
    /// Words each message.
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

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_language(Language::English))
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

impl From<Message> for Argument {
    fn from(phrase: Message) -> Self {
        Self::Phrase(phrase)
    }
}
