//! A name where it is written.

use crate::ide::target::Target;
use crate::source::Span;

#[derive(Clone, Copy)]
pub struct Mention<'s> {
    pub span: Span,
    pub target: Target<'s>,
}

impl<'s> Mention<'s> {
    pub fn defining(target: Target<'s>) -> Self {
        Self { span: target.span(), target }
    }
}
