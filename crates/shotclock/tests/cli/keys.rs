use shotclock_mock::{Config, Mock};

use crate::support::Desk;

const CANARY: &str = "canary-7f3a9c1e5b2d4086a1c3e5f7";

fn holds_canary(bytes: &[u8]) -> bool {
    bytes
        .windows(12)
        .any(|window| CANARY.as_bytes().windows(12).any(|piece| piece == window))
}

#[test]
fn a_key_that_the_server_echoes_reaches_no_output_and_no_file() {
    for (accepted, code) in [(CANARY, 0), ("another", 1)] {
        let mock = Mock::start(Config {
            key: Some(accepted.into()),
            echo_key: true,
            faults: 0.1,
            ..Config::default()
        });
        let desk = Desk::new();
        desk.write(".env", format!("\u{feff}MY_KEY={CANARY}\r\n"));
        let models = ["jev:a", "anthropic:b", "gemini:c", "openai:d", "decisions:gpt-6-luna"];
        let players = models
            .map(|model| format!("{},key_env=MY_KEY", mock.player(model)))
            .join(" ");
        let mut outputs = vec![
            desk.run(&format!("run hockey {players} --seeds 1 --set goals=1 --out r.db"))
                .exits(code),
        ];
        let later = [
            "resume r.db --trust",
            "report r.db --json",
            "report r.db --match 0",
            "report r.db --match 1",
            "verify r.db",
        ];
        outputs.extend(later.map(|line| desk.run(line)));
        outputs.push(desk.run(&format!("check {players}")));
        outputs.push(
            desk.run(&format!("run hockey cpu {},key={CANARY}", mock.player("openai:d")))
                .exits(2),
        );

        assert!(
            mock.log()
                .iter()
                .all(|request| request.headers.values().any(|value| value.contains(CANARY)))
        );
        assert!(
            !outputs
                .iter()
                .any(|ran| holds_canary(ran.stdout.as_bytes()) || holds_canary(ran.stderr.as_bytes()))
        );
        let files = std::fs::read_dir(desk.path(""))
            .unwrap()
            .map(|file| file.unwrap().path());
        assert!(
            !files
                .filter(|path| !path.ends_with(".env"))
                .any(|path| holds_canary(&std::fs::read(path).unwrap()))
        );
    }
}

#[test]
fn a_providers_key_goes_to_another_url_only_when_named() {
    let mut desk = Desk::new();
    let mock = Mock::start(Config::default());
    desk.env.push(("OPENAI_API_KEY", CANARY.into()));
    desk.ok(&format!("check {}", mock.player("openai:m")));
    desk.ok(&format!("check {},key_env=OPENAI_API_KEY", mock.player("openai:m")));
    let sent: Vec<bool> = mock
        .log()
        .iter()
        .map(|request| holds_canary(format!("{request:?}").as_bytes()))
        .collect();
    assert_eq!(sent, [[false; 3], [true; 3]].concat());
}

#[test]
fn a_file_needs_trust_to_send_a_key_to_its_own_url() {
    let mut desk = Desk::new();
    let mock = Mock::start(Config::default());
    desk.env.push(("OPENAI_API_KEY", CANARY.into()));
    desk.write(
        "t.toml",
        format!(
            "game = 'hockey'\nseeds = 1\nplayers = ['cpu', '{},key_env=OPENAI_API_KEY']",
            mock.player("openai:m")
        ),
    );
    desk.refuses("run t.toml", "--trust");
    desk.run("run t.toml --trust --max-calls 0 --out r.db").exits(1);
    desk.refuses("resume r.db --max-calls 999", "--trust");
    assert!(mock.log().is_empty());
    desk.ok("resume r.db --max-calls 999 --trust");
}
