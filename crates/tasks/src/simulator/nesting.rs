//! The limit on how deeply a state may nest.

use shotclock_wording::{Message, message};

/// JSON cannot be read back past 127 levels, and a run puts a few levels of its own around each state.
const MAX_DEPTH: usize = 100;

/// Refuses a line of JSON that nests too deeply to be stored.
pub(super) fn require_shallow(line: &[u8]) -> Result<(), Message> {
    let mut depth: usize = 0;
    let mut is_in_string = false;
    let mut bytes = line.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => drop(bytes.next()),
            b'[' | b'{' if !is_in_string => depth += 1,
            b']' | b'}' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(message!("simulator-too-deep", max_depth = MAX_DEPTH));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_open_brackets_outside_strings_count() {
        let brackets = "[".repeat(MAX_DEPTH);
        assert!(require_shallow(format!(r#"["\"{brackets}"]"#).as_bytes()).is_ok());
        assert!(require_shallow("[]".repeat(2 * MAX_DEPTH).as_bytes()).is_ok());
        assert!(require_shallow(format!(r#"["\\",{brackets}"#).as_bytes()).is_err());
    }
}
