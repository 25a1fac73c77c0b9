//! Finds where the picture decoded from the pins differs from the native view's.

use boardsmith_dsl::Config;
use boardsmith_kit::surface::{Color, PALETTE, dimmed};

use super::surface::Frame;
use crate::{Characters, Picture, Rgb};

/// The first difference, in words. Dots that the driver blinks are taken to be `dark` or not.
pub(super) fn difference(
    picture: &Picture,
    display: &Config,
    frame: &Frame,
    dark: bool,
) -> Option<String> {
    let is_lit = |pixel: Rgb| pixel != Rgb::BLACK;
    match (frame, display) {
        (Frame::Dots(dots), Config::Ws2812(leds)) => first(picture, dots, |&(color, _), pixel| {
            let [red, green, blue] =
                PALETTE[color as usize].map(|channel| dimmed(channel, leds.brightness));
            pixel == Rgb::new(red, green, blue)
        }),
        (Frame::Dots(dots), _) => first(picture, dots, |&(color, blinking), pixel| {
            is_lit(pixel) == (color != Color::Dark && !(blinking && dark))
        }),
        (Frame::Mono(dots), _) => first(picture, dots, |&lit, pixel| is_lit(pixel) == lit),
        (Frame::Panel(colors), _) => first(picture, colors, |color, pixel| {
            // A panel may take more than four bits a channel.
            let [red, green, blue] =
                [pixel.red, pixel.green, pixel.blue].map(|channel| u16::from(channel >> 4));
            color.0 == red << 8 | green << 4 | blue
        }),
        (Frame::Characters { codes, glyphs }, _) => match picture.characters() {
            Some(shown) => first_character(shown, codes, glyphs),
            None => Some("it is no character display".to_owned()),
        },
    }
}

fn first<T: std::fmt::Debug>(
    picture: &Picture,
    wanted: &[T],
    agree: impl Fn(&T, Rgb) -> bool,
) -> Option<String> {
    let pixels = picture.pixels();
    if pixels.len() != wanted.len() {
        return Some(format!(
            "it has {} pixels, not {}",
            pixels.len(),
            wanted.len()
        ));
    }
    let index = wanted
        .iter()
        .zip(pixels)
        .position(|(wanted, &pixel)| !agree(wanted, pixel))?;
    let (x, y) = (index % picture.width(), index / picture.width());
    Some(format!(
        "{x},{y} should be {:?}, and is {:?}",
        wanted[index], pixels[index]
    ))
}

fn first_character(shown: &Characters, codes: &[u8], glyphs: &[[u8; 8]; 8]) -> Option<String> {
    if !shown.backlight && codes.iter().any(|&code| code != b' ') {
        return Some("its backlight is off".to_owned());
    }
    let places = shown
        .rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &code)| (x, y, code)));
    places.zip(codes).find_map(|((x, y, code), &wanted)| {
        let agree = match glyphs.get(usize::from(wanted)) {
            Some(glyph) => shown.glyph(code) == *glyph,
            None => code == wanted,
        };
        (!agree).then(|| {
            format!(
                "the character at {x},{y} should be {:?}",
                char::from(wanted)
            )
        })
    })
}
