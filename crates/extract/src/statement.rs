//! A top-level statement as plain JavaScript, with what it defines and uses.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use oxc_ast::ast::{self, Declaration, ExportDefaultDeclarationKind, Program, VariableDeclarator};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;
use regex_lite::Regex;
use shotclock_core::{Failure, Forfeit};
use shotclock_wording::{Message, message};

use crate::erase::{Erased, is_only_a_type};
use crate::markup::patterns;
use crate::names::Names;

patterns! {
    /// Dots that stand for code which is left out.
    GAP = r"(?m)^\s*(?:(?://|/\*)\s*)?(?:\.\.\.|…)(?:\s|$)|[{\[(]\s*(?:/\*\s*)?(?:\.\.\.|…)[\s*/]*[}\])]";
    DECLARED = r"^\s*(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:function\*?|class|const|let|var)\s+([\w$]+)";
}

pub struct Statement {
    /// It starts on this line, counting from 0.
    pub line: usize,
    pub kind: Kind,
    /// A variable's code has no keyword, since each of a declaration's variables is a statement here.
    pub code: String,
    pub declared: BTreeSet<String>,
    pub assigned: BTreeSet<String>,
    pub used: BTreeSet<String>,
    /// It is an outline or a placeholder, which any real version of it outranks.
    pub is_stub: bool,
}

pub enum Kind {
    /// It declares a variable with this keyword.
    Variable(&'static str),
    /// It is a function, a class, an enum or `"use strict"`.
    Declaration,
    /// It does something when the script is loaded.
    Action,
    /// Only a module may have it, which is an error if the bot needs it.
    ModuleOnly(Forfeit),
    Broken(Forfeit),
}

impl Statement {
    fn new(line: usize, kind: Kind, code: String) -> Self {
        Self {
            line,
            kind,
            code,
            declared: BTreeSet::new(),
            assigned: BTreeSet::new(),
            used: BTreeSet::new(),
            is_stub: false,
        }
    }

    pub fn strict_mode(line: usize) -> Self {
        Self::new(line, Kind::Declaration, "'use strict'".into())
    }

    pub fn broken(text: &str, line: usize, message: &str, error_line: usize) -> Self {
        let error = refusal(error_line, Message::verbatim(format!("SyntaxError: {message}")));
        let declared = DECLARED.captures(text).map(|found| found[1].to_owned());
        let is_signature = text.trim_start().starts_with("function") && !text.contains('\n') && !text.ends_with('{');
        Self {
            declared: declared.into_iter().collect(),
            is_stub: GAP.is_match(text) || is_signature,
            ..Self::new(line, Kind::Broken(error), String::new())
        }
    }

    /// Returns whether it has this name as a variable or as a property.
    pub fn mentions(&self, name: &str) -> bool {
        self.used.contains(name) || self.used.contains(&format!(".{name}"))
    }
}

fn refusal(line: usize, error: Message) -> Forfeit {
    Forfeit {
        line: Some(line as u32 + 1),
        ..Forfeit::new(Failure::Unplayable, error)
    }
}

/// Makes statements from the nodes of one program.
pub struct Reader<'r> {
    erased: Erased<'r>,
    line_at: &'r dyn Fn(u32) -> usize,
}

impl<'r> Reader<'r> {
    pub fn new(program: &Program<'r>, line_at: &'r dyn Fn(u32) -> usize) -> Self {
        Self {
            erased: Erased::new(program),
            line_at,
        }
    }

    pub fn read(&self, node: &ast::Statement) -> Vec<Statement> {
        match node {
            ast::Statement::ExportDeclaration(export) => self.declaration(&export.declaration),
            ast::Statement::ExportDefaultDeclaration(export) => {
                Vec::from_iter(self.default_export(&export.declaration))
            }
            ast::Statement::ImportDeclaration(import) => vec![self.import(import)],
            ast::Statement::EmptyStatement(_) => Vec::new(),
            _ if node.is_module_declaration() => Vec::new(),
            _ => match node.as_declaration() {
                Some(declaration) => self.declaration(declaration),
                None => vec![self.statement(node.span(), Kind::Action, false, |names| names.visit_statement(node))],
            },
        }
    }

    fn declaration(&self, declaration: &Declaration) -> Vec<Statement> {
        match declaration {
            _ if is_only_a_type(declaration) => Vec::new(),
            Declaration::VariableDeclaration(list) => {
                let variables = list.declarations.iter();
                variables
                    .map(|variable| self.variable(list.kind.as_str(), variable))
                    .collect()
            }
            _ => {
                let is_function = matches!(declaration, Declaration::FunctionDeclaration(_));
                let walk = |names: &mut Names| names.visit_declaration(declaration);
                let statement = self.statement(declaration.span(), Kind::Declaration, is_function, walk);
                vec![declaring(statement, declaration.id())]
            }
        }
    }

    fn variable(&self, keyword: &'static str, variable: &VariableDeclarator) -> Statement {
        let is_function = variable.init.as_ref().is_some_and(ast::Expression::is_function);
        let walk = |names: &mut Names| names.visit_variable_declarator(variable);
        let statement = self.statement(variable.span, Kind::Variable(keyword), is_function, walk);
        declaring(statement, variable.id.get_binding_identifiers())
    }

    fn default_export(&self, exported: &ExportDefaultDeclarationKind) -> Option<Statement> {
        let span = exported.span();
        match exported {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                let walk = |names: &mut Names| names.visit_function(function, ScopeFlags::Function);
                let id = function.id.as_ref()?;
                Some(declaring(self.statement(span, Kind::Declaration, true, walk), [id]))
            }
            ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                let statement = self.statement(span, Kind::Declaration, false, |names| names.visit_class(class));
                Some(declaring(statement, [class.id.as_ref()?]))
            }
            _ => {
                let value = exported.as_expression()?;
                let mut statement = self.statement(span, Kind::Action, false, |names| names.visit_expression(value));
                statement.code.insert_str(0, "module.exports = ");
                Some(statement)
            }
        }
    }

    fn import(&self, import: &ast::ImportDeclaration) -> Statement {
        let line = (self.line_at)(import.span.start);
        let error = refusal(line, message!("bot-imports"));
        let statement = Statement::new(line, Kind::ModuleOnly(error), String::new());
        let specifiers = import.specifiers.iter().flatten();
        declaring(statement, specifiers.map(|specifier| specifier.local()))
    }

    fn statement(&self, span: Span, kind: Kind, is_function: bool, walk: impl FnOnce(&mut Names)) -> Statement {
        let mut names = Names::default();
        walk(&mut names);
        let line = (self.line_at)(span.start);
        let code = self.erased.text(span);
        let kind = match names.awaits {
            true => Kind::ModuleOnly(refusal(line, message!("bot-awaits"))),
            false => kind,
        };
        Statement {
            is_stub: GAP.is_match(&code) || is_function && !names.computes,
            used: names.used(),
            assigned: names.assigned,
            ..Statement::new(line, kind, code)
        }
    }
}

fn declaring<'n>(
    statement: Statement,
    bindings: impl IntoIterator<Item = &'n ast::BindingIdentifier<'n>>,
) -> Statement {
    Statement {
        declared: bindings.into_iter().map(|binding| binding.name.to_string()).collect(),
        ..statement
    }
}
