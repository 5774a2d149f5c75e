//! Checks the rules that docs/architecture.md gives for the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// A module's path from its crate's root, or the path of something in it.
type Names = Vec<String>;

fn crates_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] })
        .collect()
}

#[test]
fn the_general_parts_name_no_game() {
    for part in ["arena", "record", "report", "calls", "verdict"] {
        for path in files_in(&crates_folder().join(part)) {
            let text = fs::read_to_string(&path).unwrap().to_lowercase();
            let words: BTreeSet<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
            for rules in shotclock_games::GAMES {
                assert!(!words.contains(rules.name), "{} names {}", path.display(), rules.name);
            }
        }
    }
}

#[test]
fn no_part_depends_on_one_that_it_must_not_know() {
    let must_not_know = [
        ("core", &["games", "players", "record"][..]),
        ("games", &["players", "record", "calls"]),
        ("verdict", &["games", "record"]),
        ("tasks", &["games", "players", "record"]),
        ("players", &["games", "tasks", "record", "calls"]),
        ("learned", &["games", "tasks", "players", "record"]),
        ("record", &["games", "players", "calls", "page", "arena"]),
        ("report", &["games", "players", "calls", "arena"]),
        ("calls", &["games", "tasks", "report", "arena"]),
        ("bots", &["games", "arena"]),
        ("arena", &["games", "report", "page"]),
    ];
    for (part, others) in must_not_know {
        let known = dependencies(part);
        assert!(
            others.iter().all(|other| !known.contains(*other)),
            "{part} depends on {known:?}"
        );
    }
}

/// Returns the project's crates that one depends on, directly or not, outside its tests.
fn dependencies(part: &str) -> BTreeSet<String> {
    let manifest = fs::read_to_string(crates_folder().join(part).join("Cargo.toml")).unwrap();
    let lines = manifest.split("[dev-dependencies]").next().unwrap().lines();
    let direct = lines.filter_map(|line| line.strip_prefix("shotclock-")?.split(['.', ' ']).next());
    direct
        .flat_map(|name| dependencies(name).into_iter().chain([name.to_owned()]))
        .collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let crates = fs::read_dir(crates_folder())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let circles: Vec<_> = crates
        .filter_map(|folder| Some((find_circle(&read_crate(&folder.join("src")))?, folder)))
        .collect();
    assert_eq!(circles, []);
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let sources = [
        ("", "mod a; mod b; pub use a::A;"),
        ("a", "use crate::b::B;"),
        ("b", "fn f() -> crate::A {}"),
    ];
    let modules = sources.map(|(name, text)| {
        (
            Vec::from_iter((!name.is_empty()).then(|| name.to_owned())),
            Module::parse(text),
        )
    });
    assert_eq!(find_circle(&modules.into()).unwrap(), ["a", "b", "a"]);
}

/// The paths that one file mentions, outside its tests.
#[derive(Default)]
struct Module {
    imports: Vec<Names>,
    other_paths: Vec<Names>,
}

impl Module {
    fn parse(text: &str) -> Self {
        let mut module = Self::default();
        module.visit_file(&syn::parse_file(text).unwrap());
        module
    }

    fn add_imports(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_imports(&with(&path.ident), &path.tree),
            syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.imports.push(with(ident))
            }
            syn::UseTree::Glob(_) => self.imports.push(prefix.to_vec()),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_imports(prefix, tree)),
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_imports(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.other_paths
                .push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _inline_tests: &syn::ItemMod) {}
}

fn read_crate(source: &Path) -> BTreeMap<Names, Module> {
    let is_module =
        |path: &PathBuf| path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("main.rs");
    let read = |path: PathBuf| {
        let relative = path.strip_prefix(source).unwrap().with_extension("");
        let names = relative
            .iter()
            .map(|name| name.display().to_string())
            .filter(|name| name != "mod" && name != "lib");
        (names.collect(), Module::parse(&fs::read_to_string(&path).unwrap()))
    };
    files_in(source).into_iter().filter(is_module).map(read).collect()
}

fn defining_file(modules: &BTreeMap<Names, Module>, from: &Names, path: &[String]) -> Option<Names> {
    let mut file = from.clone();
    for (place, name) in path.iter().enumerate() {
        let child = [&file[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => file.clear(),
            "super" => drop(file.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => file = child,
            _ if place == 0 => return None,
            _ => {
                let re_export = modules
                    .get(&file)?
                    .imports
                    .iter()
                    .find(|import| import.last() == Some(name));
                return re_export.map_or(Some(file.clone()), |import| defining_file(modules, &file, import));
            }
        }
    }
    Some(file)
}

fn find_circle(modules: &BTreeMap<Names, Module>) -> Option<Vec<String>> {
    let mut used_by_file: BTreeMap<&Names, BTreeSet<Names>> = BTreeMap::new();
    for (file, module) in modules {
        let used = module
            .imports
            .iter()
            .chain(&module.other_paths)
            .filter_map(|path| defining_file(modules, file, path));
        used_by_file.insert(file, used.filter(|used| used != file).collect());
    }
    // Files that use no other are taken away until none is left, or until every one that is left leads to a circle.
    while let Some(leaf) = used_by_file
        .iter()
        .find(|(_, used)| used.is_empty())
        .map(|(&file, _)| file)
    {
        used_by_file.remove(leaf);
        used_by_file
            .values_mut()
            .for_each(|used| used.retain(|file| file != leaf));
    }
    let mut trail = vec![*used_by_file.keys().next()?];
    loop {
        let next = used_by_file[trail[trail.len() - 1]].first()?;
        if let Some(start) = trail.iter().position(|file| *file == next) {
            return Some(
                trail[start..]
                    .iter()
                    .chain([&next])
                    .map(|file| file.join("::"))
                    .collect(),
            );
        }
        trail.push(next);
    }
}
