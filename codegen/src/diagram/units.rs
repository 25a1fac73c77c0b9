//! Turns what a part declares into the boxes that stand for it.

use boardsmith_dsl::{Board, Config, Extra, LightGrid, Look, Part, Pin};

use super::circuit::{Component, Leg, Net, Power, Unit};
use super::picture::Picture;

/// The legs by which a shift register reaches the next of its chain: the first of these that it has.
const ONWARD: [&str; 3] = ["Q7S", "QS1", "DS"];

pub(super) fn of(board: &Board, part: &Part) -> Vec<Unit> {
    let mut unit = whole(board, part);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for &extra in &part.extras {
        match extra {
            Extra::Series { terminal, ohms } => {
                legs_named(&mut unit, terminal)
                    .for_each(|leg| leg.series = Some(Component::Resistor { ohms }));
            }
            Extra::Pull {
                terminal,
                rail,
                ohms,
            } => {
                legs_named(&mut unit, terminal)
                    .for_each(|leg| leg.shunt = Some((Component::Resistor { ohms }, rail.into())));
            }
            Extra::Capacitor { nanofarads } => {
                legs_named(&mut unit, "VCC").for_each(|leg| {
                    leg.shunt = Some((Component::nanofarads(nanofarads), Power::Ground))
                });
            }
            Extra::Trimmer { terminal, ohms } => after.push(trimmer(&mut unit, terminal, ohms)),
            Extra::LevelShifter => before.push(level_shifter(board, &mut unit)),
        }
    }
    let own = match (&part.config, part.kind.look) {
        (Config::LightGrid(grid), _) => sensors(&unit, grid),
        (_, Look::Chip(legs)) => chips(board, part, &unit, legs),
        _ => vec![unit],
    };
    [before, own, after].concat()
}

/// The value of one of a part's keys.
fn key<'a>(part: &'a Part, name: &str) -> Option<&'a str> {
    let (_, value) = part.keys.iter().find(|(key, _)| *key == name)?;
    Some(value)
}

/// The part as one box, with its signals towards the board and its rails away from it.
fn whole(board: &Board, part: &Part) -> Unit {
    let size = match &part.config {
        Config::LedMatrix(matrix) => Some(matrix.size.to_string()),
        _ => key(part, "size").map(Into::into),
    };
    let backpack = key(part, "backpack").map(|_| "with I2C backpack");
    let words = [
        key(part, "color"),
        size.as_deref(),
        Some(part.kind.title),
        backpack,
    ];
    let title = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let mut unit = Unit::new(&part.name, title, Picture::of(part));
    if let Some(address) = part.address {
        unit.title += &format!(" at {address:#04X}");
    }
    let claims = board.ledger.connections(part.id);
    unit.inner = claims
        .map(|claim| Leg::new(&claim.terminal, claim.pin))
        .collect();
    let ties = part.ties.iter();
    unit.outer = ties
        .map(|tie| Leg::new(tie.terminal, Power::from(tie.rail)))
        .collect();
    unit
}

/// The leg with a name, or each of a run such as `R#`.
fn legs_named<'a>(unit: &'a mut Unit, pattern: &'a str) -> impl Iterator<Item = &'a mut Leg> {
    let legs = unit.inner.iter_mut().chain(&mut unit.outer);
    legs.filter(move |leg| match pattern.strip_suffix('#') {
        Some(prefix) => leg.name.trim_end_matches(|c: char| c.is_ascii_digit()) == prefix,
        None => leg.name == pattern,
    })
}

fn trimmer(unit: &mut Unit, terminal: &str, ohms: u32) -> Unit {
    let net = unit.link(terminal);
    unit.inner.push(Leg::new(terminal, net.clone()));
    let title = format!("{} trimmer", Component::Resistor { ohms });
    Unit {
        inner: vec![Leg::new("wiper", net)],
        outer: vec![
            Leg::new("end", Power::Supply),
            Leg::new("end", Power::Ground),
        ],
        follows: true,
        ..Unit::new(
            format!("{} trimmer", unit.name),
            title,
            Picture::plain(Look::Knob),
        )
    }
}

