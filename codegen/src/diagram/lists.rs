//! The table of connections, the list of parts and the notes.

use std::collections::BTreeMap;
use std::fmt;

use boardsmith_dsl::{Config, Extra, Level, Part};
use unicode_width::UnicodeWidthStr;

use super::circuit::{Circuit, Leg, Net, Unit};

/// The longest line of a note, in characters.
const NOTE_WIDTH: usize = 60;

/// Headings, each with its lines.
pub(super) struct Lists(pub Vec<(&'static str, Vec<Line>)>);

pub(super) struct Line {
    pub text: String,
    /// The net of a connection.
    pub net: Option<Net>,
}

impl Lists {
    pub fn of(circuit: &Circuit) -> Self {
        let mut lists = vec![
            ("Connections", connections(circuit)),
            ("Parts", parts(circuit)),
            ("Notes", notes(circuit)),
        ];
        lists.retain(|(_, lines)| !lines.is_empty());
        Self(lists)
    }
}

impl fmt::Display for Lists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, lines) in &self.0 {
            writeln!(f, "{heading}")?;
            lines
                .iter()
                .try_for_each(|line| writeln!(f, "  {}", line.text))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { text, net: None }
    }
}

/// A line for each wire, at the end that takes the signal or the supply.
fn connections(circuit: &Circuit) -> Vec<Line> {
    let host = &circuit.host;
    let mut bare: Vec<_> = host
        .legs()
        .filter(|leg| leg.number.is_some() && leg.signal().is_none())
        .collect();
    bare.sort_by_key(|leg| leg.number);
    let of_host = bare.into_iter().map(|leg| (&host.title, leg));
    let of_units = circuit
        .units
        .iter()
        .flat_map(|unit| takers(unit).map(|leg| (&unit.name, leg)));
    let rows: Vec<_> = of_host
        .chain(of_units)
        .filter_map(|(owner, leg)| {
            let net = leg.net.as_ref()?;
            let number = leg.number.map(|number| format!(", leg {number}"));
            let terminal = leg.caption() + &number.unwrap_or_default();
            Some((
                [
                    owner.clone(),
                    terminal,
                    circuit.name(net),
                    fittings(circuit, leg),
                ],
                net,
            ))
        })
        .collect();
    let widths = [0, 1, 2, 3].map(|column| {
        rows.iter()
            .map(|(cells, _)| cells[column].width())
            .max()
            .unwrap_or(0)
    });
    let line = |(cells, net): &([String; 4], &Net)| {
        let [owner, terminal, to, with] = [0, 1, 2, 3].map(|column| {
            cells[column].clone() + &" ".repeat(widths[column] - cells[column].width())
        });
        Line {
            text: format!("{owner}  {terminal}  to {to}  {with}")
                .trim_end()
                .into(),
            net: Some((*net).clone()),
        }
    };
    rows.iter().map(line).collect()
}

/// A unit's legs, less those at which a net starts.
fn takers(unit: &Unit) -> impl Iterator<Item = &Leg> {
    let inner = unit
        .inner
        .iter()
        .filter(|leg| leg.net != Some(unit.link(&leg.name)));
    inner.chain(unit.outer.iter().filter(|leg| leg.signal().is_none()))
}

fn fittings(circuit: &Circuit, leg: &Leg) -> String {
    let series = leg.series.map(|component| format!("through {component}"));
    let shunt = leg
        .shunt
        .map(|(component, rail)| format!("and {component} to {}", circuit.name(&rail.into())));
    series
        .into_iter()
        .chain(shunt)
        .collect::<Vec<_>>()
        .join(", ")
}

fn parts(circuit: &Circuit) -> Vec<Line> {
    let host = &circuit.host;
    let package = host.package.map(|package| format!(", {package}"));
    let mut items = vec![(1, host.title.clone() + &package.unwrap_or_default())];
    for (count, what) in circuit.units.iter().map(|unit| &unit.item) {
        match items.iter_mut().find(|(_, known)| known == what) {
            Some((total, _)) => *total += count,
            None => items.push((*count, what.clone())),
        }
    }
    let mut components = BTreeMap::new();
    for leg in host.legs().chain(circuit.units.iter().flat_map(Unit::legs)) {
        for component in leg
            .series
            .into_iter()
            .chain(leg.shunt.map(|(component, _)| component))
        {
            *components.entry(component).or_insert(0) += 1;
        }
    }
    items.extend(
        components
            .into_iter()
            .map(|(component, count)| (count, format!("{component} {}", component.noun()))),
    );
    items
        .iter()
        .map(|(count, what)| format!("{count:>2} x {what}").into())
        .collect()
}

fn notes(circuit: &Circuit) -> Vec<Line> {
    let rails = format!(
        "Join all tags of one name, such as {} or GND. Wires that cross are joined only at a dot.",
        circuit.host.supply
    );
    let of_parts = circuit
        .board
        .parts
        .iter()
        .filter_map(|part| Some(format!("{}: {}", part.name, note(circuit, part)?)));
    [rails]
        .into_iter()
        .chain(host_note(circuit))
        .chain(of_parts)
        .flat_map(|note| wrapped(&note))
        .map(Line::from)
        .collect()
}

fn host_note(circuit: &Circuit) -> Option<String> {
    if circuit.host.package.is_none() {
        return (!circuit.host.loose.is_empty()).then(|| {
            "Pins below the long headers are elsewhere on the board: go by their printed names."
                .into()
        });
    }
    let spi = circuit.board.chip()?.spi;
    Some(format!(
        "A programmer takes MOSI on {}, MISO on {}, SCK on {}, and RESET, VCC and GND.",
        spi.mosi, spi.miso, spi.sck
    ))
}

/// What the drawing of a part cannot show.
fn note(circuit: &Circuit, part: &Part) -> Option<&'static str> {
    Some(match &part.config {
        _ if part.extras.contains(&Extra::LevelShifter) => {
            "if the module has a shifter and a regulator of its own, leave ours out and give it 5 V."
        }
        Config::LightGrid(_) => {
            "each sensor lies between its S terminal and COM, with its collector towards the supply. Cells count from the top left."
        }
        Config::LedMatrix(matrix) => match (matrix.row_active, matrix.column_active) {
            (Level::High, Level::Low) => "the rows are the anodes.",
            (Level::Low, Level::High) => "the rows are the cathodes.",
            _ => {
                "rows and columns light at the same level, so one of the two needs inverting drivers, which are not drawn."
            }
        },
        Config::Max7219(modules) if modules.size.area() > 64 => {
            "each module's DOUT goes to the next one's DIN; they share the other wires."
        }
        Config::Serial(_) if circuit.host.has_usb => {
            "the USB socket is this port, and needs no wires or adapter."
        }
        Config::Other(_) => "only the pins that it takes are known, so add its supply.",
        _ => return None,
    })
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < NOTE_WIDTH => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word.into()),
        }
    }
    lines
}
