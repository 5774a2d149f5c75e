//! Runs of labelled cases, and what can be worked out from their stored answers.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_core::Rng;
use shotclock_mock::{Config, Mock};

use crate::relay::Relay;
use crate::scripted::{TEAMS, case_in, write_cases};
use crate::support::{Desk, player, verdict};

const DEADLINE: &str = "--deadline 2s";

/// A server whose answers depend only on the case and the model.
///
/// `rightN` is right on N% of cases. `unsure` is a decision model that is right and sure on 60%, and otherwise
/// guesses. `uneven` is always right, but is very slow on 30%.
fn server() -> Relay {
    Relay::start(Config::default(), |request, reply| {
        let model = request["model"].as_str().unwrap();
        let number = case_in(request) as u64;
        let luck = Rng::stream(number, model).unit();
        let team = |is_right: bool| TEAMS[(number as usize + usize::from(!is_right)) % 3];
        if model == "unsure" {
            let choice = team(luck < 0.7);
            let chance = |option: &str| match (option == choice, luck < 0.6) {
                (true, true) => 0.9,
                (false, true) => 0.05,
                (true, false) => 0.4,
                (false, false) => 0.3,
            };
            reply["answers"]["team"]["choice"] = choice.into();
            reply["answers"]["team"]["probabilities"] = TEAMS.iter().map(|option| (*option, chance(option))).collect();
            return;
        }
        if model == "uneven" && luck < 0.3 {
            thread::sleep(Duration::from_millis(2500));
        }
        let skill = model
            .strip_prefix("right")
            .map_or(100.0, |percent| percent.parse().unwrap());
        reply["choices"][0]["message"]["content"] = json!({"team": team(luck * 100.0 < skill)}).to_string().into();
    })
}

