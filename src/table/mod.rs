//! A casino table in a channel: what each message does to its shoe and to its standings.
//!
//! A table adds no rule of the game. It seats each author at a [`Shoe`], changes shoes, and adds up
//! everyone's rounds across them.

mod command;
mod roster;

pub use self::command::{
    ShoeChoice, TableAct, TableCommand, TableEffect, TableQuery, TableRefusal, Unclear,
};
pub use self::roster::{MAX_PARTICIPANTS, Participant, Person, Roster};
use crate::casino::{
    CasinoArea, CasinoBets, Dealt, Decks, InsuranceAnswer, SeatName, Shoe, ShoeError, ShoeStatus,
    Source,
};
use crate::game::Area;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// Rises with every action.
    pub version: u64,
    /// How many shoes there have been, this one included.
    pub shoes: u32,
    pub shoe: Option<Shoe>,
    pub roster: Roster,
}

/// The order of the cards, in case a message begins a shoe.
#[derive(Clone, Copy, Debug)]
pub struct Shuffle {
    pub key: [u8; 32],
    /// The seed that the key stands for. A table always shows it, since it gives the cards away.
    pub seed: Option<u64>,
}

type Attempt = Result<TableAct, TableRefusal>;

impl Table {
    /// Carries out what `person` said. Only an action changes the table.
    pub fn handle(
        &mut self,
        person: &Person,
        said: &TableCommand,
        shuffle: Shuffle,
    ) -> TableEffect {
        let seat = &person.seat;
        let attempt = match said {
            TableCommand::Bet(stakes) => {
                let bets = merged(&self.bets_of(seat), stakes);
                bets.and_then(|bets| self.bet(seat, bets, shuffle))
            }
            TableCommand::Same => self.repeat_bets(seat, shuffle),
            TableCommand::Clear => self.bet(seat, CasinoBets::default(), shuffle),
            TableCommand::Deal => self.deal(),
            TableCommand::Insure(stake) => self.insure(seat, *stake),
            TableCommand::NewShoe(new) => self.change_shoe(seat, new.as_ref(), shuffle),
            TableCommand::No if self.may_insure(seat) => self.insure(seat, 0),
            TableCommand::Yes if self.may_insure(seat) => {
                return TableEffect::Unclear(Unclear::Insurance);
            }
            TableCommand::Ask(query) => return TableEffect::Answered(*query),
            TableCommand::Unclear(unclear) => return TableEffect::Unclear(unclear.clone()),
            TableCommand::No | TableCommand::Yes | TableCommand::Chatter => {
                return TableEffect::Ignored;
            }
        };
        attempt.map_or_else(TableEffect::Refused, |action| {
            self.version += 1;
            // Someone who only deals has no standing.
            if let Some(shoe) = &self.shoe
                && (shoe.seats().contains_key(seat) || self.roster.get(seat).is_some())
            {
                self.roster.note(person, self.version, shoe.seats());
            }
            TableEffect::Acted(action)
        })
    }

    /// The shoe, unless there is none or it is finished.
    pub fn shoe_in_play(&self) -> Option<&Shoe> {
        self.shoe.as_ref().filter(|shoe| shoe.status() != ShoeStatus::Finished)
    }

    /// A seat's bets for the next round.
    pub fn bets_of(&self, seat: &SeatName) -> CasinoBets {
        self.shoe.as_ref().and_then(|shoe| shoe.seats().get(seat)).cloned().unwrap_or_default()
    }

    fn may_insure(&self, seat: &SeatName) -> bool {
        let open = self.shoe.as_ref().and_then(|shoe| shoe.parts().open.as_ref());
        open.and_then(|open| open.bettors.seats.get(seat)).is_some_and(|it| it.may_insure)
    }

    fn refuse_during_round(&self) -> Result<(), TableRefusal> {
        match self.shoe.as_ref().map(Shoe::status) {
            Some(ShoeStatus::InsuranceOpen) => Err(TableRefusal::RoundInPlay),
            _ => Ok(()),
        }
    }

    /// Makes these the seat's bets. The first bet begins a shoe, as does the first after its end.
    fn bet(&mut self, seat: &SeatName, bets: CasinoBets, shuffle: Shuffle) -> Attempt {
        self.refuse_during_round()?;
        let before = self.bets_of(seat);
        if bets.is_empty() && before.is_empty() {
            return Err(TableRefusal::NothingToClear);
        }
        // The work is done on a copy, so that a refused bet neither begins a shoe nor frees a seat.
        let in_play = self.shoe_in_play().cloned();
        let begins_shoe = in_play.is_none();
        let mut shoe = in_play.unwrap_or_else(|| self.next_shoe(None, shuffle));
        let mut seated = shoe.sit(seat.clone(), bets.clone());
        if seated == Err(ShoeError::SeatsFull)
            && let Some(idle) = self.roster.longest_idle(shoe.seats())
        {
            seated = shoe.leave(&idle).and_then(|()| shoe.sit(seat.clone(), bets));
        }
        seated?;
        self.shoes += u32::from(begins_shoe);
        self.shoe = Some(shoe);
        Ok(TableAct::Bet { before, begins_shoe })
    }

