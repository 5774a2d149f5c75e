//! The files in fixtures/files, which are model-written in the shapes of public data sets and reported faults.

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, player};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/files");

/// Returns what the command printed, and each case's input and label.
fn cases(arguments: &str) -> (String, Vec<(Value, Value)>) {
    let desk = Desk::new();
    let ran = desk.ok(&format!("run '{FILES}'/{arguments} random --out r.db"));
    let case = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        (
            line["ask"]["state"].clone(),
            line["best"].as_object().unwrap().values().next().unwrap().clone(),
        )
    };
    (
        ran.stderr,
        desk.ok("export r.db --player random")
            .stdout
            .lines()
            .map(case)
            .collect(),
    )
}

#[test]
fn each_is_read_exactly() {
    let billed = ("I was billed twice", "billing");
    let files = [
        (
            "csv-shift-jis/cases.csv --encoding shift_jis",
            4,
            ("㈱山田の領収書をください", "請求"),
        ),
        ("csv-space-before-quote/cases.csv", 4, billed),
        ("header-line-break/cases.xlsx --label 'Right team'", 4, billed),
        ("json-array/cases.json", 4, billed),
        ("label-list-of-one/cases.jsonl", 4, billed),
        (
            "leak-child-category/cases.csv --input text",
            48,
            ("I paid twice for the lamp", "billing"),
        ),
        (
            "no-header/cases.csv --columns text,a,b,label --input text",
            5,
            ("Which is a fruit?", "B"),
        ),
        (
            "tsv-bare-quotes/cases.tsv",
            5,
            ("\"Never again, I was billed twice", "billing"),
        ),
        ("xlsx-hidden-sheet/cases.xlsx", 4, billed),
    ];
    for (arguments, count, (text, label)) in files {
        let (_, cases) = cases(arguments);
        assert_eq!(cases.len(), count, "{arguments}");
        let is_it = |(state, own): &(Value, Value)| state.as_object().unwrap().values().eq([text]) && own == label;
        assert!(cases.iter().any(is_it), "{arguments}: {cases:?}");
    }
    let (_, merged) = cases("xlsx-merged-cells/cases.xlsx --input policy --input text");
    assert!(merged.len() == 4 && merged.iter().all(|(state, _)| state["policy"] != ""));
    let (_, times) = cases("xlsx-times/cases.xlsx --input opened --input waited");
    assert!(
        times.contains(&(json!({"opened": "9:30", "waited": "36:00"}), json!("urgent"))),
        "{times:?}"
    );
}

#[test]
fn odd_options_are_shown_with_their_counts() {
    assert!(
        cases("label-minus-one/cases.jsonl")
            .0
            .contains("options of label are -1 (")
    );
    assert!(
        cases("promptfoo-expected/cases.csv --label __expected --input text")
            .0
            .contains("equals: billing (")
    );
}

#[test]
fn each_refusal_names_its_cause() {
    let files = [
        ("csv-gz/cases.csv.gz", "it is compressed"),
        ("csv-shift-jis/cases.csv", "--encoding, such as shift_jis"),
        ("integer-labels-named/cases.toml", "no case has the option `negative`"),
        ("jsonl-nan/cases.jsonl", "has NaN"),
        ("leak-child-category/cases.csv", "`subtopic` (double_charge)"),
        (
            "leak-child-category/cases.csv random",
            "cases.csv random --input text\n",
        ),
        ("leak-explanation/cases.jsonl", "`other.solution`"),
        (
            "no-header/cases.csv --label A",
            "no header, name its columns with --columns",
        ),
        ("toml-key-after-table/cases.toml", "`deadline` has landed among"),
        ("toml-windows-path/cases.toml", "backslash"),
        (
            "xlsx-uncached-formulas/cases.xlsx --input text",
            "formula with no stored value",
        ),
    ];
    for (arguments, cause) in files {
        Desk::new()
            .run(&format!("run '{FILES}'/{arguments}"))
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_command_that_holds_a_key_is_not_repeated() {
    let mut desk = Desk::new();
    desk.env.push(("OPENAI_API_KEY", "made-up-secret-value".into()));
    let player = "openai:m,url=http://127.0.0.1:9/v1,header.x-team=made-up-secret-value";
    desk.refuses(
        &format!("run '{FILES}'/leak-child-category/cases.csv {player}"),
        "--input",
    );
}

#[test]
fn a_label_with_a_quote_in_it_is_answered() {
    let mock = Mock::start(Config::default());
    let report = Desk::new().json(&format!(
        "run '{FILES}'/enum-with-quote/cases.csv m={}",
        mock.player("openai:gpt-6-luna")
    ));
    assert_eq!(player(&report, "m")["decisions"], 4);
    let body: Value = serde_json::from_str(&mock.log()[0].body).unwrap();
    let schema = &body["response_format"]["json_schema"]["schema"];
    assert_eq!(schema["properties"]["label"], json!({"type": "string"}));
}

#[test]
fn a_dotted_key_is_one_option() {
    let desk = Desk::new();
    desk.write("t.csv", "text,label\nw,v1.2\nx,v2\n");
    desk.write(
        "t.toml",
        "cases = 't.csv'\n[questions.label.options]\nv1.2 = 'old'\nv2 = 'new'",
    );
    let options = &desk.json("run t.toml --dry-run")["cases"]["questions"][0]["options"];
    assert_eq!(options[0], json!({"id": "v1.2", "text": "old", "value": 0}));
}
