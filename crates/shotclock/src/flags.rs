//! The options of a run as flags.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use shotclock_arena::{OPTIONS, RunOption, group};

const HEADINGS: [(u16, &str); 5] = [
    (group::CASES, "Cases"),
    (group::OBJECTIVE, "What the pick must do"),
    (group::CLOCK, "Clock"),
    (group::SPEND, "Spend"),
    (group::SIMULATOR, "Simulators"),
];

/// The flags of these groups that were given, as keys and values.
#[derive(Default)]
pub struct Flags<const GROUPS: u16>(pub Vec<(&'static str, String)>);

impl<const GROUPS: u16> Flags<GROUPS> {
    fn options() -> impl Iterator<Item = &'static RunOption> {
        OPTIONS.iter().filter(|option| option.is_in(GROUPS))
    }
}

fn flag(option: &RunOption) -> Arg {
    let heading = HEADINGS
        .iter()
        .find(|(group, _)| option.is_in(*group))
        .map(|(_, heading)| *heading);
    let flag = Arg::new(option.key)
        .long(option.key.replace('_', "-"))
        .help(option.help)
        .help_heading(heading);
    match option.value_name {
        "" => flag.action(ArgAction::Set).num_args(0).default_missing_value("true"),
        name if option.is_in(group::REPEATS) => flag.value_name(name).action(ArgAction::Append),
        name => flag.value_name(name),
    }
}

impl<const GROUPS: u16> Args for Flags<GROUPS> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::options().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const GROUPS: u16> FromArgMatches for Flags<GROUPS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = |key| matches.get_many::<String>(key).into_iter().flatten();
        let given = Self::options().flat_map(|option| values(option.key).map(|value| (option.key, value.clone())));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = r#""""The options' types. `cargo xtask types` writes this file from crates/arena/src/options.rs."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from ._values import Language, StrPath, Time


class _SharedOptions(TypedDict, total=False):
    lang: Language | None
    trust: bool
"#;

    fn python_field(option: &RunOption) -> String {
        let kind = match option.value_name {
            "" => "bool",
            "KEY=VALUE" => "Mapping[str, int] | None",
            "LABEL=N" => "Mapping[str, float] | str | Iterable[str] | None",
            "POINTS" => "str | float | None",
            _ if option.is_in(group::REPEATS) => "str | Iterable[str] | None",
            "N" | "FIRST" => "int | None",
            "X" | "USD" | "RATE" => "float | None",
            "TIME" => "Time | None",
            "FILE" | "RUN" => "StrPath | None",
            "CLOCK" => r#"Literal["paused", "charged", "live"] | None"#,
            "ENGINE" => r#"Literal["quickjs", "deno"] | None"#,
            _ => "str | None",
        };
        format!("    {}: {kind}\n", option.key)
    }

    #[test]
    fn python_types_are_current() {
        let fields = |groups| -> String {
            let is_an_argument = |option: &RunOption| ["game", "cases", "players", "add"].contains(&option.key);
            let options = OPTIONS
                .iter()
                .filter(|option| option.is_in(groups) && !is_an_argument(option));
            options.map(python_field).collect()
        };
        let parts = [
            group::EVERY_RUN,
            group::RESUME,
            group::OBJECTIVE,
            group::NEW_RUNS & !group::OBJECTIVE,
        ];
        let [shared, resume, objective, new] = parts.map(fields);
        let class = |name, bases, fields| format!("\n\nclass {name}({bases}, total=False):\n{fields}");
        let text = [
            HEADER.to_owned(),
            shared,
            class("ResumeOptions", "_SharedOptions", resume),
            class("Objective", "TypedDict", objective),
            class("Options", "_SharedOptions, Objective", new),
        ]
        .concat();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../python/shotclock/_options.py");
        if std::env::var_os("SHOTCLOCK_WRITE_TYPES").is_some() {
            std::fs::write(path, &text).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), text, "run `cargo xtask types`");
    }
}
