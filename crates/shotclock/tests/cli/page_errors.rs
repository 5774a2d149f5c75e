//! What the server tells the page when a request is refused.

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::server::Served;
use crate::support::Desk;

fn mistaken_forms(mock: &Mock) -> Vec<Value> {
    let with_players = |players: Value| json!({ "game": "hockey", "players": players });
    let with_options = |options: Value| json!({ "game": "hockey", "players": ["cpu", "random"], "options": options });
    let model = mock.player("openai:m");
    vec![
        json!({ "game": "chess", "players": ["cpu"] }),
        json!({ "game": "hockey", "players": ["cpu", "random"], "set": { "goals": "many" } }),
        json!({ "game": "hockey", "players": ["cpu", "random"], "set": { "goals": 0 } }),
        json!({ "game": "dash", "kind": "sweep", "players": ["cpu"], "delays": "soon" }),
        with_players(json!(["cpu"])),
        with_players(json!(["cpu", "nobody:m"])),
        with_players(json!(["cpu", "cpu,colour=red"])),
        with_players(json!(["cpu", "cpu,noise=much"])),
        with_players(json!(["cpu", "exec:true"])),
        with_players(json!(["cpu", "azure:m"])),
        with_players(json!(["cpu", format!("{model},max_tokens=lots")])),
        with_players(json!(["cpu", format!("{model},key_env=OPENAI_API_KEY")])),
        with_players(json!(["cpu", format!("{model},key=secret")])),
        with_options(json!({ "seeds": 0 })),
        with_options(json!({ "seeds": "ten" })),
        with_options(json!({ "pace": -1 })),
        with_options(json!({ "deadline": "soon" })),
        with_options(json!({ "max_cost": "lots" })),
        with_options(json!({ "max_cost": -1 })),
        with_options(json!({ "max_calls": "1.5" })),
        with_options(json!({ "clock": "sundial" })),
    ]
}

/// Whether three words of English stand in a row outside backquotes.
fn has_english(text: &str) -> bool {
    let outside: String = text.split('`').step_by(2).collect();
    let is_word = |word: &&str| !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphabetic());
    let words: Vec<&str> = outside.split(' ').collect();
    text.is_ascii() || words.windows(3).any(|three| three.iter().all(is_word))
}

#[test]
fn a_refusal_is_in_the_pages_language_and_names_no_flag() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let mut server = Served::start(&desk, "");
    let mut wrong = Vec::new();
    for language in ["en", "ja"] {
        server.language = language;
        for form in mistaken_forms(&mock) {
            let (status, reply) = server.ask("POST /api/estimate", form.clone());
            let error = reply["error"].as_str().unwrap_or_default();
            if status < 400 || error.contains("--") || has_english(error) != (language == "en") {
                wrong.push(format!("{form}: {error}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_estimate_is_in_the_pages_language_and_names_its_fields() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let mut server = Served::start(&desk, "");
    let form = json!({ "game": "hockey", "players": ["cpu", mock.player("openai:m")] });
    let text = |server: &Served| server.ok("POST /api/estimate", form.clone())["text"].to_string();
    assert!(text(&server).contains("unless you give “Call cap”"));
    server.language = "ja";
    assert!(text(&server).contains("「呼び出しの上限」") && !has_english(&text(&server)));
}
