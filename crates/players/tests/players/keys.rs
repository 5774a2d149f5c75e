//! Where a key goes, and where it never does.

use shotclock_players::{storable, trust_needed};

use crate::support::*;

#[track_caller]
fn assert_clean(text: &str) {
    assert!(
        !["canary", "sk-can", "Zq81", "T7vR", "wxyz"]
            .iter()
            .any(|piece| text.contains(piece)),
        "{text}"
    );
}

#[tokio::test]
async fn an_echoed_key_is_blanked_in_answers_and_errors() {
    for player in APIS {
        for (wanted, faults) in [(KEY, 0.0), (KEY, 1.0), ("another", 0.0)] {
            let mock = Mock::start(Config {
                key: Some(wanted.into()),
                echo_key: true,
                faults,
                ..Config::default()
            });
            let model = model(&mock.player(&format!("{player},key_env=MY_KEY")));
            let line = Direct::to(&model);
            let outcome = model.answer(&small_ask(), &line).await;
            assert_eq!(outcome.is_ok(), wanted == KEY && faults == 0.0);
            let everything = format!("{outcome:?} {:?}", line.calls);
            assert_says(&everything, &["[redacted]"]);
            assert_clean(&everything);
            assert_clean(&mock.log()[0].path);
            if wanted != KEY {
                assert_says(&outcome.unwrap_err(), &["check the key in MY_KEY"]);
            }
        }
    }
}

#[tokio::test]
async fn a_providers_key_goes_to_another_url_only_when_named() {
    for player in APIS.into_iter().chain(["openrouter:a/b", "azure:mine"]) {
        let mock = Mock::start(Config {
            key: Some(KEY.into()),
            ..Config::default()
        });
        let model = model(&mock.player(player));
        model.ready().unwrap();
        assert_says(&fatal(attempt(&model).await.receipt), &["add `key_env="]);
        assert_clean(&format!("{:?}", mock.log()));
    }
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let elsewhere = Mock::start(Config::default());
    let headers = vec![("location".into(), elsewhere.url() + "/v1/chat/completions")];
    let mock = replying(Canned::Raw {
        status: 307,
        headers,
        body: String::new(),
    });
    assert_says(
        &fatal(attempt(&model(&mock.player("openai:m,key_env=MY_KEY"))).await.receipt),
        &["redirects"],
    );
    assert!(elsewhere.log().is_empty());
}

#[tokio::test]
async fn a_header_can_come_from_a_variable_and_is_then_a_secret() {
    let mock = replying(Canned::raw(400, format!("no\n\u{1b}[31m{KEY}")));
    let model = model(&mock.player("ollama:m,header_env.X-Token=MY_KEY,header.X-Team=7"));
    assert_says(&fatal(attempt(&model).await.receipt), &["HTTP 400: no [31m[redacted];"]);
    let headers = &mock.log()[0].headers;
    assert_eq!((&*headers["x-token"], &*headers["x-team"]), (KEY, "7"));
}

#[test]
fn a_player_that_holds_a_secret_is_refused_without_repeating_it() {
    let options = [
        "key=canary",
        "API-Key=canary",
        "key_env=canary-1",
        "key_env=canary81Lm4xT7vRw2Kp9",
        "header_env.X=canary.1",
        "header.Authorization=canary",
        "header.x-api-key=canary",
        "header.X-Thing=Bearer canary",
        "url=http://me:canary@127.0.0.1:9",
        "url=canary@127.0.0.1",
        "url=http://127.0.0.1:9/?key=canary",
        "body.api_key=canary",
        "effort=sk-canary81Lm4xT7vRw2Kp9",
    ];
    let players = options.map(|option| format!("openai:m,{option}"));
    for player in players
        .iter()
        .map(String::as_str)
        .chain(["exec:bot --key sk-canary81Lm4xT7vRw2Kp9"])
    {
        assert_clean(&storable(&player.parse().unwrap()).expect_err(player).to_string());
        assert_clean(&try_model(player).err().unwrap().to_string());
    }
    assert_clean(&try_model(&format!("exec:bot {KEY}")).err().unwrap().to_string());
    let honest = "openai:m,key_env=my_key_2,max_tokens=9,token_field=max_tokens,url=http://127.0.0.1:9/?api-version=1";
    storable(&honest.parse().unwrap()).unwrap();
}

#[test]
fn commands_and_keys_bound_elsewhere_need_trust() {
    let needed = |player: &str| trust_needed(&player.parse().unwrap());
    for player in [
        "cpu",
        "openai:m",
        "openai:m,key_env=OPENAI_API_KEY",
        "openai:m,url=http://127.0.0.1:9",
    ] {
        assert_eq!(needed(player), None, "{player}");
    }
    assert_says(&needed("exec:python3 bot.py").unwrap(), &["runs", "python3 bot.py"]);
    assert_says(
        &needed("openai:m,url=http://127.0.0.1:9,key_env=OPENAI_API_KEY").unwrap(),
        &["OPENAI_API_KEY", ":9"],
    );
    assert_says(&needed("openai:m,key_env=BANK_PIN").unwrap(), &["BANK_PIN"]);
    assert_says(&needed("openai:m,header_env.X=BANK_PIN").unwrap(), &["BANK_PIN"]);
}
