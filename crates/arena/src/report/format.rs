//! Numbers and foreign text, made fit to show.

use std::borrow::Cow;

/// What stands in a cell that has no value.
pub const NONE: &str = "-";

/// Text with its control characters spelled out, so that it cannot steer a terminal. Line breaks become spaces.
pub fn one_line(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\n' | '\r' | '\t' => " ".to_owned(),
        c if steers(c) => c.escape_unicode().to_string(),
        c => c.to_string(),
    };
    text.chars().map(shown).collect::<String>().into()
}

/// Such as "1 match" or "1,200 matches".
pub fn count(number: u64, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", whole(number))
}

/// Such as "a, b and c". A long list is cut short.
pub fn list(items: &[&str]) -> String {
    const SHOWN: usize = 5;
    match items {
        [] | [_] => items.concat(),
        _ if items.len() > SHOWN + 1 => format!("{} and {} more", items[..SHOWN].join(", "), items.len() - SHOWN),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

pub fn whole(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", whole(number / 1000), number % 1000),
    }
}

/// Three figures or more, with no exponent.
pub fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        ..1.0 => format!("{value:.3}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        size => format!("{}{}", if value < 0.0 { "-" } else { "" }, whole(size.round() as u64)),
    }
}

/// Shows 0% and 100% only for none and all.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        exact @ (0.0 | 100.0) => format!("{exact}%"),
        percent => format!("{:.1}%", percent.clamp(0.1, 99.9)),
    }
}

pub fn dollars(usd: f64) -> String {
    match usd {
        0.0 => "$0".into(),
        ..0.0001 => "under $0.0001".into(),
        ..0.1 => format!("${usd:.4}"),
        _ => format!("${usd:.2}"),
    }
}

pub fn millis(ms: f64) -> String {
    if ms.fract() == 0.0 { format!("{} ms", whole(ms as u64)) } else { format!("{} ms", number(ms)) }
}

pub(super) fn or_none(value: Option<f64>, show: fn(f64) -> String) -> String {
    value.map_or(NONE.into(), show)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn foreign_text_cannot_steer_a_terminal() {
        assert_eq!(one_line("a\x1b[2J\n\u{9b}b 日本"), "a\\u{1b}[2J \\u{9b}b 日本");
    }

    #[test]
    fn rounding_hides_nothing() {
        assert_eq!([0.0, 0.0001, 0.9999, 1.0].map(percent), ["0%", "0.1%", "99.9%", "100%"]);
        assert_eq!([0.00001, 0.0123, 5.0].map(dollars), ["under $0.0001", "$0.0123", "$5.00"]);
        assert_eq!([2.0, 45.67, 1_234_567.8].map(number), ["2.00", "45.7", "1,234,568"]);
    }
}
