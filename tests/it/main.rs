//! Every test that goes through the public library or the command, in one binary so that it links once.

mod support;
