//! Sorts the units into columns on both sides of the host, each unit level with its pins.

use std::collections::BTreeMap;

use boardsmith_dsl::Look;

use super::canvas::int;
use super::circuit::{Leg, Net, Unit};
use super::host::Host;
use super::picture::ICON;

/// The distance between two legs.
pub(super) const PITCH: i32 = 24;
/// The height of a unit's name and title.
pub(super) const CAPTION: i32 = 30;

/// The left and the right side, each with its columns from the host outwards.
pub(super) type Sides = [Vec<Vec<Placed>>; 2];

pub(super) struct Placed {
    pub unit: Unit,
    /// The height of its first row.
    pub top: i32,
}

/// A side, and a column in it.
type Spot = (usize, usize);

impl Placed {
    /// Whether its picture stands above its name, and not beside it.
    pub fn is_stacked(&self) -> bool {
        !matches!(self.unit.picture.size(), (0, 0) | (ICON, ICON))
    }

    pub fn rows(&self) -> i32 {
        let picture = if self.is_stacked() {
            self.unit.picture.size().1 + 10
        } else {
            0
        };
        let legs = self.unit.inner.len().max(self.unit.outer.len());
        int(legs).max((picture + CAPTION + 11) / PITCH)
    }

    /// The height of the first of one edge's legs. A chip's start at its top, so that buses line up.
    pub fn first(&self, legs: &[Leg]) -> i32 {
        match self.unit.picture.look {
            Look::Chip(_) => self.top,
            _ => self.top + (self.rows() - int(legs.len())) / 2 * PITCH,
        }
    }
}

/// Puts each unit next to what most of its wires come from, and the host's loose pins on its edges.
pub(super) fn columns(host: &mut Host, units: &[Unit]) -> Sides {
    let mut homes: BTreeMap<Net, Spot> = BTreeMap::new();
    for (side, edge) in host.edges.iter().enumerate() {
        homes.extend(
            edge.iter()
                .filter_map(|leg| Some((leg.signal()?.clone(), (side, 0)))),
        );
    }
    let mut sides = Sides::default();
    let mut waiting: Vec<_> = units.chunk_by(|_, next| next.follows).collect();
    while !waiting.is_empty() {
        let is_awaited = |net| {
            waiting
                .iter()
                .copied()
                .flatten()
                .flat_map(|unit| &unit.outer)
                .any(|leg| leg.signal() == Some(net))
        };
        let ready = waiting
            .iter()
            .position(|group| !inputs(group).any(is_awaited));
        let group = waiting.remove(ready.unwrap_or(0));
        let (side, column) = best_spot(group, &homes, &sides);
        for unit in group {
            homes.extend(
                unit.outer
                    .iter()
                    .filter_map(|leg| Some((leg.signal()?.clone(), (side, column + 1)))),
            );
        }
        for leg in &host.loose {
            if let Some(net) = inputs(group).find(|&net| leg.signal() == Some(net)) {
                homes.entry(net.clone()).or_insert((side, 0));
            }
        }
        let columns = &mut sides[side];
        columns.resize_with(columns.len().max(column + 1), Vec::new);
        columns[column].extend(group.iter().map(|unit| Placed {
            unit: unit.clone(),
            top: 0,
        }));
    }
    let length = host.edges.iter().map(Vec::len).max().unwrap_or(0);
    for leg in std::mem::take(&mut host.loose) {
        let side = leg
            .signal()
            .and_then(|net| homes.get(net))
            .map_or(1, |&(side, _)| side);
        let edge = &mut host.edges[side];
        edge.resize_with(edge.len().max(length + 1), Leg::default);
        edge.push(leg);
    }
    sides
}

fn inputs(group: &[Unit]) -> impl Iterator<Item = &Net> {
    group
        .iter()
        .flat_map(|unit| &unit.inner)
        .filter_map(Leg::signal)
}

fn best_spot(group: &[Unit], homes: &BTreeMap<Net, Spot>, sides: &Sides) -> Spot {
    let wanted: Vec<Spot> = inputs(group)
        .filter_map(|net| homes.get(net).copied())
        .collect();
    let merit = |spot @ &(side, column): &Spot| {
        let votes = wanted.iter().filter(|other| *other == spot).count();
        let crowd: i32 = sides[side]
            .get(column)
            .into_iter()
            .flatten()
            .map(|placed| placed.rows() + 1)
            .sum();
        (votes, column, -crowd)
    };
    let spots = wanted.iter().copied().chain([(0, 0)]);
    spots.chain([(1, 0)]).max_by_key(merit).unwrap_or_default()
}

/// Orders a column and its legs like the `sources` that it faces, and moves each unit as near to
/// level with them as the others allow. Rows lie whole pitches from `origin`.
pub(super) fn stack(column: &mut Vec<Placed>, sources: &BTreeMap<&Net, i32>, origin: i32) {
    let source = |leg: &Leg| sources.get(leg.signal()?).copied();
    let mut keyed = Vec::new();
    let mut key = origin;
    for mut placed in column.drain(..) {
        let Unit { inner, outer, .. } = &mut placed.unit;
        // Wired legs trade places so that their wires need not cross, but a level shifter's stay
        // opposite their partners.
        let mut wired: Vec<_> = inner
            .iter()
            .filter(|leg| source(leg).is_some())
            .cloned()
            .collect();
        if !outer
            .iter()
            .any(|leg| matches!(leg.net, Some(Net::Link(_))))
        {
            wired.sort_by_key(source);
        }
        let heights: Vec<_> = wired.iter().filter_map(source).collect();
        for (slot, leg) in inner
            .iter_mut()
            .filter(|leg| source(leg).is_some())
            .zip(wired)
        {
            *slot = leg;
        }
        if !placed.unit.follows && !heights.is_empty() {
            key = heights.iter().sum::<i32>() / int(heights.len());
        }
        keyed.push((key, placed));
    }
    keyed.sort_by_key(|&(key, _)| key);

    // Units that want the same room join into a run, which settles at the mean of their wishes.
    let mut runs: Vec<Vec<i32>> = Vec::new();
    let mean =
        |run: &[i32]| (run.iter().sum::<i32>() + int(run.len()) / 2).div_euclid(int(run.len()));
    let mut above = 0;
    for (key, mut placed) in keyed {
        let first = placed.first(&placed.unit.inner);
        let legs = (0..).zip(&placed.unit.inner);
        let mut tops: Vec<_> = legs
            .filter_map(|(row, leg)| Some(source(leg)? - first - row * PITCH))
            .collect();
        tops.sort_unstable();
        let wish = tops.get(tops.len() / 2).copied().unwrap_or(key);
        let mut run = vec![(wish - origin).div_euclid(PITCH) - above];
        while let Some(mut earlier) = runs.pop_if(|earlier| mean(earlier) > mean(&run)) {
            earlier.append(&mut run);
            run = earlier;
        }
        runs.push(run);
        placed.top = origin + above * PITCH;
        above += placed.rows() + 1;
        column.push(placed);
    }
    let shifts = runs
        .iter()
        .flat_map(|run| std::iter::repeat_n(mean(run), run.len()));
    for (placed, shift) in column.iter_mut().zip(shifts) {
        placed.top += shift * PITCH;
    }
}
