use serde_json::{Value, json};
use shotclock_mock::{Canned, Config, Mock};

use crate::support::{Desk, names, player};

fn verdict(report: &Value) -> String {
    report["verdict"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line.as_str().unwrap())
        .collect::<Vec<_>>()
        .join("\n")
}

fn says(report: &Value, words: &str) -> bool {
    verdict(report).contains(words)
}

#[test]
fn one_seed_proves_nothing_and_twenty_can() {
    let desk = Desk::new();
    let one = desk.json("run hockey cpu random --seeds 1 --out r.db");
    let rating = &player(&one, "cpu")["rating"];
    assert!(
        rating["low"].as_f64() < Some(0.0) && rating["high"].as_f64() > Some(400.0),
        "{rating}"
    );
    assert!(says(&one, "cpu and random cannot be told apart yet") && says(&one, "more seeds"));

    let twenty = desk.json("resume r.db --seeds 20");
    assert_eq!(verdict(&twenty), "cpu is ahead of random.");
    assert_eq!(twenty["matches"], desk.json("run hockey cpu random")["matches"]);
    assert!(desk.ok("report r.db").stdout.starts_with("cpu is ahead of random."));
    desk.refuses("resume r.db --seeds 5", "has 20 already");
}

#[test]
fn an_open_question_is_priced_and_a_model_is_held_against_the_controls() {
    let mock = Mock::start(Config::default());
    let report = Desk::new().json(&format!(
        "run hockey cpu m={} fixed --seeds 2",
        mock.player("openai:gpt-6-luna")
    ));
    assert!(
        says(&report, "more seeds ($") && says(&report, "than the control fixed"),
        "{}",
        verdict(&report)
    );
}

#[test]
fn a_model_that_lives_on_its_playbook_is_named() {
    // Its warm-up and both playbooks are sound, and every move after them is rubbish.
    let mock = Mock::start(Config {
        canned: vec![Canned::Answer; 5],
        always: Some(Canned::Text("no".into())),
        ..Config::default()
    });
    let report = Desk::new().json(&format!("run hockey cpu m={} --seeds 1", mock.player("openai:m")));
    assert!(
        says(&report, "of its moves to its playbook") && says(&report, "most often as `unparsable`"),
        "{}",
        verdict(&report)
    );
}

#[test]
fn a_solo_game_is_compared_seed_by_seed() {
    let report = Desk::new().json("run dash cpu cpu,noise=0.2 twin=cpu --seeds 12");
    assert!(
        !says(&report, "hampion") && says(&report, "twin is ahead of cpu,noise=0.2") && says(&report, "look level")
    );
    assert_eq!(
        player(&report, "cpu")["rating"]["value"],
        player(&report, "cpu")["score_mean"]
    );
}

#[test]
fn until_decided_plays_only_what_is_open_and_stops_by_itself() {
    let desk = Desk::new();
    let line = "run hockey cpu close=cpu,noise=0.1 random --until-decided";
    let report = desk.json(&format!("{line} --out r.db"));
    assert_eq!(
        (&report["complete"], names(&report)),
        (&json!(true), vec!["cpu", "close", "random"])
    );
    assert!(
        report["comparisons"]
            .as_array()
            .unwrap()
            .iter()
            .all(|comparison| comparison["decided"] == true)
    );
    assert!(report["seeds"].as_u64() < Some(500));
    assert!(player(&report, "random")["matches"].as_u64() < player(&report, "cpu")["matches"].as_u64());
    assert_eq!(desk.json(&format!("{line} --jobs 1"))["matches"], report["matches"]);
    desk.ok("verify r.db");

    desk.json(&format!("{line} --seeds 18 --out short.db"));
    assert_eq!(desk.json("resume short.db --seeds 1000")["matches"], report["matches"]);
}

#[test]
fn until_decided_ends_at_the_cap_between_equals() {
    let report = Desk::new().json("run hockey a=cpu,noise=0.1 b=cpu,noise=0.1 --until-decided --seeds 60");
    assert_eq!(
        (&report["seeds"], &report["comparisons"][0]["decided"]),
        (&json!(60), &json!(false))
    );
}

