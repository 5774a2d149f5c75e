use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, player};

fn cost(report: &Value) -> f64 {
    player(report, "m")["cost_usd"].as_f64().unwrap()
}

#[test]
fn a_dry_run_estimates_and_does_nothing() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let line = format!("run hockey cpu m={}", mock.player("anthropic:claude-haiku-4-5"));
    desk.ok(&format!("{line} --dry-run"))
        .prints("calls")
        .prints("The cap of $5.00 should buy 20 of 20 seeds");
    let estimate = desk.json(&format!("{line} --dry-run"));
    assert!(mock.log().is_empty() && !desk.path("runs").exists());

    let report = desk.ok(&format!("{line} --json")).says("Estimate").json();
    let ratio = estimate["cost_usd"].as_f64().unwrap() / cost(&report);
    assert!((0.5..3.0).contains(&ratio), "the estimate is {ratio} times the cost");
}

#[test]
fn the_cap_buys_finished_seeds_and_resume_takes_a_higher_one() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let line = format!(
        "run hockey cpu m={},concurrency=32,max_tokens=2000",
        mock.player("anthropic:claude-haiku-4-5")
    );
    let whole = desk.json(&line);
    let cap = cost(&whole) / 2.0;

    let ran = desk
        .run(&format!("{line} --max-cost {cap} --out r.db --json"))
        .exits(1)
        .says("higher --max-cost");
    let capped = ran.json();
    assert!((0.6 * cap..=cap).contains(&cost(&capped)), "{} of {cap}", cost(&capped));
    let uncounted = "SELECT count(*) FROM calls WHERE match > ?";
    assert_eq!(
        desk.db("r.db")
            .query_row(uncounted, [capped["matches"].as_array().unwrap().len()], |row| row
                .get(0)),
        Ok(0)
    );

    assert!(
        cost(&desk.run("resume r.db --json").exits(1).json()) <= cap,
        "the cap holds across a resume"
    );
    let resumed = desk.json("resume r.db --max-cost 5");
    assert_eq!(
        (&resumed["matches"], &player(&resumed, "m")["calls"]),
        (&whole["matches"], &player(&whole, "m")["calls"])
    );
}

#[test]
fn max_calls_counts_failed_calls_and_is_never_passed() {
    let mock = Mock::start(Config {
        faults: 0.3,
        ..Config::default()
    });
    let line = format!(
        "run hockey cpu m={},concurrency=8 --max-calls 90 --json",
        mock.player("openai:m")
    );
    let report = Desk::new().run(&line).exits(1).says("higher --max-calls").json();
    assert!((20..=90).contains(&mock.log().len()));
    assert_eq!(player(&report, "m")["calls"], mock.log().len());
}

#[test]
fn a_cap_too_small_for_one_seed_spends_nothing() {
    let mock = Mock::start(Config::default());
    Desk::new()
        .run(&format!(
            "run hockey cpu {} --max-cost 0.001",
            mock.player("anthropic:claude-haiku-4-5")
        ))
        .exits(1);
    assert!(mock.log().is_empty());
}

/// A dry run sends nothing.
#[test]
fn a_remote_model_of_unknown_price_is_held_to_the_cap_at_an_assumed_one() {
    let desk = Desk::new();
    let line = "run hockey cpu m=openai:unheard-of --seeds 1000 --dry-run";
    let estimate = desk.json(line);
    assert_eq!(
        (&estimate["cost_usd"], &estimate["max_calls"]),
        (&json!(null), &json!(null))
    );
    assert_eq!(
        estimate["players"][0]["price"]["price"],
        json!({"input": 5.0, "output": 25.0})
    );
    let seeds = |line: &str| desk.json(line)["affordable_seeds"].as_u64().unwrap();
    assert!((1..100).contains(&seeds(line)));
    assert!(seeds(&format!("{line} --max-cost 1")) < seeds(line));
    assert_eq!(seeds(&format!("{line} --max-calls 1000000")), 1000);
    assert!(desk.json(&line.replace("-of", "-of,price_in=1,price_out=2"))["cost_usd"].is_f64());
}

#[test]
fn a_server_on_a_private_network_is_capped_by_calls() {
    let desk = Desk::new();
    for host in ["192.168.1.20", "10.0.0.5", "[fd00::5]", "gpu-box", "gpu-box.local"] {
        let line = format!("run hockey cpu m=openai:own,url=http://{host}:8080/v1 --seeds 1000 --dry-run");
        let estimate = desk.json(&line);
        assert_eq!(
            (&estimate["players"][0]["price"], &estimate["max_calls"]),
            (&json!(null), &json!(2000))
        );
        desk.refuses(&format!("{line} --max-cost 1"), "price_in=");
    }
}
