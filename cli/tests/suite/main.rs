//! Tests of the command and of real images.
