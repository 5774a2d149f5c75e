//! `serve`, through its API. The page's own tests are in web/.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::support::{Desk, wait_until};

pub struct Served {
    child: Child,
    host: String,
    token: String,
    pub language: &'static str,
}

impl Served {
    pub fn start(desk: &Desk, arguments: &str) -> Self {
        let mut child = desk.spawn(&format!("serve {arguments}"));
        let url = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let (host, token) = url.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self {
            child,
            host: host.into(),
            token: token[..32].into(),
            language: "en",
        }
    }

    fn raw(&self, request_line: &str, headers: &str, body: &str) -> (u16, Vec<u8>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let framing = format!(
            "connection: close\r\ncontent-type: application/json\r\ncontent-length: {}",
            body.len()
        );
        stream
            .write_all(format!("{request_line} HTTP/1.1\r\n{headers}\r\n{framing}\r\n\r\n{body}").as_bytes())
            .unwrap();
        let mut reply = Vec::new();
        // A refusal may close the connection before the body has been read.
        let _ = stream.read_to_end(&mut reply);
        let body_at = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (
            String::from_utf8_lossy(&reply[9..12]).parse().unwrap(),
            reply[body_at..].to_vec(),
        )
    }

    pub fn ask(&self, request_line: &str, body: Value) -> (u16, Value) {
        self.send(request_line, &body.to_string())
    }

    pub fn send(&self, request_line: &str, body: &str) -> (u16, Value) {
        let Self {
            host, token, language, ..
        } = self;
        let headers = format!("host: {host}\r\nauthorization: Bearer {token}\r\naccept-language: {language}");
        let (status, reply) = self.raw(request_line, &headers, body);
        (status, serde_json::from_slice(&reply).unwrap_or_default())
    }

    #[track_caller]
    pub fn ok(&self, request_line: &str, body: Value) -> Value {
        let (status, reply) = self.ask(request_line, body);
        assert_eq!(status, 200, "{reply}");
        reply
    }

    pub fn get(&self, path: &str) -> Value {
        self.ok(&format!("GET {path}"), json!({}))
    }

    /// Starts a run, and gives its address.
    pub fn order(&self, order: Value) -> String {
        format!(
            "/api/runs/{}",
            self.ok("POST /api/runs", order)["name"].as_str().unwrap()
        )
    }

