//! Checks the edgework against the deck that the module logged. The module's own lines win,
//! since there will always be a mod whose widgets the reader does not know.

use crate::bomb::learn::ModuleEvent;
use crate::bomb::{
    Color, Column, Draft, Edgework, Indicator, Limits, Note, NoteKind, Order, Setup,
};
use crate::parse::{Doubt, DoubtKind};

/// What a module logged of one deck. Any of its lines may be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoggedShuffle {
    limits: Option<Limits>,
    /// The color, and the modules solved when the deck appeared.
    deck: Option<(Color, u32)>,
    first_index: Option<u8>,
    /// The inner `None` is an unshuffled deck's.
    multiplier: Option<Option<u8>>,
}

impl LoggedShuffle {
    /// Takes a module's events until one deck is described.
    pub(super) fn take(&mut self, event: ModuleEvent) {
        match event {
            _ if self.multiplier.is_some() => {}
            ModuleEvent::Limits(limits) => self.limits = Some(limits),
            ModuleEvent::NewDeck { color, solved } => {
                (self.deck, self.first_index) = (Some((color, solved)), None)
            }
            ModuleEvent::FirstIndex(index) => self.first_index = Some(index),
            ModuleEvent::Multiplier(by) => self.multiplier = Some(Some(by)),
            ModuleEvent::Unshuffled => self.multiplier = Some(None),
            ModuleEvent::Bet(_)
            | ModuleEvent::Misstacked
            | ModuleEvent::Card(_)
            | ModuleEvent::Ended(_) => {}
        }
    }

    /// If the edgework gives another deck than the logged one, adds the fewest widgets that make them
    /// agree, and returns a warning. If no missing widget explains it, returns a refusal.
    pub fn follow(self, draft: &mut Draft) -> Option<Doubt> {
        self.first_index.or(self.multiplier.map(|_| 0))?;
        let (color, solved) =
            self.deck.map_or((draft.color, draft.solved), |(color, at)| (Some(color), Some(at)));
        let limits = self.limits.or(draft.limits);
        let setup = Draft { limits, color, solved, ..draft.clone() }.complete()?;
        let fits = |edgework: &Edgework| {
            self.describes(Setup { edgework: edgework.clone(), ..setup.clone() }.deck().order())
        };
        if fits(&setup.edgework) {
            return None;
        }
        let Some((edgework, added)) = additions(&setup.edgework).find(|(it, _)| fits(it)) else {
            return Some(DoubtKind::OtherDeck.into());
        };
        (draft.ports, draft.lit) = (Some(edgework.ports), edgework.lit);
        draft.notes.push(Note { kind: NoteKind::FollowsLog, text: added.clone() });
        Some(Doubt::new(NoteKind::FollowsLog, &added))
    }

    fn describes(self, order: Order) -> bool {
        self.first_index.is_none_or(|index| index == order.first_index())
            && self.multiplier.is_none_or(|by| by == order.multiplier())
    }
}

/// The edgework with a lit BOB, with more of one port, or with both, smallest additions first. Each
/// comes with what was added, spelled as a player would type it.
fn additions(edgework: &Edgework) -> impl Iterator<Item = (Edgework, String)> {
    let most = Column::all().map(|column| edgework.ports.count(column.port())).max().unwrap_or(0);
    let counts = (0..=(most + 1).clamp(9, 20))
        .flat_map(|count| Column::all().map(move |it| (count, it.port())));
    counts.flat_map(|more| [(more, false), (more, true)]).filter_map(|((count, port), with_bob)| {
        let mut edgework = Edgework {
            ports: edgework.ports.with(port, count.into())?,
            notes: Vec::new(),
            ..edgework.clone()
        };
        let mut added = Vec::from_iter((count > 0).then(|| format!("{count} {}", port.label())));
        if with_bob {
            let lit = edgework.lit.get_or_insert_default();
            let place = lit.binary_search(&Indicator::new("BOB")?).err()?;
            lit.insert(place, Indicator::new("BOB")?);
            added.push("lit BOB".into());
        }
        Some((edgework, added.join(", ")))
    })
}
