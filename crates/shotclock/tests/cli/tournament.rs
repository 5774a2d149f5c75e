use serde_json::json;

use crate::support::{Desk, names, player};

#[test]
fn the_built_ins_play_with_no_arguments_and_the_run_verifies() {
    let desk = Desk::new();
    let ran = desk
        .ok("run hockey")
        .prints("paused clock")
        .prints("W-L-D")
        .prints("silent");
    let files: Vec<_> = std::fs::read_dir(desk.path("runs"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    let [run] = &files[..] else {
        panic!("a run is one file, not {files:?}")
    };
    assert_eq!(desk.ok(&format!("report '{}'", run.display())).stdout, ran.stdout);
    desk.ok(&format!("verify '{}'", run.display())).prints("400 matches");
}

#[test]
fn json_has_the_promised_fields() {
    let report = Desk::new().json("run hockey random cpu --seeds 3 --seed 7 --set goals=2");
    assert_eq!(
        (&report["game"], &report["clock"], &report["complete"]),
        (&json!("hockey"), &json!("paused"), &json!(true))
    );
    assert_eq!(names(&report), ["cpu", "random"]);
    let cpu = player(&report, "cpu");
    assert_eq!(
        [&cpu["matches"], &cpu["calls"], &cpu["failures"]],
        [&json!(6), &json!(0), &json!({})]
    );
    assert_eq!([&cpu["cost_usd"], &cpu["latency_ms"]["p95"]], [0.0, 0.0]);
    assert_eq!(cpu["wins"], player(&report, "random")["losses"]);
    assert!(
        ["save_rate", "prediction_error_px", "aim_error_deg"]
            .iter()
            .all(|key| cpu["stats"][key].is_f64())
    );
    let matches = report["matches"].as_array().unwrap();
    let schedule: Vec<_> = matches
        .iter()
        .map(|m| json!([m["id"], m["seed"], m["seats"][0]]))
        .collect();
    assert_eq!(
        schedule[..3],
        [json!([1, 7, "random"]), json!([2, 7, "cpu"]), json!([3, 8, "random"])]
    );
    assert!(
        matches
            .iter()
            .all(|m| m["scores"].as_array().unwrap().contains(&json!(2)))
    );
}

#[test]
fn a_match_lists_a_built_in_s_moves_by_their_options() {
    let desk = Desk::new();
    desk.ok("run hockey cpu f=fixed,answer=C3+BANK_LEFT --seeds 1 --out r.db");
    desk.ok("report r.db --match 1")
        .prints("f, move 1: C3+BANK_LEFT+STRAIGHT+S5+P4");
}

#[test]
fn results_are_the_same_for_any_jobs() {
    let desk = Desk::new();
    let [one, many] = [1, 7].map(|jobs| {
        desk.json(&format!(
            "run hockey cpu,noise=0.2 random fixed --seeds 9 --jobs {jobs}"
        ))
    });
    assert_eq!((&one["matches"], &one["players"]), (&many["matches"], &many["players"]));
}

#[test]
fn delay_matters_only_when_the_clock_charges_for_it() {
    let desk = Desk::new();
    let matches =
        |clock, delay| desk.json(&format!("run hockey a=cpu,delay={delay} cpu --seeds 3 {clock}"))["matches"].clone();
    assert_eq!(matches("", "0ms"), matches("", "900ms"));
    assert_ne!(matches("--clock charged", "0ms"), matches("--clock charged", "900ms"));
    assert_eq!(
        matches("--clock charged", "200ms"),
        matches("--clock charged --pace 0.25", "800ms")
    );
}

#[test]
fn a_deadline_makes_every_slower_answer_late() {
    let report = Desk::new().json("run hockey slow=cpu,delay=401ms quick=cpu,delay=400ms --seeds 2 --deadline 400ms");
    let (slow, quick) = (player(&report, "slow"), player(&report, "quick"));
    assert_eq!(slow["failures"], json!({ "late": slow["decisions"] }));
    assert_eq!([&slow["within_deadline"], &quick["within_deadline"]], [0.0, 1.0]);
}

#[test]
fn a_file_gives_the_same_run_as_flags_and_flags_override_it() {
    let desk = Desk::new();
    desk.write(
        "t.toml",
        "game = 'hockey'\nseeds = 9\nclock = 'charged'\n[set]\ngoals = 1\n[[players]]\nkind = 'cpu'\ndelay = '90ms'",
    );
    let from_flags = desk.json("run hockey cpu,delay=90ms random --seeds 2 --clock charged --set goals=1");
    assert_eq!(
        desk.json("run t.toml random --seeds 2")["matches"],
        from_flags["matches"]
    );
}

#[test]
fn verify_names_the_match_that_was_tampered_with() {
    let edits = [
        "UPDATE replays SET replay = json_set(replay, '$.events[4][3][1]', (replay ->> '$.events[4][3][1]' + 1) % 7) WHERE match = 3",
        "UPDATE replays SET replay = json_set(replay, '$.events[4][0]', replay ->> '$.events[4][0]' + 1) WHERE match = 3",
        "UPDATE replays SET replay = json_remove(replay, '$.events[#-1]') WHERE match = 3",
        "UPDATE replays SET replay = json_set(replay, '$.events[2][1]', 99) WHERE match = 3",
        "UPDATE replays SET replay = (SELECT replay FROM replays WHERE match = 1) WHERE match = 3",
        "UPDATE replays SET replay = 'rubbish' WHERE match = 3",
        "UPDATE matches SET seats = json_set(seats, '$[1].score', 9) WHERE id = 3",
        "UPDATE matches SET seats = json_set(seats, '$[0].player', 1, '$[1].player', 0) WHERE id = 3",
        "DELETE FROM matches WHERE id = 3",
    ];
    for edit in edits {
        let desk = Desk::new();
        desk.ok("run hockey cpu random --seeds 3 --out r.db");
        assert_eq!(desk.db("r.db").execute(edit, []), Ok(1));
        let ran = desk.run("verify r.db").exits(1).says("match 3: ");
        assert_eq!(ran.stderr.lines().count(), 2, "{edit}: {}", ran.stderr);
    }
}

#[test]
fn a_run_under_other_rules_still_reports_and_names_the_mismatch() {
    let desk = Desk::new();
    let before = desk.ok("run hockey cpu random --seeds 2 --out r.db").stdout;
    desk.db("r.db")
        .execute("UPDATE run SET setup = json_set(setup, '$.rules', 0)", [])
        .unwrap();
    assert_eq!(desk.ok("report r.db").stdout, before);
    for command in ["verify", "resume"] {
        desk.run(&format!("{command} r.db")).exits(1).says("rules version 0");
    }
}
