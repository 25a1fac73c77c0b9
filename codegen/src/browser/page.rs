//! Puts the module, its script and its style into one HTML file.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, context};

use super::resolution;
use crate::game::{Cursor, Extra};
use crate::plan::Plan;

/// The web page that plays `module`, and needs no other file.
pub fn page(plan: &Plan, module: &[u8]) -> String {
    let size = resolution(plan);
    let values = context! {
        title => plan.game.title,
        width => size.width,
        height => size.height,
        has_pointer => plan.has_pointer(),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::choices::Choices;
    use crate::game::GameManifest;

    fn page_of(title: &str, canvas: &str) -> String {
        let text = format!("board b : browser {{ c: canvas {{ size = {canvas} }} }}");
        let board = boardsmith_dsl::board(&text).unwrap();
        let game = GameManifest {
            title: title.into(),
            name: "duel".into(),
            code: Some(crate::game::GameCode {
                package: "duel".into(),
                crate_name: "duel".into(),
                type_name: "Duel".into(),
            }),
            ..GameManifest::selftest()
        };
        let choices = Choices {
            options: Vec::new(),
            controls: Vec::new(),
        };
        page(
            &crate::plan::plan(&board, &game, &choices).unwrap(),
            b"\0asm",
        )
    }

    #[test]
    fn a_title_stays_text() {
        let page = page_of("\"><img src=x> & {{ module }}", "320x240");
        assert!(page.contains("<title>&quot;&gt;&lt;img src=x&gt; &amp; {{ module }}</title>"));
        assert!(!page.contains("<img"));
    }

    #[test]
    fn the_picture_has_twice_the_pixels_of_the_canvas_up_to_a_limit() {
        assert!(page_of("Duel", "320x240").contains(r#"<canvas width="640" height="480""#));
        assert!(page_of("Duel", "4000x1000").contains(r#"<canvas width="4096" height="1024""#));
    }
}
