//! Options and prices. A player at its provider's own address is built here and never called.

use std::fs;

use shotclock_players::{Price, kinds};

use crate::support::*;

#[test]
fn a_player_is_built_without_a_key_and_is_then_not_ready() {
    let prices = Prices::load(None).unwrap();
    let variables = [
        "OPENAI_API_KEY",
        "ANTHROPIC_API_KEY",
        "GEMINI_API_KEY",
        "TYPESAFE_API_KEY",
        "OPENAI_API_KEY",
    ];
    for (player, variable) in APIS.into_iter().zip(variables) {
        let keyless = Model::new(&player.parse().unwrap(), &Keys::default(), &prices).unwrap();
        assert_says(&keyless.ready().unwrap_err().to_string(), &[variable, ".env"]);
        assert!(
            keyless.price().is_some() && !keyless.is_local() && keyless.concurrency() > 1,
            "{player}"
        );
        model(player).ready().unwrap();
    }
}

#[test]
fn local_players_take_one_call_at_a_time_in_their_servers_lane() {
    for kind in kinds().filter(|kind| *kind != "exec") {
        let local = model(&format!("{kind}:m,url=http://127.0.0.1:9"));
        assert_eq!(
            (local.is_local(), local.concurrency(), local.lane()),
            (true, 1, "http://localhost:9".to_owned())
        );
    }
    assert_ne!(model("a=exec:cat").lane(), model("b=exec:cat").lane());
}

#[test]
fn mistakes_are_named() {
    let cases = [
        ("openai", "name a model"),
        ("opena:m", "did you mean `openai`"),
        ("openai:m,efort=low", "did you mean `effort`"),
        ("jev:m,effort=low", "unknown key `effort`"),
        ("jev:m,via=vercle", "did you mean `vercel`"),
        ("openai:m,url=localhost:8080", "http://"),
        ("azure:m", "url="),
        ("gemini:../m", "only letters"),
        ("openai:m,timeout=0s", "more than 0"),
        ("openai:m,concurrency=0", "from 1"),
        ("openai:m,price_in=1", "both"),
        ("openai:m,price_in=-1,price_out=1", "USD"),
        ("openai:m,body.n=50", "cannot set `n`"),
        ("openai:m,body.a={b:1}", "not JSON"),
        ("openai:m,header.Host=a", "cannot be set"),
        ("anthropic:m,temperature=0", "takes no `temperature`"),
        ("openai:m,body.stream=true", "cannot set `stream`"),
        ("openai:m,body={“seed”:1}", "curly quotes"),
        ("openai:gpt‑6", "U+2011"),
        ("openai:m，effort", "U+FF0C"),
        ("gemini:gemini-2.5-flash,effort=low", "budget of tokens"),
        ("openrouter:cloudflare/clef", "use `jev:cloudflare/clef,via=openrouter`"),
        ("exec:python3 “my player.py”", "curly quotes"),
        ("exec:", "give a command"),
        ("exec:echo 'a", "quote"),
    ];
    for (player, words) in cases {
        assert_says(&try_model(player).err().expect(player), &[words]);
    }
}

#[tokio::test]
async fn a_url_works_however_much_of_the_path_it_has() {
    let mock = Mock::start(Config::default());
    let urls = [
        ("anthropic", "/v1/"),
        ("jev", "/v1/systemone"),
        ("gemini", "/v1beta"),
        ("openai", "/v1/chat/completions"),
    ];
    for (kind, path) in urls {
        assert_eq!(
            attempt(&model(&format!("{kind}:m,url={}{path}", mock.url())))
                .await
                .receipt
                .fault,
            None,
            "{kind}"
        );
    }
    assert_eq!(mock.log()[2].path, "/v1beta/models/m:generateContent");
}

