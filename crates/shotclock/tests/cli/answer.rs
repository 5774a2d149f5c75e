//! `answer`, in front of servers whose every reply a test chooses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::scripted::{Scripted, priced, scripted, worded_case, write_cases, write_worded_cases};
use crate::support::{Desk, Ran, player, signal, wait_until};

const HANG: Duration = Duration::from_secs(600);

struct Served {
    child: Option<Child>,
    url: String,
}

impl Served {
    fn start(desk: &Desk, flags: &str) -> Self {
        let mut child = desk.spawn(&format!("answer r.db --port 0 {flags}"));
        let mut url = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut url)
            .unwrap();
        assert!(url.starts_with("http://"), "{}", Ran::from(child).stderr);
        Self {
            child: Some(child),
            url: url.trim().replace("0.0.0.0", "127.0.0.1"),
        }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let address = self.url.trim_start_matches("http://");
        let mut stream = TcpStream::connect(address).unwrap();
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {address}\r\n")
        };
        let length = body.len();
        let request =
            format!("{start} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        // A server that refuses a request need not read all of it.
        let _ = stream.write_all(request.as_bytes());
        let mut reply = String::new();
        let _ = stream.read_to_string(&mut reply);
        (
            reply[9..12].parse().unwrap(),
            reply.split_once("\r\n\r\n").unwrap().1.to_owned(),
        )
    }

    fn post(&self, route: &str, body: Value) -> (u16, Value) {
        let (status, reply) = self.send(&format!("POST {route}"), "", &body.to_string());
        (status, serde_json::from_str(&reply).unwrap())
    }

    fn decide(&self, case: usize) -> (u16, Value) {
        self.post("/decide", json!({"text": format!("case {case}")}))
    }

    fn figure(&self, name: &str) -> f64 {
        let figures = self.send("GET /metrics", "", "").1;
        figures
            .lines()
            .find_map(|line| line.strip_prefix(&format!("shotclock_{name} "))?.parse().ok())
            .unwrap()
    }

    fn terminate(&self) {
        signal("TERM", &[self.child.as_ref().unwrap().id()]);
    }

    fn stop(mut self) -> Ran {
        self.terminate();
        Ran::from(self.child.take().unwrap()).exits(0)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

fn desk_with(players: &str) -> Desk {
    let desk = Desk::new();
    write_worded_cases(&desk, 30);
    desk.ok(&format!("run t.csv {players} --label team --out r.db"));
    desk
}

fn inbox() -> Desk {
    let desk = Desk::new();
    desk.write("t.csv", include_str!("../../../../examples/inbox.csv"));
    desk.write(
        "t.toml",
        "cases = 't.csv'\nlabel = 'team'\nbrief = 'Route the message.'",
    );
    desk.ok("run t.toml --out r.db");
    desk
}

#[test]
fn the_pick_is_served_with_the_requests_that_were_measured_and_the_run_is_unchanged() {
    let server = scripted(|_| Scripted::Right);
    let desk = desk_with(&priced(&server, "m"));
    let (measured, file) = (server.mock.log(), std::fs::read(desk.path("r.db")).unwrap());
    let served = Served::start(&desk, "");
    assert_eq!(
        server.mock.log().len(),
        measured.len() + 1,
        "it is warmed up before it is ready"
    );
    let reply = served.post("/decide", json!({"text": worded_case(4), "address": "1 Elm Street"}));
    assert_eq!(
        reply,
        (200, json!({"answer": {"team": "b"}, "by": "m", "confidence": null}))
    );
    let sent = server.mock.log().pop().unwrap().body;
    assert!(measured.iter().any(|call| call.body == sent));
    assert_eq!(served.figure("answers_total{by=\"m\"}"), 1.0);
    assert!((served.figure("spend_usd_total") - 0.00022).abs() < 1e-9);
    served.stop();
    assert!(std::fs::read(desk.path("r.db")).unwrap() == file);
}

#[test]
fn shotclock_measures_its_own_endpoint_at_the_score_of_the_pick() {
    let server = scripted(|asked| match (asked.model, asked.case % 2) {
        ("even", 1) | ("odd", 0) => Scripted::Answer("none of these"),
        _ => Scripted::right_if(asked.case % 5 > 0),
    });
    let desk = Desk::new();
    write_cases(&desk, 100);
    let pick = desk.json(&format!(
        "run t.csv {} {} --label team --out r.db",
        priced(&server, "even"),
        priced(&server, "odd")
    ))["pick"]
        .take();
    assert!(pick["player"].as_str().unwrap().starts_with("cascade:"));
    let served = Served::start(&desk, "");
    let measured = desk.json(&format!(
        "run t.csv own=jev:own,url={} --label team --rate 200",
        served.url
    ));
    assert_eq!(
        [
            &player(&measured, "own")["stats"]["accuracy"],
            &pick["score_on_all_cases"]
        ],
        [0.8, 0.8]
    );
}

#[test]
fn a_failure_goes_to_the_other_half_and_a_provider_that_is_down_is_passed_over() {
    let (is_down, calls) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    let (down, counted) = (is_down.clone(), calls.clone());
    let server = scripted(move |asked| match asked.model == "fast" && down.load(Relaxed) {
        true => (counted.fetch_add(1, Relaxed), Scripted::Error(503, "down")).1,
        false => Scripted::Right,
    });
    let desk = desk_with(&[priced(&server, "fast"), priced(&server, "slow")].join(" "));
    let served = Served::start(&desk, "--player cascade:fast+slow,below=0");
    is_down.store(true, Relaxed);
    assert_eq!(
        (served.decide(1).1["by"].clone(), calls.load(Relaxed)),
        ("slow".into(), 1)
    );
    wait_until(|| served.decide(1).1["by"] == "slow" && served.figure("player_up{player=\"fast\"}") == 0.0);
    let before = calls.load(Relaxed);
    assert!((0..30).all(|case| served.decide(case).0 == 200));
    assert!(calls.load(Relaxed) < before + 15);
    is_down.store(false, Relaxed);
    wait_until(|| served.decide(1).1["by"] == "fast");
    served.stop().says("fast keeps failing").says("fast is answering again");
}

#[test]
fn a_hanging_model_gives_way_to_the_unsure_answer_or_a_hedge_or_a_504() {
    let server = scripted(|asked| {
        if asked.case == 99 {
            thread::sleep(HANG);
        }
        Scripted::Right
    });
    let desk = desk_with(&format!("learned {},local=off", priced(&server, "m")));
    for (flags, expected) in [
        ("cascade:learned+m,below=1 --deadline 300ms", (200, json!("learned"))),
        ("cascade:m+learned,below=0,after=50ms", (200, json!("learned"))),
        ("race:learned+m --deadline 300ms", (200, json!("learned"))),
        ("m --deadline 300ms", (504, Value::Null)),
    ] {
        let served = Served::start(&desk, &format!("--player {flags}"));
        let (status, reply) = served.decide(99);
        assert_eq!((status, reply["by"].clone()), expected, "{flags}");
        assert!(status == 200 || served.figure("late_total") == 1.0);
    }
    assert_eq!(
        Served::start(&desk, "--player cascade:learned+m,below=1").decide(50).1["by"],
        "m"
    );
}

#[test]
fn a_single_model_is_tried_again_while_there_is_time() {
    let server = scripted(|asked| {
        if asked.case == 99 && asked.is_first_try {
            Scripted::Error(503, "busy")
        } else {
            Scripted::Right
        }
    });
    assert_eq!(
        Served::start(&desk_with(&priced(&server, "m")), "--deadline 60s")
            .decide(99)
            .0,
        200
    );
}

#[test]
fn past_the_hourly_cap_only_the_free_half_answers() {
    let server = scripted(|_| Scripted::Right);
    let desk = desk_with(&format!("learned {}", priced(&server, "m")));
    let before = server.mock.log().len();
    let served = Served::start(&desk, "--player cascade:m+learned,below=0 --max-cost-per-hour 0.006");
    let by: Vec<Value> = (0..70).map(|case| served.decide(case).1["by"].take()).collect();
    assert_eq!([&by[0], &by[69]], ["m", "learned"]);
    assert!((server.mock.log().len() - before) as f64 * 0.00011 <= 0.006);
    assert_eq!(served.figure("capped"), 1.0);
    served.stop().says("PAID MODELS ARE NOT BEING CALLED");
    assert_eq!(
        Served::start(&desk, "--player m --max-cost-per-hour 0").decide(1).0,
        503
    );
    desk.refuses("answer r.db --port 0 --max-cost-per-hour lots", "`max-cost-per-hour`");
}

#[test]
fn only_local_programs_or_callers_with_the_token_are_answered() {
    let mut desk = inbox();
    let served = Served::start(&desk, "");
    let status = |served: &Served, headers| served.send("POST /decide", headers, r#"{"text": "refund"}"#).0;
    assert_eq!(
        ["", "Origin: https://example.com\r\n", "Host: example.com\r\n"].map(|it| status(&served, it)),
        [200, 403, 403]
    );
    desk.refuses("answer r.db --host 0.0.0.0 --port 0", "SHOTCLOCK_TOKEN");
    desk.env.push(("SHOTCLOCK_TOKEN", "made-up-token".into()));
    let served = Served::start(&desk, "");
    let given = [
        "",
        "Authorization: Bearer other\r\n",
        "Authorization: Bearer made-up-token\r\n",
    ];
    assert_eq!(given.map(|it| status(&served, it)), [401, 401, 200]);
    assert_eq!(
        ["GET /health", "GET /metrics"].map(|start| served.send(start, "", "").0),
        [200, 401]
    );
}

#[test]
fn a_request_that_does_not_fit_is_told_why() {
    let served = Served::start(&desk_with("learned"), "--player learned");
    let asking =
        |id: &str, criteria| json!({"state": "case 1", "questions": {id: {"type": "choice", "criteria": criteria}}});
    for (route, body, cause) in [
        ("/decide", json!({"body": "x"}), "has no `text`"),
        ("/decide", json!([1]), "has no `text`"),
        ("/v1/systemone", asking("colour", json!({"a": null})), "colour"),
        (
            "/v1/systemone",
            asking("team", json!({"a": null, "b": null})),
            "a, b and c",
        ),
        (
            "/v1/systemone",
            asking("team", json!({"a": null, "A": null, "b": null})),
            "a, b and c",
        ),
        ("/v1/systemone", json!({"state": "x"}), "`questions`"),
        ("/v1/chat/completions", json!({"messages": []}), "use /decide"),
    ] {
        let (status, reply) = served.post(route, body);
        assert!(
            status == 400 && reply["error"]["message"].as_str().unwrap().contains(cause),
            "{reply}"
        );
    }
    let (status, reply) = served.post(
        "/v1/systemone",
        asking("team", json!({"c": null, "b": "Bees", "a": null})),
    );
    assert_eq!(
        (
            status,
            reply["answers"]["team"]["probabilities"].as_object().unwrap().len()
        ),
        (200, 3)
    );
    assert_eq!(served.send("POST /decide", "", "{").0, 400);
    assert_eq!(served.send("POST /decide", "", &" ".repeat((1 << 20) + 1)).0, 413);
}

#[test]
fn a_run_that_cannot_be_served_is_refused() {
    let desk = desk_with("random");
    desk.refuses("answer r.db --port 0", "--player");
    desk.refuses("answer r.db --port 0 --player other", "commonest");
    desk.write(
        "p.py",
        "import sys\nfor line in sys.stdin: print('{\"team\": \"a\"}', flush=True)",
    );
    desk.ok("resume r.db --add 'p=exec:python3 p.py'");
    desk.refuses("answer r.db --port 0 --player p", "--trust");
    assert_eq!(
        Served::start(&desk, "--player p --trust").decide(1).1["answer"]["team"],
        "a"
    );
    desk.ok("run hockey --seeds 1 --out game.db");
    desk.refuses("answer game.db --port 0", "only a run of cases");
}

#[test]
fn a_request_in_flight_is_finished_after_sigterm() {
    let is_released = Arc::new(AtomicBool::new(false));
    let released = is_released.clone();
    let server = scripted(move |asked| {
        wait_until(|| asked.case != 99 || released.load(Relaxed));
        Scripted::Right
    });
    let served = Served::start(&desk_with(&priced(&server, "m")), "");
    thread::scope(|scope| {
        let reply = scope.spawn(|| served.decide(99));
        wait_until(|| served.figure("in_flight") == 1.0);
        served.terminate();
        wait_until(|| TcpStream::connect(served.url.trim_start_matches("http://")).is_err());
        is_released.store(true, Relaxed);
        assert_eq!(reply.join().unwrap().0, 200);
    });
    served.stop();
}

#[test]
fn a_log_runs_as_cases_and_its_labelled_ones_train_a_classifier() {
    let desk = inbox();
    let served = Served::start(&desk, "--log log.jsonl");
    let texts = ('a'..='t').map(|letter| format!("I was charged twice for item {letter}"));
    texts.for_each(|text| assert_eq!(served.post("/decide", json!({"text": text})).0, 200));
    served.stop();
    let mock = Mock::start(Config::default());
    let report = desk.json(&format!("run log.jsonl {} --out log.db", mock.player("m=openai:m")));
    assert_eq!(
        [&report["cases"]["graded_by"], &report["cases"]["brief"]],
        ["agreement", "Route the message."]
    );
    assert_eq!(report["seeds"], 20);

    let sheet = desk.ok("label log.db --all").stdout;
    let filled = sheet.lines().enumerate().map(|(row, line)| match row {
        1..=12 => format!("{line}billing\n"),
        _ => format!("{line}\n"),
    });
    desk.write("sheet.csv", String::from_iter(filled));
    desk.ok("label log.db sheet.csv");
    let exported = desk.ok("export log.db --format cases").stdout;
    assert_eq!(
        exported
            .lines()
            .filter(|line| line.contains(r#""labels":{"team":"billing"}"#))
            .count(),
        12
    );
    assert_eq!(exported.lines().count(), 12);
    desk.write("more.jsonl", exported);
    let trained = desk.json("run t.csv l=learned,train=more.jsonl --label team");
    assert_eq!(player(&trained, "l")["by_label"]["billing"]["recall"], 1.0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_or_stuck_disk_loses_only_lines_of_the_log() {
    let desk = inbox();
    let served = Served::start(&desk, "--log /dev/full");
    assert_eq!(served.decide(1).0, 200);
    wait_until(|| served.figure("log_lines_lost_total") == 1.0);
    assert!(
        std::process::Command::new("mkfifo")
            .arg(desk.path("pipe"))
            .status()
            .unwrap()
            .success()
    );
    let served = Served::start(&desk, "--log pipe");
    assert!((0..5).all(|_| served.post("/decide", json!({"text": "word ".repeat(20_000)})).0 == 200));
    served.stop().says("the log lost 5 lines");
}

#[test]
fn a_chat_request_gets_a_completion_or_a_stream_and_is_logged_without_its_user() {
    let desk = Desk::new();
    let log = include_str!("../../../../examples/orders.jsonl");
    desk.write("t.jsonl", log);
    let mock = Mock::start(Config::default());
    desk.ok(&format!(
        "run t.jsonl {} --out r.db",
        mock.player("m=anthropic:claude-haiku-4-5")
    ));
    let served = Served::start(&desk, "--player m --log log.jsonl");
    let row: Value = serde_json::from_str(log.lines().next().unwrap()).unwrap();
    let row = row.get("request").unwrap_or(&row);
    let mut request = json!({"model": "any", "user": "u-77", "messages": row["messages"], "tools": row["tools"]});
    let (status, reply) = served.post("/v1/chat/completions", request.clone());
    assert_eq!(
        (status, &reply["choices"][0]["finish_reason"]),
        (200, &"tool_calls".into())
    );
    request["stream"] = true.into();
    let events = served.send("POST /v1/chat/completions", "", &request.to_string()).1;
    let chunk: Value = serde_json::from_str(&events.lines().next().unwrap()["data: ".len()..]).unwrap();
    assert_eq!(
        chunk["choices"][0]["delta"]["tool_calls"][0]["function"],
        reply["choices"][0]["message"]["tool_calls"][0]["function"]
    );
    assert!(events.ends_with("data: [DONE]\n\n"));
    served.stop();
    assert!(
        !std::fs::read_to_string(desk.path("log.jsonl"))
            .unwrap()
            .contains("u-77")
    );
    let report = desk.json(&format!(
        "run log.jsonl {}",
        mock.player("m=anthropic:claude-haiku-4-5")
    ));
    assert_eq!(player(&report, "m")["stats"]["agreement"], 1.0);
}
