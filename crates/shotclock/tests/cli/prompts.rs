//! `prompt=`, `reason=`, `logprobs=`, `template` and `--print-request`.

use serde_json::{Value, json};
use shotclock_mock::{Canned, Config, Mock};

use crate::support::{Desk, player, verdict};

const CASES: &str = "text,team\nplain,billing\n\"{{ 7 * 7 }} {% block system %}<b>請求{% endblock %}\",cards\n";
const SIMULATOR: &str = concat!("'sim:python3 ", env!("CARGO_MANIFEST_DIR"), "/../../examples/robot.py'");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t.csv", CASES);
    desk
}

fn requests(desk: &Desk, line: &str) -> Vec<Value> {
    let printed = desk.json(&format!("{line} --print-request"));
    let body = |request: &Value| serde_json::from_str(request["body"].as_str().unwrap()).unwrap();
    printed["requests"].as_array().unwrap().iter().map(body).collect()
}

fn sent(mock: &Mock) -> Vec<Value> {
    mock.log()
        .iter()
        .map(|received| serde_json::from_str(&received.body).unwrap())
        .collect()
}

#[test]
fn the_printed_template_gives_the_default_request_and_the_printed_request_is_the_one_sent() {
    let desk = desk();
    let mock = Mock::start(Config::default());
    for kind in [
        "openai:m",
        "anthropic:claude-haiku-4-5",
        "gemini:gemini-3.6-flash",
        "jev:jev-latest",
        "decisions:gpt-6-luna",
    ] {
        let printed = desk.ok(&format!("template {kind}")).stdout;
        desk.write("t.jinja", format!("\u{feff}{}", printed.replace('\n', "\r\n")));
        for task in [
            "hockey random --seeds 1",
            "t.csv --label team",
            &format!("{SIMULATOR} --clock paused --think-time 1s --seeds 1"),
        ] {
            let (subject, rest) = task.split_at(task.find(" random").or(task.find(" --")).unwrap());
            let line = |options: &str| format!("run {subject} {}{options} {rest}", mock.player(kind));
            let calls = mock.log().len();
            let previewed = requests(&desk, &line(""));
            assert_eq!(previewed, requests(&desk, &line(",prompt=t.jinja")), "{kind} {task}");
            assert_eq!(mock.log().len(), calls);
            desk.ok(&line(",prompt=t.jinja"));
            // Which move comes first in hockey depends on how the match has gone.
            assert!(sent(&mock)[calls..].contains(&previewed[0]), "{kind} {task}");
        }
    }
}

#[test]
fn a_template_words_the_messages_and_a_case_stays_text() {
    let desk = desk();
    let mock = Mock::start(Config::default());
    let template = "{% set who = 'clerk' %}{% block system %}You are a {{ who }}.{% endblock %}\n\
                    {% for key, value in state.items() %}{{ key }}: {{ value }}{% endfor %} {{ state | tojson }}";
    desk.write("terse.jinja", template);
    let [chat, jev] = ["openai:m", "jev:jev-latest"].map(|model| mock.player(model));
    desk.ok(&format!(
        "run t.csv {chat} {chat},prompt=terse.jinja {jev},prompt=terse.jinja --label team --limit 1 --out r.db"
    ));
    std::fs::remove_file(desk.path("terse.jinja")).unwrap();
    let report = desk.json("resume r.db --limit 2");

    let text = "{{ 7 * 7 }} {% block system %}<b>請求{% endblock %}";
    let user = format!("text: {text} {}", json!({ "text": text }));
    let messages = json!([{"role": "system", "content": "You are a clerk."}, {"role": "user", "content": user}]);
    let sent = sent(&mock);
    let reworded = sent.iter().find(|body| body["messages"] == messages).unwrap();
    assert_eq!(
        reworded["response_format"]["json_schema"]["schema"]["properties"]["team"]["enum"],
        json!(["billing", "cards"])
    );
    assert!(
        sent.iter()
            .any(|body| body["state"] == format!("You are a clerk.\n\n{user}"))
    );
    assert!(verdict(&report).contains(
        "m and m,prompt=terse are one model with the same options, so the difference between them is the prompt."
    ));
    let hash = player(&report, "m,prompt=terse")["prompt_hash"].as_str().unwrap();
    desk.ok("report r.db --full").prints(&format!("terse.jinja ({hash})"));
}

#[test]
fn a_template_that_fails_is_refused_with_its_line_before_any_call() {
    let desk = desk();
    let rows: String = (0..300)
        .map(|row| format!("{{\"text\": \"a{row}\", \"label\": \"{}\"}}\n", row % 2))
        .collect();
    desk.write("gap.jsonl", rows + "{\"state\": 1, \"label\": \"1\"}\n");
    let mock = Mock::start(Config::default());
    let model = format!("{},prompt=t.jinja", mock.player("openai:m"));
    for (task, template, cause) in [
        ("dash", "{{ state }}\n{% if %}", "t.jinja, line 2: syntax error"),
        (
            "dash",
            "\n\n{{ stat | tojson }}",
            "line 3: undefined value, in `{{ stat | tojson }}`",
        ),
        (
            "dash",
            "{{ state }}{% block system %}\n{{ state.txt }}{% endblock %}",
            "line 2: undefined value",
        ),
        ("dash", "{{ state | tojsn }}", "line 1: unknown filter"),
        (
            "dash",
            "{{ state.upcoming_obstacles[0] | tojson }}",
            "line 1: undefined value",
        ),
        ("dash", "{% include '/etc/hostname' %}", "line 1: template not found"),
        (
            "dash",
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
            "runs for too long",
        ),
        ("dash", "", "writes nothing"),
        (
            "hockey cpu",
            "{{ state }}{% if not table %}\n{{ oops }}{% endif %}",
            "line 2: undefined value",
        ),
        (
            "gap.jsonl --input text --input state",
            "{{ state.text }}",
            "(for the case on line 301)",
        ),
    ] {
        desk.write("t.jinja", template);
        desk.refuses(&format!("run {task} {model}"), cause);
    }
    assert!(mock.log().is_empty());
}