    fn repeat_bets(&mut self, seat: &SeatName, shuffle: Shuffle) -> Attempt {
        self.refuse_during_round()?;
        let last = self.roster.get(seat).map(|participant| participant.last_bets.clone());
        let last = last.filter(|bets| !bets.is_empty()).ok_or(TableRefusal::NothingToRepeat)?;
        self.bet(seat, last, shuffle)
    }

    /// Deals a round, or during a pause declines the offer for all who have not answered it.
    fn deal(&mut self) -> Attempt {
        let is_paused = self.shoe_in_play().ok_or(TableRefusal::NoShoe)?.parts().open.is_some();
        self.play(|shoe| match is_paused {
            true => shoe.insure(&InsuranceAnswer::default(), &[]),
            false => shoe.deal(CasinoBets::default(), &[], true),
        })?;
        Ok(TableAct::Dealt { ends_pause: is_paused })
    }

    /// A stake of 0 declines.
    fn insure(&mut self, seat: &SeatName, stake: u32) -> Attempt {
        let offer = |table: &Self| table.shoe.as_ref()?.parts().open.as_ref()?.offer;
        let answered = offer(self).ok_or(ShoeError::NoOffer)?;
        let answer =
            InsuranceAnswer { seat: Some(seat.clone()), stake: Some(stake), after_cards: None };
        self.play(|shoe| shoe.insure(&answer, &[]))?;
        Ok(TableAct::Insured { offer: answered, stake, ends_pause: offer(self) != Some(answered) })
    }

    /// Takes a step that shows cards, and adds the round to the standings if the step finishes it.
    fn play(
        &mut self,
        step: impl FnOnce(&mut Shoe) -> Result<(), ShoeError>,
    ) -> Result<(), TableRefusal> {
        let shoe = self.shoe.as_mut().ok_or(TableRefusal::NoShoe)?;
        step(shoe)?;
        if let Some(round) = shoe.history().last().filter(|_| shoe.parts().open.is_none()) {
            self.roster.settle(round);
        }
        Ok(())
    }

    fn change_shoe(
        &mut self,
        seat: &SeatName,
        new: Option<&ShoeChoice>,
        shuffle: Shuffle,
    ) -> Attempt {
        self.refuse_during_round()?;
        let mut seats = self.shoe.iter().flat_map(Shoe::seats);
        if seats.any(|(other, bets)| other != seat && !bets.is_empty()) {
            return Err(TableRefusal::OthersHaveBets);
        }
        let returned = self.bets_of(seat);
        self.shoe = Some(self.next_shoe(new, shuffle));
        self.shoes += 1;
        Ok(TableAct::NewShoe { returned })
    }

    /// The decks and rules of the next shoe, unless someone asks for others.
    pub fn setup(&self) -> ShoeChoice {
        let of = |shoe: &Shoe| ShoeChoice { decks: shoe.decks(), rules: shoe.rules().clone() };
        self.shoe.as_ref().map_or(ShoeChoice { decks: Decks::STANDARD, rules: <_>::default() }, of)
    }

    fn next_shoe(&self, new: Option<&ShoeChoice>, shuffle: Shuffle) -> Shoe {
        let ShoeChoice { decks, rules } = new.cloned().unwrap_or_else(|| self.setup());
        let mut dealt = Dealt::shuffled(decks, shuffle.key);
        dealt.shown_seed = shuffle.seed;
        Shoe::new(Source::Dealt(dealt), rules)
    }
}

/// `bets` with these stakes set. A stake on Player takes the one on Banker off, and the reverse.
fn merged(bets: &CasinoBets, stakes: &[(CasinoArea, u32)]) -> Result<CasinoBets, TableRefusal> {
    let is_side = |area: CasinoArea| matches!(area, CasinoArea::Main(Area::Player | Area::Banker));
    let backs_side = stakes.iter().any(|&(area, dollars)| is_side(area) && dollars > 0);
    let kept = bets.placed().filter(|(area, _)| !(backs_side && is_side(*area)));
    Ok(CasinoBets::new(kept.chain(stakes.iter().copied())).map_err(ShoeError::Bet)?)
}
