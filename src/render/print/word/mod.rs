//! A Word document. That of a sheet or a roster is worded so that it can be read back.

mod body;
mod package;
mod whole;

#[cfg(feature = "cli")]
pub use self::package::is_ours;
pub use self::whole::{roster, sheet};
