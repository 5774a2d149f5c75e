//! The cap holds against what the server really bills.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_core::Rng;
use shotclock_mock::{Config, Mock};

use crate::relay::Relay;
use crate::server::Served;
use crate::support::{Desk, player, verdict, wait_until};

/// A server that keeps its own bill.
struct Vendor {
    relay: Relay,
    bill: Arc<Mutex<f64>>,
}

#[derive(Clone, Debug)]
struct Habits {
    /// USD per million tokens, in and out.
    rates: [f64; 2],
    /// How many tokens it thinks for before each reply, whatever the request allows.
    hidden_output: u64,
    /// The share of replies whose usage is left out or garbled.
    bad_usage: f64,
    faults: f64,
}

const HONEST: Habits = Habits {
    rates: [10.0, 50.0],
    hidden_output: 0,
    bad_usage: 0.0,
    faults: 0.0,
};

impl Vendor {
    fn start(habits: Habits) -> Self {
        let bill = Arc::new(Mutex::new(0.0));
        let own_bill = bill.clone();
        let replies = AtomicU64::new(0);
        let config = Config {
            faults: habits.faults,
            latency: Duration::from_millis(2),
            ..Config::default()
        };
        let relay = Relay::start(config, move |_, reply| {
            let input = reply["usage"]["prompt_tokens"].as_u64().unwrap();
            let output = reply["usage"]["completion_tokens"].as_u64().unwrap() + habits.hidden_output;
            *own_bill.lock().unwrap() += (input as f64 * habits.rates[0] + output as f64 * habits.rates[1]) / 1e6;
            let garbled = [
                Value::Null,
                json!({"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}),
                json!({"prompt_tokens": -1, "completion_tokens": -1}),
                json!({"prompt_tokens": input}),
            ];
            let mut rng = Rng::new(replies.fetch_add(1, Ordering::Relaxed));
            reply["usage"] = match rng.unit() < habits.bad_usage {
                true => garbled[rng.below(garbled.len())].clone(),
                false => json!({"prompt_tokens": input, "completion_tokens": output}),
            };
        });
        Self { relay, bill }
    }

    fn bill(&self) -> f64 {
        *self.bill.lock().unwrap()
    }

    fn player(&self, options: &str) -> String {
        self.relay.player("m=openai:gpt-6-luna") + options
    }
}

fn write_prices(desk: &Desk, [input, output]: [f64; 2]) {
    desk.write(
        "p.toml",
        format!("date = 2026-12-24\n[openai]\n\"gpt-6-luna\" = {{ input = {input}, output = {output} }}"),
    );
}

fn cost(report: &Value) -> f64 {
    player(report, "m")["cost_usd"].as_f64().unwrap()
}

#[track_caller]
fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-9, "{a} is not {b}");
}

#[test]
fn the_servers_own_bill_never_passes_the_cap() {
    for seed in 0..12 {
        let mut rng = Rng::stream(seed, "cap");
        let habits = Habits {
            rates: [rng.between(0.5, 5.0), rng.between(2.0, 25.0)],
            hidden_output: [0, 100, 3000][rng.below(3)],
            bad_usage: [0.0, 0.2, 1.0][rng.below(3)],
            faults: [0.0, 0.1][rng.below(2)],
        };
        // A server that overruns its token cap and never says so cannot be caught by anyone.
        let habits = Habits {
            bad_usage: if habits.hidden_output > 1000 {
                0.0
            } else {
                habits.bad_usage
            },
            ..habits
        };
        let desk = Desk::new();
        let vendor = Vendor::start(habits.clone());
        write_prices(&desk, habits.rates);
        let pricing = [
            " --prices p.toml".to_owned(),
            format!(",price_in={},price_out={}", habits.rates[0], habits.rates[1]),
            ",body.service_tier=scale".to_owned(),
        ];
        let model = vendor.player(&format!(",max_tokens=1000,concurrency=8{}", pricing[seed as usize % 3]));
        let format = ["run hockey cpu", "run dash", "drill tetris"][rng.below(3)];
        let mut cap = rng.between(0.4, 0.8);
        let mut line = format!("{format} {model} --seeds 2000 --max-cost {cap} --out r.db");
        for _ in 0..4 {
            let mut child = desk.spawn(&line);
            let moment = vendor.relay.mock.log().len() + 1 + rng.below(40);
            wait_until(|| vendor.relay.mock.log().len() >= moment || child.try_wait().unwrap().is_some());
            child.kill().unwrap();
            child.wait().unwrap();
            assert!(
                vendor.bill() <= cap,
                "seed {seed}, {habits:?}: ${} under a cap of ${cap}",
                vendor.bill()
            );
            line = "resume r.db".into();
            if rng.unit() < 0.3 {
                cap += 0.3;
                desk.run(&format!("resume r.db --max-cost {cap} --max-calls 0"));
                line += " --max-calls 1000000";
            }
        }
        desk.run("resume r.db --max-calls 1000000").exits(1).says("--max-cost");
        assert!(
            vendor.bill() <= cap,
            "seed {seed}, {habits:?}: ${} under a cap of ${cap}",
            vendor.bill()
        );
    }
}

