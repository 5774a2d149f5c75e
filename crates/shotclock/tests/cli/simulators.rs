//! Users' own simulators. In the one that is used here, the score is the sum of the numbers in force on each tick.

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::server::Served;
use crate::support::{Desk, Ran, player, verdict, wait_until};

const PAUSED: &str = "--clock paused --think-time";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("counter.py", include_str!("../fixtures/counter.py"));
    desk
}

/// The simulator as one word of a command line.
fn counter(habits: Value) -> String {
    let habits = habits
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, value)| format!("{key}={value}"));
    shell_words::quote(&format!("sim:python3 counter.py {}", shell_words::join(habits))).into_owned()
}

fn score(habits: Value, rest: &str) -> f64 {
    let report = desk().json(&format!("run {} {rest} --seeds 1", counter(habits)));
    report["players"][0]["score_mean"].as_f64().unwrap()
}

fn mock_taking(millis: u64) -> Mock {
    Mock::start(Config {
        latency: Duration::from_millis(millis),
        ..Config::default()
    })
}

fn decisions(desk: &Desk, id: u64) -> Vec<Value> {
    desk.json(&format!("report r.db --match {id}"))["decisions"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn an_action_is_in_force_from_its_landing_tick() {
    let three = |habits, rest: &str| score(habits, &format!("fixed,answer=3 {PAUSED} {rest}"));
    assert_eq!(three(json!({}), "0ms"), 60.0);
    assert_eq!(three(json!({}), "31ms"), 48.0, "four ticks are idle");
    assert_eq!(three(json!({"ends": 7}), "30ms"), 12.0);
    assert_eq!(three(json!({"bonus": -5}), "0ms"), -40.0);
    assert_eq!(three(json!({"describe": {"tick_ms": 100.0 / 3.0}}), "100ms"), 51.0);
    let once = || json!({"describe": {"hold": false}});
    assert_eq!(
        three(once(), "30ms"),
        18.0,
        "answers land on ticks 3, 6 and so on up to 18"
    );
    assert_eq!(three(once(), "0ms --set decision_ticks=5"), 12.0);
    assert_eq!(score(json!({}), "fixed,answer=3,delay=50ms --deadline 40ms"), 0.0);
    assert_eq!(
        three(json!({"varies": true}), "0ms"),
        100.0,
        "on odd ticks, 7 is the only option"
    );
}

#[test]
fn players_get_the_state_unchanged_with_the_delay_beside_it() {
    let desk = desk();
    let mock = mock_taking(0);
    let players = [
        mock.player("openai:m"),
        mock.player("jev:jev-latest"),
        mock.player("decisions:gpt-6-luna"),
    ]
    .join(" ");
    desk.ok(&format!(
        "run {} {players} {PAUSED} 30ms --seeds 1 --out r.db",
        counter(json!({}))
    ));
    let request = |id| -> Value {
        serde_json::from_str(decisions(&desk, id)[1]["calls"][0]["request"].as_str().unwrap()).unwrap()
    };
    let told = "{\"tick\":3,\"seed\":1}\nTicks until your answer takes effect: 3, of 10.0 ms each.";
    assert_eq!(request(1)["messages"][1]["content"], told);
    assert_eq!(
        request(2)["state"],
        json!({"brief": "Count.", "state": {"tick": 3, "seed": 1}, "answer_delay_ticks": 3, "tick_ms": 10.0})
    );
    assert!(request(3)["input"].as_str().unwrap().ends_with(told));
}

#[test]
fn every_clock_and_hybrid_plays_and_verifies_and_reading_starts_nothing() {
    let mock = mock_taking(15);
    let players = format!(
        "{} {} cascade:j+c race:j+c",
        mock.player("j=jev:jev-latest"),
        mock.player("c=openai:m")
    );
    for clock in ["paused", "charged", "live"] {
        let desk = desk();
        let flags = format!("--clock {clock} --deadline 90ms --seeds 2 --out r.db");
        let report = desk.json(&format!("run {} {players} {flags}", counter(json!({}))));
        assert_eq!(
            (&report["matches_total"], &report["repeatable"]),
            (&json!(8), &json!(true))
        );
        fs::remove_file(desk.path("requests.log")).unwrap();
        for reading in [
            "report r.db",
            "report r.db --match 1",
            "report r.db --html r.html",
            "resume r.db",
        ] {
            desk.ok(reading);
        }
        desk.refuses("verify r.db", "runs the command `python3 counter.py`; pass --trust");
        desk.refuses("video r.db 1 --out a.png", "pass --trust");
        desk.refuses("resume r.db --seeds 3", "pass --trust");
        assert!(!desk.path("requests.log").exists());
        desk.ok("verify r.db --trust").prints("Verified 8 matches");
    }
}

#[test]
fn a_live_race_lands_the_fast_answer_at_the_deadline_while_the_slow_half_still_thinks() {
    let desk = desk();
    let slow = mock_taking(900);
    let players = format!("f=fixed,answer=2 {},concurrency=8 race:f+s", slow.player("s=openai:m"));
    let simulator = counter(json!({"describe": {"tick_ms": 50}}));
    let report = desk.json(&format!(
        "run {simulator} {players} --clock live --deadline 200ms --seeds 1 --out r.db"
    ));
    let race = player(&report, "race:f+s");
    assert_eq!(
        (&race["score_mean"], &race["decided_by"]),
        (&json!(32.0), &json!({"f": 5}))
    );
    assert_eq!(desk.query::<u64>("SELECT count(*) FROM calls WHERE reply IS NULL"), 0);
    desk.ok("verify r.db --trust");
}

#[test]
fn a_slow_simulator_is_no_players_latency() {
    for clock in ["charged", "live"] {
        let run = format!(
            "run {} fixed,answer=3,delay=20ms --seeds 1",
            counter(json!({"sleeps": 0.03}))
        );
        let report = desk().json(&format!("{run} --clock {clock}"));
        let only = &report["players"][0];
        assert_eq!(
            (&only["score_mean"], &only["latency_ms"]["p99"]),
            (&json!(54.0), &json!(20.0))
        );
        assert_eq!(verdict(&report).contains("could not keep real time"), clock == "live");
    }
}

#[test]
fn a_simulator_that_fails_in_mid_episode_stops_the_run_and_nothing_is_bought_twice() {
    let faults = [
        ("kill", "ended (signal: 9 (SIGKILL)) with no answer to {\"op\":\"step\""),
        ("hang", "gave no answer to {\"op\":\"step\""),
        ("debug: hello", "debug: hello"),
        (r#"{"state": 1, "reward": NaN}"#, "JSON has no NaN"),
        (r#"{"state": 1, "reward": "1"}"#, "in `reward`, invalid type"),
        (r#"{"state": 1, "reward": 1, "done": false}"#, "missing field `ticks`"),
        (r#"{"state": 1, "reward": 1, "done": false, "ticks": 9}"#, "from 1 to 2"),
    ];
    for (fault, cause) in faults {
        let run = |mock: &Mock| {
            let flags = format!("{PAUSED} 20ms --seeds 3 --sim-timeout 3s --out r.db");
            format!(
                "run {} {} {flags}",
                counter(json!({"fault": fault})),
                mock.player("openai:m")
            )
        };
        let steady = mock_taking(0);
        let unbroken = desk().json(&run(&steady));

        let desk = desk();
        let mock = mock_taking(0);
        desk.write("broken", "");
        desk.run(&run(&mock))
            .exits(1)
            .says(cause)
            .says("my gears slipped")
            .says("shotclock resume r.db");
        fs::remove_file(desk.path("broken")).unwrap();
        let resumed = desk.json("resume r.db --trust");
        assert_eq!(resumed["matches"], unbroken["matches"]);
        assert_eq!(resumed["players"][0]["failures"], unbroken["players"][0]["failures"]);
        assert_eq!(mock.log().len(), steady.log().len(), "{fault}");
    }
}

#[test]
fn killing_shotclock_in_mid_episode_loses_no_reply() {
    let run = |mock: &Mock| {
        format!(
            "run {} {} {PAUSED} 10ms --seeds 4 --out r.db",
            counter(json!({})),
            mock.player("openai:m")
        )
    };
    let steady = mock_taking(5);
    let unbroken = desk().json(&run(&steady));
    let desk = desk();
    let mock = mock_taking(5);
    for (line, moment) in [
        (run(&mock), 9),
        ("resume r.db --trust".into(), 30),
        ("resume r.db --trust".into(), 55),
    ] {
        let mut child = desk.spawn(&line);
        wait_until(|| mock.log().len() >= moment);
        child.kill().unwrap();
        assert_ne!(Ran::from(child).code, Some(0));
    }
    assert_eq!(desk.json("resume r.db --trust")["matches"], unbroken["matches"]);
    assert_eq!(desk.query::<usize>("SELECT count(*) FROM replies"), steady.log().len());
}

#[test]
fn a_cap_stops_a_run_and_shards_merge_into_the_whole() {
    let desk = desk();
    let mock = mock_taking(0);
    let run = format!(
        "run {} {} random {PAUSED} 20ms --seeds 4",
        counter(json!({})),
        mock.player("openai:m")
    );
    desk.run(&format!("{run} --max-calls 30 --out r.db"))
        .exits(1)
        .says("cap of 30 calls");
    assert!(mock.log().len() <= 30);
    let whole = desk.json("resume r.db --trust --max-calls 100");
    desk.ok(&format!("{run} --shard 1/2 --out a.db"));
    desk.ok(&format!("{run} --shard 2/2 --out b.db"));
    assert_eq!(desk.json("merge a.db b.db --out m.db")["matches"], whole["matches"]);
}

#[test]
fn a_simulator_that_is_not_repeatable_is_named_by_the_check_and_the_report() {
    let desk = desk();
    let is_repeatable = |habits| desk.json(&format!("check {}", counter(habits)))["players"][0]["repeatable"].clone();
    assert_eq!([json!({}), json!({"wobbles": true})].map(is_repeatable), [true, false]);
    desk.ok(&format!("run {} --out r.db", counter(json!({"wobbles": true}))))
        .prints("is not repeatable");
    let model = Mock::start(Config::default()).player("openai:gpt-6-luna");
    desk.ok(&format!("run {} {model} --dry-run", counter(json!({"wobbles": true}))))
        .prints("pays for that episode again");
    desk.run("verify r.db --trust")
        .exits(1)
        .says("plays it differently by tick 0; it is not repeatable");
}

#[test]
fn a_bad_description_is_refused_with_its_cause() {
    let options = |options| json!({"questions": [{"id": "add", "options": options}]});
    for (change, cause) in [
        (json!({"tick_ms": 0}), "`tick_ms` must be"),
        (json!({"max_ticks": 1.5}), "in `max_ticks`"),
        (json!({"idle": {}}), "`idle` has no action for the question `add`"),
        (json!({"score_range": [3, 1]}), "`score_range` must"),
        (options(json!([])), "has 0 options"),
        (options(json!(["a", "A"])), "in more than letter case"),
        (options(json!([1, 2])), "an option must be a string"),
    ] {
        let simulator = counter(json!({"describe": change}));
        desk().refuses(&format!("run {simulator}"), cause);
        desk().run(&format!("check {simulator}")).exits(1).prints(cause);
    }
    let desk = desk();
    desk.refuses("run sim:no-such-program", "cannot find the program");
    desk.refuses("run gym:CartPole-v1", "pip install");
    desk.refuses(&format!("run {} --until-decided", counter(json!({}))), "`score_range`");
    let narrow = counter(json!({"describe": {"score_range": [0, 5]}}));
    desk.run(&format!("run {narrow}"))
        .exits(1)
        .says("outside its `score_range`");
}

#[test]
fn a_changed_simulator_is_not_mixed_into_its_run_and_a_moved_one_can_be_named() {
    let desk = desk();
    desk.ok(&format!("run {} --seeds 2 --out r.db", counter(json!({}))));
    let changed = counter(json!({"describe": {"tick_ms": 11}}));
    desk.run(&format!("resume r.db --seeds 3 --simulator {changed}"))
        .exits(1)
        .says("`tick_ms` is not what it was");
    fs::rename(desk.path("counter.py"), desk.path("moved.py")).unwrap();
    desk.ok("verify r.db --simulator 'python3 moved.py'");
}

#[test]
fn neither_a_file_nor_the_page_starts_a_simulator_unasked() {
    let desk = desk();
    desk.write("run.toml", "game = 'sim:python3 counter.py'\nseeds = 1");
    desk.refuses("run run.toml --dry-run", "pass --trust");
    assert!(!desk.path("requests.log").exists());
    desk.ok("run run.toml --trust --out runs/r.db");
    fs::remove_file(desk.path("requests.log")).unwrap();

    let served = Served::start(&desk, "");
    assert_eq!(
        served
            .ask("POST /api/runs", json!({"game": "sim:python3 counter.py"}))
            .0,
        403
    );
    assert_eq!(served.ask("POST /api/runs/r.db/resume", json!({"seeds": 2})).0, 403);
    assert_ne!(served.ask("GET /api/runs/r.db/matches/1/video", json!({})).0, 200);
    let (_, episode) = served.ask("GET /api/runs/r.db/matches/1", json!({}));
    assert_eq!(episode["log"]["end"]["state"], json!({"tick": 20, "seed": 1}));
    assert!(!desk.path("requests.log").exists());
}

#[test]
fn a_simulator_that_renders_can_be_filmed_and_played_by_eye() {
    let desk = desk();
    let mock = mock_taking(0);
    let eye = format!("{},observe=image", mock.player("openai:m"));
    desk.refuses(
        &format!("run {} {eye}", counter(json!({}))),
        "not played from a picture",
    );
    let renders = counter(json!({"describe": {"renders": true}}));
    desk.ok(&format!(
        "run {renders} {eye} random {PAUSED} 50ms --seeds 1 --out r.db"
    ));
    let pictures: Vec<String> = decisions(&desk, 1)
        .iter()
        .map(|it| it["calls"][0]["request"].to_string())
        .collect();
    assert!(pictures[0].contains("data:image/png") && !pictures[0].contains("luck") && pictures[0] != pictures[1]);

    desk.ok("video r.db 1 --trust --side-by-side --at 0.1s --out early.png");
    desk.ok("video r.db 1 --trust --side-by-side --out late.png");
    assert_ne!(
        fs::read(desk.path("early.png")).unwrap(),
        fs::read(desk.path("late.png")).unwrap()
    );
    desk.ok("video r.db 1 --trust --height 360 --out a.gif").says("1.7 s");
}

#[test]
fn a_sweep_says_how_much_delay_a_player_can_take_wherever_the_scores_lie() {
    // Over 200 ticks, `three` leads `random` by about 200, and each tick of delay costs it 3.
    for bonus in [0, 1_000_000] {
        let simulator = counter(json!({"describe": {"max_ticks": 200}, "bonus": bonus}));
        let report = desk().json(&format!("sweep {simulator} three=fixed,answer=3 one=fixed,answer=1"));
        let verdict = verdict(&report);
        let keeps = "three keeps 90% of its lead over random up to a delay of 50 ms, but not at 100 ms.";
        assert!(
            verdict.contains(keeps) && verdict.contains("one is not shown to beat random"),
            "{verdict}"
        );

        let report = desk().json(&format!("run {simulator} three=fixed,answer=3 random"));
        assert!(crate::support::verdict(&report).contains("three is ahead of random"));
    }
}

/// A simulator in the shell, which answers `describe` and then runs `answer` for every other line.
fn scripted(answer: &str) -> Desk {
    let questions = json!([{"id": "go", "options": ["a", "b"]}]);
    let description =
        json!({"name": "s", "brief": "", "tick_ms": 1, "max_ticks": 2, "questions": questions, "idle": {"go": "a"}});
    let desk = Desk::new();
    desk.write(
        "s.sh",
        format!("read _; echo '{description}'; while read _; do {answer}; done"),
    );
    desk
}

fn answer_with(state: &str) -> String {
    format!(r#"echo '{{"state": {state}, "reward": 0, "done": false, "ticks": 1}}'"#)
}

#[test]
fn a_key_that_a_simulator_writes_reaches_no_output_no_file_and_no_model() {
    // Only the player that sends it shows the second of these to be a key.
    let keys = "canary-7f3a9c1e5b2d4086 canary-of-a-gateway";
    let padding = "x".repeat(285);
    for (answer, code) in [
        (format!("echo {keys} >&2; exit 1"), 1),
        (format!(r#"echo '{{"error": "{keys}"}}'"#), 1),
        (format!("echo {padding} {keys}"), 1),
        (format!(r#"echo '{{"state": 1, "reward": "{keys}"}}'"#), 1),
        (answer_with(&format!(r#"{{"{keys}": ["{keys}"]}}"#)), 0),
    ] {
        let mut desk = scripted(&answer);
        desk.env.push(("ROBOT_TOKEN", "canary-7f3a9c1e5b2d4086".into()));
        desk.write(".env", "GATEWAY=canary-of-a-gateway");
        let mock = mock_taking(0);
        let given = format!("'sim:sh s.sh' {},key_env=GATEWAY", mock.player("openai:m"));
        let mut ran = vec![
            desk.run(&format!("run {given} {PAUSED} 0ms --seeds 1 --out r.db"))
                .exits(code),
        ];
        ran.push(desk.run(&format!("check {given}")));
        if code == 0 {
            ran.extend(
                ["resume r.db --seeds 2 --trust", "verify r.db --trust", "export r.db"].map(|line| desk.ok(line)),
            );
        }
        let mut written: String = ran.iter().flat_map(|ran| [&*ran.stdout, &*ran.stderr]).collect();
        written += &String::from_utf8_lossy(&fs::read(desk.path("r.db")).unwrap_or_default());
        written.extend(mock.log().iter().map(|request| request.body.to_string()));
        assert!(
            written.contains("[redacted]") && !written.contains("canary"),
            "{answer}"
        );
    }
}

#[test]
fn a_state_is_refused_unless_it_is_shallow_enough_to_be_read_back() {
    let mock = mock_taking(0);
    let run = format!(
        "run 'sim:sh s.sh' {} {PAUSED} 0ms --seeds 1 --out r.db",
        mock.player("openai:m")
    );
    let nested = |depth: usize| scripted(&answer_with(&("[".repeat(depth) + &"]".repeat(depth))));
    for depth in [100, 126, 5000] {
        let desk = nested(depth);
        desk.run(&run).exits(1).says("nest more than 100 deep");
        assert!(mock.log().is_empty() && !desk.path("r.db").exists());
    }
    let desk = nested(99);
    desk.ok(&run);
    for reading in [
        "report r.db --match 1",
        "report r.db --html r.html",
        "verify r.db --trust",
    ] {
        desk.ok(reading);
    }
    let exported: Value = serde_json::from_str(desk.ok("export r.db").stdout.lines().next().unwrap()).unwrap();
    assert!(exported["ask"]["state"].is_array());
}
