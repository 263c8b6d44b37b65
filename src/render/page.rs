//! Plain text for a terminal: wrapped paragraphs, aligned tables and bars.

use unicode_width::UnicodeWidthStr;

use crate::wording;

/// A cell wider than this does not widen its column.
const WIDEST: usize = 60;
const BAR: f64 = 40.0;

pub struct Page {
    text: String,
    width: usize,
}

impl Page {
    pub fn new(width: usize) -> Self {
        Self { text: String::new(), width: width.max(40) }
    }

    /// At most one blank line in a row.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn line(&mut self, line: &str) {
        self.hanging("", line);
    }

    /// A paragraph whose later lines start under the first one's words.
    pub fn hanging(&mut self, label: &str, words: &str) {
        let indent = " ".repeat(label.width().min(self.width / 2));
        let options = wording::wrapping(self.width).initial_indent(label).subsequent_indent(&indent);
        for line in textwrap::wrap(words, options) {
            self.text.extend([line.trim_end(), "\n"]);
        }
    }

    pub fn table(&mut self, indent: usize, rows: &[Vec<String>]) {
        let width = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.width())
                .filter(|&width| width <= WIDEST)
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
        for row in rows {
            let cells = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width()))));
            self.text.extend([&" ".repeat(indent), wording::joined(cells, "  ").trim_end(), "\n"]);
        }
    }

    /// A bar for each chance, the longest a fixed length.
    pub fn chart(&mut self, bars: &[(String, f64)]) {
        let longest = bars.iter().map(|(_, chance)| *chance).fold(f64::MIN_POSITIVE, f64::max);
        let length = BAR.min(self.width as f64 / 2.0);
        let row = |(label, chance): &(String, f64)| {
            vec![
                label.clone(),
                format!("{:>6}", percent(*chance)),
                "█".repeat((chance / longest * length).round() as usize),
            ]
        };
        self.table(2, &bars.iter().map(row).collect::<Vec<_>>());
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// Never "0.0%" for what can happen, nor "100.0%" for what might not.
pub fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.0 && chance < 0.0005 => "<0.1%".to_owned(),
        _ if chance > 0.9995 && chance < 1.0 - 1e-12 => ">99.9%".to_owned(),
        _ => format!("{:.1}%", chance * 100.0),
    }
}
