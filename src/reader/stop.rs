//! Why a clause has no meaning.

use crate::diagnostic::Problem;
use crate::source::Span;

pub const UNKNOWN: &str = "reading stopped here";
pub const MISFIT: &str = "these words do not fit with the rest";
pub const UNCLEAR_SIDE: &str = "it is not clear which side this unit is on";
pub const TOO_MANY: &str = "its conditions are too many";

pub type Meant<T> = Result<T, Stop>;

#[derive(Clone, Debug)]
pub enum Stop {
    /// It was not understood from here on.
    Unread { at: Span, why: &'static str },
    /// It was understood, and is wrong.
    Wrong(Box<Problem>),
}

impl Stop {
    pub fn at(at: Span, why: &'static str) -> Self {
        Self::Unread { at, why }
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Wrong(Box::new(problem))
    }
}