fn model(server: &Relay, name: &str, price: f64) -> String {
    let kind = if name == "unsure" { "jev" } else { "openai" };
    format!(
        "{name}={},concurrency=48,price_in={price},price_out={price}",
        server.player(&format!("{kind}:{name}"))
    )
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_report_opens_with_what_to_use_and_names_a_cheaper_equal() {
    let desk = Desk::new();
    let server = server();
    write_cases(&desk, 120);
    let models =
        [("right91", 3.0), ("right90", 0.1), ("right50", 0.01)].map(|(name, price)| model(&server, name, price));
    let report = desk.json(&format!("run t.csv {} --label team --out r.db", models.join(" ")));
    let best = report["players"][0]["name"].as_str().unwrap();
    assert_eq!(report["pick"]["player"], best);
    assert_eq!(report["pick"]["score"]["value"], report["players"][0]["score_mean"]);
    assert!(
        verdict(&report).starts_with(&format!("Use {best}: it is right on")),
        "{}",
        verdict(&report)
    );
    assert!(report["pick"]["cheaper"].is_null());
    assert_eq!(
        desk.json("report r.db --margin 15%")["pick"]["cheaper"]["player"],
        if best == "right91" {
            json!("right90")
        } else {
            Value::Null
        }
    );
    assert_eq!(player(&report, "commonest")["score_mean"], 1.0 / 3.0);
    assert_eq!(player(&report, "random")["role"], "control");

    let ceiling = 2.0 * number(&player(&report, "right50")["cost_per_1000_usd"]);
    assert_eq!(
        desk.json(&format!("report r.db --max-cost-per-1000 {ceiling}"))["pick"]["player"],
        "right50"
    );
    desk.ok("report r.db --max-cost-per-1000 0")
        .prints("No model is known to cost");
    desk.ok("report r.db --match 1").prints("whose right answer is");
    desk.ok("verify r.db").prints("each fits its case");
    let off_menu = r#"UPDATE matches SET seats = json_set(seats, '$[0].answer.team', 'nonsense') WHERE id = 1"#;
    desk.db("r.db").execute(off_menu, []).unwrap();
    desk.refuses("verify r.db", "no answer that fits its case");
}

#[test]
fn a_request_has_the_case_last_and_the_rest_constant() {
    let desk = Desk::new();
    write_cases(&desk, 12);
    let system_messages = |setting: &str| {
        let mock = Mock::start(Config::default());
        desk.ok(&format!("run t.csv {} --label team {setting}", mock.player("openai:m")));
        let mut seen = std::collections::BTreeSet::new();
        for request in mock.log() {
            let messages = serde_json::from_str::<Value>(&request.body).unwrap()["messages"].take();
            let state: Value = serde_json::from_str(messages[1]["content"].as_str().unwrap()).unwrap();
            assert_eq!(state.as_object().unwrap().keys().collect::<Vec<_>>(), ["text"]);
            seen.insert(messages[0]["content"].to_string());
        }
        seen
    };
    assert_eq!(
        Vec::from_iter(system_messages(""))
            .iter()
            .map(|text| text.contains(r"- a\n- b\n- c"))
            .collect::<Vec<_>>(),
        [true]
    );
    assert!(system_messages("--set shuffle=1").len() > 1);
}

#[test]
fn a_picked_cascade_scores_as_the_report_worked_out() {
    let desk = Desk::new();
    let server = server();
    write_cases(&desk, 600);
    let halves = format!("{} {}", model(&server, "unsure", 0.1), model(&server, "right80", 1.0));
    let pick = desk.json(&format!("run t.csv {halves} --label team"))["pick"].take();
    let spec = pick["player"].as_str().unwrap();
    assert!(spec.starts_with("cascade:unsure+right80,below="), "{pick}");
    let played = desk.json(&format!("run t.csv {halves} both={spec} --label team"));
    assert_eq!(player(&played, "both")["score_mean"], pick["score_on_all_cases"]);
    assert!(
        (number(&player(&played, "both")["cost_per_1000_usd"]) / number(&pick["cost_per_1000_usd"]) - 1.0).abs() < 0.1
    );
}

#[test]
fn one_pass_answers_any_deadline_and_a_race_scores_as_worked_out() {
    let desk = Desk::new();
    let server = server();
    write_cases(&desk, 150);
    let halves = format!("{} {}", model(&server, "right70", 0.1), model(&server, "uneven", 1.0));
    let unhurried = desk.json(&format!("run t.csv {halves} --label team --out r.db"));
    assert_eq!(
        [&unhurried["pick"]["player"], &unhurried["pick"]["score"]["value"]],
        [&json!("uneven"), &json!(1.0)]
    );
    assert_eq!(
        desk.json(&format!("report r.db {DEADLINE}"))["pick"]["is_hybrid"],
        false,
        "both are local"
    );

    desk.db("r.db")
        .execute("UPDATE run SET setup = json_remove(setup, '$.local_players')", [])
        .unwrap();
    let calls = server.mock.log().len();
    let regraded = desk.json(&format!("report r.db {DEADLINE}"));
    assert_eq!(server.mock.log().len(), calls);
    let pick = regraded["pick"]["player"].as_str().unwrap();
    assert!(pick.starts_with("cascade:uneven+right70,below=0,after="), "{pick}");
    let race = regraded["pick"]["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["player"] == "race:right70+uneven");

    let played = desk.json(&format!(
        "run t.csv {halves} both=race:right70+uneven --label team {DEADLINE} --out played.db"
    ));
    assert_eq!(
        player(&played, "both")["score_mean"],
        race.unwrap()["score_on_all_cases"]
    );
    assert_eq!(player(&played, "both")["failures"], json!({}));
    assert_eq!(player(&played, "both")["calls"], 300);
    for key in ["score_mean", "failures", "stats", "within_deadline"] {
        assert_eq!(
            player(&played, "uneven")[key],
            player(&regraded, "uneven")[key],
            "{key}"
        );
    }
    assert_eq!(player(&played, "uneven")["stats"]["accuracy"], 1.0);
    assert_eq!(
        player(&desk.json("report played.db --deadline 1h"), "uneven")["score_mean"],
        1.0
    );
    desk.ok("verify played.db");
}

#[test]
fn a_race_in_a_game_falls_back_at_the_deadline() {
    let desk = Desk::new();
    let race = |slow: &str| {
        let line = format!("run dash fast=random slow=cpu,delay={slow} both=race:fast+slow --deadline 100ms --seeds 2");
        player(&desk.json(&line), "both").clone()
    };
    assert_eq!(
        race("50ms")["decided_by"]
            .as_object()
            .unwrap()
            .keys()
            .collect::<Vec<_>>(),
        ["slow"]
    );
    let fallen_back = race("150ms");
    assert_eq!(
        fallen_back["decided_by"]
            .as_object()
            .unwrap()
            .keys()
            .collect::<Vec<_>>(),
        ["fast"]
    );
    assert_eq!(fallen_back["latency_ms"]["max"], 100.0);
    desk.refuses("run dash a=random b=cpu race:a+b", "give --deadline");
    desk.ok("run dash random,delay=1ms cpu race:@1+cpu --deadline 100ms --seeds 1");
}

#[test]
fn a_drill_is_graded_again_as_a_run_with_that_deadline_would_be() {
    let desk = Desk::new();
    for game in ["hockey", "dash", "tetris"] {
        let drill = format!("drill {game} slow=cpu,delay=300ms quick=cpu,noise=0.5 --seeds 6");
        let loose = desk.json(&format!("{drill} --deadline 1s --out {game}-loose.db"));
        let tight = desk.json(&format!("{drill} --deadline 200ms --out {game}-tight.db"));
        assert_ne!(loose["players"], tight["players"]);
        assert_eq!(
            desk.json(&format!("report {game}-loose.db --deadline 200ms"))["players"],
            tight["players"]
        );
        assert_eq!(
            desk.json(&format!("report {game}-tight.db --deadline 1s"))["players"],
            loose["players"]
        );
        desk.ok(&format!("verify {game}-tight.db"));
    }
    desk.ok("run dash cpu --seeds 1 --out match.db");
    desk.refuses("report match.db --deadline 1s", "only cases and drills");
}

#[test]
fn a_short_run_is_a_fair_sample_that_needs_its_file_no_more() {
    let desk = Desk::new();
    let server = server();
    let mut numbers: Vec<usize> = (0..90).collect();
    numbers.sort_by_key(|number| number % 3);
    desk.write(
        "t.csv",
        numbers.iter().fold("text,team\n".to_owned(), |file, n| {
            file + &format!("case {n},{}\n", TEAMS[n % 3])
        }),
    );
    let run = format!("run t.csv {} --label team", model(&server, "right70", 1.0));
    let whole = desk.json(&run);
    let short = desk.json(&format!("{run} --limit 20 --out r.db"));
    assert!((0.1..0.6).contains(&number(&player(&short, "commonest")["score_mean"])));
    for shard in 1..=2 {
        desk.ok(&format!("{run} --shard {shard}/2 --out {shard}.db"));
    }
    std::fs::remove_file(desk.path("t.csv")).unwrap();
    let calls = server.mock.log().len();
    let lengthened = desk.json("resume r.db --limit 5000");
    assert_eq!(server.mock.log().len() - calls, 70);
    assert_eq!(lengthened["matches"], whole["matches"]);
    assert_eq!(
        desk.json("merge 1.db 2.db --out merged.db")["cases"]["confusions"],
        whole["cases"]["confusions"]
    );
    desk.ok("verify merged.db");
}

#[test]
fn until_decided_stops_paying_for_losers_and_resume_completes_them() {
    let desk = Desk::new();
    let server = server();
    write_cases(&desk, 900);
    let models = ["right95", "right80", "right40"]
        .map(|name| model(&server, name, 0.1))
        .join(" ");
    let report = desk.json(&format!("run t.csv {models} --label team --until-decided --out r.db"));
    let cases = |report: &Value, name: &str| player(report, name)["matches"].as_u64().unwrap();
    assert_eq!(report["pick"]["player"], "right95");
    assert!(cases(&report, "right40") < cases(&report, "right80") && cases(&report, "right95") < 900);
    assert!(
        verdict(&report).contains("stopped calling right40 early"),
        "{}",
        verdict(&report)
    );
    desk.ok("verify r.db");

    desk.ok("resume r.db").says("--complete");
    let calls = server.mock.log().len() as u64;
    let completed = desk.json("resume r.db --complete");
    assert_eq!(cases(&completed, "right40"), cases(&report, "right95"));
    let missing: u64 = ["right80", "right40"]
        .iter()
        .map(|name| cases(&report, "right95") - cases(&report, name))
        .sum();
    assert_eq!(server.mock.log().len() as u64 - calls, missing);
    assert_eq!(completed["pick"]["cut_short"], json!([]));
    desk.ok("verify r.db");
}

#[test]
fn a_bad_label_that_every_model_disputes_is_listed() {
    let desk = Desk::new();
    let server = server();
    write_cases(&desk, 30);
    desk.write(
        "t.csv",
        std::fs::read_to_string(desk.path("t.csv"))
            .unwrap()
            .replace("case 7,b", "case 7,c"),
    );
    let report = desk.json(&format!(
        "run t.csv {} {} --label team",
        model(&server, "right100", 1.0),
        model(&server, "right99", 1.0)
    ));
    let suspects = report["cases"]["suspects"].as_array().unwrap();
    assert_eq!(suspects.len(), 1);
    assert_eq!(
        [&suspects[0]["line"], &suspects[0]["labels"]],
        [&json!(9), &json!({"team": "c"})]
    );
}

#[test]
fn a_drills_pick_offers_no_hybrid_with_a_bot_in_it() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    let candidates = |players: &str| {
        let report = desk.json(&format!(
            "drill tetris example:greedy {players} --seeds 4 --deadline 10s"
        ));
        report["pick"]["candidates"].as_array().unwrap().len()
    };
    assert_eq!(candidates("example:tidy"), 2);
    assert_eq!(candidates(&mock.player("jev:jev-latest")), 1);
}
