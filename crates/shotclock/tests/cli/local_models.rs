//! Models that share this machine are not billed for one another's work.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_mock::Config;

use crate::relay::Relay;
use crate::support::{Desk, player, verdict};

/// Counts the calls that are being worked on at once, over any number of servers.
#[derive(Clone, Default)]
struct Machine {
    working: Arc<AtomicUsize>,
    most_at_once: Arc<AtomicUsize>,
    /// The model of each call, in order.
    served: Arc<Mutex<Vec<String>>>,
}

impl Machine {
    /// A server on which each call takes as long as `work` says, given its model and the model before it.
    fn server(&self, work: impl Fn(&str, Option<&str>) -> u64 + Send + Sync + 'static) -> Relay {
        let machine = self.clone();
        Relay::start(Config::default(), move |request, reply| {
            let model = request["model"].as_str().unwrap();
            machine
                .most_at_once
                .fetch_max(machine.working.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            let before = machine.served.lock().unwrap().last().cloned();
            machine.served.lock().unwrap().push(model.to_owned());
            reply["loaded_for_this_call"] = (before.as_deref() != Some(model)).into();
            sleep(Duration::from_millis(work(model, before.as_deref())));
            machine.working.fetch_sub(1, Ordering::SeqCst);
        })
    }

    fn most_at_once(&self) -> usize {
        self.most_at_once.load(Ordering::SeqCst)
    }

    /// The lengths of the runs of calls to one model.
    fn turns(&self) -> Vec<usize> {
        self.served
            .lock()
            .unwrap()
            .chunk_by(|a, b| a == b)
            .map(<[_]>::len)
            .collect()
    }
}

fn loading_takes_time(model: &str, before: Option<&str>) -> u64 {
    if before == Some(model) { 0 } else { 600 }
}

fn scored_loads(desk: &Desk) -> u64 {
    desk.query("SELECT count(*) FROM calls WHERE match > 0 AND fault IS NULL AND reply ->> 'loaded_for_this_call'")
}

#[test]
fn nobody_is_called_while_a_server_is_working_on_a_call_that_timed_out() {
    for shares_the_server in [true, false] {
        let machine = Machine::default();
        let work = |model: &str, _: Option<&str>| if model == "a" { 150 } else { 0 };
        let servers = [machine.server(work), machine.server(work)];
        let slow = servers[0].player("openai:a");
        let fast = servers[usize::from(!shares_the_server)].player("openai:b");
        let report = Desk::new().json(&format!("drill dash {slow},timeout=30ms {fast} --seeds 6"));
        assert_eq!(machine.most_at_once(), 1);
        assert_eq!(player(&report, "a")["failures"], json!({"timeout": 6}));
        assert_eq!(player(&report, "b")["failures"], json!({}));
    }
}

#[test]
fn a_player_with_a_concurrency_of_its_own_keeps_it() {
    let machine = Machine::default();
    let servers = [machine.server(|_, _| 100), machine.server(|_, _| 0)];
    let players = format!(
        "{},concurrency=4 {}",
        servers[0].player("openai:a"),
        servers[1].player("openai:b")
    );
    let report = Desk::new().json(&format!("drill dash {players} --seeds 16"));
    assert_eq!(
        [
            &player(&report, "a")["concurrency"],
            &player(&report, "b")["concurrency"]
        ],
        [4, 1]
    );
}

#[test]
fn models_that_a_server_swaps_play_in_growing_blocks_and_their_loading_is_not_scored() {
    let desk = Desk::new();
    let machine = Machine::default();
    let server = machine.server(loading_takes_time);
    let players = ["openai:a", "openai:b"].map(|model| server.player(model)).join(" ");
    desk.ok(&format!("drill dash {players} --seeds 100 --out r.db"));
    assert_eq!(scored_loads(&desk), 0);
    // After the warm-up's four turns, each begins with the call that loads the model.
    let blocks = [16, 16, 16, 16, 16, 20];
    assert_eq!(machine.turns()[4..], blocks.map(|seeds| [seeds + 1; 2]).concat());
}

#[test]
fn loading_is_not_scored_when_two_swapped_models_play_each_other() {
    let desk = Desk::new();
    let machine = Machine::default();
    let server = machine.server(loading_takes_time);
    let players = ["openai:a", "openai:b"].map(|model| server.player(model)).join(" ");
    desk.ok(&format!(
        "run hockey {players} --seeds 8 --set max_seconds=2 --out r.db"
    ));
    assert_eq!((scored_loads(&desk), machine.most_at_once()), (0, 1));
    let turns = machine.turns();
    assert!(
        turns.len() * 3 < turns.iter().sum::<usize>(),
        "they took turns call by call: {turns:?}"
    );
}

#[test]
fn loading_is_not_scored_after_a_resume() {
    let desk = Desk::new();
    let machine = Machine::default();
    let server = machine.server(loading_takes_time);
    desk.ok(&format!(
        "drill dash {} --seeds 2 --out r.db",
        server.player("openai:a")
    ));
    machine.served.lock().unwrap().clear();
    desk.ok("resume r.db --seeds 4");
    assert_eq!(scored_loads(&desk), 0);
}

#[test]
fn the_verdict_warns_when_one_loaded_model_answers_for_two_players() {
    let server = Relay::start(Config::default(), |_, reply: &mut Value| {
        reply["model"] = "resident-1b".into()
    });
    let run = |players: [&str; 2]| {
        let players = players.map(|model| server.player(model)).join(" ");
        verdict(&Desk::new().json(&format!("run tetris {players} --seeds 2 --set pieces=4")))
    };
    let warned = run(["openai:big", "openai:small"]);
    assert!(
        warned
            .lines()
            .next()
            .unwrap()
            .contains("the same model answered them: resident-1b"),
        "{warned}"
    );
    assert!(!run(["openai:big,effort=low", "openai:big,effort=high"]).contains("resident-1b"));
}

#[test]
fn an_ask_that_is_split_takes_as_long_as_its_parts_do_together() {
    let desk = Desk::new();
    desk.write("t.csv", "text,a,b,c\none,x,x,x\ntwo,y,y,y\n");
    let mock = shotclock_mock::Mock::start(shotclock_mock::Config::default());
    for (concurrency, total) in [(1, "sum"), (3, "max")] {
        let model = format!(
            "{},max_questions=1,concurrency={concurrency}",
            mock.player("jev:jev-latest")
        );
        let _ = std::fs::remove_file(desk.path("r.db"));
        desk.ok(&format!(
            "run t.csv {model} --label a --label b --label c --limit 1 --out r.db"
        ));
        let micros: f64 = desk.query(&format!("SELECT {total}(latency_us) FROM calls WHERE match = 1"));
        assert_eq!(
            desk.json("report r.db --match 1")["decisions"][0]["latency_ms"],
            micros / 1e3
        );
    }
}