    pub fn wait_for(&self, run: &str, holds: impl Fn(&Value) -> bool) {
        wait_until(|| holds(&self.get(&format!("{run}/status"))));
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let desk = Desk::new();
    let server = Served::start(&desk, "");
    let Served { host, token, .. } = &server;
    let port = host.rsplit(':').next().unwrap();
    for (line, body) in [
        ("GET /", ""),
        ("GET /api/runs", ""),
        ("POST /api/estimate", r#"{"game": "hockey"}"#),
    ] {
        let status = |headers: String| server.raw(line, &headers, body).0;
        let bearer = format!("authorization: Bearer {token}");
        assert_eq!(
            status(format!("host: {host}\r\norigin: http://{host}\r\n{bearer}")),
            200
        );
        assert_eq!(status(format!("host: {host}")), 401);
        assert_eq!(
            status(format!("host: {host}\r\nauthorization: Bearer {}", "0".repeat(32))),
            401
        );
        assert_eq!(status(format!("host: other.example:{port}\r\n{bearer}")), 403);
        for origin in ["http://other.example", "null", "http://127.0.0.1:1"] {
            assert_eq!(status(format!("host: {host}\r\norigin: {origin}\r\n{bearer}")), 403);
        }
    }
    assert_eq!(
        server
            .ask("POST /api/estimate", json!({ "game": "x".repeat(70_000) }))
            .0,
        413
    );
    assert_ne!(&Served::start(&desk, "").token, token);
}

#[test]
fn only_runs_in_its_folder_are_served() {
    let desk = Desk::new();
    ["outside.db", "runs/inside.db"]
        .iter()
        .for_each(|out| drop(desk.ok(&format!("run hockey cpu random --seeds 1 --out {out}"))));
    desk.write("runs/notes.db", "not a run");
    #[cfg(unix)]
    std::os::unix::fs::symlink(desk.path("outside.db"), desk.path("runs/link.db")).unwrap();
    let server = Served::start(&desk, "");
    assert_eq!(server.get("/api/runs")["runs"].as_array().unwrap().len(), 1);
    assert_eq!(
        server.get("/api/runs/inside.db/matches/2")["players"][0]["name"],
        "random"
    );
    let absolute = desk.path("outside.db").display().to_string().replace('/', "%2F");
    for name in ["..%2Foutside.db", "link.db", "outside.db", &absolute] {
        assert_eq!(server.ask(&format!("GET /api/runs/{name}"), json!({})).0, 404, "{name}");
    }
}

#[test]
fn the_page_cannot_start_a_program_read_a_file_or_redirect_a_key() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    desk.write("bot.js", "function findBestMove() {}");
    desk.run("run hockey cpu 'exec:touch started' --max-calls 0 --out runs/exec.db")
        .exits(1);
    let server = Served::start(&desk, "");
    let secret = "typed-into-the-page-0123456789";
    let info = server.ok(
        "POST /api/keys",
        json!({ "variable": "OPENAI_API_KEY", "value": secret }),
    );
    let present: Vec<_> = info["keys"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|key| key["present"] == true)
        .collect();
    assert!(present.len() == 1 && !info.to_string().contains(secret));

    let model = mock.player("openai:m");
    let redirected = [
        format!("{model},key_env=OPENAI_API_KEY"),
        format!("{model},header_env.x=OPENAI_API_KEY"),
    ];
    for player in [
        "exec:touch started",
        "EXEC:touch started",
        "bot.js",
        "bot:bot.js",
        "./",
        &redirected[0],
        &redirected[1],
    ] {
        assert!(
            matches!(
                server
                    .ask("POST /api/runs", json!({ "game": "tetris", "players": [player] }))
                    .0,
                400 | 403
            ),
            "{player}"
        );
        assert!(
            matches!(
                server.ask("POST /api/check", json!({ "players": [player] })).0,
                400 | 403
            ),
            "{player}"
        );
    }
    assert_eq!(
        server
            .ask(
                "POST /api/runs",
                json!({ "game": "hockey", "options": { "out": "elsewhere.db" } })
            )
            .0,
        400
    );
    assert_eq!(
        server
            .ask("POST /api/runs/exec.db/resume", json!({ "max_calls": 999 }))
            .0,
        403
    );
    assert!(!desk.path("started").exists() && mock.log().is_empty());

    assert_eq!(
        server.ok("POST /api/check", json!({ "players": [model] }))["players"][0]["problem"],
        json!(null)
    );
    assert!(!format!("{:?}", mock.log()).contains(secret));
}

#[test]
fn a_tournament_is_costed_started_stopped_and_resumed() {
    let (desk, mock) = (
        Desk::new(),
        Mock::start(Config {
            latency: Duration::from_millis(10),
            ..Config::default()
        }),
    );
    let (server, model) = (Served::start(&desk, ""), mock.player("m=openai:gpt-6-luna"));
    let order = json!({ "game": "hockey", "players": ["cpu", model], "options": { "seeds": 10, "deadline": "" } });
    assert!(server.ok("POST /api/estimate", order.clone())["cost_usd"].as_f64() > Some(0.0) && mock.log().is_empty());

    let run = server.order(order);
    server.wait_for(&run, |status| {
        status["calls"].as_u64() > Some(10) && status["playing"][0]["seats"].is_array()
    });
    server.ok(&format!("POST {run}/stop"), json!({}));
    server.wait_for(&run, |status| status["stopped"] == "interrupted");
    assert_eq!(server.get(&run)["report"]["complete"], false);
    server.ok(&format!("POST {run}/resume"), json!({}));
    server.wait_for(&run, |status| status["running"] == false);

    let dossier = server.get(&run);
    assert_eq!(
        (&dossier["matches_total"], &dossier["status"]["calls"]),
        (&json!(20), &json!(mock.log().len()))
    );
    let direct = desk.json(&format!("run hockey cpu {model} --seeds 10"));
    assert_eq!(
        server.get(&format!("{run}/matches?offset=5&limit=2"))["matches"]
            .as_array()
            .unwrap()[..],
        direct["matches"].as_array().unwrap()[5..7]
    );
}

#[test]
fn a_person_plays_a_model_over_the_socket_and_the_match_verifies() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    desk.refuses("run hockey human cpu --clock live", "shotclock serve");
    let server = Served::start(&desk, "");
    let players = json!(["human", mock.player("jev:a")]);
    let options = json!({ "seeds": 1, "clock": "live", "pace": 4 });
    let run = server.order(
        json!({ "game": "hockey", "players": players, "set": { "goals": 1, "max_seconds": 10 }, "options": options }),
    );
    server.wait_for(&run, |status| status["playing"][0]["person"] == 0);

    let address = format!("ws://{}{run}/matches/1/live?token={}", server.host, server.token);
    let (mut socket, _) = tungstenite::connect(address).unwrap();
    for message in [json!({ "control": [120, -300] }), json!({ "paused": false })] {
        socket.send(message.to_string().into()).unwrap();
    }
    let mut events = Vec::new();
    loop {
        let message: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
        if let Some(so_far) = message["viewing"]["replay"]["events"].as_array() {
            events.clone_from(so_far);
        }
        events.extend(message["events"].as_array().into_iter().flatten().cloned());
        if message["over"] == true {
            break;
        }
    }
    server.wait_for(&run, |status| status["playing"][0]["id"] == 2);
    wait_until(|| server.get(&format!("{run}/matches"))["total"] == 1);
    let stored = server.get(&format!("{run}/matches/1"))["replay"]["events"].clone();
    let inputs = |events: &[Value]| {
        events
            .iter()
            .map(|event| json!([event[0], event[1], event[3]]))
            .collect::<Vec<_>>()
    };
    assert_eq!(inputs(&events), inputs(stored.as_array().unwrap()));
    assert!(
        events
            .iter()
            .any(|event| event[1] == 0 && event[3].to_string().contains("120"))
    );
    desk.ok(&format!("verify {}", run.replace("/api/", "")))
        .prints("1 match");
}

#[test]
fn an_html_report_keeps_names_as_text_and_replaces_only_its_own_kind() {
    let desk = Desk::new();
    desk.ok("drill hockey '</script><i>=random' cpu --seeds 3 --out r.db");
    for _ in 0..2 {
        desk.ok("report r.db --html r.html").says("6 replays");
    }
    assert!(
        !std::fs::read_to_string(desk.path("r.html"))
            .unwrap()
            .contains("</script><i>")
    );
    desk.refuses("report r.db --html r.db", "not a Shotclock report");
}
