//! A chain of MAX7219 modules.
