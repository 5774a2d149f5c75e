//! Random tables are read back exactly, or refused, however they are written.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::workbook::{sheet_of, workbook};
use crate::{read, with_inputs};

type Table = Vec<Vec<String>>;

fn table() -> impl Strategy<Value = Table> {
    let piece = prop::sample::select(vec![
        "a", "請", " b", "\"", "\"\"", ",", ";", "\t", "|", "\n", "\\", "]", "<",
    ]);
    let cell = || prop::collection::vec(piece.clone(), 0..5).prop_map(|pieces| pieces.concat().trim().to_owned());
    prop::collection::vec((cell(), cell()), 2..7).prop_map(|rows| {
        let row = |(n, (text, note)): (usize, _)| vec![text, format!("{note}{n}"), ["yes", "no"][n % 2].to_owned()];
        let header = ["text", "note", "label"].map(String::from).into();
        [header]
            .into_iter()
            .chain(rows.into_iter().enumerate().map(row))
            .collect()
    })
}

fn delimited(table: &Table, separator: &str, ending: &str, is_quoted: impl Fn(&str) -> bool) -> String {
    let cell = |cell: &String| {
        if is_quoted(cell) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.clone()
        }
    };
    table
        .iter()
        .map(|row| Vec::from_iter(row.iter().map(cell)).join(separator) + ending)
        .collect()
}

fn read_back(name: &str, bytes: impl AsRef<[u8]>) -> Result<Table, String> {
    let cases = read(name, bytes, &with_inputs(&["text", "note"]))?.cases;
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    Ok(cases
        .into_iter()
        .map(|(_, state, label)| vec![text(&state["text"]), text(&state["note"]), label])
        .collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_table_that_is_written_properly_is_read_exactly(table in table(), ending in "\n|\r\n|\r") {
        let rows = Ok(table[1..].to_vec());
        for separator in [",", ";", "\t", "|"] {
            let needs_quotes = |cell: &str| cell.contains(['"', '\n']) || cell.contains(separator);
            prop_assert_eq!(&read_back("t.csv", delimited(&table, separator, &ending, needs_quotes)), &rows);
            prop_assert_eq!(&read_back("t.csv", delimited(&table, separator, &ending, |_| true)), &rows);
        }
        let objects = table[1..].iter().map(|row| json!({"text": row[0], "note": row[1], "label": row[2]}));
        let lines: String = objects.clone().map(|object| format!("{object}\n")).collect();
        prop_assert_eq!(&read_back("t.jsonl", lines), &rows);
        prop_assert_eq!(&read_back("t.json", format!("{:#}", Value::from_iter(objects))), &rows);
        prop_assert_eq!(&read_back("t.xlsx", workbook(&[sheet_of(&table)], "")), &rows);
    }

    #[test]
    fn a_table_with_no_quoting_is_read_exactly_or_refused(mut table in table(), separator in ",|\t") {
        table.iter_mut().flatten().for_each(|cell| *cell = cell.replace([',', '\t', '\n'], "_"));
        // A quote that opens one cell and another that ends one can also be read as a quoted cell.
        let cells = || table.iter().flatten();
        prop_assume!(!(cells().any(|cell| cell.starts_with('"')) && cells().any(|cell| cell.ends_with('"'))));
        match read_back("t.csv", delimited(&table, &separator, "\n", |_| false)) {
            Ok(rows) => prop_assert_eq!(&rows[..], &table[1..]),
            Err(why) => prop_assert!(separator == "," && why.contains("quote"), "{}", why),
        }
    }
}
