//! A single LED.

use core::marker::PhantomData;

use crate::{Lamp, Output};

/// An LED that is lit while `P` is high.
pub struct Led<P>(PhantomData<P>);

impl<P> Led<P> {
    pub const NEW: Self = Self(PhantomData);
}

impl<P: Output> Lamp for Led<P> {
    #[inline(always)]
    fn set(&mut self, lit: bool) {
        P::set(lit);
    }
}
