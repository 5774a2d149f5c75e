//! Reads a request from a TOML file.

use std::path::Path;

use shotclock_bots::FILE_KIND;
use shotclock_core::{Error, QuestionKind, Result, SimulatorSource, unknown};
use shotclock_players::{Spec, read_text};
use shotclock_record::LEARNED;
use shotclock_tasks::{QuestionWording, Source};
use shotclock_wording::{Message, message};
use toml::{Table, Value};

use crate::options::normal_key;
use crate::request::{RunRequest, SourceFile, Subject};
use crate::roster::locate_bots;

impl RunRequest {
    /// Starts a request from a task's name or a simulator, or from the path of a file of cases or of a TOML file.
    pub fn from_name_or_file(text: &str) -> Result<Self> {
        let file = Source::Path(text.into());
        if let simulator @ Subject::Simulator(_) = Subject::named(text) {
            Ok(Self::new(simulator))
        } else if file.is_a_table() {
            Ok(Self::new(Subject::Cases(file)))
        } else if text.contains(['.', '/', '\\']) {
            Self::from_file(Path::new(text))
        } else {
            Ok(Self::new(Subject::Task(text.to_owned())))
        }
    }

    /// Reads a file whose keys are the command line's. Paths in it are relative to the file.
    fn from_file(path: &Path) -> Result<Self> {
        let mut request = parse(&read_text(path)?)
            .map_err(|why| Error::Input(message!("in-file", path, why = Message::from(why))))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for relative in [&mut request.out, &mut request.prices].into_iter().flatten() {
            *relative = folder.join(&relative);
        }
        if let Subject::Cases(Source::Path(relative)) = &mut request.subject {
            *relative = folder.join(&relative);
        }
        if let Subject::Simulator(SimulatorSource::Command { folder: own_folder, .. }) = &mut request.subject {
            *own_folder = folder.display().to_string();
        }
        for program in request
            .players
            .iter_mut()
            .filter(|spec| spec.kind.eq_ignore_ascii_case("exec"))
        {
            let own_folder = program.text("dir").map_or(folder.to_owned(), |dir| folder.join(dir));
            if own_folder != Path::new("") {
                program.options.insert("dir".into(), own_folder.display().to_string());
            }
        }
        for spec in &mut request.players {
            let files = spec
                .options
                .iter_mut()
                .filter(|(key, _)| ["prompt", "train"].contains(&key.as_str()));
            let model_folder = spec
                .model
                .as_mut()
                .filter(|model| spec.kind.eq_ignore_ascii_case(LEARNED) && folder.join(model).is_dir());
            for relative in files.map(|(_, file)| file).chain(model_folder) {
                *relative = folder.join(&relative).display().to_string();
            }
        }
        request.players = locate_bots(request.players, folder)?;
        request.source = Some(SourceFile {
            path: path.to_owned(),
            player_count: request.players.len(),
        });
        Ok(request)
    }
}

fn parse(text: &str) -> Result<RunRequest> {
    let table: Table = text.parse().map_err(|why: toml::de::Error| {
        let before = &text.as_bytes()[..why.span().map_or(0, |span| span.start)];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        let has_backslash = text
            .lines()
            .nth(line - 1)
            .is_some_and(|line| line.contains('\\') && line.contains('"'));
        let why = if has_backslash {
            message!("toml-backslash")
        } else {
            Message::verbatim(why.message())
        };
        Error::Input(message!("toml-invalid", line = line.to_string(), why))
    })?;
    let mut request = RunRequest::default();
    let mut seen = Vec::new();
    for (key, value) in table {
        let key = normal_key(&key);
        if seen.contains(&key) {
            return Err(Error::Input(message!("toml-key-twice", key)));
        }
        match (key.as_str(), value) {
            ("players" | "player", Value::Array(players)) => {
                request
                    .players
                    .extend(players.into_iter().map(player).collect::<Result<Vec<_>>>()?);
            }
            ("cases" | "out" | "prices", Value::String(path)) if path.contains(char::is_control) => {
                return Err(Error::Input(message!(
                    "option-error",
                    key,
                    why = message!("toml-backslash")
                )));
            }
            ("label" | "labels" | "input" | "inputs" | "columns", Value::Array(columns)) => {
                let key = if key == "columns" {
                    &key
                } else {
                    key.trim_end_matches('s')
                };
                columns
                    .into_iter()
                    .try_for_each(|column| request.set(key, &as_typed(column)))?;
            }
            ("require" | "weight", Value::Array(terms)) => terms
                .into_iter()
                .try_for_each(|term| request.set(&key, &as_typed(term)))?,
            ("weight", Value::Table(weights)) => {
                let mut weights = weights.into_iter().flat_map(described_options);
                weights.try_for_each(|(label, times)| request.set(&key, &format!("{label}={times}")))?;
            }
            ("questions" | "question", Value::Table(questions)) => {
                request.case_file.questions = questions.into_iter().map(question).collect::<Result<_>>()?;
            }
            ("questions" | "question", _) => {
                return Err(Error::Input(message!("toml-bad-questions")));
            }
            ("set" | "settings", Value::Table(settings)) => {
                request
                    .settings
                    .extend(settings.into_iter().map(|(key, value)| (key, as_typed(value))));
            }
            ("players" | "player", _) => {
                return Err(Error::Input(message!("toml-bad-players")));
            }
            (_, value) => request.set(&key, &as_typed(value))?,
        }
        seen.push(key);
    }
    if ["game", "cases"].iter().all(|key| seen.iter().any(|seen| seen == key)) {
        return Err(Error::Input(message!("toml-two-tasks")));
    }
    if matches!(request.subject, Subject::Missing) {
        return Err(Error::Input(message!("toml-no-task")));
    }
    Ok(request)
}

