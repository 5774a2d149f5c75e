//! Files that could be misread without a word.

use serde_json::json;
use shotclock_tasks::{CaseFile, QuestionWording};

use crate::workbook::{sheet_of, workbook};
use crate::{Read, read, with_inputs};

fn usual(name: &str, bytes: impl AsRef<[u8]>) -> Result<Read, String> {
    read(name, bytes, &CaseFile::default())
}

#[track_caller]
fn refused(read: Result<Read, String>, cause: &str) {
    let why = read.unwrap_err();
    assert!(why.contains(cause), "{why}");
}

fn labelled(labels: &[&str]) -> String {
    let rows = labels
        .iter()
        .enumerate()
        .map(|(n, label)| format!("case {n},{label}\n"));
    format!("text,label\n{}", String::from_iter(rows))
}

fn listing(options: &[&str]) -> CaseFile {
    let options = options.iter().map(|&id| (id.into(), String::new())).collect();
    let question = QuestionWording {
        id: "label".into(),
        options,
        ..QuestionWording::default()
    };
    CaseFile {
        questions: vec![question],
        ..CaseFile::default()
    }
}

#[test]
fn only_a_lone_plain_column_is_sent_unasked() {
    let read_alone = usual(
        "t.csv",
        ",id,text,code,empty,label\n0,q,w,1,,a\n1,r,x,2,,b\n2,s,y,1,,a\n",
    )
    .unwrap();
    assert_eq!(read_alone.set.sent, ["text"]);
    assert_eq!(read_alone.set.withheld.len(), 4);
    refused(
        usual("t.csv", "text,old,label\nw,a,a\nx,b,b\ny,a,a\nz,b?,b\n"),
        "`text` (w), `old` (a)",
    );
    refused(
        usual("t.csv", ",note,label\nw,n,a\nx,m,b\n"),
        "`column 1` (w), `note` (n)",
    );
    refused(
        read("t.csv", "text,x,label\n,1,a\n,2,b\n", &with_inputs(&["text"])),
        "empty in every case",
    );
}

#[test]
fn a_nested_field_is_sent_without_its_neighbours() {
    let rows = "{\"data\": {\"turns\": [\"w\"], \"why\": \"a\"}, \"label\": \"a\"}\n{\"data\": {\"turns\": [\"x\"]}, \"label\": \"b\"}";
    refused(usual("t.jsonl", rows), "`data.turns` ([\"w\"]), `data.why` (a)");
    let cases = read("t.jsonl", rows, &with_inputs(&["data.turns.0"])).unwrap().cases;
    assert_eq!(cases[0].1, json!({"data.turns.0": "w"}));
    let label_inside = CaseFile {
        labels: vec!["data.why".into()],
        ..with_inputs(&["data"])
    };
    refused(read("t.jsonl", rows, &label_inside), "cannot be an input");
}

#[test]
fn a_stray_quote_swallows_no_row() {
    refused(
        usual("t.csv", "text,label\r\nw,a\r\n\"x,b\r\ny,a\r\n\"z,b\r\n"),
        "line 3 opens a quote",
    );
    let quoted = usual("t.tsv", "text\tlabel\r\n\"w\r\nx\"\ta\r\n\r\ny\tb\r\n")
        .unwrap()
        .cases;
    assert_eq!(
        quoted,
        [
            (2, json!({"text": "w\nx"}), "a".into()),
            (5, json!({"text": "y"}), "b".into())
        ]
    );
}

