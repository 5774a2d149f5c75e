//! Faults that users of real servers have reported against other clients. Each test names its report.

use serde_json::{Value, json};
use shotclock_mock::{Canned, Config, Mock, Rewrite, Vendor};

use crate::support::{Desk, player, verdict};

fn tetris(mock: &Mock, model: &str) -> String {
    format!("run tetris m={} --seeds 2 --set pieces=8", mock.player(model))
}

fn rewriting(rewrite: Rewrite) -> Mock {
    Mock::start(Config {
        rewrite: Some(rewrite),
        ..Config::default()
    })
}

fn imitating(vendor: Vendor) -> Mock {
    Mock::start(Config {
        vendor,
        ..Config::default()
    })
}

/// Checks that a run against `odd` has no failures, and plays the same matches as one against an ordinary mock.
#[track_caller]
fn assert_plays_as_usual(odd: &Mock, command: impl Fn(&Mock) -> String) {
    let hashes = |report: &Value| -> Vec<Value> {
        report["matches"]
            .as_array()
            .unwrap()
            .iter()
            .map(|played| played["hash"].clone())
            .collect()
    };
    let report = Desk::new().json(&command(odd));
    assert!(player(&report, "m")["decisions"].as_u64() > Some(0));
    assert_eq!(player(&report, "m")["failures"], json!({}));
    assert_eq!(
        hashes(&report),
        hashes(&Desk::new().json(&command(&imitating(Vendor::Usual))))
    );
}

/// <https://github.com/zai-org/feedback/issues/789>
#[test]
fn an_empty_balance_sent_as_a_rate_limit_stops_at_once() {
    let error = json!({"error": {"type": "rate_limit_error", "code": "1113", "message": "The balance is used up."}});
    let mock = Mock::start(Config {
        always: Some(Canned::raw(429, error)),
        ..Config::default()
    });
    Desk::new()
        .run(&tetris(&mock, "anthropic:glm"))
        .exits(1)
        .says("billing");
    assert_eq!(mock.log().len(), 1);
}

/// <https://github.com/tailcallhq/forgecode/issues/1641>
#[test]
fn what_the_users_own_provider_key_is_charged_is_reported_and_capped() {
    let own_key: Rewrite = |_, mut reply| {
        reply["usage"]["cost"] = json!(0);
        reply["usage"]["is_byok"] = json!(true);
        reply["usage"]["cost_details"] = json!({"upstream_inference_cost": 0.01});
        Canned::raw(200, reply)
    };
    let model = "openrouter:acme/m,price_in=10,price_out=100,max_tokens=100";
    let mock = rewriting(own_key);
    let report = Desk::new().json(&tetris(&mock, model));
    let cost = player(&report, "m")["cost_usd"].as_f64().unwrap();
    assert!((cost - 0.01 * mock.log().len() as f64).abs() < 1e-9, "{cost}");

    let mock = rewriting(own_key);
    let long_run = format!(
        "run tetris m={} --seeds 200 --set pieces=2 --max-cost 0.5",
        mock.player(model)
    );
    Desk::new().run(&long_run).exits(1);
    assert!((10..=50).contains(&mock.log().len()), "{}", mock.log().len());
}

/// <https://github.com/allan2/dotenvy/issues/145>
#[test]
fn only_a_variable_that_a_player_needs_can_be_an_error_in_dotenv() {
    let mock = Mock::start(Config {
        key: Some("made-up$123".into()),
        ..Config::default()
    });
    let desk = Desk::new();
    desk.write(
        ".env",
        "HF_HOME=D:\\models\\cache\nAPP_NAME=My App\nBROKEN=\"open\nMOCK_KEY=made-up$123\n",
    );
    desk.ok("run hockey cpu random --seeds 1");
    desk.ok(&format!("check {},key_env=MOCK_KEY", mock.player("openai:m")));
    desk.refuses(&tetris(&mock, "openai:m,key_env=BROKEN"), "line 3 of .env");
}

/// <https://github.com/earendil-works/pi/issues/2313>
#[test]
fn a_network_error_inside_a_200_is_retried_and_never_counted() {
    let mock = rewriting(|number, mut reply| {
        if number % 7 == 0 {
            reply["choices"][0] = json!({"finish_reason": "network_error", "message": {"content": ""}});
        }
        Canned::raw(200, reply)
    });
    assert_plays_as_usual(&mock, |mock| tetris(mock, "openai:m"));
}

