//! Builds every firmware of boards.toml.
