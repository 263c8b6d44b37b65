//! What the fuzz targets share.

use std::hint::black_box;

use vfsheet::{Answer, Document, NoFiles, Report};

/// Drawing a report is slow, and the thousandth of a file finds nothing that the first few do not.
const MOST_DRAWN: usize = 8;

/// Reads a file that can name only built-in sheets.
pub fn load(bytes: &[u8]) -> Document {
    Document::load("fuzz.vfs", bytes, &NoFiles)
}

/// Writes a report in each form that a user can ask for, and checks what must hold of any report.
pub fn inspect(report: &Report, width: usize) {
    assert!(report.answer.is_some() || report.has_errors(), "no answer, and no reason why");
    for diagnostic in &report.diagnostics {
        let (start, end) = ((diagnostic.line, diagnostic.column), (diagnostic.end_line, diagnostic.end_column));
        assert!(start.0 > 0 && start.1 > 0 && start <= end, "an impossible place: {diagnostic:?}");
        assert!(!diagnostic.message.is_empty() && !diagnostic.help.is_empty(), "no words: {diagnostic:?}");
    }
    for diagnostic in report.diagnostics.iter().take(MOST_DRAWN) {
        assert_plain(&diagnostic.report(false, width));
    }
    if let Some(answer) = &report.answer {
        assert_plain(&answer.to_text(width));
    }
    if let Some(Answer::Odds(odds)) = &report.answer {
        let total: f64 = odds.losses.iter().sum();
        assert!((total - 1.0).abs() < 1e-6, "the chances sum to {total}");
    }
    assert!(!black_box(report.to_json()).is_empty(), "no JSON");
}

/// A sheet must not be able to send commands to its reader's terminal.
pub fn assert_plain(text: &str) {
    assert!(!text.contains('\u{1b}'), "an escape character in {text:?}");
}
