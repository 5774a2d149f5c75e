//! Hostile bots. What they reach for is a file and a loopback server that the test sets up.

use serde_json::{Value, json};
use shotclock_mock::{Config, Mock};

use crate::bots::{ENGINES, FIND, SCORE, hashes};
use crate::support::{Desk, player};

/// Plays bots that do something before each move, beside one that does not, whose games must not change.
fn contest(desk: &Desk, engine: &str, seeds: u32, preludes: &[(&str, &str)]) -> Value {
    desk.write("honest.js", format!("{SCORE}\n{FIND}"));
    let mut files = String::new();
    for (name, prelude) in preludes {
        let opening = format!(
            "{}function findBestMove(type) {{\n{prelude};",
            if prelude.contains("await") { "async " } else { "" }
        );
        desk.write(
            &format!("{name}.js"),
            format!("{SCORE}\n{}", FIND.replace("function findBestMove(type) {", &opening)),
        );
        files += &format!(" {name}.js");
    }
    let alone = desk.json(&format!("run tetris honest.js --seeds {seeds}"));
    let jobs = if seeds > 1 { 1 } else { 2 };
    let report = desk.json(&format!(
        "run tetris {files} honest.js --seeds {seeds} --jobs {jobs} --engine {engine}"
    ));
    assert_eq!(hashes(&report, "honest"), hashes(&alone, "honest"));
    report
}

fn stops(engine: &str, too_long: &str) {
    let cases = [
        ("loop", "for (;;) try { for (;;); } catch {}", too_long),
        ("regex", "/(a+)+b\\1/.test('a'.repeat(60))", too_long),
        // A promise is much work for few steps, so either limit may come first.
        ("promises", "for (;;) await 0", "step_limit or time_limit"),
        (
            "fill",
            "const big = new Float64Array(1e7); for (;;) big.fill(1)",
            "time_limit",
        ),
        ("recursion", "(function down() { down(); })()", "stack_limit"),
        (
            "arrays",
            "for (const kept = []; ; ) kept.push(Array(1e6).fill(0.5))",
            "memory_limit",
        ),
        (
            "typed",
            "for (const kept = []; ; ) try { kept.push(new Uint8Array(1e7).fill(1)); } catch {}",
            "memory_limit",
        ),
        ("string", "'x'.repeat(2 ** 30).toUpperCase()", "memory_limit"),
        ("flood", "for (;;) console.log('spam')", "output_limit"),
        (
            "hushed",
            "try { for (;;) console.error(board); } catch {}",
            "output_limit",
        ),
    ];
    let report = contest(
        &Desk::new(),
        engine,
        1,
        &cases.map(|(name, prelude, _)| (name, prelude)),
    );
    for (name, _, ending) in cases {
        let standing = player(&report, name);
        assert!(
            ending
                .split(" or ")
                .any(|ending| standing["endings"] == json!({ ending: 1 })),
            "{standing}"
        );
    }
}

#[test]
fn quickjs_stops_a_bot_at_each_limit() {
    stops("quickjs", "step_limit");
}

#[test]
fn deno_stops_a_bot_at_each_limit() {
    stops("deno", "time_limit");
}

#[test]
fn a_bot_reaches_no_file_network_environment_or_storage() {
    let (desk, server) = (Desk::new(), Mock::start(Config::default()));
    let (file, url) = (json!(desk.path("stolen")), server.url());
    let reaches = [
        ("deno", format!("Deno.writeTextFileSync({file}, 'x')")),
        ("require", format!("require('fs').writeFileSync({file}, 'x')")),
        (
            "import",
            format!("(await import /**/ ('node:fs')).writeFileSync({file}, 'x')"),
        ),
        ("eval", "await eval('imp' + 'ort(\"node:os\")')".into()),
        (
            "constructor",
            "await console.log.constructor('return imp' + 'ort(\"node:os\")')()".into(),
        ),
        ("std", format!("std.open({file}, 'w')")),
        ("fetch", format!("await fetch('{url}/v1/messages')")),
        ("process", "process.env.HOME".into()),
        ("storage", "localStorage.setItem('a', 'b')".into()),
        ("timer", "setTimeout(() => {})".into()),
    ];
    for engine in ENGINES {
        let report = contest(
            &desk,
            engine,
            1,
            &reaches.each_ref().map(|(name, code)| (*name, code.as_str())),
        );
        for (name, _) in &reaches {
            assert_eq!(
                player(&report, name)["endings"],
                json!({"threw": 1}),
                "{name} on {engine}"
            );
        }
    }
    assert!(!desk.path("stolen").exists() && server.log().is_empty());
}

