//! Recognises a secret by its name or by its form.

use super::dotenv::is_name_character;

/// How the providers' keys begin.
const KEY_PREFIXES: &[&str] = &[
    "sk-", "sk_", "AIza", "gsk_", "csk-", "fw_", "tgp_", "hf_", "vck_", "xai-", "ghp_",
];
const SECRET_NAME_ENDINGS: &[&str] = &[
    "key",
    "token",
    "secret",
    "password",
    "passwd",
    "auth",
    "authorization",
    "cookie",
    "signature",
    "credential",
    "credentials",
];
/// A run of this many letters and digits is unlikely to be a word.
const RANDOM_RUN_LENGTH: usize = 16;

/// Whether a variable, header or option with this name would hold a secret.
pub(crate) fn names_a_secret(name: &str) -> bool {
    let name = name.trim_end_matches(|it: char| it.is_ascii_digit()).to_lowercase();
    SECRET_NAME_ENDINGS.iter().any(|ending| name.ends_with(ending)) || ["bearer", "pass", "pat"].contains(&&*name)
}

/// Whether a text has a word in the form of a provider's key.
pub(crate) fn holds_a_key(text: &str) -> bool {
    let mut words = text.split(|character: char| !character.is_ascii_alphanumeric() && !"-_".contains(character));
    let has_long_run = |word: &str| word.split(['-', '_']).any(|run| run.len() >= RANDOM_RUN_LENGTH);
    words.any(|word| KEY_PREFIXES.iter().any(|prefix| word.starts_with(prefix)) && has_long_run(word))
}

/// Whether a value is one word with a long run of letters and digits together.
pub(crate) fn looks_random(value: &str) -> bool {
    let is_word_character = |character: char| character.is_ascii_alphanumeric() || "-_.+/=".contains(character);
    let is_one_word = !value.starts_with('/') && value.chars().all(is_word_character);
    let is_mixed = |run: &str| run.contains(char::is_numeric) && run.contains(char::is_alphabetic);
    let mut runs = value.split(|character: char| !character.is_ascii_alphanumeric());
    is_one_word && runs.any(|run| run.len() >= RANDOM_RUN_LENGTH && is_mixed(run))
}

/// A long run with digits or small letters in it is a key that happens to be spelt like a name.
pub(crate) fn is_variable_name(text: &str) -> bool {
    let is_unusual = |character: char| character.is_ascii_digit() || character.is_ascii_lowercase();
    let is_random = |run: &str| run.len() >= RANDOM_RUN_LENGTH && run.contains(is_unusual);
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(is_name_character)
        && !text.split('_').any(is_random)
}
