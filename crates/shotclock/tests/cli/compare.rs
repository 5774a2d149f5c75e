//! `compare`.

use crate::scripted::{Scripted, priced, scripted, write_cases, write_worded_cases};
use crate::support::{Desk, player, verdict};

fn run(desk: &Desk, out: &str, is_right: fn(usize) -> bool, flags: &str) {
    let server = scripted(move |asked| Scripted::right_if(is_right(asked.case)));
    desk.ok(&format!(
        "run t.csv {}{flags} --label team --out {out}",
        priced(&server, "m")
    ));
}

#[test]
fn each_result_has_its_exit_code_and_the_changed_cases_are_listed() {
    let desk = Desk::new();
    write_cases(&desk, 300);
    run(&desk, "old.db", |case| case != 7, "");
    run(&desk, "same.db", |case| case != 7, " --seed 9");
    run(&desk, "worse.db", |case| case % 10 != 0, "");
    run(&desk, "open.db", |case| case >= 4, "");
    desk.ok("compare old.db same.db").prints("m holds");
    desk.run("compare old.db open.db")
        .exits(4)
        .prints("more cases in both runs would settle it");
    desk.ok("compare old.db open.db --margin 5%");

    let worse = desk.run("compare old.db worse.db --json").exits(3).json();
    let model = player(&worse, "m");
    assert_eq!(
        (model["broken"].as_array().unwrap().len(), &model["fixed"][0]["line"]),
        (30, &9.into())
    );
    assert!(model["right"]["has_moved"] == true && model["late"]["has_moved"] == false);
    assert!(verdict(&worse).contains("The accuracy of m moved from 99.7% to 90.0%."));
    assert_eq!(worse["players"].as_array().unwrap().len(), 1);
    desk.run("compare old.db worse.db --markdown")
        .exits(3)
        .prints("| m | 12 | case 10 | b | c |");
    desk.run("compare old.db worse.db --lang ja")
        .exits(3)
        .prints("m は悪化しました");
}

#[test]
fn whatever_differs_between_the_runs_is_named() {
    let desk = Desk::new();
    write_worded_cases(&desk, 30);
    run(&desk, "old.db", |_| true, "");
    let rows = std::fs::read_to_string(desk.path("t.csv"))
        .unwrap()
        .replace("case 4,b", "case 4,a")
        .replace("xxxxxx case 5,c\n", "");
    desk.write("t.csv", rows);
    let server = scripted(|_| Scripted::Right);
    let model = priced(&server, "m").replace("openai:m", "openai:m2");
    desk.write("t.toml", "cases = 't.csv'\nlabel = 'team'\nbrief = 'Sort.'");
    desk.ok(&format!(
        "run t.toml {model},temperature=0 learned --deadline 9s --out new.db"
    ));
    let said = verdict(&desk.run("compare old.db new.db --json").exits(4).json());
    for words in [
        "The model behind m changed",
        "The prompt of m changed",
        "temperature",
        "Of 30 cases in the old run and 29 in the new, 29 are in both",
        "1 of the shared cases",
        "The deadlines differ: none in the old run, and 9,000 ms",
        "are left out: learned",
    ] {
        assert!(said.contains(words), "no `{words}` in {said}");
    }
}

#[test]
fn runs_with_nothing_in_common_are_refused() {
    let desk = Desk::new();
    write_worded_cases(&desk, 30);
    run(&desk, "old.db", |_| true, "");
    desk.ok("run t.csv learned --label team --out learned.db");
    desk.refuses("compare old.db learned.db", "share no player");
    desk.write("t.csv", "text,team\ncase 30,a\ncase 31,b\ncase 32,c\n");
    run(&desk, "other.db", |_| true, "");
    desk.refuses("compare old.db other.db", "share no answered case");
    desk.ok("run hockey --seeds 1 --out game.db");
    desk.refuses("compare old.db game.db", "not a run of cases");
}
