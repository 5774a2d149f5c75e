//! Checks a player as written, before anything is stored, sent or started.

use reqwest::Url;

use crate::adapter::template_uses;
use crate::address::{base_url, is_own};
use crate::error::SetupError;
use crate::keys::Keys;
use crate::provider::{Provider, is_exec};
use crate::secrets::{self, RANDOM_RUN_LENGTH, holds_a_key};
use crate::spec::Spec;

const USE_A_VARIABLE: &str = "players are stored in run files, so put it in a variable and name that with";

/// Says what the user must agree to before this player, read from a file, is used.
pub fn trust_needed(spec: &Spec) -> Option<String> {
    let name = spec.name.escape_debug();
    if is_exec(spec) {
        return Some(format!(
            "player `{name}` runs the command `{}`",
            spec.model.as_deref()?.escape_debug()
        ));
    }
    let provider = Provider::of(spec).ok()?;
    let url = base_url(spec, provider).ok()?;
    let is_usual = |variable: &&str| is_own(provider, &url) && provider.key_variables.contains(variable);
    let unusual_key = spec.text("key_env").filter(|variable| !is_usual(variable));
    let in_headers = spec.family("header_env.").map(|(_, variable)| variable);
    let sent: Vec<_> = unusual_key.into_iter().chain(in_headers).collect();
    let variables = (!sent.is_empty()).then(|| format!("the value of {}", sent.join(" and ").escape_debug()));
    // Any file at all would pass for a template that refers to nothing.
    let file = spec.text("prompt").filter(|_| !template_uses(spec, "state"));
    let file = file.map(|path| format!("the text of {}", path.escape_debug()));
    let things: Vec<String> = variables.into_iter().chain(file).collect();
    (!things.is_empty()).then(|| format!("player `{name}` sends {} to {url}", things.join(" and ")))
}

/// Refuses a player that holds a secret, without repeating it. Players are stored as written.
pub fn storable(spec: &Spec) -> Result<(), SetupError> {
    if texts(spec).any(|text| holds_a_key(text)) {
        return Err(key_in_player());
    }
    match spec
        .options
        .iter()
        .find_map(|(option, value)| secret_in_option(option, value))
    {
        Some(why) => Err(spec.error(why)),
        None => Ok(()),
    }
}

/// Refuses a player that spells out one of the user's keys, whatever that key looks like.
pub fn require_no_key(spec: &Spec, keys: &Keys) -> Result<(), SetupError> {
    let keys = keys.shared_by([spec]);
    let holds_one = keys
        .secrets()
        .any(|secret| texts(spec).any(|text| text.contains(secret)));
    if holds_one { Err(key_in_player()) } else { Ok(()) }
}

/// Explains why an option cannot be stored, if it holds a secret.
fn secret_in_option(option: &str, value: &str) -> Option<String> {
    let (family, member) = option.split_once('.').unwrap_or((option, ""));
    Some(match family {
        "key_env" | "header_env" if !is_variable_name(value) => {
            format!("`{family}` takes the name of a variable, such as MY_API_KEY, and not the key itself")
        }
        "key_env" | "header_env" | "token_field" => return None,
        "header" if names_a_secret(member) || value.to_lowercase().starts_with("bearer ") => {
            format!("`{option}` looks like a secret; {USE_A_VARIABLE} `header_env.{member}=`")
        }
        "url" if url_holds_a_secret(value) => {
            format!("`url` holds a user, password or key; {USE_A_VARIABLE} `key_env=`")
        }
        "body" if body_holds_a_secret(member, value) => format!("`body` holds a key; {USE_A_VARIABLE} `key_env=`"),
        _ if names_a_secret(family) => format!("a key cannot be given as `{family}`; {USE_A_VARIABLE} `key_env=`"),
        _ => return None,
    })
}

/// The error names no player, since the key may be in the name.
fn key_in_player() -> SetupError {
    let fix = format!("{USE_A_VARIABLE} `key_env=`, or have your program read it");
    SetupError(format!("a player holds what looks like a key; {fix}"))
}

/// Every piece of text in a player.
fn texts(spec: &Spec) -> impl Iterator<Item = &String> {
    [&spec.name, &spec.kind]
        .into_iter()
        .chain(&spec.model)
        .chain(spec.options.keys())
        .chain(spec.options.values())
        .chain(&spec.template)
}

/// Azure's signed URLs carry their secret as `sig` or `code`.
fn names_a_secret(name: &str) -> bool {
    secrets::names_a_secret(name) || ["sig", "code"].contains(&&*name.to_lowercase())
}

/// A long run with digits or small letters in it is a key that happens to be spelt like a name.
fn is_variable_name(text: &str) -> bool {
    let is_unusual = |character: char| character.is_ascii_digit() || character.is_ascii_lowercase();
    let is_random = |run: &str| run.len() >= RANDOM_RUN_LENGTH && run.contains(is_unusual);
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || character == '_')
        && !text.split('_').any(is_random)
}

fn url_holds_a_secret(text: &str) -> bool {
    // A URL that does not parse is checked too, because the error about it would be stored or shown.
    let after_scheme = text.split_once("//").map_or(text, |(_, rest)| rest);
    let authority = after_scheme.split('/').next().unwrap_or_default();
    let has_secret =
        |url: Url| url.authority().contains('@') || url.query_pairs().any(|(name, _)| names_a_secret(&name));
    authority.contains('@') || Url::parse(text).is_ok_and(has_secret)
}

fn body_holds_a_secret(field: &str, value: &str) -> bool {
    let text = format!("{field} {value}").to_lowercase();
    ["api_key", "apikey", "api-key", "access_token", "password"]
        .iter()
        .any(|name| text.contains(name))
}
