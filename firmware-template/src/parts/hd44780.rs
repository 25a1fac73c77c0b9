//! A character LCD.
