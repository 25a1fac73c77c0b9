//! What a kind of part declares about itself.

/// A kind of part, such as `button`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Kind {
    pub name: &'static str,
}
