//! Every test that goes through the public library or the command, in one binary so that it links once.

mod audit;
mod cli;
mod corpus;
mod diagnostics;
mod docs;
mod documents;
mod doubts;
mod editor;
mod fate_of_battle;
mod fmt;
mod help;
mod layout;
mod limits;
mod made;
mod markdown;
mod muster;
mod nothing_lost;
mod odds;
mod official;
mod options;
mod print;
mod saved_forms;
mod sentences;
mod slips;
mod snapshots;
mod support;