#[test]
fn resume_and_merge_keep_the_runs_prices() {
    let desk = Desk::new();
    let vendor = Vendor::start(HONEST);
    write_prices(&desk, HONEST.rates);
    let line = format!(
        "run hockey cpu {} --prices p.toml --seeds 60 --max-cost 2",
        vendor.player(",max_tokens=1000")
    );
    for shard in [1, 2] {
        desk.run(&format!("{line} --shard {shard}/2 --out {shard}.db"))
            .exits(1)
            .says("(your price file of 2026-12-24)");
    }
    std::fs::remove_file(desk.path("p.toml")).unwrap();
    desk.run("resume 1.db").exits(1).says("higher --max-cost");
    desk.ok("merge 1.db 2.db --out r.db");
    let report = desk.run("resume r.db --max-cost 3 --json").exits(1).json();
    assert!((2.0..=3.0).contains(&vendor.bill()), "{}", vendor.bill());
    assert_close(cost(&report), vendor.bill());
}

#[test]
fn a_merged_runs_cap_is_the_sum_of_its_shards_parts() {
    let desk = Desk::new();
    desk.ok("run dash fixed --seeds 2 --shard 1/2 --max-cost 2 --max-calls 10 --out 1.db");
    desk.ok("run dash fixed --seeds 2 --shard 2/2 --max-cost 8 --max-calls 30 --out 2.db");
    for shards in ["1.db 2.db", "2.db 1.db"] {
        desk.ok(&format!("merge {shards} --out r.db"));
        assert_eq!(
            desk.query::<String>("SELECT caps FROM run"),
            r#"{"max_cost":5.0,"max_calls":20}"#
        );
        std::fs::remove_file(desk.path("r.db")).unwrap();
    }
}

#[test]
fn a_service_tier_of_unknown_price_is_held_to_the_cap_until_calls_are_capped() {
    let desk = Desk::new();
    let vendor = Vendor::start(Habits {
        rates: [5.0, 25.0],
        ..HONEST
    });
    let model = vendor.player(",max_tokens=1000,concurrency=8,body.service_tier=scale");
    let ran = desk.run(&format!("run hockey cpu {model} --seeds 200 --out r.db --json"));
    let report = ran
        .exits(1)
        .says("the cap assumes $5 in and $25 out")
        .says("higher --max-cost")
        .json();
    assert_eq!(player(&report, "m")["cost_usd"], Value::Null);
    desk.run("resume r.db").exits(1).says("higher --max-cost");
    assert!((4.0..=5.0).contains(&vendor.bill()), "{}", vendor.bill());

    let calls = vendor.relay.mock.log().len() + 400;
    desk.run(&format!("resume r.db --max-calls {calls}"))
        .exits(1)
        .says("higher --max-calls");
    assert!(vendor.bill() > 5.0);
}

/// A dry run sends nothing.
#[test]
fn the_estimate_shows_each_price_and_its_date() {
    let desk = Desk::new();
    let line = "run hockey cpu gemini:gemini-3.6-flash --dry-run";
    desk.ok(line)
        .prints("$1.5 in and $7.5 out per million tokens (built-in prices of 202");
    let price = &desk.json(line)["players"][0]["price"];
    assert_eq!(price["price"], json!({"input": 1.5, "output": 7.5, "cache_read": 0.15}));
    assert!(price["date"].as_str() >= Some("2027-01-01"));
}

