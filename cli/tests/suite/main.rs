//! Tests of the command and of real images. Every file in this folder is a module.
//!
//! Cargo does not notice a new file by itself: touch this one after adding it.

automod::dir!("tests/suite");
