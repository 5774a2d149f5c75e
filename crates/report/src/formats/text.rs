//! A report for the terminal. The alternate form, `{:#}`, defines the columns below each table.

use std::fmt;

use comfy_table::CellAlignment;
use shotclock_wording::{message, one_line};

use crate::report::Report;
use crate::tables::table::{Table, split_after_rankings};

/// A rule under the headings and no other line.
const STYLE: &str = "     ──            ";
/// A table of figures that is wider than this goes on in another block below.
const WIDEST_BLOCK: u16 = 100;
/// The padding and the gap around each column.
const COLUMN_MARGIN: u16 = 3;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_lines(f, "", self.shown_verdict())?;
        writeln!(f)?;
        write_lines(f, "", &self.conditions())?;
        let tables = self.tables();
        let (rankings, others) = split_after_rankings(&tables);
        rankings.iter().try_for_each(|table| write_table(f, table))?;
        if !self.explanations.is_empty() {
            writeln!(
                f,
                "\n{}",
                message!("heading-explanations").in_language(self.summary.language)
            )?;
        }
        for explanation in &self.explanations {
            writeln!(f, " {}", one_line(&explanation.player))?;
            write_lines(f, "   ", &explanation.sentences)?;
        }
        others.iter().try_for_each(|table| write_table(f, table))?;
        if f.alternate() || tables.is_empty() {
            return Ok(());
        }
        let note = if self.is_short() {
            message!("note-full")
        } else {
            message!("note-definitions")
        };
        writeln!(f, "\n{}", note.in_language(self.summary.language))
    }
}

fn write_lines(f: &mut fmt::Formatter, indent: &str, lines: &[String]) -> fmt::Result {
    lines
        .iter()
        .try_for_each(|line| writeln!(f, "{indent}{}", one_line(line)))
}

fn write_table(f: &mut fmt::Formatter, table: &Table) -> fmt::Result {
    writeln!(f)?;
    fmt::Display::fmt(table, f)
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let blocks: Vec<String> = self
            .blocks()
            .iter()
            .map(|columns| self.grid(columns).trim_fmt())
            .collect();
        writeln!(f, "{}\n{}", one_line(&self.title), blocks.join("\n\n"))?;
        write_lines(f, " ", self.note.as_slice())?;
        if f.alternate() {
            write_lines(f, " - ", &self.definitions())?;
        }
        Ok(())
    }
}

impl Table {
    /// Divides the columns among blocks that fit a terminal, each of which starts with the first column.
    fn blocks(&self) -> Vec<Vec<usize>> {
        let all: Vec<usize> = (0..self.columns.len()).collect();
        if self.is_ranking || !self.columns.iter().skip(1).all(|heading| heading.numeric) {
            return vec![all];
        }
        let widths = self.grid(&all).column_max_content_widths();
        let width = |columns: &[usize]| {
            let widths = columns
                .iter()
                .map(|&column| widths[column].saturating_add(COLUMN_MARGIN));
            widths.fold(0, u16::saturating_add)
        };
        let figures = &all[1..];
        let blocks_of = |size| Vec::from_iter(figures.chunks(size).map(|chunk| [&[0], chunk].concat()));
        let evenly_split = (1..=figures.len()).map(|count| blocks_of(figures.len().div_ceil(count)));
        let mut fitting = evenly_split.filter(|blocks| blocks.iter().all(|block| width(block) <= WIDEST_BLOCK));
        fitting.next().unwrap_or_else(|| vec![all.clone()])
    }

    fn grid(&self, columns: &[usize]) -> comfy_table::Table {
        let mut grid = comfy_table::Table::new();
        grid.load_preset(STYLE);
        grid.set_header(columns.iter().map(|&column| one_line(&self.columns[column].label)));
        for row in &self.rows {
            grid.add_row(columns.iter().map(|&column| one_line(&row[column])));
        }
        for (shown, &column) in grid.column_iter_mut().zip(columns) {
            if self.columns[column].numeric {
                shown.set_cell_alignment(CellAlignment::Right);
            }
        }
        grid
    }
}
