//! Tetris bots as people save them. These tests need `deno` on PATH, which scripts/test.sh sees to.

use serde_json::{Value, json};

use crate::support::{Desk, names, player, verdict};

pub const ENGINES: [&str; 2] = ["quickjs", "deno"];
const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots");

/// The two halves of a small bot that lasts a few dozen pieces.
pub const SCORE: &str = "function calculateScore(simBoard, linesCleared, type, x, width) {
  return Math.min(...simBoard.slice(x, x + width)) - width / 4;
}";
pub const FIND: &str = "function findBestMove(type) {
  const tops = board[0].map((_, x) => (board.findIndex((row) => row[x]) + ROWS + 1) % (ROWS + 1));
  let best = { score: -Infinity };
  for (let r = 0; r < 4; r++) {
    const width = 1 + Math.max(...getTransformedBlocks(type, r).map((block) => block.x));
    for (let x = 0; x + width <= COLS; x++) {
      const score = calculateScore(tops, 0, type, x, width) + width / 2;
      if (score > best.score) best = { x, r, y: 0, score };
    }
  }
  return best;
}";

/// A player's hashes, seed by seed.
pub fn hashes<'a>(report: &'a Value, name: &str) -> Vec<&'a Value> {
    let matches = report["matches"].as_array().unwrap().iter();
    matches
        .filter(|played| played["seats"][0] == name)
        .map(|played| &played["hash"])
        .collect()
}

#[test]
fn the_reference_bots_give_the_scores_of_an_independent_referee() {
    let desk = Desk::new();
    let expected: Value = serde_json::from_str(include_str!("../bots/expected.json")).unwrap();
    // QuickJS is slow, so it plays fewer of the seeds. bench/tetris.py has it play them all.
    for (engine, seeds) in [("deno", 5), ("quickjs", 1)] {
        let report = desk.json(&format!(
            "run tetris '{SHARED}' --seeds {seeds} --engine {engine} --out {engine}.db"
        ));
        assert_eq!(report["engine"], engine);
        for (file, games) in expected.as_object().unwrap() {
            let name = file.split('.').next().unwrap();
            let own = report["matches"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|played| played["seats"][0] == name);
            let played: Vec<_> = own
                .map(|m| json!({"seed": m["seed"], "score": m["scores"][0], "pieces": m["ticks"]}))
                .collect();
            assert_eq!(played, games.as_array().unwrap()[..seeds], "{file} on {engine}");
            assert!(player(&report, name)["bot"]["move_ms"].as_f64() > Some(0.0));
            assert_eq!(player(&report, name)["cost_usd"], 0.0);
        }
        desk.ok(&format!("verify {engine}.db"));
    }
}

