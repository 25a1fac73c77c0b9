//! The inputs, lamps and other parts of a made-up board.

use super::Wiring;

impl Wiring {
    pub(super) fn controls(&mut self) -> Option<()> {
        let truth = &["true", "false"][..];
        let buttons = match self.rng.u8(..6) {
            0 => {
                for _ in 0..self.rng.u8(1..=2) {
                    let more =
                        self.optional(&[("samples", &["1", "8", "100"]), ("reverse", truth)]);
                    let keys = format!("pin = {}{more}", self.analog()?);
                    let ground = if self.one_in(5) {
                        format!(", ground = {}", self.pin()?)
                    } else {
                        String::new()
                    };
                    self.add("pot", &(keys + &ground));
                }
                self.rng.u8(1..=2)
            }
            1 => {
                let more = self.optional(&[("reverse_x", truth), ("reverse_y", truth)]);
                let keys = format!(
                    "x = {}, y = {}, press = {}{more}",
                    self.analog()?,
                    self.analog()?,
                    self.slow_input()?
                );
                self.add("joystick", &keys);
                self.rng.u8(..2)
            }
            2 => {
                let keys = format!(
                    "a = {}, b = {}, press = {}",
                    self.pin()?,
                    self.pin()?,
                    self.slow_input()?
                );
                self.add("encoder", &keys);
                self.rng.u8(..2)
            }
            3 => {
                let columns = self.rng.usize(3..=4);
                let keys = format!(
                    "rows = {}, columns = {}",
                    self.list(4, Self::slow_output)?,
                    self.list(columns, Self::slow_input)?
                );
                self.add("keypad", &keys);
                self.rng.u8(..2)
            }
            _ => self.rng.u8(2..=7),
        };
        for _ in 0..buttons {
            let keys = self.contact()? + &self.optional(&[("debounce", &["10ms", "20ms", "35ms"])]);
            self.add("button", &keys);
        }
        if self.channels.len() >= 25 && self.rng.bool() {
            let rows: Option<Vec<String>> = (0..5).map(|_| self.list(5, Self::analog)).collect();
            let keys = format!(
                "rows = [{}]{}",
                rows?.join(", "),
                self.optional(&[("covered", &["low", "high"])])
            );
            self.add("light_grid", &keys);
        }
        Some(())
    }

    pub(super) fn extras(&mut self) -> Option<()> {
        for _ in 0..self.rng.u8(..4) {
            let more = self.optional(&[
                ("active", &["low", "high"]),
                ("color", &["red", "blue", "yellow"]),
            ]);
            let keys = format!("pin = {}{more}", self.output()?);
            self.add("led", &keys);
        }
        if self.one_in(3) {
            let keys = format!("pin = {}", self.pin()?);
            self.add("buzzer", &keys);
        }
        let chip = self.chip;
        if self.one_in(4)
            && let Some(pin) = self.take(|pin| chip.interrupt(pin).is_some())
        {
            self.add("wake", &format!("pin = {pin}"));
        }
        if self.one_in(6) {
            let keys = format!(
                "pins = [{}]{}",
                self.pin()?,
                self.optional(&[("hold", &["low", "high"])])
            );
            self.add("other", &keys);
        }
        if self.one_in(6) {
            let keys = self.optional(&[("baud", &["9600", "38400", "115200"])]);
            self.add("serial", &keys);
        }
        if self.one_in(6) {
            self.display()?;
        }
        Some(())
    }
}
