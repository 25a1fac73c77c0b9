//! Turns a merged tree into a checked board.

use crate::checks::{self, Draft, Sketch};
use crate::ident::Identifiers;
use crate::merge::Merged;
use crate::read::{Owner, PinNames, Reader, Scalar};
use crate::settings::Settings;
use crate::suggest::listed;
use crate::syntax::{Form, Name, PartNode, excerpt};
use crate::{Base, Board, Diagnostic, Hertz, Kind, Ledger, Look, Part, PartId, suggestion, timers};

pub(crate) fn resolve(
    name: &Name,
    base: Base,
    merged: &Merged,
    messages: &mut Vec<Diagnostic>,
) -> Option<Board> {
    let mut pins = PinNames {
        base,
        parts: Vec::new(),
        unknown: Vec::new(),
    };
    let mut known = Vec::new();
    for node in &merged.parts {
        if let Some(kind) = kind_of(node, base, messages) {
            pins.parts.push(owner(node, kind));
            known.push((node, kind));
        } else {
            pins.unknown.push(&node.name.value);
        }
    }
    let settings = Settings::read(name, &merged.settings, &pins, messages);
    let parts = known
        .iter()
        .enumerate()
        .map(|(place, &(node, kind))| sketch(PartId(place), node, kind, &pins, &settings, messages))
        .collect();
    let draft = Draft::new(base, settings, parts);
    checks::run(&draft, messages);
    let timers = timers::assign(&draft, messages);
    finish(name, draft, timers)
}

fn kind_of(node: &PartNode, base: Base, errors: &mut Vec<Diagnostic>) -> Option<&'static Kind> {
    let (name, written) = (&node.name.value, &node.kind.value);
    let suits = |kind: &&Kind| (kind.look == Look::Page) == (base == Base::Browser);
    let suitable = || Kind::all().filter(suits).map(|kind| kind.name);
    // People know a module by what it is, such as `oled`, sooner than by its chip.
    let is_called_so = |kind: &&Kind| {
        kind.title
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(written))
    };
    let called_so: Vec<_> = Kind::all()
        .filter(suits)
        .filter(is_called_so)
        .map(|kind| format!("`{}`", kind.name))
        .collect();
    let error = match Kind::named(written) {
        Some(kind) if suits(&kind) => return Some(kind),
        Some(kind) if base == Base::Browser => Diagnostic::error(format!(
            "`{name}` is of kind `{}`, which a browser cannot have",
            kind.name
        ))
        .code("wrong_base")
        .help("base the board on a chip or an Arduino; a browser has only `canvas` and `pointer`"),
        Some(kind) => Diagnostic::error(format!(
            "`{name}` is of kind `{}`, which only a browser can have",
            kind.name
        ))
        .code("wrong_base")
        .help("base the board on `browser`, or remove the part"),
        None => Diagnostic::error(format!(
            "`{name}` is of the unknown kind `{}`",
            excerpt(written)
        ))
        .code("unknown_kind")
        .help(if called_so.is_empty() {
            suggestion(written, suitable())
        } else {
            format!("did you mean {}?", listed(called_so, "or"))
        }),
    };
    errors.push(error.at(node.kind.span, ""));
    None
}

/// Looks ahead at `chain`, so that a part may use the pins of an expander that is declared below it.
fn owner<'a>(node: &'a PartNode, kind: &Kind) -> Owner<'a> {
    let key = kind.keys.iter().find(|key| key.name == "chain");
    let chain = match (
        key,
        node.fields
            .iter()
            .find(|field| field.is("chain"))
            .map(|field| &field.value.value),
    ) {
        (Some(key), Some(Form::Scalar(text))) => {
            u8::read(&text.trim().to_lowercase(), key.takes).unwrap_or(u8::MAX)
        }
        _ => 1,
    };
    let pins = usize::from(chain) * kind.offer.map_or(0, |offer| usize::from(offer.per_chip));
    Owner {
        name: &node.name.value,
        offer: kind.offer,
        pins,
    }
}

fn sketch(
    id: PartId,
    node: &PartNode,
    kind: &'static Kind,
    pins: &PinNames,
    settings: &Settings,
    messages: &mut Vec<Diagnostic>,
) -> Sketch {
    let mut reader = Reader::new(&node.name, &node.fields, kind.keys, kind.terminals, pins);
    reader.clock = settings.clock;
    reader.wiring.part = id.0;
    let config = (kind.read)(&mut reader);
    let allowed = [reader.allowed(), settings.allowed.clone()].concat();
    let spans = kind
        .keys
        .iter()
        .map(|key| (key.name, reader.span(key.name)))
        .collect();
    let sketch = Sketch {
        id,
        name: node.name.value.clone(),
        span: node.name.span,
        kind,
        config,
        allowed,
        spans,
        shown: reader.shown(),
        wiring: reader.wiring,
    };
    messages.extend(
        reader
            .messages
            .into_iter()
            .filter_map(|message| sketch.unless_waived(message)),
    );
    sketch
}

fn finish(name: &Name, draft: Draft, timers: Ledger) -> Option<Board> {
    let Draft {
        base,
        settings,
        parts: sketches,
        free,
    } = draft;
    let mut ledger = Ledger { free, ..timers };
    let mut identifiers = Identifiers::default();
    let mut parts = Vec::new();
    for Sketch {
        id,
        name,
        span,
        kind,
        config,
        shown,
        wiring,
        allowed,
        ..
    } in sketches
    {
        ledger.claims.extend(wiring.claims);
        let (ident, address) = (
            identifiers.next(&name),
            wiring.address.map(|address| address.value),
        );
        parts.push(Part {
            id,
            name,
            ident,
            kind,
            config: config?,
            span,
            keys: shown,
            ties: wiring.ties,
            extras: wiring.extras,
            allowed,
            address,
        });
    }
    Some(Board {
        name: name.value.clone(),
        span: name.span,
        base,
        clock: settings.clock.unwrap_or(Hertz(0)),
        supply: settings.supply.map(|supply| supply.value),
        bootloader: settings.bootloader,
        programmer: settings.programmer,
        parts,
        ledger,
        allowed: settings.allowed,
        settings: settings.shown,
    })
}
