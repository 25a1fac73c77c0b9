//! Emits a firmware's test harness: a typed handle for each part, and the lockstep test.

use proc_macro2::TokenStream;

use crate::plan::Plan;

/// The harness's `src/lib.rs`.
pub fn emit(_plan: &Plan) -> TokenStream {
    TokenStream::new()
}
