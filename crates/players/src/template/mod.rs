//! The Jinja templates that put an ask into words. The default wording is one too, so a printed copy cannot differ.

mod jinja;
mod sandbox;

use std::path::Path;

use shotclock_core::Result;
use shotclock_core::call::Spec;
use shotclock_wording::Message;

use self::jinja::Compiled;
pub use self::jinja::Messages;
pub(crate) use self::jinja::Variables;
use self::sandbox::Sandbox;
pub use self::sandbox::serve_template;

pub(crate) enum Template {
    Default(Box<Compiled>),
    Own(Box<Sandbox>),
}

impl Template {
    /// Compiles the player's own template, or else this one.
    pub fn of(spec: &Spec, default: &str) -> Result<Self> {
        let path = Path::new(spec.text("prompt").unwrap_or_default());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let template = match &spec.template {
            Some(source) => Sandbox::new(&name, source).map(|it| Self::Own(it.into())),
            None => Compiled::new("the default template", default).map(|it| Self::Default(it.into())),
        };
        template.map_err(|why| spec.error(why))
    }

    pub fn render(&self, variables: &Variables) -> Result<Messages, Message> {
        match self {
            Self::Default(compiled) => compiled.render(variables),
            Self::Own(sandbox) => sandbox.render(variables),
        }
    }

    /// Whether it refers to this variable. The default ones refer to all that they need.
    pub fn uses(&self, variable: &str) -> bool {
        match self {
            Self::Default(_) => true,
            Self::Own(sandbox) => sandbox.variables.contains(variable),
        }
    }
}
