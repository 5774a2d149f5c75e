//! A report for an article.

use std::collections::HashSet;
use std::fmt::Write;

use shotclock_wording::message;

use crate::charts::chart::Chart;
use crate::formats::markdown_text::{escaped, prose};
use crate::report::Report;
use crate::tables::table::{Table, split_after_rankings};

impl Report {
    /// The report as Markdown. Each chart is linked by the address that goes with it.
    pub fn markdown(&self, charts: &[(Chart, String)]) -> String {
        let language = self.summary.language;
        let title = escaped(&self.summary.setup.title().in_language(language));
        let mut page = format!(
            "# Shotclock: {title}\n\n{}\n## {}\n\n{}",
            bullets(self.shown_verdict()),
            message!("heading-conditions").in_language(language),
            bullets(&self.conditions())
        );
        let tables = self.tables();
        let (rankings, others) = split_after_rankings(&tables);
        let mut defined = HashSet::new();
        page.extend(rankings.iter().map(|ranking| table(ranking, &mut defined)));
        if !self.explanations.is_empty() {
            let _ = write!(
                page,
                "\n## {}\n",
                message!("heading-explanations").in_language(language)
            );
        }
        for explanation in &self.explanations {
            let paragraph = prose(&language.paragraph(&explanation.sentences));
            let _ = write!(page, "\n### {}\n\n{paragraph}\n", escaped(&explanation.player));
        }
        page.extend(others.iter().map(|other| table(other, &mut defined)));
        page.extend(
            (!charts.is_empty()).then(|| format!("\n## {}\n", message!("heading-charts").in_language(language))),
        );
        for (chart, address) in charts {
            let _ = write!(
                page,
                "\n![{}](<{}>)\n\n{}\n",
                chart.id,
                address.replace(['<', '>'], "_"),
                escaped(&chart.caption)
            );
        }
        page
    }
}

pub(crate) fn bullets(lines: &[String]) -> String {
    lines.iter().map(|line| format!("- {}\n", prose(line))).collect()
}

/// Writes a table, and below it the definitions that are not yet among those `defined`.
fn table(table: &Table, defined: &mut HashSet<String>) -> String {
    let mut definitions = table.definitions();
    definitions.retain(|definition| defined.insert(definition.clone()));
    format!("{}\n{}", plain_table(table), bullets(&definitions))
}

pub(crate) fn plain_table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let headings = line(table.columns.iter().map(|heading| escaped(&heading.label)).collect());
    let rule = line(
        table
            .columns
            .iter()
            .map(|heading| if heading.numeric { "--:" } else { "---" }.into())
            .collect(),
    );
    let rows: String = table
        .rows
        .iter()
        .map(|row| line(row.iter().map(|cell| escaped(cell)).collect()))
        .collect();
    let note = table
        .note
        .as_ref()
        .map_or(String::new(), |note| format!("\n{}\n", prose(note)));
    format!("\n## {}\n\n{headings}{rule}{rows}{note}", escaped(&table.title))
}
