//! Logged chat requests, and answers that are written and not chosen.

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::relay::Relay;
use crate::scripted::case_in;
use crate::support::{Desk, player};

pub fn request(case: usize) -> Value {
    let parameters = json!({"type": "object", "properties": {"amount": {"type": "number"}}});
    json!({
        "messages": [{"role": "system", "content": "You pay bills."}, {"role": "user", "content": format!("case {case}")}],
        "tools": [{"type": "function", "function": {"name": "pay", "parameters": parameters}}],
        "max_tokens": 50,
    })
}

pub fn paying(amount: usize) -> Value {
    let function = json!({"name": "pay", "arguments": json!({"amount": amount}).to_string()});
    json!({"role": "assistant", "content": null, "tool_calls": [{"id": "1", "type": "function", "function": function}]})
}

pub fn write_rows(desk: &Desk, count: usize, row: impl Fn(usize, Value) -> Value) {
    desk.write(
        "log.jsonl",
        String::from_iter((0..count).map(|case| format!("{}\n", row(case, request(case))))),
    );
}

pub fn with(mut row: Value, fields: Value) -> Value {
    row.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    row
}

/// Starts a server that pays the amount that a model's name and a case give.
pub fn payer(amount: impl Fn(&str, usize) -> usize + Send + Sync + 'static) -> Relay {
    Relay::start(Config::default(), move |request, reply| {
        reply["choices"][0]["message"] = paying(amount(request["model"].as_str().unwrap(), case_in(request)));
        reply["usage"] = json!({"prompt_tokens": 100, "completion_tokens": 10});
    })
}

#[test]
fn each_kind_of_log_sends_the_same_request_and_keeps_no_secret() {
    let completion = |case| json!({"choices": [{"message": paying(case)}]});
    let private = json!({"model": "old", "stream": true, "n": 2, "user": "hidden", "store": true, "api_key": "hidden",
        "extra_headers": {"authorization": "hidden"}, "metadata": {"customer": "hidden"}});
    type Form<'a> = &'a dyn Fn(usize, Value) -> Value;
    let forms: [(&str, Form); 4] = [
        ("labels", &|case, row| {
            with(
                with(row, private.clone()),
                json!({"id": case, "expected": {"name": "pay", "arguments": {"amount": case}}}),
            )
        }),
        ("labels", &|case, mut row| {
            row["messages"]
                .as_array_mut()
                .unwrap()
                .push(with(paying(case), json!({"weight": 1})));
            row
        }),
        (
            "agreement",
            &|case, row| json!({"custom_id": case, "headers": {"x": "hidden"}, "body": with(row, private.clone()), "response": {"body": completion(case)}}),
        ),
        ("agreement", &|case, mut row| {
            let messages = row.as_object_mut().unwrap().remove("messages");
            json!({"messages": messages, "model_parameters": with(row, private.clone()), "response": completion(case), "status": "success"})
        }),
    ];
    for (graded_by, form) in forms {
        let (desk, server) = (Desk::new(), payer(|_, case| case + usize::from(case < 3)));
        write_rows(&desk, 12, form);
        let report = desk.json(&format!("run log.jsonl {} --out r.db", server.player("m=openai:m")));
        assert_eq!(
            (&report["cases"]["graded_by"], &player(&report, "m")["score_mean"]),
            (&json!(graded_by), &json!(0.75))
        );
        assert_eq!(
            report["cases"]["mistakes"],
            json!([{"player": "m", "tool": "pay", "field": "arguments.amount", "count": 3}])
        );
        for received in server.mock.log() {
            let sent: Value = serde_json::from_str(&received.body).unwrap();
            assert_eq!(sent, with(request(case_in(&sent)), json!({"model": "m"})));
        }
        assert!(!String::from_utf8_lossy(&std::fs::read(desk.path("r.db")).unwrap()).contains("hidden"));
        desk.ok("verify r.db");
        desk.ok("report r.db --full").prints("arguments.amount");
        desk.ok("report r.db --html r.html");
        desk.write("again.jsonl", desk.ok("export r.db --format cases --player m").stdout);
        let again = desk.json(&format!(
            "run again.jsonl {} --label name --out again.db",
            server.player("m=openai:m")
        ));
        assert_eq!(
            (&again["cases"]["graded_by"], &player(&again, "m")["score_mean"]),
            (&json!(graded_by), &json!(1.0))
        );
        desk.ok("export r.db --format chat").prints("tool_calls");
    }
}

#[test]
fn what_cannot_be_graded_or_sent_is_refused_before_any_call() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let run = |player: &str, flags: &str, cause| {
        desk.refuses(&format!("run log.jsonl {} {flags}", mock.player(player)), cause)
    };
    write_rows(&desk, 5, |_, row| row);
    run("openai:m", "", "--current");
    write_rows(&desk, 5, |_, row| {
        with(row, json!({"expected": {"intent": "pay", "reply": "word ".repeat(30)}}))
    });
    run("openai:m", "", "--label PATH");
    run("openai:m", "--label intnet", "`intnet`");
    run("jev:m", "--label intent", "decision model");
    write_rows(&desk, 50, |case, row| {
        with(
            row,
            json!({"expected": "yes", "tool_choice": if case == 40 { "required" } else { "auto" }}),
        )
    });
    run("ollama:m", "", "line 41");
    assert!(mock.log().is_empty());
}

#[test]
fn an_open_column_is_written_and_never_listed() {
    let desk = Desk::new();
    let rows = (0..170).map(|case| format!("case {case},\"{case},000.50\"\n"));
    desk.write("t.csv", format!("text,amount\n{}", String::from_iter(rows.skip(1))));
    desk.refuses("run t.csv random --label amount", "--open");
    let server = Relay::start(Config::default(), |request, reply| {
        assert!(!request.to_string().contains("000.50"));
        let amount = case_in(request).max(2) as f64 * 1000.0 + 0.5;
        reply["choices"][0]["message"]["content"] = json!({"amount": amount}).to_string().into();
    });
    let report = desk.json(&format!(
        "run t.csv {},concurrency=8 --open amount --out r.db",
        server.player("m=openai:m")
    ));
    assert_eq!(report["pick"]["player"], "m");
    assert_eq!(
        report["cases"]["mistakes"],
        json!([{"player": "m", "tool": "", "field": "amount", "count": 1}])
    );
}
