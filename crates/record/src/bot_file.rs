//! A bot's source as a run keeps it, and the line that says which model wrote it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

const SIGNATURE_START: &str = "<!-- shotclock ";
const SIGNATURE_END: &str = " -->";

/// A bot's file as it was when the run began, so that the run does not depend on the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotFile {
    pub path: String,
    pub text: String,
}

/// The first line of a bot that `shotclock write` saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    pub player: String,
    /// That player's kind and model, such as `anthropic:claude-haiku-4-5`.
    pub model: String,
    /// The player's options that shape its replies, such as `effort`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    pub prompt: String,
    /// Which of that player's samples it is, counting from 1.
    pub sample: u64,
    /// Why there is no reply below the signature, if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

impl BotFile {
    pub fn signature(&self) -> Option<Signature> {
        let line = self.text.trim_start().split(['\r', '\n']).next()?.trim_end();
        serde_json::from_str(line.strip_prefix(SIGNATURE_START)?.strip_suffix(SIGNATURE_END)?).ok()
    }
}

/// Whether these bots were written to more than one prompt. Only then do their names need its hash.
pub fn prompts_differ<'a>(bots: impl IntoIterator<Item = &'a BotFile>) -> bool {
    let prompts = bots.into_iter().filter_map(|bot| Some(bot.signature()?.prompt));
    prompts.collect::<BTreeSet<_>>().len() > 1
}

impl Signature {
    pub fn sign(&self, reply: &str) -> String {
        // Escaped, so that nothing in it ends the comment or reads as a code fence.
        let fields = serde_json::json!(self)
            .to_string()
            .replace('>', "\\u003e")
            .replace("```", "\\u0060``");
        format!("{SIGNATURE_START}{fields}{SIGNATURE_END}\n{reply}\n")
    }

    pub fn fulfils(&self, wanted: &Self) -> bool {
        // A bot that was saved with no options on record may have been written with any.
        let options = if self.options.is_empty() {
            &wanted.options
        } else {
            &self.options
        };
        Self {
            failure: None,
            options: options.clone(),
            ..self.clone()
        } == *wanted
    }

    /// The model that wrote the bot, with its options.
    pub fn author(&self) -> String {
        self.options.iter().fold(self.model.clone(), |author, (key, value)| {
            format!("{author},{key}={value}")
        })
    }

    /// What the bots of this player and prompt are called together.
    pub fn group_label(&self) -> String {
        format!("{} (prompt {})", self.player, self.prompt)
    }
}