#[test]
fn every_habit_plays_the_same_game() {
    let (desk, bare) = (Desk::new(), format!("{SCORE}\n{FIND}\n"));
    let js = |code: &str| format!("```js\n{code}\n```\n");
    let arrows = bare
        .replace("function ", "const ")
        .replace("Score(simBoard, l", "Score = (simBoard, l")
        .replace("width) {", "width) => {");
    let arrows = arrows.replace("Move(type) {", "Move = (type) => {");
    let wrong = "const calculateScore = () => 0;\nconst findBestMove = () => ({ x: 0, r: 0 });";
    let usage = "const best = findBestMove(current.type);\ncurrent.x = best.x;";
    let indented = js(&bare).replace('\n', "\n   ");
    let inner = FIND.replace("findBestMove", "search");
    let habits = [
        (
            "arrows",
            format!("'use strict';\nconst COLS = 10, ROWS = 20;\n{arrows}"),
        ),
        (
            "async",
            format!("{SCORE}\nasync {}", FIND.replace("return best", "return await best")),
        ),
        (
            "class",
            format!(
                "{SCORE}\nclass Bot {{ static {} }}\nconst findBestMove = Bot.search;",
                inner.replace("function ", "")
            ),
        ),
        ("clone", bare.replace("board[0]", "structuredClone({ board }).board[0]")),
        ("closing-fence-only", format!("{bare}```\nI hope that this helps.")),
        (
            "commonjs",
            format!("{bare}module.exports = {{ findBestMove }};\nif (require.main === module) demo();"),
        ),
        (
            "const-board",
            format!("const board = Array.from({{ length: 20 }}, () => Array(10).fill(0));\n{bare}"),
        ),
        (
            "crlf",
            format!("\u{feff}Sure!\n{}", js(&bare).replace("js", "JavaScript")).replace('\n', "\r\n"),
        ),
        ("default-export", format!("{SCORE}\nexport default {FIND}")),
        ("fence-after-words", format!("Here it is: {}", js(&bare))),
        (
            "helper-apart",
            [
                js("const HALF = 2;"),
                js(&bare.replace("/ 2", "/ HALF")),
                js(usage),
                "```sh\nnode x\n```".into(),
            ]
            .concat(),
        ),
        (
            "html",
            format!("```html\n<body>\n<script>\n{bare}</script>\n</body>\n```"),
        ),
        ("implicit-globals", bare.replace("let ", "").replace("const ", "")),
        ("in-a-list", format!("1. The code:\n\n   {indented}\n2. Enjoy")),
        (
            "let-board",
            format!(
                "let board = [];\n{}",
                bare.replace("return best", "board = null; return best")
            ),
        ),
        (
            "module",
            format!("export {SCORE}\n{FIND}\nexport {{\n  findBestMove,\n}};"),
        ),
        (
            "no-fences",
            format!(
                "Sure! Here it is.\n\nJavaScript\nCopy code\n{SCORE}\n2. The search\n{FIND}\n説明：\nfindBestMove(type) returns {{x, r, y}}"
            ),
        ),
        ("no-indents", bare.replace("  ", "").replace(";\n", "\n")),
        (
            "outline-after",
            js(&bare) + &js("function calculateScore(simBoard) {\n  // ... as before\n}"),
        ),
        (
            "own-blocks",
            format!("const getTransformedBlocks = (t, r) => window.getTransformedBlocks(t, r);\n{bare}"),
        ),
        (
            "prototype",
            js("Array.prototype.least = function () { return Math.min(...this); };")
                + &js(&bare.replace(
                    "Math.min(...simBoard.slice(x, x + width))",
                    "simBoard.slice(x, x + width).least()",
                )),
        ),
        (
            "revised",
            format!("{}Sorry, here is a better one:\n{}", js(wrong), js(&arrows)),
        ),
        (
            "revised-half",
            js(&format!("const calculateScore = () => 0;\n{FIND}")) + &js(SCORE),
        ),
        (
            "scribbles",
            bare.replace(
                "return best",
                "board.forEach((row) => row.fill(9)); console.log(board); return best",
            ),
        ),
        (
            "think",
            format!("<think>\nPerhaps\n{}```js\nfunction (\n</think>\n{bare}", js(wrong)),
        ),
        ("think-inline", format!("<think>Easy.</think>{}", js(&bare))),
        ("tildes", format!("~~~typescript\n{bare}~~~")),
        ("unclosed", format!("Here:\n```javascript\n{bare}")),
        ("usage-below", format!("{arrows}\n{usage}")),
        (
            "window",
            format!(
                "(function () {{\n{}\nwindow.findBestMove = findBestMove;\n}})();",
                bare.replace("board", "globalThis.board")
            ),
        ),
    ];
    std::fs::create_dir(desk.path("bots")).unwrap();
    habits
        .iter()
        .for_each(|(name, text)| desk.write(&format!("bots/{name}.md"), text));
    desk.write(
        "bots/utf16.TXT",
        format!("\u{feff}{bare}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    desk.write("bots/README.md", "These are bots.");
    desk.write("bare.js", &bare);
    for engine in ENGINES {
        let report = desk.json(&format!("run tetris bare.js bots --seeds 2 --engine {engine}"));
        assert!(report["matches"][0]["ticks"].as_u64() > Some(25));
        assert_eq!(names(&report).len(), habits.len() + 2);
        for name in names(&report) {
            assert_eq!(
                hashes(&report, name),
                hashes(&report, "bare"),
                "{name}, {engine}: {}",
                player(&report, name)["bot"]
            );
        }
    }
}

#[test]
fn a_bot_that_cannot_play_is_reported_before_any_game() {
    let desk = Desk::new();
    desk.write("typo.md", format!("Here:\n\n```js\n{SCORE}\nconst = 3;\n{FIND}\n```"));
    desk.write("half.js", SCORE);
    desk.write("other-half.js", FIND);
    desk.write(
        "twice.js",
        format!("{SCORE}\n{}", FIND.replace("return best", "let tops; return best")),
    );
    desk.write("cut-off.md", format!("```js\n{SCORE}\n{}", &FIND[..FIND.len() - 20]));
    desk.write("deep.js", format!("const findBestMove = {}0;", "!".repeat(100_000)));
    desk.write("nested.js", format!("const findBestMove = {}", "(".repeat(100_000)));
    desk.write(
        "imports.js",
        format!("\nimport {{ calculateScore }} from './score.js';\n{FIND}"),
    );
    for engine in ENGINES {
        desk.refuses(
            &format!("run tetris cpu typo.md --engine {engine}"),
            "typo.md:7: SyntaxError",
        );
    }
    desk.refuses(
        "run tetris half.js",
        "half.js: it has no JavaScript that defines `findBestMove`",
    );
    desk.refuses(
        "run tetris other-half.js half.js",
        "other-half.js: it defines no function `calculateScore`; and half.js",
    );
    desk.refuses("run tetris twice.js", "twice.js:14: SyntaxError");
    desk.refuses("run tetris cut-off.md", "cut-off.md:13: SyntaxError");
    desk.refuses("run tetris deep.js", "deep.js");
    desk.refuses("run tetris nested.js", "its brackets nest more than 400 deep");
    desk.refuses("run tetris imports.js", "imports.js:2: it imports a module");
    desk.refuses("run tetris absent.js", "cannot read absent.js");
    desk.refuses("run hockey cpu half.js", "a bot plays only tetris");
    desk.run("check typo.md").exits(1).prints("typo.md:7");
    assert!(!desk.path("runs").exists());
}

#[test]
fn an_error_is_shown_with_its_file_and_line() {
    let desk = Desk::new();
    desk.write(
        "a.md",
        format!(
            "Words.\n```js\n{SCORE}\n```\nMore.\n```js\nfunction findBestMove() {{\n  return board[20][0];\n}}\n```"
        ),
    );
    desk.write(
        "b.js",
        format!("{SCORE}\nconst findBestMove = () => ({{ x: 9, r: 0, y: 0 }});"),
    );
    desk.write(
        "c.js",
        format!("{SCORE}\nfunction findBestMove() {{ throw '\\x1b[2J'; }}"),
    );
    for engine in ENGINES {
        let ran = desk.ok(&format!("run tetris a.md b.js c.js --seeds 1 --engine {engine}"));
        assert!(!ran.stdout.contains('\x1b'));
        ran.prints("a.md:10: TypeError")
            .prints("1 threw")
            .prints("piece does not fit at x=9, r=0")
            .prints("1 illegal_move");
    }
}

#[test]
fn a_run_keeps_its_bots_and_a_toml_file_finds_them_beside_itself() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("contest/more")).unwrap();
    for path in ["contest/a.js", "contest/more/b.js", "contest/more/c.js"] {
        desk.write(path, format!("{SCORE}\n{FIND}"));
    }
    let toml = "game = 'tetris'\nengine = 'Deno'\nseeds = 3\nplayers = ['more', { name = 'mine', bot = 'a.js' }]\nset.level = 0";
    desk.write("contest/run.toml", toml);
    let report = desk.json("run contest/run.toml --out run.db");
    assert_eq!(
        (names(&report), &report["engine"]),
        (vec!["b", "c", "mine"], &json!("deno"))
    );

    desk.write("contest/sly.toml", "game = 'tetris'\nplayers = ['more', 'exec:true']");
    desk.refuses("run contest/sly.toml", "--trust");

    std::fs::remove_dir_all(desk.path("contest")).unwrap();
    let undo =
        "DELETE FROM seeds WHERE seed > 1; DELETE FROM matches WHERE id > 3; DELETE FROM replays WHERE match > 3";
    desk.db("run.db").execute_batch(undo).unwrap();
    assert_eq!(desk.json("resume run.db")["matches"], report["matches"]);
}

