//! A drill that is graded against another deadline.

use std::fs;

use serde_json::{Value, json};

use crate::support::Desk;

fn saved(desk: &Desk, report: &str) -> Value {
    desk.ok(&format!("report {report} --html r.html"));
    let page = fs::read_to_string(desk.path("r.html")).unwrap();
    let (_, script) = page.rsplit_once(r#"<script id="shotclock-data""#).unwrap();
    let (_, data) = script.split_once('>').unwrap();
    serde_json::from_str(data.split("</script>").next().unwrap()).unwrap()
}

#[test]
fn a_saved_report_under_another_deadline_has_the_replays_of_a_drill_that_had_that_deadline() {
    for game in ["hockey", "tetris", "dash"] {
        let desk = Desk::new();
        for deadline in ["50ms", "200ms"] {
            desk.ok(&format!(
                "drill {game} cpu,delay=100ms --seeds 2 --deadline {deadline} --out {deadline}.db"
            ));
        }
        for (own, other) in [("50ms", "200ms"), ("200ms", "50ms")] {
            let regraded = saved(&desk, &format!("{own}.db --deadline {other}"));
            let played = saved(&desk, &format!("{other}.db"));
            for place in 0..2 {
                for key in ["replay", "ticks", "scores", "drill"] {
                    assert_eq!(
                        regraded["viewings"][place][key], played["viewings"][place][key],
                        "{game} {key}"
                    );
                }
                assert_eq!(regraded["matches"][place]["scores"], played["matches"][place]["scores"]);
            }
        }
    }
}

#[test]
fn a_late_answer_is_not_shown_as_a_bad_choice() {
    let desk = Desk::new();
    let drill = "drill tetris cpu,delay=100ms --seeds 2";
    desk.ok(&format!("{drill} --deadline 50ms --out late.db"))
        .prints("(late)");
    desk.ok(&format!("{drill} --out r.db"));
    desk.ok("report r.db --deadline 50ms").prints("(late)");
    let worst = &desk.json("report r.db --deadline 50ms")["drill"]["worst"][0];
    assert_eq!(worst["failure"], json!("late"));
    assert!(!desk.ok("report late.db --deadline 200ms").stdout.contains("(late)"));
}
