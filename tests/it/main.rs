//! Every test that goes through the public library or the command, in one binary so that it links once.

mod fate_of_battle;
mod print;
mod support;