/// Moves a unit to the 3.3 V side of a new shifter.
fn level_shifter(board: &Board, unit: &mut Unit) -> Unit {
    let name = format!("{} shifter", unit.name);
    let mut shifter = Unit::new(name, "level shifter", Picture::plain(Look::Box));
    shifter.item.1 = format!(
        "level shifter to 3.3 V, with {} channels or more",
        unit.inner.len()
    );
    for (number, leg) in (1..).zip(&mut unit.inner) {
        let low = format!("LV{number}");
        let link = shifter.link(&low);
        let net = leg.net.replace(link.clone());
        if let Some(Net::Pin(pin)) = net {
            leg.remark = Some(format!("from {}", board.pin_name(pin)));
        }
        shifter.inner.push(Leg {
            net,
            ..Leg::open(format!("HV{number}"))
        });
        shifter.outer.push(Leg::new(low, link));
    }
    shifter.inner.extend([
        Leg::new("HV", Power::Supply),
        Leg::new("GND", Power::Ground),
    ]);
    shifter
        .outer
        .extend([Leg::new("LV", Power::Low), Leg::new("GND", Power::Ground)]);
    for leg in &mut unit.outer {
        if leg.net == Some(Power::Supply.into()) {
            leg.net = Some(Power::Low.into());
        }
    }
    shifter
}

/// A field as one box for each multiplexer that reads it.
fn sensors(field: &Unit, grid: &LightGrid) -> Vec<Unit> {
    let mut groups: Vec<(_, Unit)> = Vec::new();
    for leg in &field.inner {
        let Some(Net::Pin(pin)) = leg.net else {
            continue;
        };
        let reader = match pin {
            Pin::Expander { part, .. } => Some(part),
            Pin::Chip(_) => None,
        };
        let known = groups.iter().position(|(other, _)| *other == reader);
        let index = known.unwrap_or_else(|| {
            let unit = Unit::new(&field.name, "light sensors", field.picture.clone());
            groups.push((
                reader,
                Unit {
                    outer: field.outer.clone(),
                    ..unit
                },
            ));
            groups.len() - 1
        });
        let unit = &mut groups[index].1;
        let cell = (0..).zip(&grid.cells).find_map(|(row, pins)| {
            let (column, _) = (0..).zip(pins).find(|(_, other)| **other == pin)?;
            Some((column, row))
        });
        unit.picture.marked.extend(cell);
        unit.inner.push(Leg {
            remark: cell.map(|(column, row)| format!("col {}, row {}", column + 1, row + 1)),
            ..leg.clone()
        });
        unit.item = (unit.inner.len(), "phototransistor".into());
    }
    groups.into_iter().map(|(_, unit)| unit).collect()
}

/// An expander as one box for each chip of its chain, with the pins that it offers on the far side.
fn chips(board: &Board, part: &Part, whole: &Unit, legs: &[&str]) -> Vec<Unit> {
    let count: u8 = key(part, "chain")
        .and_then(|text| text.parse().ok())
        .unwrap_or(1);
    let data = part
        .kind
        .terminals
        .iter()
        .find(|terminal| terminal.key == Some("data"));
    let onward = ONWARD.into_iter().find(|name| legs.contains(name));
    let mut previous = None;
    let chip = |index: u8| {
        let mut unit = whole.clone();
        if count > 1 {
            unit.name = format!("{} #{}", part.name, index + 1);
        }
        unit.follows = index > 0;
        if let Some((data, onward)) = data.zip(onward) {
            if let Some(link) = previous.take() {
                legs_named(&mut unit, data.name).for_each(|leg| leg.net = Some(Net::clone(&link)));
            }
            if index + 1 < count {
                let link = unit.link(onward);
                unit.inner.push(Leg::new(onward, link.clone()));
                previous = Some(link);
            } else if matches!(part.config, Config::Hc165(_)) {
                // Here the chain's end is an input, which must not float.
                unit.outer.push(Leg::new(onward, Power::Ground));
            }
        }
        // The supply comes last, where its capacitor has room.
        unit.outer.sort_by_key(|leg| leg.shunt.is_some());
        unit.inner.append(&mut unit.outer);
        unit.outer = offered(board, part, index);
        for leg in unit.inner.iter_mut().chain(&mut unit.outer) {
            leg.number = legs
                .iter()
                .position(|name| *name == leg.name)
                .map(|index| index + 1);
        }
        unit
    };
    (0..count).map(chip).collect()
}

fn offered(board: &Board, part: &Part, chip: u8) -> Vec<Leg> {
    let Some(offer) = part.kind.offer else {
        return Vec::new();
    };
    let leg = |own: u8| {
        let index = chip * offer.per_chip + own;
        let pin = Pin::Expander {
            part: part.id,
            index,
        };
        Leg {
            net: board.ledger.claims_on(pin).next().map(|_| pin.into()),
            remark: (chip > 0).then(|| format!("{}{index}", offer.prefix)),
            ..Leg::open(format!("{}{own}", offer.prefix))
        }
    };
    (0..offer.per_chip).map(leg).collect()
}
