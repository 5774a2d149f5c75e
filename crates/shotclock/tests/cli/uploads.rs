//! Files of cases that are uploaded to `serve`.

use serde_json::{Value, json};

use crate::server::Served;
use crate::support::Desk;

const CASES: &str = "text,label\nhello,greeting\nbye,farewell\n";
const LIMIT: usize = 64 << 20;

fn upload(server: &Served, name: &str, contents: &str) -> (u16, Value) {
    server.send(&format!("POST /api/uploads?name={name}"), contents)
}

fn estimate(server: &Served, id: &Value) -> (u16, Value) {
    let form = json!({"cases": {"upload": id}, "players": ["random"]});
    server.ask("POST /api/estimate", form)
}

#[test]
fn an_upload_has_a_size_limit() {
    let desk = Desk::new();
    let server = Served::start(&desk, "");
    let mut contents = CASES.to_owned() + &"hello,greeting\n".repeat(LIMIT / 15);
    contents.truncate(LIMIT);
    let (status, reply) = upload(&server, "big.csv", &contents);
    assert_eq!((status, &reply["preview"]["label"]), (200, &json!("label")));

    contents.push('\n');
    let (status, reply) = upload(&server, "big.csv", &contents);
    assert_eq!(status, 413);
    assert!(reply["error"].as_str().unwrap().contains("at most 64 MiB"), "{reply}");
}

#[test]
fn only_the_last_four_readable_uploads_are_kept() {
    let desk = Desk::new();
    let server = Served::start(&desk, "");
    let ids: Vec<Value> = (0..5).map(|_| upload(&server, "a.csv", CASES).1["id"].take()).collect();
    assert_eq!(upload(&server, "a.pdf", CASES).0, 400);
    let statuses: Vec<u16> = ids.iter().map(|id| estimate(&server, id).0).collect();
    assert_eq!(statuses, [404, 200, 200, 200, 200]);
}

#[test]
fn an_upload_names_no_path() {
    let desk = Desk::new();
    let server = Served::start(&desk, "");
    assert_eq!(upload(&server, "..%2Fa.csv", CASES).0, 400);
    assert_eq!(upload(&server, "a.toml", "cases = \"a.csv\"\n").0, 400);

    let id = upload(&server, "a.csv", CASES).1["id"].take();
    let form = json!({"cases": {"upload": id}, "players": ["random"], "options": {"cases": "a.csv"}});
    let (status, reply) = server.ask("POST /api/estimate", form);
    assert_eq!(status, 400);
    assert!(reply["error"].as_str().unwrap().contains("option"), "{reply}");
}