#[test]
fn a_drill_grades_everyone_on_the_same_positions_and_verifies() {
    for game in ["hockey", "tetris", "dash"] {
        let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
        let [a, b] = ["a=jev:a", "b=jev:b"].map(|model| mock.player(model));
        let report = desk.json(&format!(
            "drill {game} random {a} {b} cpu slow=cpu,delay=9s --seeds 30 --deadline 8s --out r.db"
        ));
        assert!(
            names(&report)[0] == "cpu" && says(&report, "than the control random"),
            "{game}: {}",
            verdict(&report)
        );
        assert_eq!(player(&report, "slow")["failures"], json!({ "late": 30 }));
        assert_eq!(report["drill"]["calibration"].as_array().unwrap().len(), 2);
        assert!(
            report["drill"]["worst"][0]["regret"].as_f64() > Some(0.0)
                && player(&report, "a")["stats"]["list_place"].is_f64()
        );

        let states = "SELECT count(DISTINCT request ->> '$.state'), count(*) FROM calls WHERE match > 0";
        let (distinct, calls): (u32, u32) = desk.db("r.db").query_row(states, [], |row| row.try_into()).unwrap();
        assert!(
            calls == 60 && (25..=30).contains(&distinct),
            "{game}: {distinct} states in {calls} calls"
        );
        desk.ok("verify r.db");
        desk.db("r.db")
            .execute(
                "UPDATE matches SET seats = json_set(seats, '$[0].score', 7) WHERE id = 9",
                [],
            )
            .unwrap();
        desk.run("verify r.db").exits(1).says("match 9: ");
    }
}

#[test]
fn the_shortest_matches_still_give_a_drill_its_positions() {
    let desk = Desk::new();
    for game in [
        "hockey --set max_hits=1",
        "tetris --set pieces=1",
        "dash --set decision_ticks=600",
    ] {
        let report = desk.json(&format!("drill {game} cpu random --seeds 6"));
        assert_eq!(player(&report, "random")["decisions"], 6);
        desk.ok(&format!("verify {}", report["run"]));
    }
}

#[test]
fn bots_can_be_drilled() {
    let desk = Desk::new();
    desk.write("left.js", "function findBestMove() { return { x: 0, r: 0 } }");
    desk.write("throws.js", "function findBestMove() { throw new Error('oops') }");
    let report = desk.json("drill tetris throws.js left.js cpu --seeds 10 --out r.db");
    assert_eq!(
        (names(&report), &player(&report, "throws")["failures"]),
        (vec!["cpu", "left", "throws"], &json!({ "threw": 10 }))
    );
    desk.ok("verify r.db");
}

#[test]
fn a_models_programs_are_judged_together() {
    let desk = Desk::new();
    for (name, x) in [("a", 0), ("b", 4)] {
        let mock = Mock::start(Config {
            text: Some(format!("function findBestMove() {{ return {{ x: {x}, r: 0 }} }}")),
            ..Config::default()
        });
        desk.ok(&format!(
            "write {name}={} --samples 3 --out bots",
            mock.player("openai:m")
        ));
    }
    let report = desk.json("run tetris bots --seeds 2 --out r.db");
    let sizes: Vec<_> = report["contenders"]
        .as_array()
        .unwrap()
        .iter()
        .map(|c| c["players"].as_array().unwrap().len())
        .collect();
    assert!(sizes == [3, 3] && says(&report, "more samples"), "{}", verdict(&report));
    desk.ok("report r.db").prints("By the model that wrote them");
}

#[test]
fn a_drill_keeps_to_its_cap_and_resumes() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let line = format!("drill hockey {} --seeds 20", mock.player("openai:m"));
    desk.run(&format!("{line} --max-calls 10 --out r.db")).exits(1);
    assert!(mock.log().len() <= 10);
    let resumed = desk.json("resume r.db --max-calls 99");
    assert_eq!(mock.log().len(), 22);
    assert_eq!(resumed["matches"], desk.json(&line)["matches"]);
}

const SHARP_AND_SLOPPY: &str = "sharp=cpu,delay=200ms sloppy=cpu,noise=0.7";

#[test]
fn the_clock_decides_between_sharp_and_fast_and_a_cascade_beats_both() {
    let desk = Desk::new();
    assert_eq!(
        verdict(&desk.json(&format!("run hockey {SHARP_AND_SLOPPY}"))),
        "sharp is ahead of sloppy."
    );
    let charged = desk.json(&format!(
        "run hockey {SHARP_AND_SLOPPY} both=cascade:sloppy+sharp --clock charged --seeds 400 --seed 1000000"
    ));
    assert_eq!(
        verdict(&charged),
        "both is ahead of sloppy and sharp.\nsloppy is ahead of sharp."
    );
    let both = player(&charged, "both");
    assert!(both["decided_by"]["sharp"].as_u64() > Some(0) && both["decided_by"]["sloppy"].as_u64() > Some(0));

    let sweep = &desk.json(&format!(
        "sweep hockey {SHARP_AND_SLOPPY} --delays 0ms,100ms,150ms,200ms --seeds 40 --out r.db"
    ))["sweep"];
    let crossing = &sweep["crossings"][0];
    assert!(
        crossing["slow"] == "sharp"
            && crossing["decided"] == true
            && (100.0..200.0).contains(&crossing["deadline_ms"].as_f64().unwrap()),
        "{sweep}"
    );
    desk.ok("verify r.db");
}

