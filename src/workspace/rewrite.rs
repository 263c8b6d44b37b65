//! A document's text, mended or tidied, in the encoding that it came in.

use super::{Document, loader};
use crate::diagnostic::{Code, Diagnostic, Problem};
use crate::format;
use crate::source::{SourceFile, Span};

impl Document {
    /// The file with every certain fix applied, as `check --fix` writes it. `None` if there is nothing to fix.
    ///
    /// ```
    /// let text = b"X\r\nUNIT OPTIONS\r\nEyes: Any unit may take the Scout rule.\r\n";
    /// let fixed = vfsheet::Document::load("x.vfs", text, &vfsheet::NoFiles).fixed().unwrap();
    /// assert!(fixed.ends_with(b"the Scouts rule.\r\n"));
    /// ```
    pub fn fixed(&self) -> Option<Vec<u8>> {
        let own = self
            .diagnostics
            .iter()
            .filter(|diagnostic| std::sync::Arc::ptr_eq(&diagnostic.origin.source, &self.source));
        let (mut text, mut done) = (String::new(), 0);
        for fix in own.flat_map(|diagnostic| &diagnostic.origin.fixes).filter(|fix| fix.certain) {
            // A name that runs over a line end may have a comment inside it.
            let is_safe = fix.span.start >= done
                && !self.source.slice(fix.span).text.contains('#')
                && self.source.encoding.encode(&fix.text).is_some();
            if is_safe {
                text.extend([&self.source.text[done..fix.span.start], &fix.text]);
                done = fix.span.end;
            }
        }
        text.push_str(&self.source.text[done..]);
        self.source.encoding.encode(&text).filter(|_| done > 0)
    }

    /// The file with its tables aligned, as `vfsheet fmt` writes it.
    ///
    /// ```
    /// let text = "X\nCAVALRY Figs Weapon Fire Melee Tenacity Rules Pts\nUhlans 9-14 Lance - 4 3 - 10\n";
    /// let tidy = vfsheet::Document::load("x.vfs", text.as_bytes(), &vfsheet::NoFiles).formatted().unwrap();
    /// assert!(String::from_utf8_lossy(&tidy).contains("Uhlans   9-14  Lance   -"));
    /// ```
    ///
    /// # Errors
    ///
    /// Those of the file and its bases, since a line that was not understood cannot safely be moved.
    pub fn formatted(&self) -> Result<Vec<u8>, Vec<Diagnostic>> {
        let errors = self.errors();
        if !errors.is_empty() {
            return Err(errors);
        }
        let (outline, _) = loader::outline(&self.source, &mut Vec::new());
        let tidy = SourceFile::new(&self.source.name, format::tidy(&self.source, &outline), self.source.encoding);
        let mut problems = Vec::new();
        let (again, _) = loader::outline(&tidy, &mut problems);
        let is_same = problems.is_empty()
            && format::fingerprint(&again) == format::fingerprint(&outline)
            && format::tidy(&tidy, &again) == tidy.text;
        tidy.encoding.encode(&tidy.text).filter(|_| is_same).ok_or_else(|| {
            let message =
                format!("{} would mean something else if it were tidied, so it was left as it is", self.source.name);
            let help = "Look for a table cell that holds a |, a # or a tab, and take that character out.";
            vec![Problem::new(Code::BadRow, Span::default(), message, help).in_file(&self.source)]
        })
    }
}
