//! State that both the main loop and an interrupt handler reach.

use core::cell::UnsafeCell;

/// A value that is read and written afresh each time.
///
/// A byte moves in one piece. Anything wider, and any change that starts from the old value while
/// the other side may write, belongs inside [`atomically`](crate::avr::atomically).
#[repr(transparent)]
pub struct Shared<T>(UnsafeCell<T>);

// SAFETY: the chip has one core, and no reference to the value is ever handed out.
unsafe impl<T: Copy> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    pub fn get(&self) -> T {
        // SAFETY: the pointer comes from a live cell.
        unsafe { self.0.get().read_volatile() }
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        // SAFETY: the pointer comes from a live cell.
        unsafe { self.0.get().write_volatile(value) }
    }
}

/// A type that names a static, so that a driver needs no RAM to point at it.
pub trait Place {
    type Value: ?Sized + 'static;

    fn get() -> &'static Self::Value;
}
