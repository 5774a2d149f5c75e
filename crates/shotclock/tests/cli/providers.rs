use std::time::Duration;

use serde_json::json;
use shotclock_mock::{Canned, Config, Mock, Outcome};

use crate::support::{Desk, player};

const MODELS: [&str; 8] = [
    "jev:jev-latest",
    "anthropic:claude-haiku-4-5",
    "gemini:gemini-3.6-flash",
    "openai:gpt-6-luna",
    "openrouter:openai/gpt-6-luna",
    "ollama:smol",
    "azure:my-deployment",
    "decisions:gpt-6-luna",
];

#[test]
fn every_adapter_plays_whole_matches_that_the_strict_mock_accepts() {
    for model in MODELS {
        let desk = Desk::new();
        let mock = Mock::start(Config::default());
        let report = desk.json(&format!("run hockey cpu m={} --seeds 1 --out r.db", mock.player(model)));
        let played = player(&report, "m");
        let log = mock.log();
        assert!(
            log.iter().all(|request| request.outcome == Outcome::Answered),
            "{model}"
        );
        assert_eq!(
            [&played["matches"], &played["failures"], &played["calls"]],
            [&json!(2), &json!({}), &json!(log.len())]
        );
        assert!(
            played["decisions"].as_u64() > Some(2) && played["input_tokens"].as_u64() > Some(0),
            "{played}"
        );
        assert_eq!(played["stats"]["playbook_rows"], 20.0, "{model}");
        desk.ok("verify r.db");
    }
}

#[test]
fn a_providers_failures_change_no_result_and_are_reported() {
    let play = |faults| {
        let mock = Mock::start(Config {
            faults,
            seed: 1,
            ..Config::default()
        });
        let [jev, claude, gemini, gpt, ..] = MODELS.map(|model| mock.player(model));
        Desk::new().json(&format!(
            "run hockey {jev},concurrency=16 {claude} {gemini} {gpt} --seeds 1 --set goals=2"
        ))
    };
    let reliable = play(0.0);
    let faulty = play(0.3);
    assert_eq!(reliable["matches"], faulty["matches"]);
    for (reliable, faulty) in reliable["players"]
        .as_array()
        .unwrap()
        .iter()
        .zip(faulty["players"].as_array().unwrap())
    {
        assert!(
            ["name", "wins", "failures", "stats"]
                .iter()
                .all(|key| reliable[key] == faulty[key])
        );
        assert!(reliable["retry_rate"] == 0.0 && faulty["retry_rate"].as_f64() > Some(0.1));
        assert!(faulty["latency_with_retries_ms"]["mean"].as_f64() > faulty["latency_ms"]["mean"].as_f64());
    }
}

#[test]
fn a_models_own_failures_count_against_it_and_are_never_retried() {
    for (reply, failure) in [("I would rather talk.", "unparsable"), ("", "empty")] {
        let mock = Mock::start(Config {
            always: Some(Canned::Text(reply.into())),
            ..Config::default()
        });
        let desk = Desk::new();
        let report = desk.json(&format!(
            "run hockey cpu m={} --seeds 1 --out r.db",
            mock.player("openai:m")
        ));
        let played = player(&report, "m");
        assert_eq!(played["failures"], json!({ failure: played["decisions"] }));
        assert_eq!(
            (&played["cost_usd"], &played["stats"]["playbook_rows"]),
            (&json!(null), &json!(0.0))
        );
        assert_eq!(
            desk.db("r.db")
                .query_row("SELECT max(attempt) FROM calls", [], |row| row.get(0)),
            Ok(1)
        );
    }
}

#[test]
fn a_timeout_counts_in_latency_and_at_its_worst_cost() {
    let mock = Mock::start(Config {
        always: Some(Canned::Hang),
        ..Config::default()
    });
    let model = mock.player("openai:gpt-6-luna");
    let report = Desk::new().json(&format!(
        "run hockey cpu m={model},timeout=200ms --seeds 1 --set goals=1"
    ));
    let played = player(&report, "m");
    assert_eq!(
        (&played["failures"], &played["latency_ms"]["p50"]),
        (&json!({ "timeout": played["decisions"] }), &json!(200.0))
    );
    assert!(played["unbilled_calls"] == played["calls"] && played["cost_usd"].as_f64() > Some(0.0));
}

