//! Bounds the stack by following every path through the machine code.
//!
//! The image is read rather than the compiler's own figures, which leave out return addresses,
//! assembly and the routines of libgcc.

use std::collections::HashMap;

use super::instruction::{Code, Instruction, SPL};

/// No chip has this much RAM, so a path that gets this deep pushes in a loop.
const ENDLESS: i32 = 1 << 16;

/// The worst use of the stack by a function and all that it calls.
#[derive(Clone, Debug, Default)]
pub(super) struct Depth {
    /// The deepest chain, outermost first: each function's address and its own bytes, its return
    /// address included.
    pub chain: Vec<(u32, u32)>,
    /// Whether it lets other interrupts in.
    pub enables_interrupts: bool,
    returns: bool,
}

impl Depth {
    pub fn bytes(&self) -> u32 {
        self.chain.iter().map(|(_, bytes)| bytes).sum()
    }
}

/// What stands in the way of a bound, and the address of the function where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    Recursion(u32),
    Indirect(u32),
    /// The stack pointer moves by an amount that is not in the code.
    Untracked(u32),
}

/// Walks an image, remembering each function's depth.
pub(super) struct Walker<'a> {
    code: Code<'a>,
    return_address: i32,
    /// `None` marks a function that is being walked.
    known: HashMap<u32, Option<Depth>>,
}

/// What one path through a function has done so far.
#[derive(Clone, Copy)]
struct Path {
    address: u32,
    depth: i32,
    /// The register pair that was last changed by a constant, and by how much. Compilers move the
    /// stack pointer by changing a copy of it and at once writing that back.
    adjusted: Option<(u8, i16)>,
}

impl<'a> Walker<'a> {
    pub fn new(code: Code<'a>, return_address: u8) -> Self {
        Self {
            code,
            return_address: return_address.into(),
            known: HashMap::new(),
        }
    }

    /// The depth of the function at `entry`.
    pub fn depth(&mut self, entry: u32) -> Result<Depth, Obstacle> {
        if let Some(known) = self.known.get(&entry) {
            return known.clone().ok_or(Obstacle::Recursion(entry));
        }
        self.known.insert(entry, None);
        let depth = self.walk(entry)?;
        self.known.insert(entry, Some(depth.clone()));
        Ok(depth)
    }

    fn walk(&mut self, entry: u32) -> Result<Depth, Obstacle> {
        let untracked = Obstacle::Untracked(entry);
        let mut worst = Depth::default();
        let mut deepest_at = HashMap::new();
        let mut paths = vec![Path {
            address: entry,
            depth: self.return_address,
            adjusted: None,
        }];
        while let Some(mut path) = paths.pop() {
            if deepest_at
                .get(&path.address)
                .is_some_and(|&depth| depth >= path.depth)
            {
                continue;
            }
            if !(0..ENDLESS).contains(&path.depth) {
                return Err(untracked);
            }
            deepest_at.insert(path.address, path.depth);
            let (instruction, length) = self.code.decode(path.address).ok_or(untracked)?;
            let own = (entry, path.depth.unsigned_abs());
            if own.1 > worst.bytes() {
                worst.chain = vec![own];
            }
            path.address += length;
            match instruction {
                Instruction::Call(target) => {
                    let callee = self.depth(target)?;
                    worst.enables_interrupts |= callee.enables_interrupts;
                    if own.1 + callee.bytes() > worst.bytes() {
                        worst.chain = [&[own], &callee.chain[..]].concat();
                    }
                    if !callee.returns {
                        continue;
                    }
                }
                Instruction::Jump(target) => path.address = target,
                Instruction::Branch(address) => paths.push(Path { address, ..path }),
                Instruction::Skip => {
                    let (_, skipped) = self.code.decode(path.address).ok_or(untracked)?;
                    paths.push(Path {
                        address: path.address + skipped,
                        ..path
                    });
                }
                Instruction::Return if path.depth == self.return_address => {
                    worst.returns = true;
                    continue;
                }
                Instruction::Return => return Err(untracked),
                Instruction::Indirect => return Err(Obstacle::Indirect(entry)),
                Instruction::EnableInterrupts => worst.enables_interrupts = true,
                _ => path.follow(instruction).ok_or(untracked)?,
            }
            paths.push(path);
        }
        Ok(worst)
    }
}

impl Path {
    /// Applies an instruction that does not jump; `None` if the stack pointer is lost.
    fn follow(&mut self, instruction: Instruction) -> Option<()> {
        match (instruction, self.adjusted) {
            (Instruction::Push, _) => self.depth += 1,
            (Instruction::Pop, _) => self.depth -= 1,
            (
                Instruction::In {
                    register,
                    port: SPL,
                },
                _,
            ) => self.adjusted = Some((register, 0)),
            (Instruction::AddToPair { register, amount }, _) => {
                self.adjusted = Some((register, amount));
            }
            (Instruction::Subtract { register, amount }, _) => {
                self.adjusted = Some((register, -i16::from(amount)));
            }
            (Instruction::SubtractWithCarry { register, amount }, Some((pair, low)))
                if register == pair + 1 =>
            {
                self.adjusted = Some((pair, low.wrapping_sub(i16::from_be_bytes([amount, 0]))));
            }
            (
                Instruction::Out {
                    register,
                    port: SPL,
                },
                adjusted,
            ) => {
                let (_, amount) = adjusted.filter(|&(pair, _)| pair == register)?;
                self.depth -= i32::from(amount);
                self.adjusted = None;
            }
            _ => {}
        }
        Some(())
    }
}
