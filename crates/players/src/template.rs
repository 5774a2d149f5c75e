//! The Jinja templates that put an ask into words. The default wording is one too, so a printed copy cannot differ.

pub(crate) mod jinja;
mod sandbox;

use std::path::Path;

use self::jinja::Compiled;
pub use self::jinja::Messages;
pub(crate) use self::jinja::Variables;
use self::sandbox::Sandbox;
use crate::spec::Spec;

pub(crate) enum Template {
    Default(Box<Compiled>),
    Own(Box<Sandbox>),
}

impl Template {
    /// Compiles the player's own template, or else this one.
    pub fn of(spec: &Spec, default: &str) -> Result<Self, String> {
        let Some(source) = &spec.template else {
            return Ok(Self::Default(Box::new(Compiled::new("the default template", default)?)));
        };
        let path = Path::new(spec.text("prompt").unwrap_or_default());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self::Own(Box::new(Sandbox::new(&name, source)?)))
    }

    pub fn render(&self, variables: &Variables) -> Result<Messages, String> {
        match self {
            Self::Default(compiled) => compiled.render(variables),
            Self::Own(sandbox) => sandbox.render(variables),
        }
    }

    /// Returns whether it refers to this variable. The default ones refer to all that they need.
    pub fn uses(&self, variable: &str) -> bool {
        match self {
            Self::Default(_) => true,
            Self::Own(sandbox) => sandbox.variables.contains(variable),
        }
    }
}
