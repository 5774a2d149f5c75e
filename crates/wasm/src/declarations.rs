//! Declares Rust types in TypeScript, for the tests that keep the page's types current. The server's test includes it too.
use std::any::type_name;
use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// Generated from Rust by `cargo xtask types`. Do not edit.\n";

/// The contents of one TypeScript file.
#[derive(Default)]
pub struct Declarations {
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    /// Adds a type, and every type that it holds.
    ///
    /// # Panics
    /// If two different types have the same name.
    pub fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// Compares the declarations with a file in `web/src/generated`, or writes it if `cargo xtask types` is running.
    ///
    /// # Panics
    /// If the file is stale, or cannot be written.
    pub fn assert_current(&self, file_name: &str) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src/generated");
        let path = folder.join(file_name);
        let text = self.text();
        if env::var_os("SHOTCLOCK_WRITE_TYPES").is_some() {
            fs::write(&path, &text).expect("the page's types can be written");
        }
        assert!(
            fs::read_to_string(&path).is_ok_and(|stored| stored.lines().eq(text.lines())),
            "web/src/generated/{file_name} is stale; `cargo xtask types` writes it again"
        );
    }

    fn text(&self) -> String {
        let mut text = HEADER.to_owned();
        for declaration in self.by_name.values() {
            text.push('\n');
            for line in declaration.lines() {
                text.push_str(line.trim_end());
                text.push('\n');
            }
        }
        text
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like need no declaration.
        if T::output_path().is_none() {
            return;
        }
        // `JSON.parse` makes no `bigint`.
        let config = Config::new().with_large_int("number");
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
        match self.by_name.insert(T::ident(&config), declaration.clone()) {
            None => T::visit_dependencies(self),
            Some(earlier) => assert!(
                earlier == declaration,
                "another type has the name of {}; give one of them `#[ts(rename = \"...\")]`",
                type_name::<T>()
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    #![expect(dead_code, reason = "the types are only declared")]

    use super::*;

    #[derive(TS)]
    struct Inner(u64);

    #[derive(TS)]
    struct Outer(Vec<Option<Inner>>);

    #[derive(TS)]
    #[ts(rename = "Inner")]
    struct Namesake(String);

    #[test]
    fn a_type_brings_those_that_it_holds() {
        let text = Declarations::default().with::<Outer>().text();
        assert!(text.contains("export type Inner = number;"), "{text}");
    }

    #[test]
    #[should_panic(expected = "another type has the name")]
    fn two_types_cannot_share_a_name() {
        Declarations::default().with::<Outer>().with::<Namesake>();
    }
}
