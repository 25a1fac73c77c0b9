//! A contact that ends standby.

use proc_macro2::TokenStream;

use crate::hardware::Target;

pub(crate) fn power_down(_target: &Target) -> Option<TokenStream> {
    None
}
