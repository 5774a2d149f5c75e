//! Files of cases, as people save them.

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, player};

const CLEAN: &str =
    "text,label\n\"Hello, there\",greeting\n\"two\nlines\",other\n請求書をください,請求\nhi,greeting\nbye,other\n";

fn cases_in(desk: &Desk, name: &str, contents: impl AsRef<[u8]>, flags: &str) -> Value {
    desk.write(name, contents);
    desk.json(&format!("run {name} {flags} --dry-run"))["cases"].take()
}

#[test]
fn a_file_as_people_save_it_has_the_same_cases() {
    let desk = Desk::new();
    let clean = cases_in(&desk, "clean.csv", CLEAN, "");
    assert_eq!(clean["count"], 5);
    let separated = |separator: &str| {
        CLEAN
            .replace(',', separator)
            .replace(&format!("Hello{separator}"), "Hello,")
    };
    let utf_16: Vec<u8> = format!("\u{feff}{}", separated("\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let rows = [
        ("Hello, there", "greeting"),
        ("two\nlines", "other"),
        ("請求書をください", "請求"),
        ("hi", "greeting"),
        ("bye", "other"),
    ];
    let json_lines = rows
        .map(|(text, label)| json!({"text": text, "label": label}).to_string())
        .join("\r\n\r\n");
    let variants: [(&str, Vec<u8>); 10] = [
        ("a.csv", format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into()),
        ("b.csv", separated(";").into()),
        ("c.csv", format!("sep=;\n{}", separated(";")).into()),
        ("d.TSV", utf_16),
        ("e.csv", format!("Tickets for March,\nExported by hand\n,\n\n{}\n,\n", CLEAN.replace("hi,", "\n,\nhi,")).into()),
        ("f.csv", CLEAN.replace("hi,greeting", "hi , GREETING\u{3000}").replace("text,label", " text , label ").into()),
        ("g.csv", CLEAN.replace("hi,", "text,label\nhi,").trim_end().into()),
        ("h.csv", ",text,label\n0,\"Hello, there\",greeting\n1,\"two\nlines\",other\n2,請求書をください,請求\n3,hi,greeting\n4,bye,other".into()),
        ("i.jsonl", json_lines.into()),
        ("j.xlsx", include_bytes!("../fixtures/cases.xlsx").into()),
    ];
    for (name, contents) in variants {
        let mut read = cases_in(&desk, name, contents, "");
        for key in ["file", "withheld", "merged_spellings", "unlabelled", "unlabelled_lines"] {
            read[key] = clean[key].clone();
        }
        assert_eq!(read, clean, "{name}");
    }
}

#[test]
fn spellings_of_one_label_are_one_option_and_unlabelled_rows_are_counted() {
    let desk = Desk::new();
    let file = "Text,Is Spam,stars\na,TRUE,10\nb,true,2.0\nc,False,2\nd,#N/A,1\ne,FALSE,10\n";
    let read = cases_in(&desk, "t.csv", file, "--label is_spam --label STARS");
    let ids = |question: usize| {
        read["questions"][question]["options"]
            .as_array()
            .unwrap()
            .iter()
            .map(|option| option["id"].clone())
            .collect::<Value>()
    };
    assert_eq!([ids(0), ids(1)], [json!(["false", "true"]), json!(["2", "10"])]);
    assert_eq!(
        [&read["count"], &read["unlabelled"], &read["unlabelled_lines"]],
        [&json!(4), &json!(1), &json!([5])]
    );
    desk.ok("run t.csv --label is_spam --input text")
        .prints("Skipped 1 row with no label, on line 5.");
}

#[test]
fn a_column_that_gives_the_label_away_is_withheld_unless_it_is_named() {
    let desk = Desk::new();
    desk.write(
        "t.csv",
        "text,code,channel,team\nw,code-1,mail,a\nx,code-2,mail,b\ny,code-1,chat,a\nz,,chat,b\n",
    );
    let sends_code = |flags: &str, words: &str| {
        let mock = Mock::start(Config::default());
        desk.ok(&format!("run t.csv {} --label team {flags}", mock.player("openai:m")))
            .says(words)
            .prints(words);
        mock.log().iter().any(|request| request.body.contains("code-"))
    };
    assert!(!sends_code(
        "--input text",
        "Withheld: code, because it gives team away"
    ));
    assert!(sends_code("--input text --input code", "Withheld: channel."));
}

#[test]
fn a_toml_file_words_the_questions() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("sub")).unwrap();
    desk.write("sub/t.csv", "text,mood,urgent\na,Good,yes\nb,bad,no\nc,good,no\n");
    let toml = "cases = 't.csv'\nbrief = 'Be kind.'\n[questions.mood]\ntext = 'How is it?'\nkind = 'score'\n\
        options = { bad = 'unhappy', so-so = 'neither', good = 'happy' }\n[questions.urgent]\nkind = 'yes_no'";
    desk.write("sub/r.toml", toml);
    let mock = Mock::start(Config::default());
    let report = desk.json(&format!("run sub/r.toml {}", mock.player("jev:jev-latest")));
    assert_eq!(player(&report, "jev-latest")["failures"], json!({}));
    let request: Value = serde_json::from_str(&mock.log()[0].body).unwrap();
    assert_eq!(request["state"]["brief"], "Be kind.");
    let mood = json!({"type": "score", "instructions": "How is it?", "criteria": ["bad: unhappy", "so-so: neither", "good: happy"]});
    assert_eq!(request["questions"]["mood"], mood);
    assert_eq!(
        request["questions"]["urgent"]["criteria"],
        json!({"false": "no", "true": "yes"})
    );
}

