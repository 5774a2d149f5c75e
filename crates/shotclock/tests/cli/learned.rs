//! The classifier that is trained on a file's own labels.

use std::fs;

use serde_json::{Value, json};
use shotclock_core::Rng;

use crate::embedding_model::{hub, write_model};
use crate::support::{Desk, player, verdict};

const INBOX: &str = include_str!("../../../../examples/inbox.csv");

fn desk_with_inbox() -> Desk {
    let desk = Desk::new();
    desk.write("t.csv", INBOX);
    desk
}

fn word(rng: &mut Rng) -> String {
    (0..6).map(|_| char::from(b'a' + rng.below(26) as u8)).collect()
}

/// Each case's input with the probabilities and the confidence that `learned` gave it, in the order of the inputs.
fn answers(desk: &Desk, run: &str) -> Vec<(String, Value, f64)> {
    let export = desk.ok(&format!("export {run} --player learned")).stdout;
    let lines = export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let answer = |line: Value| {
        (
            line["ask"]["state"].to_string(),
            line["probabilities"].clone(),
            line["confidence"].as_f64().unwrap(),
        )
    };
    let mut answers: Vec<_> = lines.map(answer).collect();
    answers.sort_by(|a, b| a.0.cmp(&b.0));
    answers
}

fn score(report: &Value, name: &str) -> f64 {
    player(report, name)["score_mean"].as_f64().unwrap()
}

#[test]
fn it_is_the_default_player_and_gives_the_same_answers_on_any_number_of_cores() {
    let mut desk = desk_with_inbox();
    let report = desk.json("run t.csv --label team --out r.db");
    assert_eq!(
        (&report["pick"]["player"], &report["pick"]["cost_per_1000_usd"]),
        (&json!("learned"), &json!(0.0))
    );
    assert!(score(&report, "learned") > 0.75 && verdict(&report).contains("assumes that future cases resemble these"));
    desk.ok("verify r.db");
    desk.env.push(("RAYON_NUM_THREADS", "1".into()));
    desk.ok("run t.csv learned --label team --jobs 1 --shard 1/2 --out 1.db");
    desk.ok("run t.csv learned --label team --jobs 1 --shard 2/2 --out 2.db");
    desk.ok("merge 1.db 2.db --out merged.db");
    assert_eq!(answers(&desk, "merged.db"), answers(&desk, "r.db"));

    desk.ok("run t.csv random --label team --limit 30 --out added.db")
        .prints("--add learned");
    desk.ok("resume added.db --add learned");
    let of_whole_file = answers(&desk, "r.db");
    assert!(
        answers(&desk, "added.db")
            .iter()
            .all(|answer| of_whole_file.contains(answer))
    );
    assert!(score(&desk.json("resume r.db --add few=learned,examples=3"), "few") < score(&report, "learned") - 0.1);
}

