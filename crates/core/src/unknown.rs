//! The error message for a misspelt name.

use shotclock_wording::{Message, message};

/// Returns the error for a name that is not among `known`. It suggests the nearest name, or else lists them all.
pub fn unknown<S: AsRef<str>>(what: &str, given: &str, known: impl IntoIterator<Item = S>) -> Message {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let distance = |name: &&String| strsim::osa_distance(&given.to_lowercase(), &name.to_lowercase());
    let nearest = known
        .iter()
        .min_by_key(distance)
        .filter(|name| distance(name) <= name.len().div_ceil(4));
    let unknown = match nearest {
        Some(name) => message!("unknown-but-near", name),
        None if known.is_empty() => message!("unknown-of-none"),
        None => message!("unknown-among", names = known.join(", ")),
    };
    unknown
        .with("what", message!("unknown-what", what))
        .with("given", given.escape_debug().to_string())
}

#[cfg(test)]
mod tests {
    use super::unknown;

    #[test]
    fn a_near_miss_gets_a_hint_and_anything_else_the_list() {
        assert_eq!(
            unknown("game", "hocky", ["hockey", "dash"]).to_string(),
            "unknown game `hocky`; did you mean `hockey`?"
        );
        assert_eq!(
            unknown("game", "go\n", ["hockey", "dash"]).to_string(),
            "unknown game `go\\n`; choose from hockey, dash"
        );
    }
}
