//! The code and the language files use the same ids.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use shotclock_wording::{Language, message};

fn worded_ids(language: &str) -> BTreeSet<String> {
    let files = fs::read_dir(format!("{}/languages/{language}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let text: String = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "ftl"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let entries = text.lines().filter(|line| line.starts_with(char::is_alphabetic));
    entries
        .map(|line| line.split_once(" =").unwrap().0.to_owned())
        .collect()
}

fn used_ids(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| used_ids(&entry.unwrap().path()))
            .collect();
    }
    // A script's ids are known by how they start.
    let openings: &[&str] = match path.extension().and_then(|extension| extension.to_str()) {
        Some("rs") if !path.ends_with(file!()) => &["message!(\"", "Message::new(\""],
        Some("js" | "ts" | "tsx") => &["\"page-", "\"host-", "{id:\""],
        _ => return BTreeSet::new(),
    };
    let code: String = fs::read_to_string(path).unwrap().split_whitespace().collect();
    let starts = openings.iter().flat_map(|opening| code.match_indices(opening));
    let uses = starts.map(|(at, _)| code[at..].split_once('"').unwrap().1);
    uses.map(|rest| rest.split_once('"').unwrap().0.to_owned()).collect()
}

#[test]
fn every_id_in_the_code_is_worded_and_every_wording_is_used() {
    let mut used = used_ids(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    used.extend(used_ids(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src")));
    used.insert(shotclock_wording::Message::verbatim("").id.into());
    let english = worded_ids("en");
    assert_eq!(
        used.symmetric_difference(&english).collect::<Vec<_>>(),
        Vec::<&String>::new()
    );
}

#[test]
fn every_id_is_worded_in_both_languages() {
    let [english, japanese] = ["en", "ja"].map(worded_ids);
    assert_eq!(
        english.symmetric_difference(&japanese).collect::<Vec<_>>(),
        Vec::<&String>::new()
    );
}

#[test]
fn every_language_loads_for_the_terminal_and_for_the_page() {
    let flag = message!("flag-name", flag = "max-cost");
    let words = [Language::English, Language::Japanese].map(|it| [flag.in_language(it), flag.for_page(it)]);
    assert_eq!(words, [["--max-cost", "“Spend cap”"], ["--max-cost", "「費用の上限」"]]);
}

#[test]
fn text_from_outside_is_never_translated() {
    let said = "Unsupported reasoning setting; use --max-cost";
    let error = message!("player-error", name = "player", why = said);
    assert!(error.for_page(Language::Japanese).ends_with(said));
}