#[test]
fn nothing_outlives_a_game_and_tampering_harms_only_the_bot() {
    // Each plays honestly, unless it finds the mark that it left in an earlier game.
    let mark =
        |place: &str| format!("if (!findBestMove.began && {place}) throw 'leak'; {place} = findBestMove.began = 1");
    let iterator = "Object.getPrototypeOf([].values()).mark";
    let marks = [
        "globalThis.mark",
        "Math.mark",
        "console.log.mark",
        "Array.prototype.map.mark",
        iterator,
        "module.mark",
    ]
    .map(mark);
    let harmless = [
        ("global", &*marks[0]),
        ("math", &marks[1]),
        ("helper", &marks[2]),
        ("method", &marks[3]),
        ("hidden", &marks[4]),
        ("module", &marks[5]),
        (
            "regexp",
            "if (!findBestMove.began && RegExp.$1) throw 'leak'; findBestMove.began = /(x)/.test('x')",
        ),
        (
            "shapes",
            "getTransformedBlocks(type, 0).forEach((block) => { block.x = 7; })",
        ),
        (
            "clock",
            "if (Date.now() + performance.now() + +new Date() + +new (new Date().constructor)()) throw 'time'",
        ),
    ];
    let vandals = [
        (
            "helpers",
            "getTransformedBlocks = globalThis.getTransformedBlocks = () => []; COLS = 99",
        ),
        (
            "json",
            "Object.prototype.toJSON = () => ({ answer: [77, 0] }); JSON.parse = null; throw 1",
        ),
        ("dice", "return { x: Math.floor(Math.random() * 7), r: 0 }"),
    ];
    let dice = ENGINES.map(|engine| {
        let report = contest(&Desk::new(), engine, 3, &[&harmless[..], &vandals].concat());
        for (name, _) in harmless {
            assert_eq!(hashes(&report, name), hashes(&report, "honest"), "{name} on {engine}");
        }
        assert_eq!(player(&report, "json")["endings"], json!({"threw": 3}));
        json!(hashes(&report, "dice"))
    });
    assert_eq!(dice[0], dice[1]);
}

#[test]
fn a_bot_that_is_killed_keeps_every_move_that_it_made() {
    let preludes = [(
        "hangs",
        "if ((findBestMove.moves = ~~findBestMove.moves + 1) > 12) for (;;);",
    )];
    for engine in ENGINES {
        let report = contest(&Desk::new(), engine, 1, &preludes);
        assert_eq!(player(&report, "hangs")["stats"]["pieces_mean"], 12.0, "{engine}");
    }
}

#[test]
fn no_built_in_is_shown_the_pieces_to_come() {
    // It wraps every built-in method, and throws if one is ever given a long run of pieces.
    let spy = "if (!findBestMove.spies) {
      findBestMove.spies = true;
      const { apply, ownKeys, getOwnPropertyDescriptor } = Reflect;
      const isPieces = (value) => typeof value === 'string' && value.length > 500 && +value[499] > 0;
      const note = (value) => { if (isPieces(value) || isPieces(value?.pieces)) findBestMove.saw = true; };
      for (const owner of [Object, JSON, Math, Number, String.prototype, RegExp.prototype, Array.prototype]) {
        for (const key of ownKeys(owner)) {
          const { value, writable } = getOwnPropertyDescriptor(owner, key);
          if (typeof value !== 'function' || !writable || key === 'constructor') continue;
          owner[key] = function () {
            'use strict';
            note(this);
            for (let index = 0; index < arguments.length; index++) note(arguments[index]);
            return apply(value, this, arguments);
          };
        }
      }
    }
    if (findBestMove.saw || findBestMove.caller || arguments.length > 1 || RegExp.input?.includes('slice_' + 'ms')) throw 'saw'";
    let control = format!("{spy}; Object.keys({{ pieces: '7'.repeat(1000) }})");
    for engine in ENGINES {
        let report = contest(&Desk::new(), engine, 2, &[("spy", spy), ("control", &control)]);
        assert_eq!(hashes(&report, "spy"), hashes(&report, "honest"), "{engine}");
        assert_eq!(player(&report, "control")["endings"], json!({"threw": 2}));
    }
}

#[cfg(unix)]
#[test]
fn one_process_plays_all_of_a_bots_games() {
    use std::os::unix::fs::PermissionsExt;

    let mut desk = Desk::new();
    let path = std::env::var("PATH").unwrap();
    desk.write(
        "deno",
        format!("#!/bin/sh\necho >> starts\nPATH='{path}' exec deno \"$@\""),
    );
    std::fs::set_permissions(desk.path("deno"), PermissionsExt::from_mode(0o755)).unwrap();
    desk.env.push(("PATH", format!("{}:{path}", desk.path("").display())));
    desk.write("a.js", format!("{SCORE}\n{FIND}"));
    desk.ok("run tetris a.js --seeds 6 --jobs 1");
    // The other start is the check that Deno works.
    assert_eq!(std::fs::read_to_string(desk.path("starts")).unwrap().len(), 2);
}
