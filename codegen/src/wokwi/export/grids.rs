//! Draws the parts that Wokwi lacks cell by cell: LED matrices, large keypads and light grids.

use boardsmith_dsl::{Keypad, LedMatrix, Level, LightGrid, Part, Pin, Rail};

use super::page::{Page, id};
use crate::wokwi::catalogue::{BUTTON, INVERTER, LED, POT};
use crate::wokwi::diagram::{Element, End};

impl Page<'_> {
    pub(super) fn led_matrix(&mut self, part: &Part, matrix: &LedMatrix) {
        let size = (matrix.columns.len(), matrix.rows.len());
        self.cells(part, LED, size, |led, _, _| led.with("color", "red"));
        let rows = self.lines(part, "R", &matrix.rows);
        let mut columns = self.lines(part, "C", &matrix.columns);
        // Rows and columns that light at one level have a transistor in each column.
        if matrix.row_active == matrix.column_active {
            for (nth, column) in columns.iter_mut().enumerate() {
                let gate = id(part, size.0 * size.1 + nth);
                self.place(Element::new(INVERTER, &gate));
                let source = std::mem::replace(column, End::new(&gate, "OUT"));
                self.wire(source, End::new(gate, "IN"));
            }
        }
        let ends = if matrix.row_active == Level::High {
            ["A", "C"]
        } else {
            ["C", "A"]
        };
        self.cross(part, rows, columns, ends);
    }

    pub(super) fn button_matrix(&mut self, part: &Part, keypad: &Keypad) {
        let size = (keypad.columns.len(), keypad.rows.len());
        self.cells(part, BUTTON, size, |button, column, row| {
            button.with("label", &keypad.keys[row][column])
        });
        let (rows, columns) = (
            self.lines(part, "R", &keypad.rows),
            self.lines(part, "C", &keypad.columns),
        );
        self.cross(part, rows, columns, ["1.l", "2.l"]);
    }

    /// Wokwi's light sensor reads only one way round, while a knob gives any reading.
    pub(super) fn light_grid(&mut self, part: &Part, grid: &LightGrid) {
        let by_columns = part.keys.iter().any(|(key, _)| *key == "columns");
        let uncovered = if grid.covered == Level::Low { 800 } else { 200 };
        self.cells(
            part,
            POT,
            (grid.cells[0].len(), grid.cells.len()),
            |mut knob, column, row| {
                let (lines, line, cell) = if by_columns {
                    ("columns", column, row)
                } else {
                    ("rows", row, column)
                };
                knob.carry("lines", lines);
                knob.carry("line", line);
                knob.carry("cell", cell);
                knob.with("value", uncovered)
            },
        );
        for (nth, &pin) in grid.cells.iter().flatten().enumerate() {
            let sources = [
                self.pin(pin),
                self.rail(Rail::Supply),
                self.rail(Rail::Ground),
            ];
            for (source, terminal) in sources.into_iter().zip(["SIG", "VCC", "GND"]) {
                self.wire(source, End::new(id(part, nth), terminal));
            }
        }
    }

    /// Places an element in each cell, numbered row by row. `finish` gets its column and row.
    fn cells(
        &mut self,
        part: &Part,
        model: &str,
        (width, height): (usize, usize),
        finish: impl Fn(Element, usize, usize) -> Element,
    ) {
        let cell = |nth: usize| {
            let (mut element, column, row) =
                (Element::new(model, id(part, nth)), nth % width, nth / width);
            element.carry("name", &part.name);
            ((column, row), finish(element, column, row))
        };
        self.place_grid((0..width * height).map(cell).collect());
    }

    fn lines(&mut self, part: &Part, terminal: &str, pins: &[Pin]) -> Vec<End> {
        pins.iter()
            .map(|&pin| self.through_resistors(part, terminal, self.pin(pin)))
            .collect()
    }

    /// Leads each row and each column from cell to cell.
    fn cross(
        &mut self,
        part: &Part,
        mut rows: Vec<End>,
        mut columns: Vec<End>,
        [row_end, column_end]: [&str; 2],
    ) {
        let width = columns.len();
        for nth in 0..width * rows.len() {
            for (line, pin) in [
                (&mut rows[nth / width], row_end),
                (&mut columns[nth % width], column_end),
            ] {
                let end = End::new(id(part, nth), pin);
                self.wire(std::mem::replace(line, end.clone()), end);
            }
        }
    }
}
