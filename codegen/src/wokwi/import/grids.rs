//! Finds the parts that are drawn cell by cell: LED matrices, keypads and light grids.

use std::collections::{BTreeMap, BTreeSet};

use boardsmith_dsl::{Level, Pin};

use super::entry::{Entry, Value};
use super::parts::set_labels;
use super::survey::Survey;
use crate::wokwi::catalogue::{self, INVERTER};
use crate::wokwi::diagram::Element;

/// A row or a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    pin: Pin,
    /// The inverter between the pin and the cells.
    inverter: Option<usize>,
}

/// For each line, the lines that cross it and the element at each crossing.
type Crossings = BTreeMap<Line, BTreeMap<Line, usize>>;

/// A light grid's elements and their pins, by line and by cell.
type Sensors = BTreeMap<u16, BTreeMap<u16, (usize, Pin)>>;

impl Survey<'_> {
    pub(super) fn take_grids(&mut self) {
        self.take_light_grids();
        self.take_matrices("led", ["A", "C"], "led_matrix");
        self.take_matrices("button", ["1", "2"], "keypad");
    }

    /// Nothing but their attributes tells a light grid's stand-ins from knobs.
    fn take_light_grids(&mut self) {
        let mut grids: BTreeMap<_, Sensors> = BTreeMap::new();
        for at in self.open() {
            let element = &self.elements[at];
            let number = |key| element.carried(key)?.parse::<u16>().ok();
            if let (Some(line), Some(cell), Some(pin)) =
                (number("line"), number("cell"), self.nets.pin(at, "SIG"))
            {
                let grid = grids.entry(element.carried("name")).or_default();
                grid.entry(line)
                    .or_default()
                    .entry(cell)
                    .or_insert((at, pin));
            }
        }
        for grid in grids.values() {
            let cells: BTreeSet<usize> = grid
                .values()
                .flat_map(BTreeMap::values)
                .map(|&(at, _)| at)
                .collect();
            let mut entry = self.grid_entry("light_grid", cells);
            let by_columns = self.elements[entry.elements[0]]
                .carried("lines")
                .is_some_and(|lines| lines == "columns");
            let lines = grid
                .values()
                .map(|line| Value::pins(line.values().map(|&(_, pin)| pin)));
            entry.set(
                if by_columns { "columns" } else { "rows" },
                Value::List(lines.collect()),
            );
            self.add(entry);
        }
    }

    fn grid_entry(&self, kind: &str, cells: BTreeSet<usize>) -> Entry {
        let cells = Vec::from_iter(cells);
        Entry::new(&self.names[cells[0]], catalogue::kind(kind), cells)
    }

    fn line(&self, at: usize, end: &str) -> Option<Line> {
        let direct = self.nets.pin(at, end).map(|pin| Line {
            pin,
            inverter: None,
        });
        direct.or_else(|| {
            let is_inverter = |(gate, pin): &&(usize, String)| {
                pin == "OUT" && self.elements[*gate].model == INVERTER
            };
            let &(gate, _) = self.nets.members(at, end).iter().find(is_inverter)?;
            Some(Line {
                pin: self.nets.pin(gate, "IN")?,
                inverter: Some(gate),
            })
        })
    }

    /// Takes each set of elements that has one at every crossing of some rows and columns.
    fn take_matrices(&mut self, cell_kind: &str, ends: [&str; 2], kind: &str) {
        let mut crossings = Crossings::new();
        for at in self.open() {
            if catalogue::declared(&self.elements[at].model)
                .is_some_and(|(kind, _)| kind.name == cell_kind)
                && let [Some(one), Some(other)] = ends.map(|end| self.line(at, end))
                && one != other
            {
                crossings.entry(one).or_default().insert(other, at);
                crossings.entry(other).or_default().insert(one, at);
            }
        }
        let mut seen = BTreeSet::new();
        for (line, across) in &crossings {
            if seen.contains(line) {
                continue;
            }
            let one: Vec<Line> = across.keys().copied().collect();
            let other: Vec<Line> = crossings[&one[0]].keys().copied().collect();
            let crosses_all = |lines: &[Line], others: &[Line]| {
                lines.iter().all(|line| crossings[line].keys().eq(others))
            };
            seen.extend(one.iter().chain(&other).copied());
            if crosses_all(&one, &other) && crosses_all(&other, &one) {
                self.take_matrix(kind, &crossings, [one, other]);
            }
        }
    }

    fn take_matrix(&mut self, kind: &str, crossings: &Crossings, mut sides: [Vec<Line>; 2]) {
        let elements = self.elements;
        let cells = |line: &Line| {
            crossings[line]
                .values()
                .map(|&at| &elements[at])
                .collect::<Vec<&Element>>()
        };
        let all = sides[0]
            .iter()
            .flat_map(|line| crossings[line].values().copied());
        let mut entry = self.grid_entry(kind, all.collect());
        let is_ours = elements[entry.elements[0]].carried("name").is_some();
        if !is_ours && sides.iter().any(|side| side.len() < 2) {
            return;
        }
        // The rows are the lines whose cells lie side by side.
        sides.sort_by_key(|side| {
            let cells = cells(&side[0]);
            let steps = cells.windows(2);
            steps
                .map(|pair| {
                    i64::from(pair[0].top.abs_diff(pair[1].top))
                        - i64::from(pair[0].left.abs_diff(pair[1].left))
                })
                .sum::<i64>()
        });
        let [mut rows, mut columns] = sides;
        rows.sort_by_key(|row| cells(row).iter().map(|cell| cell.top).min());
        columns.sort_by_key(|column| cells(column).iter().map(|cell| cell.left).min());
        if kind == "keypad" {
            let row = |row| {
                columns
                    .iter()
                    .map(|column| elements[crossings[row][column]].attr("label"))
                    .collect()
            };
            set_labels(&mut entry, rows.iter().map(row).collect());
        }
        for (key, active, lines) in [
            ("rows", "row_active", &rows),
            ("columns", "column_active", &columns),
        ] {
            entry.set(key, Value::pins(lines.iter().map(|line| line.pin)));
            let levels = lines.iter().flat_map(|line| {
                let lights_high =
                    |&at: &usize| (self.line(at, "A") == Some(*line)) == line.inverter.is_none();
                crossings[line]
                    .values()
                    .map(lights_high)
                    .collect::<Vec<_>>()
            });
            match (
                kind,
                &Vec::from_iter(levels.collect::<BTreeSet<bool>>())[..],
            ) {
                ("keypad", _) if lines.iter().all(|line| line.inverter.is_none()) => {}
                ("led_matrix", &[high]) => {
                    entry.say(active, if high { Level::High } else { Level::Low })
                }
                _ => return,
            }
            entry
                .elements
                .extend(lines.iter().filter_map(|line| line.inverter));
        }
        if !is_ours {
            entry.name = self.namer.fresh(kind.trim_start_matches("led_"));
        }
        self.add(entry);
    }
}
