//! Picks the statements that make up the bot, from a reply that may also hold drafts, outlines and examples.

use std::collections::{BTreeMap, BTreeSet};

use shotclock_core::BotContract;

use crate::scan::Block;
use crate::statement::{Kind, Statement};

pub struct Chosen<'b> {
    pub statement: &'b Statement,
    /// The bot's functions refer to it, directly or not.
    pub is_needed: bool,
}

/// A statement, and the index of its block.
type Located<'b> = (usize, &'b Statement);

/// Returns the statements in the order of the file, or `None` if none of them could define the bot.
///
/// It takes the blocks with the last real version of each function, and then the blocks that define what they use.
pub fn program<'b>(blocks: &'b [Block], contract: &BotContract) -> Option<Vec<Chosen<'b>>> {
    let versions = Versions::new(blocks);
    let main = contract.functions[0];
    let root = versions
        .best(main, |_| true)
        .or_else(|| longest_to_mention(blocks, main))?;
    let others = contract.functions[1..]
        .iter()
        .filter_map(|name| versions.best(name, |_| true));
    let mut unread: Vec<Located> = others.chain([root]).collect();
    let mut chosen: BTreeSet<usize> = unread.iter().map(|(block, _)| *block).collect();
    let mut needed: BTreeSet<&str> = contract.functions.iter().copied().collect();
    let mut actions_read = BTreeSet::new();
    while let Some((block, reader)) = unread.pop() {
        // An action, such as a loop that fills a table, may use what no function does.
        if actions_read.insert(block) {
            let actions = blocks[block].statements.iter().filter(|own| is_preparation(own, main));
            unread.extend(actions.map(|action| (block, action)));
        }
        for name in reader.used.iter().filter(|name| needed.insert(name)) {
            let is_provided = contract.provides(name);
            let near = versions.best(name, |block| chosen.contains(&block));
            let anywhere = || versions.best(name, |_| !is_provided);
            let found = near
                .filter(|(_, statement)| !statement.is_stub)
                .or_else(anywhere)
                .or(near);
            if let Some(found) = found.filter(|(_, statement)| !is_example(statement, main)) {
                chosen.insert(found.0);
                unread.push(found);
            }
        }
    }

    let statements = chosen.iter().flat_map(|&block| &blocks[block].statements);
    let is_current = |statement: &&Statement| {
        let is_best = |name: &String| {
            let best = versions.best(name, |block| chosen.contains(&block));
            let is_placeholder = statement.is_stub && contract.provides(name);
            !is_placeholder && best.is_none_or(|(_, best)| !supersedes(best, statement, name))
        };
        statement.declared.iter().chain(&statement.assigned).all(is_best)
    };
    let current: Vec<&Statement> = statements.filter(is_current).collect();
    Some(mark_needed(&current, root.1, contract))
}

/// Every statement that defines each name.
struct Versions<'b> {
    blocks: &'b [Block],
    by_name: BTreeMap<&'b str, Vec<Located<'b>>>,
}

impl<'b> Versions<'b> {
    fn new(blocks: &'b [Block]) -> Self {
        let mut by_name: BTreeMap<&str, Vec<Located>> = BTreeMap::new();
        for (block, statement) in located(blocks) {
            for name in statement.declared.union(&statement.assigned) {
                by_name.entry(name).or_default().push((block, statement));
            }
        }
        Self { blocks, by_name }
    }

    /// Returns the last real version of a name, among the blocks that `is_allowed` accepts.
    fn best(&self, name: &str, is_allowed: impl Fn(usize) -> bool) -> Option<Located<'b>> {
        let allowed = self.by_name.get(name)?.iter().filter(|(block, _)| is_allowed(*block));
        allowed
            .max_by_key(|(block, statement)| (!statement.is_stub, !self.blocks[*block].is_foreign))
            .copied()
    }
}

fn located(blocks: &[Block]) -> impl Iterator<Item = Located<'_>> {
    let numbered = blocks.iter().enumerate();
    numbered.flat_map(|(index, block)| block.statements.iter().map(move |statement| (index, statement)))
}

/// A bot may be wrapped in a function or an object that exports it.
fn longest_to_mention<'b>(blocks: &'b [Block], name: &str) -> Option<Located<'b>> {
    let mentions = located(blocks).filter(|(_, statement)| statement.mentions(name));
    mentions.max_by_key(|(_, statement)| statement.code.len())
}

/// A statement such as `const move = findBestMove(1)` defines nothing that the bot uses.
fn is_example(statement: &Statement, main: &str) -> bool {
    matches!(statement.kind, Kind::Variable(_)) && statement.used.contains(main)
}

fn is_preparation(statement: &Statement, main: &str) -> bool {
    matches!(statement.kind, Kind::Action) && !statement.mentions(main)
}

/// A program may assign to a name that it has declared, and may repeat a `var`.
fn supersedes(best: &Statement, other: &Statement, name: &str) -> bool {
    let is_var = |statement: &Statement| matches!(statement.kind, Kind::Variable("var"));
    let both_declare = best.declared.contains(name) && other.declared.contains(name);
    let conflicts = both_declare && !(is_var(best) && is_var(other));
    !std::ptr::eq(best, other) && (conflicts || other.is_stub && !best.is_stub)
}

fn mark_needed<'b>(statements: &[&'b Statement], root: &Statement, contract: &BotContract) -> Vec<Chosen<'b>> {
    let mut definitions: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, statement) in statements.iter().enumerate() {
        for name in statement.declared.union(&statement.assigned) {
            definitions.entry(name).or_default().push(index);
        }
    }
    // The game's own values take the place of these, so what they are made from is not needed.
    for name in [contract.constants, contract.variables].concat() {
        definitions.remove(name);
    }
    let mut needed = BTreeSet::new();
    let roots_names = root.used.iter().map(String::as_str);
    let mut unread: Vec<&str> = contract.functions.iter().copied().chain(roots_names).collect();
    while let Some(name) = unread.pop() {
        for index in definitions.remove(name).unwrap_or_default() {
            needed.insert(index);
            unread.extend(statements[index].used.iter().map(String::as_str));
        }
    }
    let chosen = statements.iter().enumerate().map(|(index, &statement)| Chosen {
        statement,
        is_needed: needed.contains(&index) || std::ptr::eq(statement, root),
    });
    chosen.collect()
}
