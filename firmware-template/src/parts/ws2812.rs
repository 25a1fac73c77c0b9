//! A chain of WS2812 pixels.
