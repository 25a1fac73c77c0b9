//! Emits the firmware's main program.
