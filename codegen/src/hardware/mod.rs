//! Emits the firmware's view of the wiring.
