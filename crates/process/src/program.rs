//! A command as a user writes it.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use shotclock_wording::{CURLY_QUOTES, Message, message};

/// A program, its arguments and its working folder. No shell is involved.
#[derive(Clone, Debug)]
pub struct Program {
    /// Its name on the PATH, or the path of its file.
    pub name: String,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
}

impl Program {
    /// Splits a command into words as a shell would. `example` is shown if the command is empty.
    pub fn parse(command: &str, folder: &str, example: &str) -> Result<Self, Message> {
        let words = shell_words::split(command).map_err(|_| message!("program-open-quote"))?;
        let is_quoted_already = command.contains(['"', '\'']);
        if !is_quoted_already && words.iter().any(|word| word.starts_with(CURLY_QUOTES)) {
            return Err(message!("program-curly-quotes"));
        }
        let Some((name, arguments)) = words.split_first() else {
            return Err(message!("program-empty", example));
        };
        Ok(Self {
            name: name.clone(),
            arguments: arguments.to_vec(),
            folder: if folder.is_empty() { "." } else { folder }.into(),
        })
    }

    /// Finds the program's file, and returns the command that starts it.
    pub fn command(&self) -> Result<Command, Message> {
        let folder = self
            .folder
            .canonicalize()
            .map_err(|why| message!("program-no-folder", folder = &*self.folder, why))?;
        let file = which::which_in(&self.name, env::var_os("PATH"), folder)
            .map_err(|_| message!("program-not-found", name = self.name.escape_debug().to_string()))?;
        let mut command = Command::new(file);
        command.args(&self.arguments).current_dir(&self.folder);
        Ok(command)
    }
}
