//! Turns the players that users write into the entrants that a run stores.

use std::collections::HashSet;
use std::path::Path;

use shotclock_bots::{EXAMPLE_KIND, FILE_KIND, read_bot};
use shotclock_core::{Error, Result, Role, unknown};
use shotclock_players::{FUNCTION_KIND, Spec};
use shotclock_record::Hybrid;
use shotclock_record::LEARNED;
use shotclock_record::RACE;
use shotclock_record::{BotFile, Entrant, HUMAN, HYBRID_KINDS, prompts_differ};
use shotclock_wording::message;

use crate::catalogue::Catalogue;

const BUILTIN_KINDS: [&str; 4] = ["cpu", "random", "fixed", "silent"];
const MAX_PLAYERS: usize = 256;
const MAX_NAME_CHARS: usize = 80;

/// Checks each player's kind, reads any bot's file, and gives each player a name of its own.
pub fn enter(specs: Vec<Spec>, catalogue: &dyn Catalogue) -> Result<Vec<Entrant>> {
    enter_after(Vec::new(), specs, catalogue)
}

/// Does the same for players who join those of a stored run, and returns them all.
pub(crate) fn enter_after(
    mut entrants: Vec<Entrant>,
    specs: Vec<Spec>,
    catalogue: &dyn Catalogue,
) -> Result<Vec<Entrant>> {
    let specs = locate_bots(specs, Path::new(""))?;
    let count = entrants.len() + specs.len();
    if count > MAX_PLAYERS {
        return Err(Error::Input(message!(
            "roster-too-many",
            count,
            max_players = MAX_PLAYERS
        )));
    }
    let mut taken_names = given_names(entrants.iter().map(|entrant| &entrant.spec).chain(&specs))?;
    for mut spec in specs {
        shotclock_players::read_template(&mut spec)?;
        shotclock_players::storable(&spec)?;
        let kind = kinds().find(|kind| kind.eq_ignore_ascii_case(&spec.kind));
        spec.kind = kind
            .ok_or_else(|| Error::Input(unknown("player", &spec.kind, kinds())))?
            .to_owned();
        let role = role_of(&spec.kind);
        let bot = read_bot(&spec, catalogue.bot_support())?;
        let group = bot
            .as_ref()
            .and_then(BotFile::signature)
            .map(|signature| signature.group_label());
        let keeps_fast_answer = ["cascade", RACE].contains(&spec.kind.as_str());
        entrants.push(Entrant {
            spec,
            role,
            group,
            bot,
            keeps_fast_answer,
            training: None,
        });
    }
    let shows_prompts = prompts_differ(entrants.iter().filter_map(|entrant| entrant.bot.as_ref()));
    for entrant in entrants.iter_mut().filter(|entrant| entrant.spec.name.is_empty()) {
        let mut base = default_name(&entrant.spec, entrant.role);
        if let Some(signature) = entrant
            .bot
            .as_ref()
            .and_then(BotFile::signature)
            .filter(|_| !shows_prompts)
        {
            base = base.replace(&format!("-{}-", signature.prompt), "-");
        }
        let mut names = (1..).map(|n| if n == 1 { base.clone() } else { format!("{base}#{n}") });
        entrant.spec.name = names.find(|name| taken_names.insert(name.clone())).unwrap_or(base);
    }
    for index in 0..entrants.len() {
        if entrants[index].is_hybrid() {
            // With a built-in player in it, its play and its latency are not a model's.
            let halves = Hybrid::new(&entrants[index].spec, &entrants)?.halves;
            let is_all_models = halves.iter().all(|&half| entrants[half].role == Role::Model);
            entrants[index].role = if is_all_models { Role::Model } else { Role::Reference };
        }
    }
    Ok(entrants)
}

/// Refuses a player that would have a file read.
pub fn require_fileless(spec: &Spec) -> Result<()> {
    if spec.text("prompt").is_some() {
        return Err(spec.error(message!("roster-prompt-file")));
    }
    let names_a_folder =
        spec.kind.eq_ignore_ascii_case(LEARNED) && spec.model.as_ref().is_some_and(|model| Path::new(model).exists());
    if spec.text("train").is_some() || names_a_folder {
        return Err(spec.error(message!("roster-learned-file")));
    }
    let fileless = || kinds().filter(|&kind| kind != FILE_KIND);
    if fileless().any(|kind| kind.eq_ignore_ascii_case(&spec.kind)) {
        return Ok(());
    }
    Err(Error::Input(unknown("player", &spec.kind, fileless())))
}