#[test]
fn a_row_is_never_taken_for_the_header() {
    let named = |label: &str| CaseFile {
        labels: vec![label.into()],
        ..CaseFile::default()
    };
    refused(
        read(
            "t.csv",
            "text,team\nw,billing\nx,returns\ny,billing\nz,other\n",
            &named("returns"),
        ),
        "no column `returns`",
    );
    let bare = "ham\tw\nspam\tx\nham\ty\n";
    refused(read("t.tsv", bare, &named("ham")), "may be no header");
    let columns = CaseFile {
        columns: vec!["label".into(), "text".into()],
        ..CaseFile::default()
    };
    assert_eq!(
        read("t.tsv", bare, &columns).unwrap().cases[0],
        (1, json!({"text": "w"}), "ham".into())
    );
    assert_eq!(
        usual("t.csv", "Made by,Support\n\ntext,label\nw,a\nx,b\n")
            .unwrap()
            .set
            .count,
        2
    );
}

#[test]
fn a_label_in_disguise_is_no_option() {
    for twins in [
        ["billing", "billing."],
        ["a;b", "b; a"],
        ["C", "C++"],
        ["請求", "請求。"],
        ["a", "'a'"],
    ] {
        refused(usual("t.csv", labelled(&twins)), "same words");
        assert!(read("t.csv", labelled(&twins), &listing(&twins)).is_ok());
    }
    assert!(usual("t.csv", labelled(&["-1", "1", "1.5", "5.1", "+", "-"])).is_ok());
    let apart = read("t.csv", labelled(&["US", "us", "US"]), &listing(&["us", "US"])).unwrap();
    assert_eq!(apart.set.label_counts, [[1, 2]]);
    refused(
        read("t.csv", labelled(&["US", "Us"]), &listing(&["us", "US"])),
        "could be either",
    );
    let merged = usual("t.csv", labelled(&["US", "us", "uk"])).unwrap();
    assert_eq!(merged.set.merged_spellings, [["US", "us"]]);
}

#[test]
fn long_integers_stay_exact() {
    let rows = r#"[{"n": 123456789012345678901234, "label": 9007199254740993}, {"n": -5, "label": "1234567890123456789012 \" ]"}]"#;
    let mut cases = usual("t.json", rows).unwrap().cases;
    cases.sort_by_key(|case| case.2.clone());
    assert_eq!(
        cases[1],
        (1, json!({"n": "123456789012345678901234"}), "9007199254740993".into())
    );
    assert_eq!(cases[0].1, json!({"n": -5}));
    refused(usual("t.json", &rows[..rows.len() - 1]), "cut short");
}

#[test]
fn a_sheet_is_chosen_by_its_label_or_by_name() {
    let sheet = |label, text| sheet_of(&[vec!["text", label], vec![text, "a"], vec!["x", "b"]]);
    let cover = sheet_of(&[vec!["Read me"]]);
    assert!(usual("t.xlsx", workbook(&[cover.clone(), sheet("label", "w")], "")).is_ok());
    refused(
        usual("t.xlsx", workbook(&[cover, sheet("team", "w")], "")),
        "--sheet; the sheets are `S1`, `S2`",
    );
    let both = workbook(&[sheet("label", "first"), sheet("label", "second")], "");
    refused(usual("t.xlsx", &both), "--sheet");
    let second = CaseFile {
        sheet: Some("s2".into()),
        ..CaseFile::default()
    };
    assert_eq!(read("t.xlsx", both, &second).unwrap().cases[0].1["text"], "second");
}

#[test]
fn a_file_that_is_over_a_limit_is_refused() {
    refused(
        usual("t.csv", format!("text,label\nw,a{}", ",".repeat(5 << 20))),
        "line 2 is over the limit",
    );
    let keys: serde_json::Map<_, _> = (0..2000).map(|key| (key.to_string(), json!(1))).collect();
    refused(usual("t.jsonl", json!(keys).to_string()), "limit of 1,000 columns");
    let repeated = format!(
        "<sheetData><row>{}</row></sheetData>",
        r#"<c t="s"><v>0</v></c>"#.repeat(900)
    );
    let sheets = [repeated];
    refused(usual("t.xlsx", workbook(&sheets, &"a".repeat(40_000))), "Excel's limit");
    refused(
        usual("t.xlsx", workbook(&sheets, &"a".repeat(30_000))),
        "over the limit of 4 MiB",
    );
}