#[test]
fn deno_is_used_when_it_is_there_and_a_long_run_mentions_it_otherwise() {
    let mut desk = Desk::new();
    desk.write("a.js", format!("{SCORE}\n{FIND}"));
    assert_eq!(desk.json("run tetris a.js --seeds 1 --out with.db")["engine"], "deno");
    desk.ok("run tetris a.js --seeds 100 --engine quickjs --dry-run")
        .says("`--engine deno` is");
    desk.env.push(("PATH", desk.path("nowhere").display().to_string()));
    assert_eq!(
        desk.json("run tetris a.js --seeds 1 --out without.db")["engine"],
        "quickjs"
    );
    desk.ok("run tetris a.js --seeds 100 --dry-run").says("shotclock[deno]");
    desk.refuses("run tetris a.js --engine deno", "install Deno");
    assert!(!desk.path("runs").exists());
}

/// Returns the name and text of each reply in `variants/replies.txt`, which explains its own form.
fn variants() -> Vec<(&'static str, String)> {
    let mut replies: Vec<(&str, String)> = Vec::new();
    for section in include_str!("../bots/variants/replies.txt").split("\n=== ").skip(1) {
        let (name, text) = section.split_once('\n').unwrap();
        let fill = |line: &str| {
            let before = line.split('@').next().unwrap();
            let indent = if before.trim_matches(['>', ' ']).is_empty() {
                before
            } else {
                ""
            };
            replies.iter().fold(line.to_owned(), |line, (part, code)| {
                line.replace(&format!("@{part}@"), &code.replace('\n', &format!("\n{indent}")))
            })
        };
        let lines: Vec<String> = text.lines().map(fill).collect();
        replies.push((name, lines.join("\n")));
    }
    replies.retain(|(name, _)| name.contains(char::is_lowercase));
    replies
}

