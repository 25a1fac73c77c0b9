//! A one-colour OLED panel.
