//! A matrix of plain LEDs.
