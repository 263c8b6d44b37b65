//! Help while typing, for any editor. The page and `vfsheet lsp` only translate it.
//!
//! Ask a [`Document`](crate::Document). Every position is an offset in bytes into its [text](crate::Document::text), and
//! every answer is plain data. An offset that is past the end, or inside a character, is moved back.
//!
//! ```
//! use vfsheet::{Document, NoFiles};
//!
//! let text = "MY LIST\nBRIGADE: First\n2 x Line Infantry + El";
//! let list = Document::load("list.vfs", text.as_bytes(), &NoFiles);
//!
//! let offered = list.completions(text.len());
//! assert_eq!((&text[offered.range], &*offered.items[0].text), ("El", "Elite"));
//! assert_eq!(list.definition(text.find("Line").unwrap()).unwrap().file, "allies");
//! ```

mod builder;
mod complete;
mod definition;
mod edit;
mod fixes;
mod hover;
mod kind;
mod mentions;
mod outline;
mod rename;
mod target;
mod view;

pub use builder::{Meaning, Question, RuleDraft, Sample};
pub use complete::{Completion, Completions};
pub use definition::Location;
pub use edit::{Edit, FileEdits};
pub use fixes::Fix;
pub use hover::{Hover, Paragraph};
pub use kind::Kind;
pub use outline::Symbol;
