//! Tables that stay in flash, where an ordinary constant would be copied into the chip's RAM.

/// Data in program memory. Declare it with [`flash!`](crate::flash!).
#[repr(transparent)]
pub struct Flash<T>(T);

impl<T> Flash<T> {
    /// # Safety
    ///
    /// On an AVR the result must initialise a static in the section `.progmem.data`.
    #[doc(hidden)]
    pub const unsafe fn new(value: T) -> Self {
        Self(value)
    }
}

impl<T: Word, const N: usize> Flash<[T; N]> {
    /// The entry at `index`. An index past the end panics in tests, and gives junk on the chip.
    #[inline(always)]
    pub fn get(&self, index: impl Into<usize>) -> T {
        let index = index.into();
        #[cfg(not(target_arch = "avr"))]
        assert!(index < N, "index past the end of a flash table");
        // SAFETY: the index was checked, except on an AVR, where any flash address can be read.
        unsafe { T::read(self.start().wrapping_add(index)) }
    }

    /// The table's address, which only `lpm` can read on an AVR.
    #[doc(hidden)]
    pub const fn start(&self) -> *const T {
        (&raw const self.0).cast()
    }
}

/// A number that a [`Flash`] table can hold.
pub trait Word: Copy {
    /// # Safety
    ///
    /// `address` points into a [`Flash`].
    #[doc(hidden)]
    unsafe fn read(address: *const Self) -> Self;
}

impl Word for u8 {
    #[cfg(target_arch = "avr")]
    #[expect(clippy::pointers_in_nomem_asm_block, reason = "it points into flash")]
    #[inline(always)]
    unsafe fn read(address: *const u8) -> u8 {
        let byte: u8;
        // SAFETY: `lpm` only reads program memory, which never changes.
        unsafe {
            core::arch::asm!("lpm {}, Z", out(reg) byte, in("Z") address,
                options(pure, nomem, nostack, preserves_flags));
        }
        byte
    }

    #[cfg(not(target_arch = "avr"))]
    unsafe fn read(address: *const u8) -> u8 {
        // SAFETY: elsewhere a `Flash` is ordinary memory.
        unsafe { *address }
    }
}

impl Word for i8 {
    #[inline(always)]
    unsafe fn read(address: *const i8) -> i8 {
        // SAFETY: the same byte.
        unsafe { u8::read(address.cast()) }.cast_signed()
    }
}

impl Word for u16 {
    #[cfg(target_arch = "avr")]
    #[expect(clippy::pointers_in_nomem_asm_block, reason = "it points into flash")]
    #[inline(always)]
    unsafe fn read(address: *const u16) -> u16 {
        let word: u16;
        // SAFETY: `lpm` only reads program memory, which never changes.
        unsafe {
            core::arch::asm!("lpm {0:l}, Z+", "lpm {0:h}, Z", out(reg_pair) word,
                inout("Z") address => _, options(pure, nomem, nostack, preserves_flags));
        }
        word
    }

    #[cfg(not(target_arch = "avr"))]
    unsafe fn read(address: *const u16) -> u16 {
        // SAFETY: elsewhere a `Flash` is ordinary memory.
        unsafe { *address }
    }
}

/// Declares tables that stay in flash.
///
/// ```
/// boardsmith_kit::flash! {
///     static SQUARES: [u8; 4] = [0, 1, 4, 9];
/// }
/// assert_eq!(SQUARES.get(3u8), 9);
/// ```
#[macro_export]
macro_rules! flash {
    ($($(#[$meta:meta])* $visibility:vis static $name:ident: $type:ty = $value:expr;)+) => {$(
        $(#[$meta])*
        #[cfg_attr(target_arch = "avr", unsafe(link_section = ".progmem.data"))]
        $visibility static $name: $crate::Flash<$type> = {
            let value: $type = $value;
            // SAFETY: the attribute above puts the static in flash.
            unsafe { $crate::Flash::new(value) }
        };
    )+};
}
