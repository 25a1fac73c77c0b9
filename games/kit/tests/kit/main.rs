//! The views, drawn on surfaces that turn into text.

mod characters;
mod dots;
mod lcd;
mod leds;
mod puppet;
mod stage;