#[test]
fn a_sweep_does_not_say_that_equal_players_change_places() {
    let players: String = (0..6).map(|n| format!(" p{n}=cpu,noise=0.5,delay={n}ms")).collect();
    let report = Desk::new().json(&format!("sweep hockey{players} --delays 0ms,300ms --seeds 5"));
    assert_ne!(
        report["sweep"]["crossings"],
        json!([]),
        "luck alone makes some curves cross"
    );
    assert!(!verdict(&report).contains("change places"), "{}", verdict(&report));
}

#[test]
fn a_hybrid_pays_for_both_halves_and_adds_their_latencies() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let [fast, slow] = ["f=jev:jev-latest", "s=openai:gpt-6-luna"].map(|model| mock.player(model));
    let report = desk.json(&format!(
        "drill hockey {fast} {slow} always=cascade:f+s,below=1 never=cascade:f+s,below=0 --seeds 5 --out r.db"
    ));
    let (always, never) = (player(&report, "always"), player(&report, "never"));
    assert_eq!(
        [
            &always["calls"],
            &always["decided_by"],
            &never["calls"],
            &never["decided_by"]
        ],
        [&json!(10), &json!({ "s": 5 }), &json!(5), &json!({ "f": 5 })]
    );
    assert!(always["cost_usd"].as_f64() > never["cost_usd"].as_f64());
    let waited: f64 = desk
        .db("r.db")
        .query_row("SELECT sum(latency_us) FROM calls WHERE player = 2", [], |row| {
            row.get(0)
        })
        .unwrap();
    assert!((always["latency_ms"]["mean"].as_f64().unwrap() - waited / 5000.0).abs() < 1e-6);
}

#[test]
fn a_coach_revises_the_playbook_and_the_fast_half_sees_it() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let [fast, slow] = ["f=jev:jev-latest", "s=openai:gpt-6-luna"].map(|model| mock.player(model));
    desk.json(&format!("run hockey {fast} {slow} coach:f+s --seeds 1 --out r.db"));
    let count = |filter: &str| {
        desk.db("r.db")
            .query_row(&format!("SELECT count(*) FROM calls WHERE {filter}"), [], |row| {
                row.get::<_, u32>(0)
            })
            .unwrap()
    };
    assert!(
        count("player = 2 AND called = 1 AND channel = 'plan' AND ask > 1 AND request LIKE '%goals_conceded_in%'") > 0
    );
    assert!(count("player = 2 AND called = 0 AND request LIKE '%your_coach_suggests%'") > 0);
    assert_eq!(count("player = 2 AND (called = 1) != (channel = 'plan')"), 0);
    assert_eq!(
        count("player < 2 AND match > 0 AND (channel = 'plan' AND ask > 1 OR request LIKE '%coach%')"),
        0
    );
    desk.ok("verify r.db");
}

#[test]
fn what_cannot_be_measured_is_refused() {
    let desk = Desk::new();
    for (line, cause) in [
        ("run hockey cpu random cascade:random+cpu", "reports no confidence"),
        ("run hockey cpu m=openai:m cascade:m+cpu", "reports no confidence"),
        ("run hockey cpu cascade:cpu+nobody", "names of two other players"),
        ("run dash a=cpu b=cpu coach:a+b", "no playbook"),
        ("sweep tetris cpu", "game of turns"),
        ("sweep hockey cpu --delays 1s", "2 to 50 times"),
        ("sweep hockey cpu --against openai:m", "takes a built-in"),
        ("drill hockey --clock charged", "--deadline"),
        ("run dash cpu --until-decided", "nothing to decide"),
    ] {
        desk.refuses(line, cause);
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_an_article() {
    let desk = Desk::new();
    desk.ok("run hockey '@SUM(1)=cpu' '<b>|x=random' --seeds 2 --out r.db");
    let sheet = desk.ok("report r.db --csv").stdout;
    assert!(
        sheet.starts_with("name,") && sheet.contains("rating.low") && sheet.contains("\n'@SUM(1),cpu,"),
        "{sheet}"
    );
    desk.ok("report r.db --markdown")
        .prints(r"| \<b>\|x |")
        .prints("![ratings](<r-charts/ratings.png>)");
    assert!(
        std::fs::read(desk.path("r-charts/ratings.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}
