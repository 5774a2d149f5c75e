//! A report for an article.

use std::collections::HashSet;
use std::fmt::Write;

use shotclock_wording::{message, one_line};

use crate::chart::Chart;
use crate::report::Report;
use crate::table::{Table, split_after_rankings};

impl Report {
    /// The report as Markdown. Each chart is linked by the address that goes with it.
    pub fn markdown(&self, charts: &[(Chart, String)]) -> String {
        let title = escaped(&self.summary.setup.title());
        let mut page = format!(
            "# Shotclock: {title}\n\n{}\n## {}\n\n{}",
            bullets(&self.verdict),
            message!("heading-conditions"),
            bullets(&self.conditions())
        );
        let tables = self.tables();
        let (rankings, others) = split_after_rankings(&tables);
        let mut defined = HashSet::new();
        page.extend(rankings.iter().map(|ranking| table(ranking, &mut defined)));
        if !self.explanations.is_empty() {
            let _ = write!(page, "\n## {}\n", message!("heading-explanations"));
        }
        for explanation in &self.explanations {
            let paragraph = escaped(&explanation.sentences.join(" "));
            let _ = write!(page, "\n### {}\n\n{paragraph}\n", escaped(&explanation.player));
        }
        page.extend(others.iter().map(|other| table(other, &mut defined)));
        page.extend((!charts.is_empty()).then(|| format!("\n## {}\n", message!("heading-charts"))));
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

fn bullets(lines: &[String]) -> String {
    lines.iter().map(|line| format!("- {}\n", escaped(line))).collect()
}

/// Writes a table, and below it the definitions that are not yet among those `defined`.
fn table(table: &Table, defined: &mut HashSet<String>) -> String {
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
        .map_or(String::new(), |note| format!("\n{}\n", escaped(note)));
    let mut definitions = table.definitions();
    definitions.retain(|definition| defined.insert(definition.clone()));
    let definitions = bullets(&definitions);
    format!(
        "\n## {}\n\n{headings}{rule}{rows}{note}\n{definitions}",
        escaped(&table.title)
    )
}

/// Text that stays text: no markup, link, formula or table cell can start in it.
fn escaped(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|~#&$!@:".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text).chars().flat_map(escape).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_in_a_name_stays_text() {
        assert_eq!(
            super::escaped("<b>a|b</b> [x](http://y)\n"),
            r"\<b\>a\|b\</b\> \[x\](http\://y) "
        );
    }
}
