//! Checks a player as written, before anything is stored, sent or started.

use reqwest::Url;
use shotclock_core::call::Spec;
use shotclock_core::{Error, Result};
use shotclock_wording::{Message, message};

use crate::adapter::template_uses;
use crate::keys::{Keys, holds_a_key, is_variable_name, names_a_secret};
use crate::provider::{Provider, base_url, is_exec, is_own};

/// Says what the user must agree to before this player, read from a file, is used.
pub fn trust_needed(spec: &Spec) -> Option<Message> {
    let shown = |text: &str| text.escape_debug().to_string();
    let name = shown(&spec.name);
    if is_exec(spec) {
        let command = shown(spec.model.as_deref()?);
        return Some(message!("trust-command", name, command));
    }
    let provider = Provider::of(spec).ok()?;
    let url = base_url(spec, provider).ok()?;
    let is_usual = |variable: &&str| is_own(provider, &url) && provider.key_variables.contains(variable);
    let unusual_key = spec.text("key_env").filter(|variable| !is_usual(variable));
    let in_headers = spec.family("header_env.").map(|(_, variable)| variable);
    let both = |first, last| message!("list-and-last", first, last);
    let sent = unusual_key.into_iter().chain(in_headers).map(shown);
    let variables = sent.map(Message::verbatim).reduce(both);
    let values = variables.map(|variables| message!("trust-value", variables));
    // Any file at all would pass for a template that refers to nothing.
    let file = spec.text("prompt").filter(|_| !template_uses(spec, "state"));
    let file = file.map(|path| message!("trust-text", path = shown(path)));
    let things = values.into_iter().chain(file).reduce(both)?;
    Some(message!("trust-sending", name, things, url = url.as_str()))
}

/// Refuses a player that holds a secret, without repeating it. Players are stored as written.
pub fn storable(spec: &Spec) -> Result<()> {
    refuse_any_text(spec, holds_a_key)?;
    let mut secrets = spec
        .options
        .iter()
        .filter_map(|(key, value)| secret_in_option(key, value));
    secrets.next().map_or(Ok(()), |why| Err(spec.error(why)))
}

/// Refuses a player that spells out one of the user's keys, whatever that key looks like.
pub fn require_no_key(spec: &Spec, keys: &Keys) -> Result<()> {
    let keys = keys.shared_by([spec]);
    refuse_any_text(spec, |text| keys.secrets().any(|secret| text.contains(secret)))
}

/// The error names no player, since the key may be in the name.
fn refuse_any_text(spec: &Spec, is_key: impl Fn(&str) -> bool) -> Result<()> {
    let head = [&spec.name, &spec.kind].into_iter().chain(&spec.model);
    let options = spec.options.keys().chain(spec.options.values());
    if head.chain(options).chain(&spec.template).any(|text| is_key(text)) {
        return Err(Error::Input(message!("secret-in-player")));
    }
    Ok(())
}

/// Explains why an option cannot be stored, if it holds a secret.
fn secret_in_option(option: &str, value: &str) -> Option<Message> {
    let (family, member) = option.split_once('.').unwrap_or((option, ""));
    Some(match family {
        "key_env" | "header_env" if !is_variable_name(value) => message!("secret-as-variable", family),
        "key_env" | "header_env" | "token_field" => return None,
        "header" if is_secret_name(member) || value.to_lowercase().starts_with("bearer ") => {
            message!("secret-in-header", option, member)
        }
        "url" if url_holds_a_secret(value) => message!("secret-in-url"),
        "body" if body_holds_a_secret(member, value) => message!("secret-in-body"),
        _ if is_secret_name(family) => message!("secret-as-option", family),
        _ => return None,
    })
}

/// Azure's signed URLs carry their secret as `sig` or `code`.
fn is_secret_name(name: &str) -> bool {
    names_a_secret(name) || ["sig", "code"].contains(&&*name.to_lowercase())
}

fn url_holds_a_secret(text: &str) -> bool {
    // A URL that does not parse is checked too, because the error about it would be stored or shown.
    let after_scheme = text.split_once("//").map_or(text, |(_, rest)| rest);
    let authority = after_scheme.split('/').next().unwrap_or_default();
    let has_secret =
        |url: Url| url.authority().contains('@') || url.query_pairs().any(|(name, _)| is_secret_name(&name));
    authority.contains('@') || Url::parse(text).is_ok_and(has_secret)
}

fn body_holds_a_secret(field: &str, value: &str) -> bool {
    let text = format!("{field} {value}").to_lowercase();
    let names = ["api_key", "apikey", "api-key", "access_token", "password"];
    names.iter().any(|name| text.contains(name))
}
