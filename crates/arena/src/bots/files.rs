//! Bots on disk, and the line with which `write` signs them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use shotclock_core::unknown;
use shotclock_games::tetris::bot;
use shotclock_players::{Spec, read_text};

use crate::{Error, Result, roster};

pub(crate) const FILE: &str = "bot";
pub(crate) const EXAMPLE: &str = "example";
pub(crate) const KINDS: [&str; 2] = [FILE, EXAMPLE];

const EXTENSIONS: [&str; 8] = ["js", "mjs", "cjs", "ts", "md", "markdown", "txt", "html"];
const SIGNATURE: (&str, &str) = ("<!-- shotclock ", " -->");

/// A bot's file as it was when the run began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotFile {
    pub path: String,
    pub text: String,
}

/// Who wrote a bot, and from what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Signature {
    pub player: String,
    /// Such as `anthropic:claude-haiku-4-5`.
    pub model: String,
    /// The player's options that shape its replies, such as `effort`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    /// The prompt's hash.
    pub prompt: String,
    pub sample: u64,
    /// Why there is no reply below it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

pub(crate) fn examples() -> impl Iterator<Item = Spec> {
    bot::EXAMPLES.iter().map(|&(name, _)| Spec { kind: EXAMPLE.into(), model: Some(name.into()), ..Spec::default() })
}

/// Spells each path, taken from `base`, as `bot:PATH`, and puts the bots in a folder in its place.
pub(crate) fn locate(specs: Vec<Spec>, base: &Path) -> Result<Vec<Spec>> {
    let mut located = Vec::new();
    for spec in specs {
        let Some(path) = path_in(&spec, base) else {
            located.push(spec);
            continue;
        };
        let at = |path: PathBuf| Spec { kind: FILE.into(), model: Some(path.display().to_string()), ..spec.clone() };
        match path.is_dir() {
            true if spec.name.is_empty() => located.extend(bots_in(&path)?.into_iter().map(at)),
            true => return Err(spec.error("a folder takes no name, since each bot is named after its file").into()),
            false => located.push(at(path)),
        }
    }
    Ok(located)
}

/// A kind's name wins over a file's, so `./cpu` names a folder called `cpu`.
fn path_in(spec: &Spec, base: &Path) -> Option<PathBuf> {
    if spec.kind.eq_ignore_ascii_case(FILE) && spec.model.is_some() {
        return spec.model.as_ref().map(|path| base.join(path));
    }
    let is_kind = roster::kinds().any(|kind| kind.eq_ignore_ascii_case(&spec.kind));
    // A path with a colon, as on Windows, has been read as a kind and a model.
    let path = base.join(spec.model.iter().fold(spec.kind.clone(), |head, tail| format!("{head}:{tail}")));
    let looks_like_one = has_extension(&path) || spec.kind.contains(['/', '\\']);
    (path.exists() && (!is_kind || spec.kind == FILE) || !is_kind && looks_like_one).then_some(path)
}

fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn bots_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|why| Error::Input(format!("cannot read {}: {why}", folder.display())))?;
    paths.retain(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        has_extension(path) && path.is_file() && !stem.starts_with('.') && !stem.eq_ignore_ascii_case("readme")
    });
    paths.sort();
    if paths.is_empty() {
        return Err(Error::Input(format!("{} holds no bot; a bot is a .js, .md or .txt file", folder.display())));
    }
    Ok(paths)
}

impl BotFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.display().to_string(), text: read_text(path)? })
    }

    /// The bot that a located spec names, if it names one.
    pub(crate) fn of(spec: &Spec) -> Result<Option<Self>> {
        let name = spec.model.as_deref().unwrap_or_default();
        let file = match spec.kind.as_str() {
            FILE if name.is_empty() => return Err(spec.error("give its file, as in `bot:mine.js`").into()),
            FILE => Self::read(name.as_ref())?,
            EXAMPLE => {
                let found = bot::EXAMPLES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
                let (name, text) =
                    found.ok_or_else(|| Error::Input(unknown(EXAMPLE, name, bot::EXAMPLES.iter().map(|e| e.0))))?;
                Self { path: format!("{EXAMPLE}:{name}"), text: (*text).to_owned() }
            }
            _ => return Ok(None),
        };
        spec.allow_only(&[])?;
        Ok(Some(file))
    }

    pub(crate) fn signature(&self) -> Option<Signature> {
        let line = self.text.trim_start().split(['\r', '\n']).next()?.trim_end();
        serde_json::from_str(line.strip_prefix(SIGNATURE.0)?.strip_suffix(SIGNATURE.1)?).ok()
    }

    pub(crate) fn group(&self) -> Option<String> {
        self.signature().map(|signed| format!("{} (prompt {})", signed.player, signed.prompt))
    }

    /// The signature needs no removing: JavaScript reads it as a comment.
    pub(super) fn code(&self) -> Result<String, String> {
        self.signature().and_then(|signed| signed.failure).map_or_else(|| bot::extract(&self.text), Err)
    }
}

impl Signature {
    /// Whether a bot with this signature is the one that `wanted` describes.
    pub fn fulfils(&self, wanted: &Self) -> bool {
        // A bot that was saved with no options on record may have been written with any.
        let options = if self.options.is_empty() { &wanted.options } else { &self.options };
        Self { failure: None, options: options.clone(), ..self.clone() } == *wanted
    }

    /// The model that wrote the bot, with its options.
    pub fn author(&self) -> String {
        self.options.iter().fold(self.model.clone(), |author, (key, value)| format!("{author},{key}={value}"))
    }

    /// The text of a bot's file.
    pub fn sign(&self, reply: &str) -> String {
        // Escaped, so that nothing in it ends the comment or reads as a fence.
        let fields = serde_json::json!(self).to_string().replace('>', "\\u003e").replace("```", "\\u0060``");
        format!("{}{fields}{}\n{reply}\n", SIGNATURE.0, SIGNATURE.1)
    }
}
