use crate::support::Desk;

#[test]
fn bad_arguments_get_one_line_and_leave_no_file() {
    let desk = Desk::new();
    for (line, cause) in [
        ("run hocky", "did you mean `hockey`"),
        ("run hockey cpu", "two players"),
        ("run hockey cpu randon", "did you mean `random`"),
        ("run hockey cpu cpu,nosie=1", "did you mean `noise`"),
        ("run hockey cpu cpu,noise=2", "from 0 to 1"),
        ("run hockey cpu cpu,style=zen", "unknown hockey style"),
        ("run hockey cpu fixed,answer=NOWHERE", "NOWHERE"),
        ("run hockey a=cpu a=random", "two players are named"),
        ("run hockey cpu openai", "name a model"),
        ("run hockey cpu exec:no-such-program", "no-such-program"),
        ("run hockey --set gaols=3", "did you mean `goals`"),
        ("run hockey --set goals=0", "whole number from 1"),
        ("run hockey --set goals", "KEY=VALUE"),
        ("run hockey --seeds 0", "whole number from 1"),
        ("run hockey --deadline 400", "with a unit"),
        ("run hockey --pace nan", "is not a number"),
        ("run hockey --clock fast", "unknown clock"),
        ("run hockey --clock charged --think-time 1s", "--clock paused"),
        ("run missing.toml", "missing.toml"),
    ] {
        desk.refuses(line, cause);
    }
    assert!(!desk.path("runs").exists());
}

#[test]
fn a_broken_toml_file_is_named_with_its_line() {
    let desk = Desk::new();
    desk.write("t.toml", "game = 'hockey'\nplayers = ['cpu', \n\nseeds = 3");
    desk.refuses("run t.toml", "t.toml: line 4");
}

#[test]
fn a_file_that_is_no_run_is_refused_and_left_alone() {
    let desk = Desk::new();
    desk.write(
        "text",
        "These words are not a database, however many of them there are. ".repeat(20),
    );
    desk.write("empty", "");
    desk.db("other.db").execute_batch("CREATE TABLE run (x)").unwrap();
    for command in ["report", "verify", "resume"] {
        ["text", "empty", "other.db", "."]
            .iter()
            .for_each(|file| desk.refuses(&format!("{command} {file}"), "not a Shotclock run"));
        desk.refuses(&format!("{command} missing.db"), "cannot be read");
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
fn a_run_that_was_cut_short_or_is_from_the_future_is_refused() {
    let desk = Desk::new();
    desk.ok("run hockey --seeds 2 --out r.db");
    desk.write("cut.db", &std::fs::read(desk.path("r.db")).unwrap()[..20_000]);
    desk.refuses("report cut.db", "damaged");
    desk.db("r.db").pragma_update(None, "user_version", 99).unwrap();
    desk.refuses("report r.db", "newer Shotclock");
}

#[test]
fn an_existing_out_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("mine", "precious");
    desk.refuses("run hockey --out mine", "never overwritten");
    assert_eq!(std::fs::read_to_string(desk.path("mine")).unwrap(), "precious");
}
