//! These need ffmpeg and ffprobe, which scripts/test.sh provides.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::Desk;

fn probe(desk: &Desk, file: &str) -> Value {
    let options = ["-v", "error", "-count_packets", "-show_streams", "-of", "json"];
    let output = Command::new("ffprobe").args(options).arg(desk.path(file)).output();
    let output = output.expect("ffprobe is on the PATH; scripts/test.sh puts it there");
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["streams"][0].take()
}

fn frames(stream: &Value) -> u64 {
    stream["nb_read_packets"].as_str().unwrap().parse().unwrap()
}

fn files(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn each_game_becomes_h264_at_60_fps_for_its_length_and_a_closing_hold() {
    let games = [
        ("hockey cpu cpu --set max_seconds=1", 120),
        ("dash fixed", 60),
        ("tetris cpu --set pieces=8", 8),
    ];
    for (run, ticks_per_second) in games {
        let desk = Desk::new();
        let played = desk.json(&format!("run {run} --seeds 1 --out r.db"))["matches"][0].take();
        desk.ok("video r.db 1 --height 360 --out v.mp4");
        let stream = probe(&desk, "v.mp4");
        let facts = ["codec_name", "pix_fmt", "avg_frame_rate", "width", "height"].map(|key| stream[key].to_string());
        assert_eq!(facts.join(" "), r#""h264" "yuv420p" "60/1" 640 360"#);
        let expected = played["ticks"].as_u64().unwrap() * 60 / ticks_per_second + 120;
        assert!(
            frames(&stream).abs_diff(expected) <= 1,
            "{run}: {} for {expected}",
            frames(&stream)
        );
    }
}

#[test]
fn a_range_or_a_goal_is_cut_out_in_each_format() {
    let desk = Desk::new();
    desk.ok("run hockey cpu silent --seeds 1 --out r.db");
    desk.ok("video r.db 1 --from 0.5s --to 750ms --out cut.MP4");
    let cut = probe(&desk, "cut.MP4");
    assert_eq!((frames(&cut), &cut["height"]), (15, &720.into()));
    desk.ok("video r.db 1 --goal 2 --height 360 --out='new/-i a;%d:.gif'");
    let gif = probe(&desk, "new/-i a;%d:.gif");
    assert!(
        gif["codec_name"] == "gif" && (26..=125).contains(&frames(&gif)),
        "{gif}"
    );
    assert_eq!(files(&desk, "new"), ["-i a;%d:.gif"]);
}

#[test]
fn a_picture_needs_no_ffmpeg_and_shows_the_chosen_matches() {
    let mut desk = Desk::new();
    desk.env.push(("PATH", String::new()));
    desk.ok("run dash cpu たろう=fixed random --seeds 2 --out r.db");
    let picture = |matches: &str| {
        desk.ok(&format!("video r.db {matches} --at 1s --out '{matches}.png'"));
        fs::read(desk.path(&format!("{matches}.png"))).unwrap()
    };
    let all = picture("5 --side-by-side");
    assert!(all == picture("4,5,6") && all != picture("5") && all != picture("1,2,3"));
    assert_eq!(probe(&desk, "5.png")["width"], 1280);
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let desk = Desk::new();
    desk.ok("run hockey cpu silent --seeds 1 --out h.db");
    desk.ok("run dash fixed --seeds 2 --out d.db");
    desk.write("mine.mp4", "precious");
    for (line, cause) in [
        ("h.db 1 --out mine.mp4", "already exists"),
        ("h.db 1 --out v.avi", "must end in .mp4, .gif or .png"),
        ("h.db 3 --out v.mp4", "no finished match 3"),
        ("h.db 1,2 --out v.mp4", "only solo matches"),
        ("h.db 1 --goal 9 --out v.mp4", "no goal 9"),
        ("h.db 1 --goal 0 --out v.mp4", "no goal 0"),
        ("h.db 1 --from 1h --out v.mp4", "the whole video lasts"),
        ("h.db 1 --from 2s --to 1s --out v.mp4", "later than --from"),
        ("h.db 1 --out mine.mp4/v.png", "cannot write in the folder"),
        ("d.db 1,2 --out v.mp4", "different seeds"),
        ("d.db 1,1,1,1,1,1,1,1,1 --out v.mp4", "at most 8"),
    ] {
        desk.refuses(&format!("video {line}"), cause);
    }
    desk.db("d.db")
        .execute("UPDATE matches SET hash = 'other' WHERE id = 2", [])
        .unwrap();
    desk.run("video d.db 2 --out v.mp4")
        .exits(1)
        .says("match 2 does not verify");
    desk.db("h.db")
        .execute("UPDATE run SET setup = json_set(setup, '$.rules', 0)", [])
        .unwrap();
    desk.run("video h.db 1 --out v.mp4").exits(1).says("rules version 0");
    assert_eq!(files(&desk, ""), ["d.db", "h.db", "mine.mp4"]);
    assert_eq!(fs::read(desk.path("mine.mp4")).unwrap(), b"precious");
}

#[test]
fn record_saves_each_match_and_resume_makes_only_those_missing() {
    let desk = Desk::new();
    desk.ok("run tetris cpu random --set pieces=1 --seeds 1 --out r.db --record v")
        .says("Wrote 2 videos");
    let videos = files(&desk, "v");
    assert!(videos.len() == 2 && videos[1].starts_with("r-002-"), "{videos:?}");
    fs::remove_file(desk.path("v").join(&videos[0])).unwrap();
    desk.ok("resume r.db --record v").says("Wrote 1 video");
    assert_eq!(probe(&desk, &format!("v/{}", videos[0]))["codec_name"], "h264");
}

#[test]
fn without_ffmpeg_a_recorded_run_does_not_begin() {
    let mut desk = Desk::new();
    desk.env.push(("PATH", desk.path("nothing").display().to_string()));
    desk.run("run dash --out r.db --record v")
        .exits(1)
        .says("video needs ffmpeg");
    assert!(files(&desk, "").is_empty());
}

#[cfg(unix)]
#[test]
fn an_ffmpeg_that_fails_leaves_the_run_and_no_partial_video() {
    use std::os::unix::fs::PermissionsExt;

    let mut desk = Desk::new();
    let script =
        "#!/bin/sh\n[ $2 = -encoders ] && echo libx264 && exit\necho half > film; echo disk full >&2; exit 1\n";
    desk.write("ffmpeg", script);
    fs::set_permissions(desk.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    desk.env.push(("PATH", desk.path("").display().to_string()));
    let ran = desk
        .run("run dash cpu --seeds 1 --out r.db --record v")
        .exits(1)
        .prints("Standings");
    ran.says("disk full").says("shotclock resume r.db --record v");
    assert!(files(&desk, "v").is_empty());
    desk.ok("verify r.db");
}
