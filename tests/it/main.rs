//! Every test that goes through the public library or the command, in one binary so that it links once.

mod audit;
mod corpus;
mod diagnostics;
mod docs;
mod editor;
mod fate_of_battle;
mod markdown;
mod odds;
mod print;
mod sentences;
mod snapshots;
mod support;
