//! Numbers, rounded for reading.

/// What stands in a table's cell when there is no value.
pub const NO_VALUE: &str = "-";

/// A cost below this is not written out.
pub(crate) const SMALLEST_COST: f64 = 0.0001;

/// A number with an English noun, such as "1 match" or "1,200 matches".
pub fn count(number: u64, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", whole(number))
}

/// A whole number with commas between its thousands.
pub fn whole(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", whole(number / 1000), number % 1000),
    }
}

/// A number to three figures or more, with no exponent.
pub fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        ..1.0 => format!("{value:.3}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        size => format!("{}{}", if value < 0.0 { "-" } else { "" }, whole(size.round() as u64)),
    }
}

/// A share from 0 to 1 as a percentage. It shows 0% only for none, and 100% only for all.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        exact @ (0.0 | 100.0) => format!("{exact}%"),
        percent => format!("{:.1}%", percent.clamp(0.1, 99.9)),
    }
}

/// An amount of US dollars. It shows $0 only for nothing.
pub fn dollars(usd: f64) -> String {
    match usd {
        0.0 => "$0".into(),
        ..SMALLEST_COST => format!("under ${SMALLEST_COST}"),
        ..0.1 => format!("${usd:.4}"),
        _ => format!("${usd:.2}"),
    }
}

/// A whole number with no decimals, and any other as [`number`] writes it.
pub fn figure(value: f64) -> String {
    match value.abs() {
        1.0..100.0 if value.fract() == 0.0 => value.to_string(),
        _ => number(value),
    }
}

/// A time in milliseconds, with its unit.
pub fn millis(ms: f64) -> String {
    format!("{} ms", figure(ms))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_hides_nothing() {
        assert_eq!([0.0, 0.0001, 0.9999, 1.0].map(percent), ["0%", "0.1%", "99.9%", "100%"]);
        assert_eq!(
            [0.00001, 0.0123, 5.0].map(dollars),
            ["under $0.0001", "$0.0123", "$5.00"]
        );
        assert_eq!([2.0, 45.67, 1_234_567.8].map(number), ["2.00", "45.7", "1,234,568"]);
    }
}
