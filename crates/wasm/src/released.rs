//! A run is shown by the engine that made it, and engines up to version 0.1.0 write only English.

use shotclock_wording::{Message, label, message, some_of, with_commas};

/// Finds the message that one of their texts stands for. Any other text is taken as a label.
pub fn recognise(text: &str) -> Message {
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    if let Some(name) = text.strip_suffix(" wins") {
        return message!("banner-winner", name = name);
    }
    match text.split(' ').collect::<Vec<_>>()[..] {
        [lines, "lines", "from", pieces, "pieces"] => message!("banner-lines", lines = lines, pieces = pieces),
        [share, "of", "the", "way", "in", seconds, "s"] => {
            message!(
                "banner-distance",
                percent = share.trim_end_matches('%'),
                seconds = seconds
            )
        }
        [some, "of", all] if is_number(some) => some_of(some, all),
        [seconds, "s"] if is_number(seconds) => message!("seconds", seconds = seconds),
        ["turn", turn] if is_number(turn) => message!("match-turn", turn = turn),
        ["spot," | "wind-up," | "power,", ..] => with_commas(text.split(", ").map(label).collect()),
        ["you" | "lead-up"] => message!("player-name", name = text),
        _ => label(text),
    }
}
