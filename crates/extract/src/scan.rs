//! Splits a reply into blocks of statements, by parsing as far as it can and stepping over what is not code.

use std::sync::LazyLock;

use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Expression, Program};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType};
use regex_lite::Regex;
use shotclock_wording::{Message, message};

use crate::markup::{Document, patterns};
use crate::statement::{Reader, Statement};

patterns! {
    /// A line that does not parse is a mistake in the code if it looks like this, and otherwise prose.
    CODE = r"^\s*(?:(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:function\*?\s*[\w$]*\s*[(<]|(?:const|let|var)\s+(?:[\w$]*\s*[:=]|[\[{]))|(?:(?:class\s.*|[\w$(].*[)=>]\s*)\{|[\w$].*[(=].*;)\s*(?://.*)?$)";
    /// Words that a page ran into the end of the code.
    CLOSING = r"^(\s*\};?)\s*[^\s;,.)\]]";
}

/// The parser may read this many bytes in all. It reads a broken function once for each of its lines.
const MAX_WORK: usize = 32 << 20;

/// Statements with no prose or fence between them.
#[derive(Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub is_foreign: bool,
}

struct Scanner<'d> {
    document: &'d Document,
    blocks: Vec<Block>,
    /// The last statement ended on this line, unless prose has followed it.
    last_line: Option<usize>,
    work: usize,
}

/// Where the parser gave up, as an offset in the document, and why.
struct Stop {
    offset: usize,
    message: String,
}

pub fn blocks(document: &Document) -> Result<Vec<Block>, Message> {
    let mut scanner = Scanner {
        document,
        blocks: Vec::new(),
        last_line: None,
        work: 0,
    };
    let mut offset = 0;
    while offset < document.text.len() {
        offset = scanner.read_from(offset);
        if scanner.work > MAX_WORK {
            return Err(message!("bot-too-much-prose"));
        }
    }
    Ok(scanner.blocks)
}

