//! Puts the module, its script and its style into one HTML file.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, context};

use super::{has_pointer, resolution};
use crate::game::{Cursor, Extra};
use crate::plan::Plan;

/// The web page that plays `module`, and needs no other file.
pub fn page(plan: &Plan, module: &[u8]) -> String {
    let size = resolution(plan);
    let values = context! {
        title => plan.game.title,
        width => size.width,
        height => size.height,
        has_pointer => has_pointer(plan),
        has_back => plan.game.back,
        has_sound => plan.game.uses(Extra::Sound),
        is_steered => matches!(plan.game.cursor, Cursor::Heading),
        module => BASE64_STANDARD.encode(module),
        script => include_str!("page.js"),
        style => include_str!("page.css"),
    };
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_keep_trailing_newline(true);
    // The name's ending makes the template escape every value for HTML.
    environment
        .render_named_str("page.html", include_str!("page.html.j2"), values)
        .expect("the template is part of this crate, and takes any values")
}
