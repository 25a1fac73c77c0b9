//! Turns a checked board and a game into firmware.

mod browser;
mod hardware;
mod harness;
mod plan;
mod program;