#[tokio::test]
async fn extra_fields_are_merged_into_the_body() {
    let mock = Mock::start(Config::default());
    let options = r#"body={"seed":1,"provider":{"sort":"latency"}},body.a.b=false,body.user=me,effort=Low"#;
    attempt(&model(&mock.player(&format!("openrouter:a/b,{options}")))).await;
    let body = sent(&mock, 0);
    assert_eq!(body["provider"], json!({"require_parameters": true, "sort": "latency"}));
    assert_eq!(
        json!([body["seed"], body["a"], body["user"], body["reasoning_effort"]]),
        json!([1, {"b": false}, "me", "low"])
    );
}

#[test]
fn a_users_prices_win() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let load = |text: &str| {
        fs::write(&file, text)
            .map(|()| Prices::load(Some(file.path())))
            .unwrap()
    };
    let prices =
        load("\u{feff}date = 2027-02-01\r\n\r\n[OpenAI]\r\n\"gpt-6-luna\" = { input = 3, output = 4.5 }\r\n").unwrap();
    let cost = |player: &str| {
        let model = Model::new(&player.parse().unwrap(), &keys(), &prices).unwrap();
        model.price().map(|price| price.cost(1_000_000, 2_000_000))
    };
    assert_eq!(cost("openai:gpt-6-luna"), Some(12.0));
    assert_eq!(cost("openai:gpt-6-luna,price_out=1"), Some(5.0));
    assert_eq!(cost("anthropic:claude-haiku-4-5"), Some(11.0));
    assert_eq!(cost("openai:gpt-6-luna,body.service_tier=priority"), None);
    assert_eq!(cost("openai:smol"), None);
    assert_says(
        &load("[openai]\nm = { input = 1 }").unwrap_err().to_string(),
        &["price file", "output"],
    );
    assert_says(
        &load("[openai]\n\n“m” = { input = 1, output = 1 }")
            .unwrap_err()
            .to_string(),
        &["line 3", "U+201C"],
    );
    assert_says(
        &load("[openai]\ngpt-4.1 = { input = 1, output = 1 }")
            .unwrap_err()
            .to_string(),
        &["`gpt-4`", "\"MODEL\""],
    );
    assert_says(
        &load("[xai]\nm = { input = 1, output = 1 }\n'M ' = { input = 2, output = 2 }")
            .unwrap_err()
            .to_string(),
        &["twice"],
    );
    let spaced = load("[' openai']\n'smol\u{a0} ' = { input = 2, output = 3 }").unwrap();
    let smol = Model::new(&"openai:smol".parse().unwrap(), &keys(), &spaced).unwrap();
    assert_eq!(smol.price(), Some(Price::new(2.0, 3.0)));
    assert_says(
        &load("[opnai]\nm = { input = 1, output = 1 }").unwrap_err().to_string(),
        &["did you mean `openai`"],
    );
    assert_says(
        &load("[openai]\nm = { input = nan, output = 1 }")
            .unwrap_err()
            .to_string(),
        &["from 0 up"],
    );
}

#[tokio::test]
async fn a_cost_is_unknown_unless_it_is_known() {
    let cost = async |player, status, usage: Value| receipt_for(player, status, json!({"usage": usage})).await.cost_usd;
    let usage = json!({"prompt_tokens": 1_000_000, "completion_tokens": 0});
    assert_eq!(cost("openai:smol", 200, usage.clone()).await, None);
    assert_eq!(cost("openai:smol", 429, Value::Null).await, None);
    assert_eq!(cost(CHATS[0], 429, Value::Null).await, Some(0.0));
    assert_eq!(cost(CHATS[0], 200, Value::Null).await, None);
    assert_eq!(cost(CHATS[0], 200, usage).await, Some(0.1));
    assert_eq!(cost("openrouter:a/b", 200, json!({"cost": 0.25})).await, Some(0.25));
    let written = json!({"prompt_tokens": 1_000_000, "completion_tokens": 0, "prompt_tokens_details": {"cache_write_tokens": 1_000_000}});
    assert_eq!(cost(CHATS[0], 200, written).await, Some(0.125));
}
