//! Random numbers from four bytes of state and 8-bit arithmetic.

/// A small pseudo-random generator, of the SFC design on bytes. The same seed gives the same numbers on every machine.
#[derive(Clone, Debug)]
pub struct Rng {
    counter: u8,
    a: u8,
    b: u8,
    c: u8,
}

impl Rng {
    pub(crate) const UNSEEDED: Self = Self {
        counter: 0,
        a: 0,
        b: 0,
        c: 0,
    };

    /// A generator whose numbers follow from `seed`.
    pub fn new(seed: u16) -> Self {
        let mut rng = Self::UNSEEDED;
        rng.stir(seed);
        rng
    }

    /// Mixes `seed` in, long enough for neighbouring seeds to part ways.
    pub(crate) fn stir(&mut self, seed: u16) {
        [self.a, self.b] = seed.to_le_bytes();
        for _ in 0..32u8 {
            self.byte();
        }
    }

    /// Any value, each as likely as the others.
    #[inline(never)]
    pub fn byte(&mut self) -> u8 {
        let result = self.a.wrapping_add(self.b).wrapping_add(self.counter);
        self.counter = self.counter.wrapping_add(1);
        self.a = self.b ^ (self.b >> 2);
        self.b = self.c.wrapping_add(self.c << 1);
        self.c = self.c.rotate_left(3).wrapping_add(result);
        result
    }

    /// One of `0..bound`, each as likely as the others; 0 if `bound` is 0.
    pub fn below(&mut self, bound: u8) -> u8 {
        let mut mask = 0u8;
        while mask < bound {
            mask = mask << 1 | 1;
        }
        loop {
            let value = self.byte() & mask;
            if value < bound || value == 0 {
                return value;
            }
        }
    }

    /// As [`below`](Self::below), for bounds that need two bytes.
    pub fn below_wide(&mut self, bound: u16) -> u16 {
        let [_, high] = bound.to_le_bytes();
        loop {
            let top = if high == u8::MAX {
                self.byte()
            } else {
                self.below(high + 1)
            };
            let value = u16::from_le_bytes([self.byte(), top]);
            if value < bound || value == 0 {
                return value;
            }
        }
    }

    /// Puts `items`, of which there are at most 255, in an order that is as likely as any other.
    pub fn shuffle<T>(&mut self, mut items: &mut [T]) {
        loop {
            let chosen = self.below(items.len() as u8);
            let Some((last, rest)) = items.split_last_mut() else {
                return;
            };
            if let Some(other) = rest.get_mut(usize::from(chosen)) {
                core::mem::swap(last, other);
            }
            items = rest;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chi_square(counts: &[u32]) -> f64 {
        let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
        counts
            .iter()
            .map(|&count| (f64::from(count) - expected).powi(2) / expected)
            .sum()
    }

    #[test]
    fn the_first_number_is_even_over_neighbouring_seeds() {
        let mut counts = [0; 30];
        for seed in 1..=3000 {
            counts[usize::from(Rng::new(seed).below(30))] += 1;
        }
        // The 99.9% point for 29 degrees of freedom.
        assert!(chi_square(&counts) < 58.3, "{counts:?}");
    }

    #[test]
    fn a_shuffle_puts_each_item_anywhere() {
        let mut counts = [0; 36];
        for seed in 1..=u16::MAX {
            let mut items = [0, 1, 2, 3, 4, 5];
            Rng::new(seed).shuffle(&mut items);
            for (place, item) in items.into_iter().enumerate() {
                counts[place * 6 + item] += 1;
            }
        }
        // The 99.9% point for 25 degrees of freedom, times 6/5 for the fixed sums.
        assert!(chi_square(&counts) < 63.2, "{counts:?}");
    }

    #[test]
    fn small_bounds_end() {
        let mut rng = Rng::new(1);
        assert_eq!((rng.below(0), rng.below(1)), (0, 0));
    }
}
