//! Which of the doubts about the inputs could change the deck, and so are worth a warning.

use super::edgework::has_bob;
use super::{Indicator, InputField, Limits, Note, NoteKind, Ports, Warning};

pub(super) fn of_inputs(
    ports: Option<Ports>,
    lit: Option<&[Indicator]>,
    notes: &[Note],
    limits: Option<Limits>,
) -> Vec<Warning> {
    let bob_decides = ports.is_some_and(Ports::let_bob_decide);
    let bob_would_decide = bob_decides && !has_bob(lit);
    let matters = |note: &&Note| match note.kind {
        NoteKind::BobMayBeUnlit | NoteKind::StrayMark => bob_decides,
        kind => kind.input() != InputField::Indicators || bob_would_decide,
    };
    let mut warnings: Vec<_> =
        notes.iter().filter(matters).cloned().map(Warning::Reading).collect();
    if bob_would_decide && lit.is_none() {
        warnings.push(Warning::IndicatorsNotGiven);
    }
    warnings.extend(limits.filter(|limits| !limits.is_on_a_placard()).map(Warning::UnusualLimits));
    warnings
}
