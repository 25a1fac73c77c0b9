//! Turns a checked board and a game into firmware.
