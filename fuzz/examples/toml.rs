//! Fuzzes the reader of `.toml` files.

#![no_main]

#[path = "../../dsl/tests/dsl/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| invariants::hold_for("fuzz.toml", bytes));
