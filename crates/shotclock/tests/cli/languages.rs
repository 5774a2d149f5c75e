//! The language and the colours of reports and videos.

use std::fs;

use shotclock_core::Shape;

use crate::support::{Desk, verdict};

const RUN: &str = "run dash cpu random --seeds 8 --out r.db";

#[test]
fn the_locale_is_followed_except_by_json_and_csv() {
    let mut desk = Desk::new();
    desk.env.push(("LANG", "ja_JP.UTF-8".into()));
    desk.ok(RUN).prints("cpu は random を上回っています。");
    desk.ok("report r.db --match 1").prints("試合 1、シード 1");
    desk.ok("report r.db --lang en").prints("cpu is ahead of random.");
    let english = desk.json("report r.db");
    let japanese = desk.json("report r.db --lang ja");
    assert_eq!(verdict(&english), "cpu is ahead of random.");
    assert_eq!(verdict(&japanese), "cpu は random を上回っています。");
    assert_eq!(english["players"], japanese["players"]);
    assert!(desk.ok("report r.db --csv").stdout.is_ascii());
    desk.run("report r.db --lang fr").exits(2).says("en, ja");
    desk.env.push(("LC_ALL", "C".into()));
    desk.ok("report r.db").prints("cpu is ahead of random.");
}

#[test]
fn a_table_of_wide_letters_lines_up() {
    let desk = Desk::new();
    desk.ok("run hockey 名人=cpu random --seeds 1 --out r.db");
    let printed = desk.ok("report r.db --matches --lang ja").stdout;
    let width = |line: &str| line.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
    let rows = printed.lines().skip(1).filter(|line| !line.starts_with('─'));
    let widths: Vec<usize> = rows.map(width).collect();
    assert_eq!(widths, [widths[0]; 3], "{printed}");
}

fn pixels(desk: &Desk, file: &str) -> Vec<[u8; 4]> {
    let scene = shotclock_raster::scene_of_png(&fs::read(desk.path(file)).unwrap()).unwrap();
    let [Shape::Pixels { rgba, .. }] = &scene.shapes[..] else {
        panic!("{file} is no picture")
    };
    rgba.as_chunks().0.to_vec()
}

#[test]
fn a_fixed_colour_is_kept_in_light_charts_and_in_videos() {
    let desk = Desk::new();
    let fixed = [0xd9, 0x77, 0x57, 0xff];
    desk.ok(RUN);
    desk.ok("report r.db --markdown");
    let dark = pixels(&desk, "r-charts/ratings.png");
    assert!(dark[0] != [0xff; 4] && !dark.contains(&fixed));

    desk.write("shotclock-colours.toml", "cpu = \"#d97757\"");
    desk.ok("report r.db --markdown --theme light --lang ja")
        .prints("## 順位表");
    let light = pixels(&desk, "r-charts/ratings.png");
    assert!(light[0] == [0xff; 4] && light.contains(&fixed));
    desk.ok("video r.db 1 --out en.png");
    desk.ok("video r.db 1 --out ja.png --lang ja");
    assert!(pixels(&desk, "ja.png").contains(&fixed) && pixels(&desk, "ja.png") != pixels(&desk, "en.png"));

    desk.write("shotclock-colours.toml", "cpu = \"orange\"");
    desk.refuses("report r.db --markdown", "`orange` is not a colour");
}

#[cfg(target_os = "linux")]
#[test]
fn japanese_pictures_are_refused_without_a_font() {
    let mut desk = Desk::new();
    desk.ok(RUN);
    desk.write("fonts.conf", "<fontconfig><dir>/no-such-folder</dir></fontconfig>");
    desk.env
        .push(("FONTCONFIG_FILE", desk.path("fonts.conf").display().to_string()));
    desk.refuses("video r.db 1 --out a.png --lang ja", "Noto Sans CJK");
    desk.refuses("report r.db --markdown --lang ja", "Noto Sans CJK");
    desk.ok("video r.db 1 --out a.png");
}

#[test]
fn the_estimate_is_in_the_chosen_language() {
    Desk::new().ok("run hockey --dry-run --lang ja").prints("見積もり");
}
