//! Turns TypeScript into JavaScript, line for line.

use std::cmp::Reverse;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Class, ClassElement, Declaration, FormalParameter, Function, Program, Statement, TSEnumDeclaration,
    TSEnumMemberName,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

const MODIFIERS: [&str; 5] = ["public", "private", "protected", "readonly", "override"];

/// A program's text, and the edits that take its types away.
pub struct Erased<'s> {
    source: &'s str,
    /// In order, and one that holds others comes before them.
    edits: Vec<(Span, String)>,
}

impl<'s> Erased<'s> {
    pub fn new(program: &Program<'s>) -> Self {
        let mut erased = Self {
            source: program.source_text,
            edits: Vec::new(),
        };
        erased.visit_program(program);
        erased.edits.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
        erased
    }

    /// Returns a part of the program as JavaScript.
    pub fn text(&self, part: Span) -> String {
        let first = self.edits.partition_point(|(span, _)| span.start < part.start);
        let mut text = String::new();
        let mut done = part.start;
        for (span, replacement) in self.edits[first..].iter().take_while(|(span, _)| span.start < part.end) {
            if span.start >= done && span.end <= part.end {
                text += &self.source[Span::new(done, span.start)];
                text.extend(self.source[*span].matches('\n'));
                text += replacement;
                done = span.end;
            }
        }
        text + &self.source[Span::new(done, part.end)]
    }

    fn replace(&mut self, start: u32, end: u32, replacement: impl Into<String>) {
        self.edits.push((Span::new(start, end), replacement.into()));
    }

    fn remove(&mut self, span: Span) {
        self.replace(span.start, span.end, "");
    }

    fn remove_modifiers(&mut self, start: u32, name: Span) {
        let words = self.source[Span::new(start, name.start)].split_whitespace();
        let kept: Vec<&str> = words.filter(|word| !MODIFIERS.contains(word)).collect();
        if start < name.start {
            self.replace(start, name.start, kept.join(" ") + " ");
        }
    }

    fn remove_mark(&mut self, name: Span) {
        let rest = &self.source[name.end as usize..];
        let mark = name.end + rest.find(['?', '!']).unwrap_or(0) as u32;
        self.replace(mark, mark + 1, "");
    }

    fn erase_class(&mut self, class: &Class) {
        if class.r#abstract {
            self.remove(Span::sized(class.span.start, "abstract".len() as u32));
        }
        if let Some(first) = class.implements.first() {
            let keyword = self.source[..first.span.start as usize].rfind("implements");
            self.replace(keyword.unwrap_or(0) as u32, class.body.span.start, "");
        }
        for element in &class.body.body {
            match element {
                ClassElement::MethodDefinition(method) if method.value.body.is_some() => {
                    self.remove_modifiers(method.span.start, method.key.span());
                    self.assign_parameter_properties(&method.value);
                }
                ClassElement::PropertyDefinition(property) if !property.declare && !element.is_abstract() => {
                    self.remove_modifiers(property.span.start, property.key.span());
                    if property.optional || property.definite {
                        self.remove_mark(property.key.span());
                    }
                }
                ClassElement::StaticBlock(_) => {}
                _ => self.remove(element.span()),
            }
        }
    }

    /// `constructor(private size)` also sets `this.size`.
    fn assign_parameter_properties(&mut self, function: &Function) {
        let Some(body) = &function.body else { return };
        let properties = function.params.items.iter().filter(|item| item.has_modifier());
        let names = properties.filter_map(|item| item.pattern.get_identifier_name());
        let assignments: String = names.map(|name| format!(";this.{name} = {name};")).collect();
        let calls_super = |statement: &&Statement| matches!(statement, Statement::ExpressionStatement(call) if call.expression.is_super_call_expression());
        let call = body.statements.iter().find(calls_super);
        let at = call.map_or(body.span.start + 1, |call| call.span().end);
        if !assignments.is_empty() {
            self.replace(
                at - 1,
                at,
                format!("{}{assignments}", &self.source[Span::new(at - 1, at)]),
            );
        }
    }

    fn erase_parameter(&mut self, parameter: &FormalParameter) {
        self.remove_modifiers(parameter.span.start, parameter.pattern.span());
        if parameter.optional {
            self.remove_mark(parameter.pattern.span());
        }
    }

    /// An enum becomes an object, which also maps each number back to its name.
    fn rewrite_enum(&mut self, declaration: &TSEnumDeclaration) {
        let object = declaration.id.name;
        let mut code = format!("const {object} = {{}}; {{ let $last = -1;");
        for member in &declaration.body.members {
            let name = member.id.static_name();
            let key = format!("{:?}", name.as_str());
            let value = member
                .initializer
                .as_ref()
                .map_or("$last + 1", |value| &self.source[value.span()]);
            code += &format!("{object}[{key}] = $last = {};", value.replace('\n', " "));
            code += &format!("if (typeof $last === 'number') {object}[$last] = {key};");
            if matches!(member.id, TSEnumMemberName::Identifier(_)) {
                code += &format!("const {name} = $last;");
            }
        }
        self.replace(declaration.span.start, declaration.span.end, code + "}");
    }
}

impl<'a> Visit<'a> for Erased<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::TSTypeAnnotation(_)
            | AstKind::TSTypeParameterDeclaration(_)
            | AstKind::TSTypeParameterInstantiation(_) => self.remove(node.span()),
            AstKind::TSAsExpression(cast) => self.replace(cast.expression.span().end, cast.span.end, ""),
            AstKind::TSSatisfiesExpression(cast) => self.replace(cast.expression.span().end, cast.span.end, ""),
            AstKind::TSNonNullExpression(cast) => self.replace(cast.expression.span().end, cast.span.end, ""),
            AstKind::TSTypeAssertion(cast) => self.replace(cast.span.start, cast.expression.span().start, " "),
            AstKind::VariableDeclarator(variable) if variable.definite => self.remove_mark(variable.id.span()),
            AstKind::FormalParameter(parameter) => self.erase_parameter(parameter),
            AstKind::Class(class) => self.erase_class(class),
            AstKind::TSEnumDeclaration(declaration) => self.rewrite_enum(declaration),
            AstKind::Function(function) => {
                if let Some(this) = &function.this_param {
                    let next = function.params.items.first().map(|item| item.span.start);
                    self.replace(this.span.start, next.unwrap_or(this.span.end), "");
                }
            }
            // No line may break before an arrow, so the bracket moves past the return type.
            AstKind::ArrowFunctionExpression(arrow) => {
                if let Some(returned) = &arrow.return_type {
                    self.replace(arrow.params.span.end - 1, returned.span.end, ")");
                }
            }
            _ => {}
        }
    }

    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        if is_only_a_type(declaration) {
            self.replace(declaration.span().start, declaration.span().end, ";");
        } else {
            oxc_ast_visit::walk::walk_declaration(self, declaration);
        }
    }
}

/// Returns whether a declaration leaves nothing in JavaScript.
pub fn is_only_a_type(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => true,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        _ => declaration.declare(),
    }
}
