//! When two written answers are the same.

use serde_json::{Value, json};
use shotclock_core::open_answer::{compared, differences, of_given};

fn are_same(a: Value, b: Value, paths: &[&str]) -> bool {
    let paths: Vec<String> = paths.iter().map(|&path| path.into()).collect();
    compared(&of_given(&a).unwrap(), &paths) == compared(&of_given(&b).unwrap(), &paths)
}

#[test]
fn only_the_way_of_writing_is_ignored() {
    let call = |name: &str, amount: Value| json!({"name": name, "arguments": {"amount": amount}});
    let logged =
        json!({"role": "assistant", "tool_calls": [{"function": {"name": "pay", "arguments": "{\"amount\": 5.0}"}}]});
    for (a, b, is_same) in [
        (json!(" Refund\n"), json!("refund"), true),
        (json!("1,200.50"), json!(1200.5), true),
        (json!("１２"), json!("1.2e1"), true),
        (json!("True"), json!(true), true),
        (
            json!("```json\n{\"b\": 1, \"A\": \"X \"}\n```"),
            json!({"a": "x", "b": 1.0}),
            true,
        ),
        (logged, call("pay", json!(5)), true),
        (
            json!([call("a", json!(1)), call("b", json!(2))]),
            json!([call("b", json!(2)), call("a", json!(1))]),
            true,
        ),
        (json!([1, 2]), json!([2, 1]), false),
        (json!("007"), json!("7"), false),
        (
            json!("123456789012345678901234"),
            json!("123456789012345678901235"),
            false,
        ),
        (json!("refund."), json!("refund"), false),
        (call("pay", json!("5")), call("pay", json!(5)), false),
        (json!({"a": 1}), json!({"a": 1, "b": 2}), false),
    ] {
        assert_eq!(are_same(a.clone(), b.clone(), &[]), is_same, "{a} {b}");
    }
    assert!(are_same(call("pay", json!(1)), call("pay", json!(2)), &["name"]));
    assert!(!are_same(
        call("pay", json!(1)),
        call("pay", json!(2)),
        &["name", "arguments.amount"]
    ));
    assert!(are_same(json!("Hello"), json!("Good morning"), &["name"]));
    assert_eq!(
        differences(&call("pay", json!(1)), &call("pay", json!(2))),
        ["arguments.amount"]
    );
    assert_eq!(differences(&call("pay", json!(1)), &json!("no")), ["name"]);
}