#[test]
fn spent_credit_stops_the_run_at_once_with_the_providers_words() {
    let broke = Canned::raw(
        429,
        json!({ "error": { "message": "You are out of credit", "type": "insufficient_quota" } }),
    );
    let mock = Mock::start(Config {
        canned: vec![Canned::Answer; 9],
        always: Some(broke),
        ..Config::default()
    });
    let ran = Desk::new().run(&format!("run hockey cpu {} --json", mock.player("openai:gpt-6-luna")));
    let ran = ran.exits(1).says("You are out of credit").says("shotclock resume");
    assert_eq!((mock.log().len(), &ran.json()["complete"]), (10, &json!(false)));
}

#[test]
fn calls_in_flight_keep_to_the_bound_which_is_one_on_loopback() {
    for (option, bound) in [("", 1), (",concurrency=3", 3)] {
        let mock = Mock::start(Config {
            latency: Duration::from_millis(15),
            ..Config::default()
        });
        let [a, b] = ["openai:a", "anthropic:b"].map(|model| mock.player(model));
        let report = Desk::new().json(&format!("run hockey {a}{option} {b} --seeds 3 --set goals=1"));
        assert_eq!(
            (mock.peak_in_flight(), &player(&report, "a")["concurrency"]),
            (bound, &json!(bound))
        );
    }
}

#[test]
fn an_endless_reply_is_the_models_failure_and_the_run_goes_on() {
    let canned = [vec![Canned::Answer; 5], vec![Canned::Huge(100 << 20), Canned::Endless]].concat();
    let desk = Desk::new();
    let mock = Mock::start(Config {
        canned,
        ..Config::default()
    });
    let report = desk.json(&format!(
        "run hockey cpu m={} --seeds 1 --out r.db",
        mock.player("openai:m")
    ));
    assert_eq!(player(&report, "m")["failures"], json!({ "truncated": 2 }));
    assert!(desk.path("r.db").metadata().unwrap().len() < 5 << 20);
}

#[test]
fn a_match_is_listed_with_its_requests_and_raw_replies_as_plain_text() {
    let mock = Mock::start(Config::default());
    let desk = Desk::new();
    desk.ok(&format!(
        "run hockey cpu m={} --seeds 1 --out r.db",
        mock.player("jev:jev-latest")
    ));
    let log = desk.json("report r.db --match 1");
    let is_models_move = |decision: &&serde_json::Value| decision["seat"] == 1 && decision["channel"] == "move";
    let first = log["decisions"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_models_move)
        .unwrap();
    assert!(
        mock.log()
            .iter()
            .any(|request| first["calls"][0]["request"] == request.body)
    );
    assert!(
        first["probabilities"]["aim"][first["answer"]["aim"].as_str().unwrap()].is_f64(),
        "{first}"
    );
    desk.db("r.db")
        .execute("UPDATE replies SET reply_base = NULL, reply = char(27) || '[2Jboo'", [])
        .unwrap();
    assert!(
        !desk
            .ok("report r.db --match 1")
            .prints("[2Jboo")
            .stdout
            .contains('\u{1b}')
    );
    desk.refuses("report r.db --match 3", "no match 3");
}

#[test]
fn check_tries_each_player() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    let checked = desk.json(&format!(
        "check cpu {}",
        MODELS.map(|model| mock.player(model)).join(" ")
    ));
    assert!(
        checked["players"].as_array().unwrap()[1..]
            .iter()
            .all(|player| player["latency_ms"].is_f64())
    );
    let locked = Mock::start(Config {
        key: Some("another".into()),
        ..Config::default()
    });
    desk.run(&format!("check {}", locked.player("openai:m")))
        .exits(1)
        .prints("FAILED")
        .prints("key");
}