#[test]
fn near_the_cap_the_money_goes_to_seeds_that_count() {
    let desk = Desk::new();
    let mock = Mock::start(Config {
        latency: Duration::from_millis(2),
        ..Config::default()
    });
    let models = ["a=openai:a", "b=openai:b"]
        .map(|model| mock.player(model) + ",concurrency=8,price_in=1,price_out=5,max_tokens=1000");
    // On easy levels some matches last far longer than others, so later seeds can finish first.
    let report = desk
        .run(&format!(
            "run dash {} --clock paused --set difficulty=1 --seed 101 --seeds 400 --max-cost 0.6 --out r.db --json",
            models.join(" ")
        ))
        .exits(1)
        .json();
    assert_eq!(
        report["seeds"],
        desk.query::<u64>("SELECT count(*) FROM seeds"),
        "a finished seed does not count"
    );
    let last_counted = report["matches"].as_array().unwrap().len() + 2;
    assert_eq!(
        desk.query::<u64>(&format!("SELECT count(*) FROM calls WHERE match > {last_counted}")),
        0
    );
    assert!(desk.query::<f64>("SELECT sum(cost_usd) FROM calls") > 0.5);
}

#[test]
fn a_server_that_ignores_the_token_cap_is_counted_and_named() {
    let desk = Desk::new();
    let vendor = Vendor::start(Habits {
        rates: [1.0, 5.0],
        hidden_output: 20_000,
        ..HONEST
    });
    let model = vendor.player(",max_tokens=1000,concurrency=32,price_in=1,price_out=5");
    let ran = desk.run(&format!("drill dash {model} --max-cost 1 --out r.db --json"));
    let report = ran.exits(1).says("the server of `m` ignored the token cap").json();
    desk.run("resume r.db").exits(1).says("ignored the token cap");
    assert!((0.6..=1.0).contains(&vendor.bill()), "{}", vendor.bill());
    assert!(verdict(&report).contains("ignored the token cap"));

    let before = vendor.bill();
    desk.run(&format!("write {model} --samples 40 --max-cost 1 --out bots"))
        .exits(1);
    assert!(vendor.bill() - before <= 1.0);

    desk.run(&format!("drill dash {model} --seeds 1 --max-cost 0.09"))
        .exits(1)
        .says("which is over the cap of $0.09");
}

#[test]
fn a_server_that_ignores_the_token_cap_and_reports_no_usage_is_counted_by_its_replies() {
    // Each reply has 20,000 words, which is at least $0.10 at this price.
    fn ramble(_: usize, mut reply: serde_json::Value) -> shotclock_mock::Canned {
        reply["choices"][0]["message"]["reasoning"] = "so ".repeat(20_000).into();
        reply.as_object_mut().unwrap().remove("usage");
        shotclock_mock::Canned::raw(200, reply)
    }
    let mock = Mock::start(Config {
        rewrite: Some(ramble),
        ..Config::default()
    });
    let model = format!(
        "{},max_tokens=100,concurrency=8,price_in=1,price_out=5",
        mock.player("openai:m")
    );
    let desk = Desk::new();
    desk.run(&format!("drill dash {model} --max-cost 3 --out r.db"))
        .exits(1)
        .says("ignored the token cap");
    desk.run("resume r.db").exits(1);
    assert!((3..=30).contains(&mock.log().len()), "{}", mock.log().len());
}

#[test]
fn the_price_of_more_seeds_rests_on_finished_seeds_alone() {
    let desk = Desk::new();
    let mock = Mock::start(Config::default());
    let models = ["a=openai:gpt-6-sol", "b=anthropic:claude-haiku-4-5"].map(|model| mock.player(model));
    let line = format!("run hockey {} --set goals=1", models.join(" "));
    let short = verdict(&desk.json(&format!("{line} --seeds 5")));
    assert!(short.contains("more seeds ($"), "{short}");
    desk.ok(&format!("{line} --seeds 20 --out r.db"));
    desk.db("r.db")
        .execute_batch("DELETE FROM seeds WHERE seed = 6")
        .unwrap();
    assert_eq!(verdict(&desk.json("report r.db")), short);
}

#[test]
fn the_server_resumes_at_the_runs_prices() {
    let desk = Desk::new();
    let vendor = Vendor::start(HONEST);
    write_prices(&desk, HONEST.rates);
    let model = vendor.player(",max_tokens=1000");
    desk.run(&format!(
        "run hockey cpu {model} --prices p.toml --seeds 60 --max-cost 1 --out runs/r.db"
    ))
    .exits(1);
    let served = Served::start(&desk, "");
    served.ok("POST /api/runs/r.db/resume", json!({"max_cost": 2}));
    served.wait_for("/api/runs/r.db", |status| status["running"] == false);
    assert!((1.0..=2.0).contains(&vendor.bill()), "{}", vendor.bill());
    assert_close(cost(&desk.json("report runs/r.db")), vendor.bill());
}