/// <https://github.com/ml-explore/mlx-lm/pull/1867>
#[test]
fn only_the_final_channel_of_gpt_oss_is_played() {
    let mock = rewriting(|_, mut reply| {
        let content = &mut reply["choices"][0]["message"]["content"];
        let thinking = r#"<|channel|>analysis<|message|>Perhaps {"move":"other"}.<|end|>"#;
        *content = json!(format!(
            "{thinking}<|start|>assistant<|channel|>final<|message|>{}",
            content.as_str().unwrap()
        ));
        Canned::raw(200, reply)
    });
    assert_plays_as_usual(&mock, |mock| tetris(mock, "openai:m"));
}

#[test]
fn a_bot_is_taken_from_outside_any_familys_thinking() {
    let draft = "```js\nfunction findBestMove() { throw 1 }\n```";
    let bot = "function findBestMove() { return { x: 0, r: 0 } }";
    let desk = Desk::new();
    desk.write("plain.js", bot);
    desk.write(
        "harmony.md",
        format!("<|channel|>analysis<|message|>\n{draft}\n<|channel|>final<|message|>{bot}"),
    );
    desk.write("mistral.md", format!("[THINK]\n{draft}\n[/THINK]{bot}"));
    let report = desk.json("run tetris plain.js harmony.md mistral.md --seeds 1");
    for name in ["harmony", "mistral"] {
        assert_eq!(
            player(&report, name)["decisions"],
            player(&report, "plain")["decisions"]
        );
        assert_eq!(player(&report, name)["endings"], player(&report, "plain")["endings"]);
    }
    desk.write("unclosed.md", format!("<seed:think>\n{draft}"));
    desk.run("check unclosed.md")
        .exits(1)
        .prints("outside the model's thinking");
}

/// <https://github.com/thepersonalaicompany/amurex-backend/issues/38>
#[test]
fn an_output_that_fails_the_servers_own_check_is_one_failed_decision() {
    let mock = rewriting(|number, reply| match number % 9 {
        0 => Canned::raw(
            400,
            json!({"error": {"message": "No fit.", "code": "json_validate_failed"}}),
        ),
        _ => Canned::raw(200, reply),
    });
    let report = Desk::new().json(&tetris(&mock, "openai:m"));
    assert_eq!(
        player(&report, "m")["failures"],
        json!({"unparsable": mock.log().len() / 9})
    );
}

/// <https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/618>
#[test]
fn a_missing_v1_that_gets_a_200_stops_at_once() {
    let mock = imitating(Vendor::LmStudio);
    Desk::new()
        .run(&format!("run tetris openai:m,url={}", mock.url()))
        .exits(1)
        .says("must end in /v1");
    assert_eq!(mock.log().len(), 1);
}

/// <https://github.com/UKGovernmentBEIS/inspect_ai/issues/4916>
#[test]
fn a_server_that_takes_no_schema_stops_at_once_with_the_fix() {
    let mock = imitating(Vendor::DeepSeek);
    Desk::new().run(&tetris(&mock, "openai:m")).exits(1).says("schema=off");
    assert_eq!(mock.log().len(), 1);
}

/// <https://github.com/JustVugg/colibri/pull/1662>
#[test]
fn score_levels_that_count_from_one_play_the_same() {
    let mock = rewriting(|_, mut reply| {
        let answers = reply["answers"].as_object_mut().unwrap().values_mut();
        for answer in answers.filter(|answer| answer["type"] == "score") {
            answer["score"] = json!(answer["score"].as_f64().unwrap() + 1.0);
            for field in ["legend", "probabilities"] {
                let levels = answer[field].as_object().unwrap().values().cloned();
                answer[field] = (1..).map(|number: u8| number.to_string()).zip(levels).collect();
            }
        }
        Canned::raw(200, reply)
    });
    assert_plays_as_usual(&mock, |mock| {
        format!("run hockey m={} cpu --seeds 1 --set goals=1", mock.player("jev:m"))
    });
}

/// <https://github.com/decolua/9router/issues/4122>
#[test]
fn a_gateway_that_streams_by_default_is_told_not_to() {
    for model in ["openai:m", "anthropic:m"] {
        assert_plays_as_usual(&imitating(Vendor::StreamingGateway), |mock| tetris(mock, model));
    }
}

/// <https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/619>
#[test]
fn the_verdict_names_a_loaded_model_that_answered_for_two_players() {
    let mock = rewriting(|_, mut reply| {
        reply["model"] = json!("resident-1b");
        Canned::raw(200, reply)
    });
    let players = ["openai:big-70b", "openai:small-3b"]
        .map(|model| mock.player(model))
        .join(" ");
    let report = Desk::new().json(&format!("run tetris {players} --seeds 3 --set pieces=8"));
    assert!(verdict(&report).contains("resident-1b"), "{}", verdict(&report));
}