/// Reads a question's wording, which is its text alone or a table of `text`, `kind` and `options`.
fn question((id, value): (String, Value)) -> Result<QuestionWording> {
    let invalid = |why: Message| Error::Input(message!("toml-in-question", id = &id, why));
    let mut wording = QuestionWording {
        id: id.clone(),
        ..QuestionWording::default()
    };
    let Value::Table(table) = value else {
        return Ok(QuestionWording {
            text: Some(as_typed(value)),
            ..wording
        });
    };
    for (key, value) in table {
        match (normal_key(&key).as_str(), value) {
            ("text", text) => wording.text = Some(as_typed(text)),
            ("kind", kind) => {
                wording.kind = Some(match normal_key(&as_typed(kind)).as_str() {
                    "choice" => QuestionKind::Choice,
                    "score" => QuestionKind::Score,
                    "yes_no" => QuestionKind::YesNo,
                    other => return Err(invalid(unknown("kind", other, ["choice", "score", "yes_no"]))),
                });
            }
            ("options", Value::Table(options)) => {
                wording.options = options.into_iter().flat_map(described_options).collect()
            }
            ("options", Value::Array(ids)) => {
                wording.options = ids.into_iter().map(|id| (as_typed(id), String::new())).collect()
            }
            ("options", _) => {
                return Err(invalid(message!("toml-bad-options")));
            }
            (other, _) => return Err(invalid(unknown("key", other, ["text", "kind", "options"]))),
        }
    }
    Ok(wording)
}

/// TOML reads a bare key with dots in it, such as `v1.2`, as a table in a table.
fn described_options((id, text): (String, Value)) -> Vec<(String, String)> {
    let Value::Table(inner) = text else {
        return vec![(id, as_typed(text))];
    };
    inner
        .into_iter()
        .flat_map(|(rest, text)| described_options((format!("{id}.{rest}"), text)))
        .collect()
}

/// A player as a string, or as a table of `name`, `kind`, `model` and that kind's keys.
fn player(value: Value) -> Result<Spec> {
    let Value::Table(mut table) = value else {
        return as_typed(value).parse();
    };
    let mut take = |wanted: &str| {
        let key = table.keys().find(|key| normal_key(key) == wanted)?.clone();
        table.remove(&key).map(as_typed)
    };
    let missing = || Error::Input(message!("toml-no-kind"));
    let mut spec: Spec = match take("bot") {
        Some(path) => Spec {
            kind: FILE_KIND.into(),
            model: Some(path),
            ..Spec::default()
        },
        None => take("kind").ok_or_else(missing)?.parse()?,
    };
    spec.name = take("name").unwrap_or(spec.name);
    spec.model = take("model").or(spec.model);
    for (key, value) in table {
        match value {
            Value::Table(members) => members
                .into_iter()
                .try_for_each(|(member, value)| spec.set(&format!("{key}.{member}"), &as_typed(value)))?,
            value => spec.set(&key, &as_typed(value))?,
        }
    }
    Ok(spec)
}

/// A value as it would be typed on the command line.
fn as_typed(value: Value) -> String {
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
        let text = "\u{feff}Game = 'chess'\r\nthink-time = '1s'\r\nplayers = ['cpu,noise=0.1', \
            { name = 'a', kind = 'openai', model = 'm', price_in = 0.5, body.top_k = 3 }]\r\n[set]\r\ngoals = 5";
        let request = parse(text).unwrap();
        let expected = ["cpu,noise=0.1", "a=openai:m,price_in=0.5,body.top_k=3"].map(|spec| spec.parse().unwrap());
        assert_eq!(request.players, expected);
        assert_eq!(request.settings, [("goals".into(), "5".into())]);
        assert_eq!(request.think_time, Some(std::time::Duration::from_secs(1)));
    }

    #[test]
    fn a_mistake_is_named_in_one_line() {
        let cause = |text| parse(text).unwrap_err().to_string();
        assert!(cause("game = 'chess'\nseeds = = 3").starts_with("line 2 is not valid TOML"));
        assert_eq!(
            cause("game = 'chess'\nsedes = 3"),
            "unknown option `sedes`; did you mean `seeds`?"
        );
        assert!(cause("game = 'chess'\nseeds = 1\nSeeds = 2").contains("twice"));
        assert!(cause("seeds = 3").contains("names no game"));
    }
}
