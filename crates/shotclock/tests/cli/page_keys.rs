//! Where a key that is typed into the page goes.

use std::fs;
use std::path::Path;

use serde_json::json;
use shotclock_mock::{Config, Mock};

use crate::server::Served;
use crate::support::Desk;

const LLAMA_KEY: &str = "typed-for-llama-7f3a9c1e5b2d4086";
const OPENAI_KEY: &str = "typed-for-openai-a1c3e5f708642bd9";

/// The contents of every file in a folder, at any depth.
fn all_files_in(folder: &Path) -> String {
    let contents = |entry: std::io::Result<fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => all_files_in(&path),
        path => String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned(),
    };
    fs::read_dir(folder).unwrap().map(contents).collect()
}

/// The provider is llama.cpp, because its own address is any port of this machine, and so can be a mock's.
#[test]
fn a_typed_key_reaches_its_provider_and_nothing_else() {
    let provider = Mock::start(Config {
        key: Some(LLAMA_KEY.into()),
        echo_key: true,
        ..Config::default()
    });
    let other_server = Mock::start(Config::default());
    let desk = Desk::new();
    let page = Served::start(&desk, "");
    let llama = provider.player("llamacpp:m");
    let check = || page.ok("POST /api/check", json!({ "players": [llama] }));
    let enter = |variable, value| page.ok("POST /api/keys", json!({ "variable": variable, "value": value }));
    assert!(
        check()["players"][0]["problem"]
            .as_str()
            .unwrap()
            .contains("LLAMA_API_KEY")
    );
    let requests_without_key = provider.log().len();

    let mut shown = vec![
        enter("LLAMA_API_KEY", LLAMA_KEY),
        enter("OPENAI_API_KEY", OPENAI_KEY),
        check(),
    ];
    let players = [
        llama.clone(),
        other_server.player("openai:a"),
        other_server.player("vllm:b"),
    ];
    let run =
        page.order(json!({ "game": "tetris", "players": players, "set": { "pieces": 3 }, "options": { "seeds": 1 } }));
    page.wait_for(&run, |status| status["running"] == false);
    shown.extend([&run, &format!("{run}/matches/1"), "/api/runs"].map(|path| page.get(path)));

    let requests = provider.log().split_off(requests_without_key);
    assert!(requests.len() > 3 && other_server.log().len() > 6);
    for mut request in requests {
        assert_eq!(
            request.headers.remove("authorization"),
            Some(format!("Bearer {LLAMA_KEY}"))
        );
        assert!(!format!("{request:?}").contains("typed-for"), "{request:?}");
    }
    let files = all_files_in(&desk.path(""));
    assert!(
        files.contains("[redacted]"),
        "the provider repeats the key in every reply"
    );
    for text in [files, format!("{:?}", other_server.log()), json!(shown).to_string()] {
        assert!(!text.contains("typed-for"));
    }

    enter("LLAMA_API_KEY", "");
    assert!(check()["players"][0]["problem"].is_string());
}

#[test]
fn a_key_from_the_env_file_is_forgotten_until_one_is_typed() {
    let (desk, provider) = (Desk::new(), Mock::start(Config::default()));
    let env_file = format!("LLAMA_API_KEY={LLAMA_KEY}");
    desk.write(".env", &env_file);
    let page = Served::start(&desk, "");
    let key_sent = || {
        page.ok("POST /api/check", json!({ "players": [provider.player("llamacpp:m")] }));
        provider.log().pop().unwrap().headers.remove("authorization")
    };
    let enter = |value| page.ok("POST /api/keys", json!({ "variable": "LLAMA_API_KEY", "value": value }));
    assert_eq!(key_sent(), Some(format!("Bearer {LLAMA_KEY}")));
    enter("");
    assert_eq!(key_sent(), None);
    enter("another-key");
    assert_eq!(key_sent().as_deref(), Some("Bearer another-key"));
    assert_eq!(fs::read_to_string(desk.path(".env")).unwrap(), env_file);
}
