//! A character LCD as text.

use std::fmt;

use boardsmith_kit::surface::Characters;

/// Its text has the rows, with `%` for a glyph, and then the dots of the rows that have glyphs.
pub struct Lcd<const COLUMNS: u8, const ROWS: u8> {
    rows: Vec<Vec<u8>>,
    glyphs: [[u8; 8]; 8],
    pub puts: usize,
}

impl<const COLUMNS: u8, const ROWS: u8> Default for Lcd<COLUMNS, ROWS> {
    fn default() -> Self {
        Self {
            rows: vec![vec![b' '; COLUMNS.into()]; ROWS.into()],
            glyphs: Default::default(),
            puts: 0,
        }
    }
}

impl<const COLUMNS: u8, const ROWS: u8> Characters for Lcd<COLUMNS, ROWS> {
    const COLUMNS: u8 = COLUMNS;
    const ROWS: u8 = ROWS;

    fn put(&mut self, x: u8, y: u8, code: u8) {
        assert!(code < 8 || (b' '..=b'}').contains(&code));
        self.rows[usize::from(y)][usize::from(x)] = code;
        self.puts += 1;
    }

    fn glyph(&mut self, glyph: u8, row: u8, dots: u8) {
        assert!(dots < 32);
        self.glyphs[usize::from(glyph)][usize::from(row)] = dots;
    }
}

impl<const COLUMNS: u8, const ROWS: u8> fmt::Display for Lcd<COLUMNS, ROWS> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for row in &self.rows {
            let letter = |&code: &u8| if code < 8 { '%' } else { code.into() };
            writeln!(out, "{}", row.iter().map(letter).collect::<String>())?;
        }
        for row in &self.rows {
            let Some(last) = row.iter().rposition(|&code| code < 8) else {
                continue;
            };
            for y in 0..8 {
                let dots = |&code: &u8| match self.glyphs.get(usize::from(code)) {
                    Some(glyph) => format!("{:05b}", glyph[y]),
                    None => " ".repeat(5),
                };
                let places: Vec<_> = row[..=last].iter().map(dots).collect();
                writeln!(
                    out,
                    "{}",
                    places.join(" ").replace('0', ".").replace('1', "#")
                )?;
            }
        }
        Ok(())
    }
}
