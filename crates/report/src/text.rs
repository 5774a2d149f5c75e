//! A report for the terminal.

use std::fmt;

use comfy_table::CellAlignment;
use shotclock_wording::one_line;

use crate::report::Report;
use crate::table::Table;

/// A rule under the headings and no other line.
const STYLE: &str = "     ──            ";

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.verdict
            .iter()
            .try_for_each(|line| writeln!(f, "{}", one_line(line)))?;
        writeln!(f)?;
        self.conditions()
            .iter()
            .try_for_each(|line| writeln!(f, "{}", one_line(line)))?;
        self.tables().iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut grid = comfy_table::Table::new();
        grid.load_preset(STYLE)
            .set_header(self.columns.iter().map(|heading| one_line(&heading.label)));
        grid.add_rows(self.rows.iter().map(|row| row.iter().map(|cell| one_line(cell))));
        for (column, _) in grid
            .column_iter_mut()
            .zip(&self.columns)
            .filter(|(_, heading)| heading.numeric)
        {
            column.set_cell_alignment(CellAlignment::Right);
        }
        writeln!(f, "{}\n{}", self.title, grid.trim_fmt())?;
        self.note.iter().try_for_each(|note| writeln!(f, " {}", one_line(note)))
    }
}