#[test]
fn logged_requests_keep_their_own_questions() {
    let desk = Desk::new();
    let choice = |criteria: Value| json!({"type": "choice", "instructions": "Which?", "criteria": criteria});
    let rows = [
        json!({"state": "one", "questions": {"q": choice(json!({"x": "ex", "y": null}))}, "labels": {"q": "x"}}),
        json!({"state": {"n": 2}, "questions": {"q": choice(json!({"z": null, "x": null}))}, "labels": {"q": "X"}}),
        json!({"state": "three", "questions": {"ok": {"type": "noul", "instructions": "Fine?"}}, "labels": {"ok": true}}),
        json!({"state": "four", "labels": {}}),
    ];
    desk.write("t.jsonl", rows.map(|row| row.to_string()).join("\n"));
    let mock = Mock::start(Config::default());
    let report = desk.json(&format!("run t.jsonl {} --out r.db", mock.player("jev:jev-latest")));
    assert_eq!([&report["seeds"], &report["cases"]["unlabelled"]], [3, 1]);
    assert_eq!(player(&report, "commonest")["score_mean"], 1.0);
    let requests: Vec<Value> = mock
        .log()
        .iter()
        .map(|request| serde_json::from_str(&request.body).unwrap())
        .collect();
    let second = requests
        .iter()
        .find(|request| request["state"]["state"] == json!({"n": 2}))
        .unwrap();
    assert_eq!(second["questions"], json!({"q": choice(json!({"z": null, "x": null}))}));
    desk.ok("verify r.db");
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let desk = Desk::new();
    let many_labels = (0..300).fold("text,label\n".to_owned(), |file, n| file + &format!("a,l{n}\n"));
    let files: [(&str, Vec<u8>, &str); 11] = [
        ("t.csv", "".into(), "it has no cases"),
        (
            "t.csv",
            "text,team\na,b\n".into(),
            "with --label; the columns are `text`, `team`",
        ),
        ("t.csv", "text,label,target\na,b,c\n".into(), "with --label"),
        ("t.csv", "text,label\na,x\nb, c,y\n".into(), "line 3 has more cells"),
        ("t.csv", "text,label\na,x\n\"b,y\nc,x\n".into(), "line 3 opens a quote"),
        (
            "t.csv",
            b"text,label\na,x\n\x90\xbf\x8b\x81,y\n".into(),
            "line 3 is not UTF-8",
        ),
        ("t.csv", "text,label\na,x\nb,x\n".into(), "nothing to choose between"),
        ("t.csv", many_labels.into(), "limit of 255"),
        (
            "t.csv",
            format!("text,label\n{},x\nb,y", "a".repeat(2 << 20)).into(),
            "on line 2, the case is over the limit",
        ),
        ("t.jsonl", "[1]".into(), "one object on each line"),
        ("t.xlsx", "text,label".into(), "cannot be read as an .xlsx workbook"),
    ];
    for (name, contents, cause) in files {
        desk.write(name, contents);
        desk.refuses(&format!("run {name}"), cause);
    }
    desk.write("t.csv", CLEAN);
    desk.refuses("run t.csv --label team", "no column `team`; the columns are");
    desk.refuses("run t.csv --input label", "cannot be an input");
    desk.refuses("run t.csv cpu", "cannot play cases");
    desk.refuses("sweep t.csv", "report --deadline");
    desk.refuses("run dash --label team", "for a file of cases");
    desk.write("t.csv", format!("{CLEAN}{},other", "long ".repeat(30_000)));
    desk.refuses(
        &format!("run t.csv {}", Mock::start(Config::default()).player("openai:m")),
        "for the largest case",
    );
}
