//! The names that a piece of code takes from outside itself, and the ones that it provides by assignment.

use std::cell::Cell;
use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentExpression, Function, TSType};
use oxc_ast_visit::{Visit, walk};
use oxc_syntax::scope::{ScopeFlags, ScopeId};

const GLOBAL_OBJECTS: [&str; 5] = ["window", "globalThis", "self", "global", "exports"];

/// What a walk over some code finds. A property's name is written with a dot before it.
#[derive(Default)]
pub struct Names {
    top: Scope,
    inner: Vec<Scope>,
    /// It assigns functions to these names, as in `window.play = () => {}`.
    pub assigned: BTreeSet<String>,
    /// It has a call, a loop or an operator, which a placeholder lacks.
    pub computes: bool,
    /// It has an `await` outside any function, which only a module may have.
    pub awaits: bool,
}

#[derive(Default)]
struct Scope {
    declared: BTreeSet<String>,
    used: BTreeSet<String>,
    is_function: bool,
}

impl Names {
    /// Returns the free variables, and every property that is mentioned.
    pub fn used(&self) -> BTreeSet<String> {
        self.top.used.clone()
    }

    fn scope(&mut self) -> &mut Scope {
        self.inner.last_mut().unwrap_or(&mut self.top)
    }

    fn note_assignment(&mut self, assignment: &AssignmentExpression) {
        let Some(name) = assignment.left.get_identifier_name() else {
            return;
        };
        match assignment.left.as_member_expression().map(|member| member.object()) {
            Some(object) if !GLOBAL_OBJECTS.iter().any(|global| object.is_specific_id(global)) => {
                self.assigned.insert(format!(".{name}"))
            }
            _ => self.assigned.insert(name.to_owned()),
        };
    }
}

impl<'a> Visit<'a> for Names {
    fn enter_scope(&mut self, flags: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        self.inner.push(Scope {
            is_function: flags.is_function(),
            ..Scope::default()
        });
    }

    fn leave_scope(&mut self) {
        let Scope { declared, used, .. } = self.inner.pop().unwrap_or_default();
        let free = used.into_iter().filter(|name| !declared.contains(name));
        self.scope().used.extend(free);
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::BindingIdentifier(binding) => {
                self.scope().declared.insert(binding.name.to_string());
            }
            AstKind::IdentifierReference(reference) => {
                self.scope().used.insert(reference.name.to_string());
            }
            AstKind::IdentifierName(property) => {
                self.top.used.insert(format!(".{}", property.name));
            }
            AstKind::AssignmentExpression(assignment) if self.inner.is_empty() && assignment.right.is_function() => {
                self.note_assignment(assignment);
            }
            AstKind::AwaitExpression(_) => self.awaits |= !self.inner.iter().any(|scope| scope.is_function),
            AstKind::CallExpression(_) | AstKind::BinaryExpression(_) | AstKind::ForOfStatement(_) => {
                self.computes = true;
            }
            _ => {}
        }
    }

    /// The walk would declare a function's name only inside it.
    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        if let Some(id) = function.id.as_ref().filter(|_| function.is_declaration()) {
            self.scope().declared.insert(id.name.to_string());
        }
        walk::walk_function(self, function, flags);
    }

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
}
