//! `write`, and models that place Tetris pieces themselves.

use serde_json::{Value, json};
use shotclock_mock::{Canned, Config, Mock};

use crate::bots::{FIND, SCORE};
use crate::support::{Desk, player, wait_until};

fn author(canned: Vec<Canned>) -> Mock {
    Mock::start(Config {
        canned,
        text: Some(format!("Here:\n```js\n{SCORE}\n{FIND}\n```")),
        ..Config::default()
    })
}

fn files(written: &Value) -> Vec<&str> {
    written["bots"]
        .as_array()
        .unwrap()
        .iter()
        .map(|bot| bot["file"].as_str().unwrap())
        .collect()
}

#[test]
fn each_model_gets_the_same_prompt_and_its_bots_play_as_a_group() {
    let (desk, mock) = (Desk::new(), author(vec![Canned::raw(503, "busy")]));
    let players = ["a=openai:m", "b=anthropic:m", "c=gemini:m"]
        .map(|player| mock.player(player))
        .join(" ");
    let written = desk.json(&format!("write {players} --samples 2 --prompt ja --out bots"));
    let prompt = json!(desk.ok("write --print-prompt --prompt ja").stdout.trim_end()).to_string();
    assert!(mock.log().len() == 7 && mock.log().iter().all(|request| request.body.contains(&prompt)));

    let hash = written["prompt"].as_str().unwrap();
    assert!(
        std::fs::read_to_string(desk.path(files(&written)[1]))
            .unwrap()
            .contains(r#""model":"anthropic:m""#)
    );
    let report = desk.json("run tetris bots --seeds 1 --out run.db");
    assert_eq!(player(&report, "b-2")["endings"], json!({"topped_out": 1}));
    let sql = "SELECT setup -> 'entrants' -> 3 ->> 'group' FROM run";
    assert_eq!(
        desk.db("run.db").query_row(sql, [], |row| row.get(0)),
        Ok(format!("b (prompt {hash})"))
    );
    assert!(!report["verdict"].to_string().contains(hash));

    desk.ok(&format!("write {players} --samples 2 --prompt en --out bots"));
    let mixed = desk.ok("run tetris bots --seeds 1");
    mixed
        .prints(&format!("b-{hash}-2"))
        .prints(&format!("b (prompt {hash})"));
}

#[test]
fn a_reply_that_cannot_play_is_kept_and_scores_nothing() {
    let desk = Desk::new();
    let mock = author(
        ["I cannot help.", "function findBestMove( {", ""]
            .map(|text| Canned::Text(text.into()))
            .into(),
    );
    let ran = desk.ok(&format!("write {} --samples 4 --out bots", mock.player("openai:m")));
    ran.prints("no JavaScript that defines")
        .prints(".md:2: SyntaxError")
        .prints("failed as `empty`")
        .prints("ready");
    let report = desk
        .ok("run tetris bots --seeds 2 --json")
        .says("this sample scores 0")
        .json();
    let unplayable = report["players"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|p| p["endings"] == json!({"unplayable": 2}));
    assert_eq!(unplayable.count(), 3);
}

#[test]
fn a_stopped_write_goes_on_and_nothing_is_paid_for_twice_or_overwritten() {
    let (desk, mock) = (Desk::new(), author(vec![Canned::Answer, Canned::Hang]));
    let command = format!("write {} --out bots --samples 4", mock.player("openai:m"));
    let mut killed = desk.spawn(&command);
    wait_until(|| mock.log().len() == 2);
    killed.kill().and_then(|()| killed.wait()).unwrap();
    desk.run(&format!("{command} --max-calls 3"))
        .exits(1)
        .says("a higher --max-calls");
    let written = desk.json(&command);
    assert_eq!((files(&written).len(), mock.log().len()), (4, 5));

    let [edited, deleted] = [0, 1].map(|index| desk.path(files(&written)[index]));
    let mended = std::fs::read_to_string(&edited).unwrap() + "My own note.";
    std::fs::write(&edited, &mended)
        .and_then(|()| std::fs::remove_file(&deleted))
        .unwrap();
    let own_draft = deleted.with_added_extension("draft");
    std::fs::write(&own_draft, "Here:").unwrap();
    desk.ok(&command).prints("there already");
    assert!(std::fs::read_to_string(&deleted).unwrap().contains(FIND) && own_draft.exists());
    assert_eq!(
        (
            std::fs::read_to_string(&edited).unwrap(),
            deleted.exists(),
            mock.log().len()
        ),
        (mended, true, 5)
    );
    desk.refuses(
        &format!("write {} --out bots", mock.player("m=openai:other")),
        "never overwritten",
    );
}

#[test]
fn the_cap_and_the_dry_run_spend_nothing() {
    let (desk, mock) = (Desk::new(), author(Vec::new()));
    let command = format!("write {},price_in=1,price_out=1000 --out bots", mock.player("openai:m"));
    desk.ok(&format!("{command} --samples 3 --dry-run"))
        .prints("3 calls, about $4.50");
    desk.run(&format!("{command} --max-cost 1"))
        .exits(1)
        .says("a higher --max-cost");
    desk.refuses(
        &format!("write {} --out bots", mock.player("jev:m")),
        "use a chat model",
    );
    desk.refuses("write cpu --out bots", "use a chat model");
    assert!(mock.log().is_empty());
}

#[test]
fn a_prompt_file_is_the_same_prompt_however_it_was_saved() {
    let desk = Desk::new();
    desk.write(
        "mine.txt",
        format!(
            "\u{feff}{}\r\n",
            desk.ok("write --print-prompt").stdout.replace('\n', "\r\n")
        ),
    );
    assert_eq!(
        desk.json("write --print-prompt --prompt mine.txt"),
        desk.json("write --print-prompt")
    );
    desk.ok("write --print-prompt --prompt full-en").prints("7,200");
    desk.refuses("write --print-prompt --prompt fr", "unknown prompt");
}

#[test]
fn models_place_pieces_themselves() {
    let (desk, mock) = (Desk::new(), Mock::start(Config::default()));
    let mute = Mock::start(Config {
        always: Some(Canned::Text("No.".into())),
        ..Config::default()
    });
    let players = [
        mock.player("jev=jev:m"),
        mock.player("chat=openai:m"),
        mute.player("mute=openai:m"),
    ]
    .join(" ");
    let report = desk.json(&format!("run tetris {players} silent --seeds 2 --out run.db"));
    for name in ["jev", "chat"] {
        let (decisions, calls) = (&player(&report, name)["decisions"], &player(&report, name)["calls"]);
        assert_eq!(player(&report, name)["failures"], json!({}));
        // The warm-up has one more call if a slow reply suggests that the server swaps its models.
        let warm_up = desk.json("report run.db --match 0")["decisions"]
            .as_array()
            .unwrap()
            .clone();
        let seat = usize::from(name == "chat");
        let own = warm_up
            .iter()
            .filter(|ask| ask["seat"] == seat)
            .flat_map(|ask| ask["calls"].as_array().unwrap());
        assert_eq!(
            calls.as_u64().unwrap() - own.count() as u64,
            *decisions,
            "a call a piece, after the warm-up"
        );
    }
    // With no usable answer, the piece falls where it spawned.
    assert_eq!(player(&report, "mute")["stats"], player(&report, "silent")["stats"]);
    assert_eq!(player(&report, "mute")["endings"], json!({"topped_out": 2}));
    desk.ok("verify run.db");
}
