//! Text that stays text in Markdown, with a backslash only where markup could start.

use shotclock_wording::one_line;

/// Escapes a name or a cell, so that no markup, link, formula or table cell can start in it.
pub(crate) fn escaped(text: &str) -> String {
    let text = one_line(text);
    escape_part(&text, 0..text.len())
}

/// Escapes a sentence, but keeps its spans of code, such as a command.
pub(crate) fn prose(text: &str) -> String {
    let text = one_line(text);
    let pieces: Vec<&str> = text.split('`').collect();
    let is_plain_code = |code: &&str| !code.is_empty() && !code.contains(['<', '|']);
    let is_paired = pieces.len() % 2 == 1 && !text.contains("``");
    if !is_paired || !pieces.iter().skip(1).step_by(2).all(is_plain_code) {
        return escaped(&text);
    }
    let mut written = String::new();
    let mut start = 0;
    for (index, piece) in pieces.iter().enumerate() {
        written += &match index % 2 {
            0 => escape_part(&text, start..start + piece.len()),
            _ => format!("`{piece}`"),
        };
        start += piece.len() + 1;
    }
    written
}

fn escape_part(text: &str, part: std::ops::Range<usize>) -> String {
    let mut written = String::new();
    for (offset, letter) in text[part.clone()].char_indices() {
        let (before, rest) = text.split_at(part.start + offset);
        if could_be_markup(before, letter, &rest[letter.len_utf8()..]) {
            written.push('\\');
        }
        written.push(letter);
    }
    written
}

fn could_be_markup(before: &str, letter: char, after: &str) -> bool {
    let starts_a_block = before.trim().is_empty();
    let precedes_a_word = after.starts_with(char::is_alphanumeric);
    match letter {
        '\\' | '`' | '*' | '[' | '<' | '|' | '~' => true,
        '_' => !(before.ends_with(char::is_alphanumeric) && precedes_a_word),
        '>' => starts_a_block,
        '-' | '+' => starts_a_block && after.starts_with([' ', '-']),
        // It can open a heading, or close one.
        '#' if starts_a_block => after.starts_with([' ', '#']),
        '#' => before.ends_with(' ') && after.trim_matches([' ', '#']).is_empty(),
        '&' => precedes_a_word || after.starts_with('#'),
        '@' => precedes_a_word,
        // A formula needs two.
        '$' => before.contains('$') || after.contains('$'),
        ':' => after.starts_with("//") || is_emoji_name(after),
        '.' => before.ends_with("www"),
        _ => false,
    }
}

/// Whether a text starts as the rest of `:smile:` does.
fn is_emoji_name(text: &str) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_+-".contains(c));
    text.split_once(':').is_some_and(|(name, _)| is_name(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_stays_text() {
        assert_eq!(escaped("<b>a|b</b> [x](http://y)\n"), r"\<b>a\|b\</b> \[x](http\://y) ");
        assert_eq!(
            escaped("# _a_ `b` $c$ :d: @e &f;"),
            r"\# \_a\_ \`b\` \$c\$ \:d: \@e \&f;"
        );
        assert_eq!(prose("`<b>` and a`b`"), r"\`\<b>\` and a\`b\`");
    }

    #[test]
    fn ordinary_text_has_no_backslash() {
        for text in ["#", "-", "$0.25", "openai:gpt-6 #2", "3 hit_enemy", "Champion: a!"] {
            assert_eq!(escaped(text), text);
        }
        assert_eq!(prose("Add `a_b*` or `[c]`."), "Add `a_b*` or `[c]`.");
    }
}
