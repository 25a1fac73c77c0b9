//! Tests of the board reader, through its public interface.

mod docs;
mod files;
mod formatting;
mod invariants;
mod language;
mod limits;
mod messages;
mod projects;
mod properties;
mod reference;
mod samples;
mod tables;
mod wiring;
