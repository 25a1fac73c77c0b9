//! Emits the source of a firmware's test harness.