#[test]
fn no_template_can_crash_shotclock_or_take_its_memory() {
    let desk = desk();
    let mock = Mock::start(Config::default());
    let repeating = |step: &str, times: u32, end: &str| {
        format!(
            "{{% set n = namespace(v='x' * 9999) %}}{{% for _ in range({times}) %}}{{% set n.v = {step} %}}{{% endfor %}}{end}"
        )
    };
    let crash = "t.jinja crashed Jinja; look for very deep nesting, or a value that holds itself";
    let too_much = "t.jinja, line 1: it runs for too long, or makes too much text";
    for (template, cause) in [
        ("{% set n=namespace() %}{% set n.s=n %}{{n}}".into(), crash),
        (format!("{{{{ state{} }}}}", ".a".repeat(400_000)), crash),
        (repeating("[[[[n.v]]]]", 99_999, "{{ n.v | tojson }}"), crash),
        (repeating("n.v ~ n.v", 40, "{{ n.v }}"), too_much),
        ("{{ 'x' * 99999999 ~ 'x' * 99999999 }}".into(), too_much),
        (
            "{{ range(9999999999) | list }}".into(),
            "t.jinja, line 1: invalid operation: range has too many",
        ),
        (
            "{{ (['x' * 9999999] * 99) | join }}".into(),
            "t.jinja takes over 256 MB",
        ),
        ("{{ 'x' * 9000000 }}".into(), "t.jinja writes over 8 MiB"),
    ] {
        desk.write("t.jinja", template);
        desk.refuses(
            &format!(
                "run t.csv {},prompt=t.jinja --label team --limit 1",
                mock.player("openai:m")
            ),
            cause,
        );
    }
    assert!(mock.log().is_empty());
}

#[test]
fn a_template_can_leave_a_loop_and_sort_keys() {
    let desk = desk();
    let template = "{% for n in range(9) %}{% if n == 1 %}{% continue %}{% elif n == 3 %}{% break %}{% endif %}{{ n }}{% endfor %} \
                    {{ {'b': {'d': 1.0, 'c': 2}, 'a': 3} | tojson(sort_keys=true) }}";
    desk.write("t.jinja", template);
    let model = Mock::start(Config::default()).player("openai:m,prompt=t.jinja");
    let request = &requests(&desk, &format!("run t.csv {model} --label team"))[0];
    assert_eq!(request["messages"][0]["content"], r#"02 {"a":3,"b":{"c":2,"d":1.0}}"#);
}

#[test]
fn a_file_cannot_have_any_other_file_sent_as_a_template() {
    let desk = desk();
    let mock = Mock::start(Config::default());
    desk.write("private.txt", "my diary");
    desk.write(
        "run.toml",
        format!(
            "game = 'dash'\nplayers = ['{},prompt=private.txt']",
            mock.player("openai:m")
        ),
    );
    desk.run("run run.toml")
        .exits(2)
        .says("sends the text of private.txt")
        .says("--trust");
    assert!(mock.log().is_empty());
}

#[test]
fn a_reason_comes_before_the_answer_and_is_kept() {
    let desk = Desk::new();
    desk.write("t.csv", "text,reason\na,lost\nb,stolen\n");
    let mock = Mock::start(Config::default());
    let model = mock.player("openai:m");
    let report = desk.json(&format!(
        "run t.csv {model},reason=on {model} --label reason --out r.db"
    ));
    assert!(verdict(&report).contains("the difference between them is giving a reason first"));
    let decision = &desk.json("report r.db --match 1")["decisions"][0];
    assert_eq!(decision["reason"], "It seems best.");
    assert!(
        decision["calls"][0]["request"]
            .as_str()
            .unwrap()
            .contains(r#""required":["_reason","reason"]"#)
    );
}

#[test]
fn logprobs_let_a_chat_model_lead_a_cascade() {
    fn sure_of_billing(_: usize, mut reply: Value) -> Canned {
        let text = reply["choices"][0]["message"]["content"].clone();
        let chance: f64 = if text.as_str().unwrap().contains("billing") {
            0.9
        } else {
            0.1
        };
        reply["choices"][0]["logprobs"] = json!({"content": [{"token": text, "logprob": chance.ln()}]});
        Canned::raw(200, reply)
    }
    let desk = Desk::new();
    desk.write(
        "t.csv",
        (0..40).fold("text,team\n".to_owned(), |rows, row| {
            format!("{rows}{row},{}\n", ["billing", "cards"][row % 2])
        }),
    );
    let mock = Mock::start(Config {
        rewrite: Some(sure_of_billing),
        ..Config::default()
    });
    let fast = mock.player("fast=openai:m");
    let rest = "slow=fixed,answer=cards cascade:fast+slow,below=0.5 --label team";
    desk.refuses(&format!("run t.csv {fast} {rest}"), "`logprobs=on`");
    let report = desk.json(&format!("run t.csv {fast},logprobs=on {rest} --out r.db"));
    let billing = desk
        .ok("export r.db --player fast")
        .stdout
        .matches(r#""answer":{"team":"billing"}"#)
        .count();
    assert_eq!(
        player(&report, "cascade:fast+slow,below=0.5")["decided_by"],
        json!({"fast": billing, "slow": 40 - billing})
    );
    assert!(sent(&mock).iter().all(|body| body["logprobs"] == true));
}
