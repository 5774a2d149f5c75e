//! A command as a user writes it.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// The quotes that word processors and chat programs put in place of straight ones.
pub const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

/// A program, its arguments and its working folder. No shell is involved.
#[derive(Clone, Debug)]
pub struct Program {
    /// This is its name on the PATH, or the path of its file.
    pub name: String,
    /// These follow the name.
    pub arguments: Vec<String>,
    /// It works in this folder.
    pub folder: PathBuf,
}

impl Program {
    /// Splits a command into words as a shell would. `example` is shown if the command is empty.
    pub fn parse(command: &str, folder: &str, example: &str) -> Result<Self, String> {
        let words = shell_words::split(command).map_err(|why| format!("the command has a {why}"))?;
        let is_quoted_already = command.contains(['"', '\'']);
        if !is_quoted_already && words.iter().any(|word| word.starts_with(CURLY_QUOTES)) {
            return Err("the command has curly quotes, which do not group words; type straight ones".into());
        }
        let Some((name, arguments)) = words.split_first() else {
            return Err(format!("give a command, such as `{example}`"));
        };
        Ok(Self {
            name: name.clone(),
            arguments: arguments.to_vec(),
            folder: if folder.is_empty() { "." } else { folder }.into(),
        })
    }

    /// Finds the program's file, and returns the command that starts it.
    pub fn command(&self) -> Result<Command, String> {
        let folder = self.folder.canonicalize().map_err(|why| {
            format!(
                "cannot use the folder {}: {why}; give the command from where the run began",
                self.folder.display()
            )
        })?;
        let file = which::which_in(&self.name, env::var_os("PATH"), folder).map_err(|_| {
            let name = self.name.escape_debug();
            let fix = format!("install it, or give the path of an executable file, such as ./{name}");
            format!("cannot find the program `{name}`; {fix}")
        })?;
        let mut command = Command::new(file);
        command.args(&self.arguments).current_dir(&self.folder);
        Ok(command)
    }
}
