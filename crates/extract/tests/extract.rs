//! The command line's tests play many whole replies. These check what is refused, and that lines keep their numbers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shotclock_core::BotContract;
use shotclock_extract::extract;

const CONTRACT: BotContract = BotContract {
    functions: &["play"],
    constants: &["SIZE"],
    variables: &[],
    helpers: &[],
};
const PLAY: &str = "function play() { return pick(SIZE); }";

fn error_line(text: &str) -> Option<u32> {
    extract(text, &CONTRACT).unwrap_err().line
}

#[test]
fn a_mistake_in_the_code_is_never_taken_for_prose() {
    assert_eq!(
        error_line(&format!("Words.\n{PLAY}\nfunction pick(n) {{\n  return n +;\n}}")),
        Some(4)
    );
    assert_eq!(
        error_line(&format!("const T = [];\nfor (;; T.push(1);\n{PLAY}")),
        Some(2)
    );
    assert_eq!(
        error_line(&format!("function pick(n) {{\n  if (n) {{\n}}\n{PLAY}\n\n")),
        Some(4)
    );
}

#[test]
fn a_revision_that_is_cut_off_does_not_give_way_to_the_draft() {
    assert_eq!(
        error_line(&format!("{PLAY}\nBetter:\nfunction play() {{\n  const best = pick(")),
        Some(4)
    );
}

#[test]
fn a_large_reply_of_broken_code_is_refused() {
    let text = format!("function play() {{\n{}", "pick(1);\n".repeat(20_000));
    assert!(
        extract(&text, &CONTRACT)
            .unwrap_err()
            .error
            .to_string()
            .contains("too much text")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_extracted_or_refused_with_its_lines_in_place(
        parts in prop::collection::vec(prop::sample::select(vec![
            "```", "```js", "````", "~~~", "<think>", "</think>", "<script>", "</script>", "\n", "\n", "\n", "é", "/*",
            "export {", "}", "const a = 1", PLAY, "\nconst pick = (n?: T): T => a!;\n", "\nmark();\n", "> ", ":", "<",
            "class A { constructor(private a) {} b?; }", "enum E { A,\nB }", "\r",
        ]), 0..40)
    ) {
        let text = parts.concat();
        let without_crlf = text.replace("\r\n", "\n");
        let lines: Vec<&str> = without_crlf.split(['\n', '\r']).collect();
        for (number, line) in extract(&text, &CONTRACT).unwrap_or_default().split('\n').enumerate() {
            prop_assert!(!line.contains("mark()") || lines[number].contains("mark()"));
        }
    }
}