#[test]
fn every_variant_of_a_reply_plays_as_the_clean_one_does() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("bots")).unwrap();
    for (name, text) in variants() {
        desk.write(&format!("bots/{name}.md"), text);
    }
    let report = desk.json("run tetris bots --seeds 1 --set pieces=100");
    assert!(names(&report).len() > 50);
    assert!(player(&report, "clean")["score_mean"].as_f64() > Some(1000.0));
    for name in names(&report) {
        let errors = &player(&report, name)["bot"]["errors"];
        assert_eq!(hashes(&report, name), hashes(&report, "clean"), "{name}: {errors}");
    }
}

#[test]
fn replies_that_were_pasted_from_chat_pages_play() {
    let report = Desk::new().json(&format!("run tetris '{SHARED}/pasted' --seeds 1 --set pieces=100"));
    for name in [
        "bullets-after-code",
        "comment-after-brace",
        "stub-after-code",
        "usage-after-code",
    ] {
        assert_eq!(hashes(&report, name), hashes(&report, "clean"), "{name}");
    }
    assert_eq!(hashes(&report, "whole-page"), hashes(&report, "label-in-fence"));
    for name in ["clean", "whole-page"] {
        assert_eq!(player(&report, name)["endings"], json!({"survived": 1}));
    }
}

#[test]
fn no_move_is_topping_out_only_when_the_piece_fits_nowhere() {
    let desk = Desk::new();
    desk.write(
        "quitter.js",
        "const findBestMove = () => (board[19][0] ? null : { x: 0, r: 0 });",
    );
    for engine in ENGINES {
        let report = desk.json(&format!(
            "run tetris '{SHARED}/plain.md' quitter.js --seeds 1 --engine {engine}"
        ));
        assert_eq!(player(&report, "plain")["endings"], json!({"topped_out": 1}));
        assert_eq!(player(&report, "plain")["bot"]["errors"], json!([]));
        assert_eq!(player(&report, "quitter")["endings"], json!({"illegal_move": 1}));
    }
}

#[test]
fn a_bot_that_forfeits_every_game_has_failed_in_all_of_them() {
    let desk = Desk::new();
    let tiring = FIND.replace("return best", "if (++moves > 12) throw 'tired'; return best");
    desk.write("tired.js", format!("let moves = 0;\n{SCORE}\n{tiring}"));
    desk.ok("run tetris tired.js --seeds 3")
        .prints("100%")
        .prints("tired forfeited 3 of 3 games (error)");
}

#[test]
fn with_no_players_the_examples_and_built_ins_play() {
    let report = Desk::new().json("run tetris --seeds 2 --set pieces=150");
    let score = |name| player(&report, name)["score_mean"].as_f64().unwrap();
    assert_eq!((names(&report).len(), names(&report)[0]), (8, "cpu"));
    assert!(
        ["example:greedy", "example:tidy", "example:stacker"]
            .into_iter()
            .all(|name| score(name) > 5000.0)
    );
    assert_eq!(player(&report, "cpu,style=dellacherie")["stats"]["survival_rate"], 1.0);
}

#[test]
fn a_bot_that_forfeits_every_game_before_it_scores_is_no_champion_and_no_rival() {
    let desk = Desk::new();
    for name in ["a.js", "b.js"] {
        desk.write(name, "function findBestMove() { throw new Error('no'); }");
    }
    let run = |players: &str| {
        desk.json(&format!(
            "run tetris {players} --seeds 1 --set pieces=60 --engine quickjs"
        ))
    };

    let nobody = run("a.js b.js");
    assert_eq!(nobody["champions"], json!([]));
    let said = verdict(&nobody);
    assert!(
        said.starts_with("There is no champion") && !said.contains("told apart"),
        "{said}"
    );

    let walkover = run("a.js example:tidy");
    assert_eq!(walkover["champions"], json!(["example:tidy"]));
    let said = verdict(&walkover);
    assert!(
        said.contains("a forfeited 1 of 1 game") && !said.contains("luck"),
        "{said}"
    );
    assert!(verdict(&run("a.js example:tidy example:greedy")).contains("may be luck"));
}
