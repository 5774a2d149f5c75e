//! Checks on a player as written, before anything is stored, sent or started.

use reqwest::Url;

use crate::endpoint::{base_url, is_own};
use crate::keys::{self, holds_a_key};
use crate::provider::{Provider, is_exec};
use crate::{Keys, SetupError, Spec};

const MEND: &str = "players are stored in run files, so put it in a variable and name that";

/// What the user must agree to before this player, read from a file, is used.
pub fn trust_needed(spec: &Spec) -> Option<String> {
    let name = spec.name.escape_debug();
    if is_exec(spec) {
        return Some(format!("player `{name}` runs the command `{}`", spec.model.as_deref()?.escape_debug()));
    }
    let provider = Provider::of(spec).ok()?;
    let url = base_url(spec, provider).ok()?;
    let usual = |variable: &&str| is_own(provider, &url) && provider.key_variables.contains(variable);
    let key = spec.text("key_env").filter(|variable| !usual(variable));
    let sent: Vec<_> = key.into_iter().chain(spec.family("header_env.").map(|(_, variable)| variable)).collect();
    let variables = sent.join(" and ");
    (!sent.is_empty()).then(|| format!("player `{name}` sends the value of {} to {url}", variables.escape_debug()))
}

/// Refuses a player that holds a secret, without repeating it. Players are stored as written.
pub fn storable(spec: &Spec) -> Result<(), SetupError> {
    if texts(spec).any(|text| holds_a_key(text)) {
        return Err(key_in_player());
    }
    for (option, value) in &spec.options {
        let (family, member) = option.split_once('.').unwrap_or((option, ""));
        let complaint = match family {
            "key_env" | "header_env" if !is_variable_name(value) => {
                format!("`{family}` takes the name of a variable, such as MY_API_KEY, and not the key itself")
            }
            "key_env" | "header_env" | "token_field" => continue,
            "header" if names_a_secret(member) || value.to_lowercase().starts_with("bearer ") => {
                format!("`{option}` looks like a secret; {MEND} with `header_env.{member}=`")
            }
            "url" if url_holds_a_secret(value) => {
                format!("`url` holds a user, password or key; {MEND} with `key_env=`")
            }
            "body" if body_holds_a_secret(member, value) => format!("`body` holds a key; {MEND} with `key_env=`"),
            _ if names_a_secret(family) => format!("a key cannot be given as `{family}`; {MEND} with `key_env=`"),
            _ => continue,
        };
        return Err(spec.error(complaint));
    }
    Ok(())
}

/// Refuses a player that spells out one of the user's keys, whatever that looks like.
pub fn require_no_key(spec: &Spec, keys: &Keys) -> Result<(), SetupError> {
    let keys = keys.shared_by([spec]);
    let leaks = keys.secrets().any(|secret| texts(spec).any(|text| text.contains(secret)));
    if leaks { Err(key_in_player()) } else { Ok(()) }
}

/// It names no player, since the key may be in the name.
fn key_in_player() -> SetupError {
    SetupError(format!("a player holds what looks like a key; {MEND} with `key_env=`, or have your program read it"))
}

fn texts(spec: &Spec) -> impl Iterator<Item = &String> {
    [&spec.name, &spec.kind].into_iter().chain(&spec.model).chain(spec.options.keys()).chain(spec.options.values())
}

fn names_a_secret(name: &str) -> bool {
    keys::names_a_secret(name) || ["sig", "code"].contains(&&*name.to_lowercase())
}

/// A long run of letters and digits together is a key that happens to be spelt like a name.
fn is_variable_name(text: &str) -> bool {
    let is_random = |run: &str| run.len() >= 16 && run.contains(|c: char| c.is_ascii_digit() || c.is_ascii_lowercase());
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !text.split('_').any(is_random)
}

fn url_holds_a_secret(text: &str) -> bool {
    let authority = text.split_once("//").map_or(text, |(_, rest)| rest).split('/').next().unwrap_or_default();
    authority.contains('@')
        || Url::parse(text)
            .is_ok_and(|url| url.authority().contains('@') || url.query_pairs().any(|(name, _)| names_a_secret(&name)))
}

fn body_holds_a_secret(field: &str, value: &str) -> bool {
    let text = format!("{field} {value}").to_lowercase();
    ["api_key", "apikey", "api-key", "access_token", "password"].iter().any(|name| text.contains(name))
}
