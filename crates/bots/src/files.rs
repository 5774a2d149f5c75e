//! Finds the bots that players name, and reads them.

use std::fs;
use std::path::{Path, PathBuf};

use shotclock_core::{BotSupport, Error, Result, unknown};
use shotclock_players::{Spec, read_text};
use shotclock_record::BotFile;
use shotclock_wording::message;

pub const FILE_KIND: &str = "bot";
/// The kind of player that is one of the bots that come with Shotclock.
pub const EXAMPLE_KIND: &str = "example";

const EXTENSIONS: [&str; 8] = ["js", "mjs", "cjs", "ts", "md", "markdown", "txt", "html"];

/// Rewrites each player that is a path, taken from `base`, as `bot:PATH`. A folder is replaced by the bots in it.
/// `is_kind` says whether a word is a kind of player.
pub fn locate(specs: Vec<Spec>, base: &Path, is_kind: fn(&str) -> bool) -> Result<Vec<Spec>> {
    let mut located = Vec::new();
    for spec in specs {
        let Some(path) = path_in(&spec, base, is_kind(&spec.kind)) else {
            located.push(spec);
            continue;
        };
        let bot_at = |path: PathBuf| Spec {
            kind: FILE_KIND.into(),
            model: Some(path.display().to_string()),
            ..spec.clone()
        };
        match path.is_dir() {
            true if spec.name.is_empty() => located.extend(bots_in(&path)?.into_iter().map(bot_at)),
            true => return Err(spec.error(message!("bots-folder-named"))),
            false => located.push(bot_at(path)),
        }
    }
    Ok(located)
}

/// A kind's name wins over a file's, so a folder called `cpu` must be written `./cpu`.
fn path_in(spec: &Spec, base: &Path, names_a_kind: bool) -> Option<PathBuf> {
    if spec.kind.eq_ignore_ascii_case(FILE_KIND) && spec.model.is_some() {
        return spec.model.as_ref().map(|path| base.join(path));
    }
    // A path with a colon, as on Windows, has been read as a kind and a model.
    let path = base.join(
        spec.model
            .iter()
            .fold(spec.kind.clone(), |head, tail| format!("{head}:{tail}")),
    );
    let is_a_path = match names_a_kind {
        true => spec.kind == FILE_KIND && path.exists(),
        false => path.exists() || has_extension(&path) || spec.kind.contains(['/', '\\']),
    };
    is_a_path.then_some(path)
}

fn has_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn bots_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|why| Error::Input(message!("bots-folder-unreadable", folder, why)))?;
    paths.retain(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        has_extension(path) && path.is_file() && !stem.starts_with('.') && !stem.eq_ignore_ascii_case("readme")
    });
    paths.sort();
    if paths.is_empty() {
        return Err(Error::Input(message!("bots-folder-empty", folder)));
    }
    Ok(paths)
}

/// Reads the bot that a [located](locate) player names, if it names one.
pub fn read_bot(spec: &Spec, support: Option<&BotSupport>) -> Result<Option<BotFile>> {
    let name = spec.model.as_deref().unwrap_or_default();
    let file = match spec.kind.as_str() {
        FILE_KIND if name.is_empty() => return Err(spec.error(message!("bot-no-file"))),
        FILE_KIND => read_file(name.as_ref())?,
        EXAMPLE_KIND => {
            let examples = support.map_or(&[][..], |support| support.examples);
            let found = examples.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
            let not_found = || Error::Input(unknown(EXAMPLE_KIND, name, examples.iter().map(|(name, _)| name)));
            let (name, text) = found.ok_or_else(not_found)?;
            BotFile {
                path: format!("{EXAMPLE_KIND}:{name}"),
                text: (*text).to_owned(),
            }
        }
        _ => return Ok(None),
    };
    spec.allow_only(&[])?;
    Ok(Some(file))
}

pub(crate) fn read_file(path: &Path) -> Result<BotFile> {
    Ok(BotFile {
        path: path.display().to_string(),
        text: read_text(path)?,
    })
}