/// Rewrites each player that is a path, taken from `base`, as the bots at that path.
pub(crate) fn locate_bots(specs: Vec<Spec>, base: &Path) -> Result<Vec<Spec>> {
    shotclock_bots::locate(specs, base, |word| kinds().any(|kind| kind.eq_ignore_ascii_case(word)))
}

fn kinds() -> impl Iterator<Item = &'static str> + Clone {
    let models = shotclock_players::kinds();
    BUILTIN_KINDS
        .into_iter()
        .chain([LEARNED])
        .chain(models)
        .chain([FILE_KIND, EXAMPLE_KIND])
        .chain(HYBRID_KINDS)
        .chain([HUMAN, FUNCTION_KIND])
}

fn given_names<'a>(specs: impl Iterator<Item = &'a Spec>) -> Result<HashSet<String>> {
    let mut names = HashSet::new();
    for name in specs.map(|spec| &spec.name).filter(|name| !name.is_empty()) {
        if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            return Err(Error::Input(message!(
                "roster-bad-name",
                max_name_chars = MAX_NAME_CHARS,
                name = format!("{:?}", name)
            )));
        }
        if !names.insert(name.clone()) {
            return Err(Error::Input(message!("roster-same-name", name)));
        }
    }
    Ok(names)
}

fn role_of(kind: &str) -> Role {
    match kind {
        "cpu" | HUMAN => Role::Reference,
        _ if BUILTIN_KINDS.contains(&kind) => Role::Control,
        _ => Role::Model,
    }
}

/// Returns the model or the kind, with the options that change how it plays.
fn default_name(spec: &Spec, role: Role) -> String {
    let kind = spec.kind.as_str();
    let base = match &spec.model {
        Some(command) if kind == "exec" => script_name(command),
        Some(path) if kind == FILE_KIND => Path::new(path).file_stem().unwrap_or_default().display().to_string(),
        Some(model) if [EXAMPLE_KIND, LEARNED].contains(&kind) || HYBRID_KINDS.contains(&kind) => {
            format!("{kind}:{model}")
        }
        Some(model) => model.clone(),
        None => kind.to_owned(),
    };
    let shown = spec.options.iter().filter(|(key, _)| {
        role != Role::Model || ["effort", "below", "after", "examples", "prompt", "reason"].contains(&key.as_str())
    });
    let name = shown.fold(base, |name, (key, value)| match key.as_str() {
        "prompt" => format!(
            "{name},{key}={}",
            Path::new(value).file_stem().unwrap_or_default().display()
        ),
        _ => format!("{name},{key}={value}"),
    });
    name.chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect()
}

/// Returns the first argument that looks like a file's name, or else the program's name.
fn script_name(command: &str) -> String {
    let words = command
        .split_whitespace()
        .map(|word| Path::new(word.trim_matches(['"', '\''])));
    let names: Vec<_> = words
        .filter_map(Path::file_name)
        .map(|name| name.to_string_lossy())
        .collect();
    let script = names.iter().skip(1).find(|name| name.contains('.'));
    script.or(names.first()).map_or("exec".into(), |name| name.to_string())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    struct NoTasks;

    impl Catalogue for NoTasks {
        fn task_names(&self) -> Vec<&str> {
            Vec::new()
        }

        fn task(&self, name: &str, _: &[(String, String)]) -> Result<Arc<dyn shotclock_core::Task>> {
            Err(Error::Input(shotclock_wording::Message::verbatim(name)))
        }
    }

    fn names(specs: &[&str]) -> Result<Vec<String>> {
        let entrants = enter(specs.iter().map(|spec| spec.parse().unwrap()).collect(), &NoTasks)?;
        Ok(entrants.into_iter().map(|entrant| entrant.spec.name).collect())
    }

    #[test]
    fn every_player_gets_a_name_of_its_own() {
        let specs = [
            "CPU",
            "cpu,noise=0.1",
            "cpu=random",
            "openai:m,effort=low,timeout=1s",
            "exec:python3 a/bot.py -v",
        ];
        assert_eq!(
            names(&specs).unwrap(),
            ["cpu#2", "cpu,noise=0.1", "cpu", "m,effort=low", "bot.py"]
        );
        assert!(
            names(&["a=cpu", "a=random"])
                .unwrap_err()
                .to_string()
                .contains("two players")
        );
    }
}