#[test]
fn nothing_about_a_case_or_its_near_copies_reaches_the_classifier_that_answers_it() {
    let desk = Desk::new();
    let mut runs = Vec::new();
    for (out, rows) in [
        ("1.db", "Zorblat 1 is stuck,billing\nzorblat  22 is STUCK!,billing\n"),
        ("2.db", "Zorblat 1 is stuck,returns\nZORBLAT 7 is stuck.,account\n"),
    ] {
        desk.write("t.csv", format!("{INBOX}{rows}"));
        desk.ok(&format!("run t.csv --label team --out {out}"));
        runs.push(
            answers(&desk, out)
                .into_iter()
                .find(|(state, ..)| state.contains("Zorblat 1"))
                .unwrap(),
        );
    }
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn random_labels_with_many_near_copies_score_at_chance() {
    let desk = Desk::new();
    let mut rng = Rng::new(1);
    let mut rows = String::from("text,team\n");
    for _ in 0..300 {
        let (text, label) = (format!("{} {}", word(&mut rng), word(&mut rng)), rng.below(3));
        rows += &format!(
            "{text} 1,{label}\n{} 22!,{label}\n {text}  #3,{label}\n",
            text.to_uppercase()
        );
    }
    desk.write("t.csv", rows);
    let report = desk.json("run t.csv learned seen=learned,train=t.csv --label team");
    assert!((0.25..0.41).contains(&score(&report, "learned")) && (0.25..0.41).contains(&score(&report, "seen")));
}

#[test]
fn it_reads_numbers_categories_and_japanese_and_answers_each_question() {
    let desk = Desk::new();
    let mut rng = Rng::new(1);
    let mut rows = String::from("amount,country,note,risk,topic\n");
    for _ in 0..400 {
        let (amount, country, topic) = (rng.between(0.0, 1000.0), ["JP", "US", "FR"][rng.below(3)], rng.below(2));
        let risk = if amount > 600.0 || country == "FR" {
            "high"
        } else {
            "low"
        };
        let note = format!(
            "{}の{}について教えてください",
            word(&mut rng),
            ["請求書", "配送状況"][topic]
        );
        rows += &format!("{amount:.2},{country},{note},{risk},{topic}\n");
    }
    desk.write("t.csv", rows);
    let report = desk.json("run t.csv --label risk --label topic --input amount --input country --input note");
    assert!(score(&report, "learned") > 0.93, "{}", verdict(&report));
}

#[test]
fn input_like_none_of_its_cases_gets_a_low_confidence_even_if_one_label_is_usual() {
    let desk = Desk::new();
    desk.write(
        "train.csv",
        INBOX
            .replace(",returns", ",other")
            .replace(",shipping", ",other")
            .replace(",account", ",other"),
    );
    let strange = [
        "zxqv wkjh ppfg",
        "Wo bleibt unsere Lieferung?",
        "荷物が届きません",
        "!!! ???",
        "SELECT * FROM users;",
    ];
    let rows = strange.map(|text| format!("{text},other\n")).concat();
    desk.write(
        "t.csv",
        format!("text,team\n{rows}Please send the invoice for my last payment,billing\n"),
    );
    desk.ok("run t.csv learned,train=train.csv --label team --out r.db");
    let answers = answers(&desk, "r.db");
    let confidence_in = |word: &str| answers.iter().find(|(state, ..)| state.contains(word)).unwrap().2;
    for lost in &strange[..4] {
        assert!(confidence_in(lost) < 0.2, "{lost}: {}", confidence_in(lost));
    }
    // It has seen some of these words, so it is only less sure.
    assert!(confidence_in("SELECT") < confidence_in("invoice") && confidence_in("invoice") > 0.2);
}

#[test]
fn the_run_keeps_its_training_file() {
    let desk = desk_with_inbox();
    desk.write("few.csv", include_str!("../../../../examples/tickets.csv"));
    desk.ok("run few.csv learned,train=t.csv --label team --limit 5 --out r.db");
    fs::remove_file(desk.path("t.csv")).unwrap();
    assert!(score(&desk.json("resume r.db --limit 60"), "learned") > 0.8);
}

#[test]
fn too_few_cases_and_rare_labels_get_a_clear_word() {
    let desk = Desk::new();
    crate::scripted::write_cases(&desk, 30);
    desk.refuses("run t.csv learned --label team", "too few cases to learn from");
    desk.ok("run t.csv --label team").prints("Only the controls answered");
    desk.refuses("run dash learned", "needs a file of such cases");
    desk.write("t.csv", format!("{INBOX}I love your shop,praise\n"));
    desk.ok("run t.csv --label team")
        .prints("only one or two cases of praise");
    desk.refuses("run t.csv learned,train=gone.csv --label team", "gone.csv");
}

/// Only the embedding knows which words go together, since no two cases share one.
fn desk_with_synonyms() -> Desk {
    let desk = Desk::new();
    let mut rng = Rng::new(2);
    let words: Vec<String> = (0..120).map(|_| word(&mut rng)).collect();
    let rows = words
        .iter()
        .enumerate()
        .map(|(place, word)| format!("{word},{}\n", place % 3));
    desk.write("t.csv", format!("text,team\n{}", String::from_iter(rows)));
    write_model(&desk.path("model"), &words, "last_hidden_state");
    write_model(&desk.path("writer"), &words, "logits");
    desk
}

#[test]
fn an_embedding_model_in_a_folder_is_used_with_its_own_pooling() {
    let desk = desk_with_synonyms();
    let report = desk.json("run t.csv learned learned:model both=cascade:learned+learned:model,below=0.9 --label team --limit 100 --out r.db");
    assert!(score(&report, "learned") < 0.6 && score(&report, "learned:model") == 1.0 && score(&report, "both") > 0.95);
    desk.refuses(
        "run t.csv learned:writer --label team",
        "does not turn a text into an embedding",
    );
    desk.refuses("run t.csv learned:nothing --label team", "neither a folder nor");

    // Its first token is the same in every text.
    fs::create_dir(desk.path("model/1_Pooling")).unwrap();
    desk.write("model/1_Pooling/config.json", r#"{"pooling_mode_cls_token": true}"#);
    assert!(score(&desk.json("run t.csv learned:model --label team"), "learned:model") < 0.6);

    write_model(&desk.path("model"), &["other".into()], "last_hidden_state");
    desk.refuses("resume r.db --limit 120", "the run used revision");
    desk.write("model/onnx/model_quantized.onnx", "not a model");
    desk.refuses("run t.csv learned:model --label team", "cannot be run");
}

#[test]
fn an_embedding_model_is_fetched_once_and_then_works_offline() {
    let mut desk = desk_with_synonyms();
    let commit = "ab".repeat(20);
    let cache = desk.path("cache").display().to_string();
    desk.env.extend([
        ("HF_HOME", cache),
        ("HF_ENDPOINT", hub(desk.path("model"), "maker/tiny", &commit)),
    ]);
    let report = desk.json("run t.csv e=learned:maker/tiny --label team");
    assert_eq!(
        (score(&report, "e"), &player(&report, "e")["revision"]),
        (1.0, &json!(commit))
    );
    assert!(
        desk.path(&format!(
            "cache/hub/models--maker--tiny/snapshots/{commit}/onnx/model.onnx"
        ))
        .is_file()
    );
    desk.refuses(
        "run t.csv learned:maker/other --label team",
        "no public model of that name",
    );

    desk.env.push(("HF_HUB_OFFLINE", "1".into()));
    assert_eq!(
        score(&desk.json("run t.csv e=learned:maker/tiny --label team"), "e"),
        1.0
    );
    desk.refuses("run t.csv learned:maker/other --label team", "could not be fetched");
}