impl Scanner<'_> {
    /// Reads some code, a mistake or a line of prose, and returns the offset after it.
    fn read_from(&mut self, start: usize) -> usize {
        let document = self.document;
        let line = document.line_at(start);
        let line_end = document.start_of(line + 1);
        let first_line = &document.text[start..line_end];
        if first_line.trim().is_empty() {
            return line_end;
        }
        let allocator = Allocator::default();
        let stop = match self.parse(&allocator, start, document.text.len()) {
            Ok(program) => return self.add_program(&program, start),
            Err(stop) => stop,
        };
        for end in self.cuts_before(start, stop.offset) {
            if self.work > MAX_WORK {
                break;
            }
            if let Ok(program) = self.parse(&Allocator::default(), start, end)
                && !ends_in_signature(&program)
            {
                return self.add_program(&program, start);
            }
        }
        if !CODE.is_match(first_line.trim_end()) {
            self.last_line = None;
            return line_end;
        }
        let end = document.start_of(self.end_of_indented(line));
        let text = document.text[start..end].trim_end();
        let error_line = document.line_at(stop.offset.min(document.text.trim_end().len()));
        self.add(
            Statement::broken(text, line, &stop.message, error_line),
            document.line_at(start + text.len()),
        );
        end
    }

    /// Tries JavaScript first, since TypeScript reads some comparisons as types.
    fn parse<'a>(&mut self, allocator: &'a Allocator, start: usize, end: usize) -> Result<Program<'a>, Stop>
    where
        Self: 'a,
    {
        let source = &self.document.text[start..end];
        let mut parse_as = |language: SourceType| {
            let parsed = Parser::new(allocator, source, language.with_unambiguous(true)).parse();
            let stops = parsed.diagnostics.errors().map(|error| {
                let spans = error.labels.iter().map(|label| label.span());
                let span = spans.max_by_key(|span| span.start).unwrap_or_default();
                (span, error.message.to_string())
            });
            let first = stops.min_by_key(|(span, _)| span.start);
            self.work += first.as_ref().map_or(source.len(), |(span, _)| span.end as usize);
            first.map_or(Ok(parsed.program), |(span, message)| {
                let offset = start + span.start as usize;
                Err(Stop { offset, message })
            })
        };
        parse_as(SourceType::mjs()).or_else(|plain| {
            parse_as(SourceType::ts()).map_err(|typed| if typed.offset > plain.offset { typed } else { plain })
        })
    }

    /// Lists the places at which the code may have ended, the last first.
    fn cuts_before(&self, start: usize, stop: usize) -> Vec<usize> {
        let document = self.document;
        let mut cuts = Vec::new();
        for line in document.line_at(start)..=document.line_at(stop) {
            let text = document.line(line);
            if !text.trim().is_empty() {
                cuts.extend(
                    CLOSING
                        .captures(text)
                        .map(|found| document.start_of(line) + found[1].len()),
                );
                cuts.push(document.start_of(line + 1));
            }
        }
        cuts.retain(|&cut| start < cut && cut <= stop);
        cuts.reverse();
        cuts
    }

    /// Returns the line after a statement that does not parse, going by its indents.
    fn end_of_indented(&self, first: usize) -> usize {
        let document = self.document;
        let indent = |line: usize| document.line(line).chars().take_while(|c| c.is_whitespace()).count();
        let is_outside = |&line: &usize| {
            let text = document.line(line).trim_start();
            let goes_on = text.is_empty() || text.starts_with(['{', '}', ')', ']']) || indent(line) > indent(first);
            document.lines[line].is_border || !goes_on
        };
        let count = document.lines.len();
        (first + 1..count).find(is_outside).unwrap_or(count)
    }

    /// Adds a program's statements up to the first that is really prose, and returns the offset to go on from.
    fn add_program(&mut self, program: &Program, start: usize) -> usize {
        let document = self.document;
        let line_at = |offset: u32| document.line_at(start + offset as usize);
        let reader = Reader::new(program, &line_at);
        if let Some(directive) = program.directives.iter().find(|directive| directive.is_use_strict()) {
            let line = line_at(directive.span.start);
            self.add(Statement::strict_mode(line), line);
        }
        for node in &program.body {
            if is_prose(node) {
                self.last_line = None;
                return document.start_of(line_at(node.span().start) + 1);
            }
            for statement in reader.read(node) {
                self.add(statement, line_at(node.span().end));
            }
        }
        start + program.source_text.len()
    }

    fn add(&mut self, statement: Statement, last_line: usize) {
        let lines = &self.document.lines;
        let has_border = |from: usize| (from + 1..=statement.line).any(|line| lines[line].is_border);
        if self.last_line.is_none_or(has_border) {
            self.blocks.push(Block {
                statements: Vec::new(),
                is_foreign: lines[statement.line].is_foreign,
            });
        }
        self.last_line = Some(last_line);
        let block = self.blocks.last_mut().expect("the first statement starts a block");
        block.statements.push(statement);
    }
}

/// TypeScript takes a function's first line for a whole statement, if its `{` is on the next.
fn ends_in_signature(program: &Program) -> bool {
    matches!(program.body.last(), Some(ast::Statement::FunctionDeclaration(function)) if function.body.is_none())
}

/// Words such as `Copy`, `Usage:` or `- Holes` parse, but no program would have them, since they do nothing.
fn is_prose(statement: &ast::Statement) -> bool {
    match statement {
        ast::Statement::LabeledStatement(labelled) => !labelled.body.is_iteration_statement(),
        ast::Statement::ExpressionStatement(statement) => !has_effect(&statement.expression),
        _ => false,
    }
}

fn has_effect(expression: &Expression) -> bool {
    match expression.without_parentheses() {
        Expression::UnaryExpression(unary) => unary.operator.is_delete() || has_effect(&unary.argument),
        Expression::LogicalExpression(logical) => has_effect(&logical.right),
        Expression::SequenceExpression(sequence) => sequence.expressions.iter().any(has_effect),
        Expression::AssignmentExpression(_)
        | Expression::AwaitExpression(_)
        | Expression::CallExpression(_)
        | Expression::ChainExpression(_)
        | Expression::ConditionalExpression(_)
        | Expression::NewExpression(_)
        | Expression::UpdateExpression(_) => true,
        _ => false,
    }
}
