//! A run described in a TOML file.

use std::path::Path;

use shotclock_players::{Spec, read_text};
use toml::{Table, Value};

use crate::options::normal_key;
use crate::{Error, Options, Result, bots};

impl Options {
    /// Reads a file whose keys are the command line's. Paths in it are relative to the file.
    pub fn from_file(path: &Path) -> Result<Self> {
        let mut options = parse(&read_text(path)?).map_err(|why| Error::Input(format!("{}: {why}", path.display())))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for relative in [&mut options.out, &mut options.prices].into_iter().flatten() {
            *relative = folder.join(&relative);
        }
        for program in options.players.iter_mut().filter(|spec| spec.kind.eq_ignore_ascii_case("exec")) {
            let own_folder = program.text("dir").map_or(folder.to_owned(), |dir| folder.join(dir));
            if own_folder != Path::new("") {
                program.options.insert("dir".into(), own_folder.display().to_string());
            }
        }
        options.players = bots::locate(options.players, folder)?;
        Ok(options)
    }
}

fn parse(text: &str) -> Result<Options> {
    let table: Table = text.parse().map_err(|why: toml::de::Error| {
        let before = &text.as_bytes()[..why.span().map_or(0, |span| span.start)];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        Error::Input(format!("line {line} is not valid TOML: {}", why.message()))
    })?;
    let mut options = Options::default();
    let mut seen = Vec::new();
    for (key, value) in table {
        let key = normal_key(&key);
        if seen.contains(&key) {
            return Err(Error::Input(format!("`{key}` is given twice; keep one")));
        }
        match (key.as_str(), value) {
            ("players" | "player", Value::Array(players)) => {
                options.players.extend(players.into_iter().map(player).collect::<Result<Vec<_>>>()?);
            }
            ("set" | "settings", Value::Table(settings)) => {
                options.settings.extend(settings.into_iter().map(|(key, value)| (key, plain(value))));
            }
            ("players" | "player", _) => {
                return Err(Error::Input(
                    r#"write `players = ["cpu", "random"]`, or one [[players]] table each"#.into(),
                ));
            }
            (_, value) => options.set(&key, &plain(value))?,
        }
        seen.push(key);
    }
    match options.game {
        Some(_) => Ok(options),
        None => Err(Error::Input(r#"it names no game; put a line such as `game = "hockey"` at the top"#.into())),
    }
}

/// A player as a string, or as a table of `name`, `kind`, `model` and that kind's keys.
fn player(value: Value) -> Result<Spec> {
    let Value::Table(mut table) = value else { return Ok(plain(value).parse()?) };
    let mut take = |wanted: &str| {
        let key = table.keys().find(|key| normal_key(key) == wanted)?.clone();
        table.remove(&key).map(plain)
    };
    let missing = || Error::Input(r#"a [[players]] table needs a `kind`, such as `kind = "cpu"`, or a `bot`"#.into());
    let mut spec: Spec = match take("bot") {
        Some(path) => Spec { kind: bots::FILE.into(), model: Some(path), ..Spec::default() },
        None => take("kind").ok_or_else(missing)?.parse()?,
    };
    spec.name = take("name").unwrap_or(spec.name);
    spec.model = take("model").or(spec.model);
    for (key, value) in table {
        match value {
            Value::Table(members) => members
                .into_iter()
                .try_for_each(|(member, value)| spec.set(&format!("{key}.{member}"), &plain(value)))?,
            value => spec.set(&key, &plain(value))?,
        }
    }
    Ok(spec)
}

/// A value as it would be typed on the command line.
fn plain(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Float(number) => number.to_string(),
        other => serde_json::json!(other).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_are_strings_or_tables() {
        let text = "\u{feff}Game = 'hockey'\r\nthink-time = '1s'\r\nplayers = ['cpu,noise=0.1', \
            { name = 'a', kind = 'openai', model = 'm', price_in = 0.5, body.top_k = 3 }]\r\n[set]\r\ngoals = 5";
        let options = parse(text).unwrap();
        let expected = ["cpu,noise=0.1", "a=openai:m,price_in=0.5,body.top_k=3"].map(|spec| spec.parse().unwrap());
        assert_eq!(options.players, expected);
        assert_eq!(options.settings, [("goals".into(), "5".into())]);
        assert_eq!(options.think_time, Some(std::time::Duration::from_secs(1)));
    }

    #[test]
    fn a_mistake_is_named_in_one_line() {
        let cause = |text| parse(text).unwrap_err().to_string();
        assert!(cause("game = 'hockey'\nseeds = = 3").starts_with("line 2 is not valid TOML"));
        assert_eq!(cause("game = 'hockey'\nsedes = 3"), "unknown option `sedes`; did you mean `seeds`?");
        assert!(cause("game = 'hockey'\nseeds = 1\nSeeds = 2").contains("twice"));
        assert!(cause("seeds = 3").contains("names no game"));
    }
}
