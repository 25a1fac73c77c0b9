//! Builds a game as one web page.