#[test]
fn check_sends_every_shape_that_a_run_starts_with() {
    let desk = Desk::new();
    let schemas = |command: &str| {
        let mock = Mock::start(Config::default());
        desk.ok(&command.replace("MODEL", &mock.player("openai:m")));
        let schema =
            |body: &str| serde_json::from_str::<serde_json::Value>(body).unwrap()["response_format"].to_string();
        // Options are shuffled, so a shape is known by its length.
        mock.log()
            .iter()
            .map(|request| schema(&request.body).len())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert!(schemas("check MODEL").is_superset(&schemas("run hockey cpu MODEL --seeds 1")));
    assert!(schemas("check MODEL --game dash").is_superset(&schemas("run dash MODEL --seeds 1")));
    let mock = Mock::start(Config::default());
    desk.ok(&format!("check {},observe=image", mock.player("openai:m")))
        .prints("for a dash move");
    desk.run(&format!(
        "check {},observe=image --game hockey",
        mock.player("openai:m")
    ))
    .exits(1)
    .prints("FAILED");
}

#[test]
fn the_articles_tournament_is_costed_without_a_key() {
    let estimate = Desk::new().json(&format!(
        "run '{}/../../examples/article.toml' --dry-run",
        env!("CARGO_MANIFEST_DIR")
    ));
    assert_eq!([&estimate["matches"], &estimate["affordable_seeds"]], [12, 1]);
    assert!(estimate["cost_usd"].as_f64() > Some(0.0));
}

#[test]
fn a_model_that_looks_plays_dash_and_is_refused_where_it_cannot() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    let looking = |model| format!("{},observe=image", mock.player(model));
    desk.refuses(
        &format!("run hockey cpu {}", looking("openai:m")),
        "not played from a picture",
    );
    desk.refuses(&format!("run dash {}", looking("jev:jev-latest")), "cannot see");
    desk.refuses("run dash exec:cat,observe=image", "cannot see");
    desk.refuses("run dash cpu,observe=image", "observe");
    assert!(mock.log().is_empty());

    desk.ok(&format!("check {}", looking("openai:m")));
    desk.ok(&format!(
        "run dash {} --seeds 1 --set decision_ticks=30 --out r.db",
        looking("openai:m")
    ));
    assert!(
        mock.log()
            .iter()
            .all(|request| request.outcome == Outcome::Answered && request.body.contains("image/png"))
    );
    desk.ok("verify r.db");
}

/// Older releases marked nothing for caching, ignored `sort_keys`, and called Ollama's chat completions.
#[test]
fn replies_that_an_older_release_stored_are_not_bought_again() {
    const AS_OLDER_RELEASES_STORED_THEM: &str = r#"
        UPDATE requests SET request_base = NULL, request = (SELECT request FROM calls WHERE id = requests.id);
        UPDATE replies SET reply_base = NULL, reply = (SELECT reply FROM calls WHERE id = replies.id);
        UPDATE requests SET request = json_set(request, '$.system', request ->> '$.system[0].text')
            WHERE request ->> '$.system[0].text' IS NOT NULL;
        UPDATE requests SET request = json_set(request, '$.messages[0].content', request ->> '$.messages[0].content[0].text')
            WHERE request ->> '$.messages[0].content[0].text' IS NOT NULL;
        UPDATE requests SET request = replace(request, '\"a\":1,\"b\":2', '\"b\":2,\"a\":1');
        UPDATE replies SET reply = json_object('choices',
            json_array(json_object('finish_reason', 'stop', 'message', reply -> 'message'))) WHERE reply ->> 'done';
        DELETE FROM seeds; DELETE FROM matches; DELETE FROM replays; DELETE FROM readings"#;
    for model in [
        "anthropic:claude-haiku-4-5",
        "openai:gpt-6-luna",
        "ollama:smol",
        "vllm:m,prompt=t.jinja",
    ] {
        let desk = Desk::new();
        desk.write("t.jinja", "{{ state }} {{ {'b': 2, 'a': 1} | tojson(sort_keys=true) }}");
        let mock = Mock::start(Config::default());
        let first = desk.json(&format!("run hockey cpu {} --seeds 1 --out r.db", mock.player(model)));
        let calls = || desk.query::<String>("SELECT group_concat(request || reply) FROM calls WHERE match > 0");
        let as_made = calls();
        desk.db("r.db").execute_batch(AS_OLDER_RELEASES_STORED_THEM).unwrap();
        let as_stored = calls();
        assert!(as_stored != as_made, "{model}");
        assert_eq!(desk.json("resume r.db")["matches"], first["matches"], "{model}");
        assert!(calls() == as_stored, "{model}");
    }
}
