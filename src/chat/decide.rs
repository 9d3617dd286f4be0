//! What a command does in the chat's current state.

use super::action::{Decision, Proposal};
use super::{
    Action, ActionKind, Chat, ChatState, Command, Module, ModuleName, Prompt, Question,
    QuestionAnswer, Reason,
};
use crate::bomb::{
    Change, Draft, Forbidden, NewDeck, Outcome, Report, Seen, Session, Status, Suspect,
};

/// All that a decision depends on besides the command.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub chat: &'a Chat,
    /// The chat's state, or the one that an earlier part of the message has led to.
    pub state: &'a ChatState,
    pub author: Option<u64>,
    /// The id for a module that the command starts.
    pub module_id: u32,
}

impl<'a> Context<'a> {
    pub fn decide(self, command: &Command) -> Decision {
        match command {
            Command::Inputs(inputs) => self.take_inputs(inputs),
            Command::Edit(edit) => self.edit(edit),
            Command::Bet(bets) => self.report(|session| session.place(*bets)).map(Into::into),
            Command::Press(report) => self.press(report),
            Command::Saw(seen) => self.saw(seen),
            &Command::Deck { deck, announced } => self.deck(deck, announced),
            &Command::Number(number) => self.number(number),
            &Command::Fix(number) => self.fix(number).map(Into::into),
            Command::Another(draft, shared) => self.another_module(draft, *shared),
            &Command::Switch(target) => self.switch(target),
            Command::New(draft) => Ok(self.new_bomb(draft).into()),
            Command::Undo => Ok(self.chat.undo()?.into()),
            &Command::Answer(answer) => pick(self.chat.question(), answer),
            Command::Several(commands) => self.several(commands),
            Command::Guesses(guesses) => self.guess(guesses),
            &Command::Ask(query) => Err(Reason::Query(query)),
            Command::Unreadable(why) => Err(Reason::Unreadable(why.clone())),
            Command::Chatter => Err(Reason::Chatter),
        }
    }

    fn session(self) -> Result<&'a Session, Reason> {
        self.state.session().ok_or(Reason::NoGame)
    }

    /// Makes one change to the current session.
    pub fn report(
        self,
        change: impl FnOnce(&mut Session) -> Result<(), Forbidden>,
    ) -> Result<Action, Reason> {
        let mut session = self.session()?.clone();
        change(&mut session).map_err(|forbidden| match forbidden {
            Forbidden::NeedsNewDeck => Reason::DeckAwaited,
            forbidden => forbidden.into(),
        })?;
        if self.state.session() == Some(&session) {
            return Err(Reason::SameInputs);
        }
        Ok(ActionKind::Report(1).leading_to(self.state.with_session(session)))
    }

    pub fn round(self, report: &Report) -> Result<Action, Reason> {
        self.report(|session| {
            let is_advised = session.placed_bet().is_none().then_some(true);
            session.press(Report { as_advised: report.as_advised.or(is_advised), ..report.clone() })
        })
    }

    fn press(self, report: &Report) -> Decision {
        let round = self.round(report);
        if !self.is_echo(report.outcome) {
            return round.map(Into::into);
        }
        let cards = report.seen.as_ref().and_then(|seen| self.add_cards(seen).ok());
        match Proposal::unsure(cards.into_iter().chain(round.clone())) {
            Some(proposal) => Ok(Proposal { prompt: Prompt::Echo, ..proposal }),
            None => round.map(Into::into),
        }
    }

    /// Whether the last action was somebody else's report of this outcome.
    fn is_echo(self, outcome: Outcome) -> bool {
        let authors = self.author.zip(self.chat.last_actor());
        let reported = match self.chat.undo_stack.back().map(|step| step.kind) {
            Some(ActionKind::Report(count)) => count.into(),
            _ => 0,
        };
        let changes = self.chat.state.session().map_or(&[][..], Session::changes);
        let is_same = |it: &Change| matches!(it, Change::Round(it) if it.outcome == outcome);
        authors.is_some_and(|(this, last)| this != last)
            && changes.iter().rev().take(reported).any(is_same)
    }

    fn add_cards(self, seen: &Seen) -> Result<Action, Reason> {
        let action = self.report(|session| session.add_cards(seen.clone()))?;
        Ok(Action { kind: ActionKind::AddCards, ..action })
    }

    /// Adds the cards to the last round if it has none. Otherwise asks whether they are a new round.
    fn saw(self, seen: &Seen) -> Decision {
        self.add_cards(seen).map(Into::into).or_else(|reason| {
            let outcomes = match seen.winner() {
                Some(winner) => self.session()?.outcome_if(winner).into_iter().collect(),
                None => vec![Outcome::Lost, Outcome::Disarmed, Outcome::BreakEven],
            };
            let round = |outcome| {
                self.round(&Report { outcome, as_advised: None, seen: Some(seen.clone()) }).ok()
            };
            Proposal::unsure(outcomes.into_iter().filter_map(round)).ok_or(reason)
        })
    }

    /// Takes a color or a count as a new deck's if the message says so, if a new deck is due, or if
    /// both are given. Otherwise a color corrects the current deck, and a count is chatter.
    pub fn deck(self, said: NewDeck, announced: bool) -> Decision {
        let NewDeck { color, solved } = said;
        if let Some(outlook) = self.state.session().map(Session::outlook) {
            let is_due = outlook.status == Status::NeedsNewDeck;
            let restates_this_deck =
                outlook.setup.solved.is_some() && color.is_some() && color == outlook.deck.color;
            if is_due || !restates_this_deck && (announced || color.is_some() && solved.is_some()) {
                let action = self.report(|session| session.announce_deck(said))?;
                let after =
                    action.state.session().and_then(|session| session.outlook().announced_deck);
                let is_news = !is_due || after != Some(outlook.announced_deck.unwrap_or_default());
                return if is_news { Ok(action.into()) } else { Err(Reason::DeckAwaited) };
            }
        }
        match color {
            Some(_) => self.decide(&Command::inputs(Draft { color, solved, ..Draft::default() })),
            None => Err(if announced { Reason::NoGame } else { Reason::Chatter }),
        }
    }

    /// A bare number is, in order of precedence: the answer to an open question, the count of solved
    /// modules that the chat asked for, or one of the offered readings.
    fn number(self, number: u32) -> Decision {
        let question = self.chat.question();
        let is_pending = question.as_ref().is_some_and(Question::is_pending);
        match pick(question, QuestionAnswer::Choice { number, question: None }) {
            Ok(choice) if is_pending => Ok(choice),
            Err(Reason::Declined) if is_pending => Err(Reason::Declined),
            choice => self
                .deck(NewDeck { color: None, solved: Some(number) }, false)
                .or_else(|reason| choice.or(Err(reason))),
        }
    }

    fn fix(self, number: usize) -> Result<Action, Reason> {
        let outlook = self.session()?.outlook();
        if outlook.announced_deck.is_some() {
            return Err(Reason::DeckAwaited);
        }
        let offered = Suspect::likeliest_corrections(&outlook.suspects);
        let correction = number.checked_sub(1).and_then(|place| offered.get(place));
        let correction = correction.ok_or(Reason::NoSuchFix)?;
        self.report(|session| session.correct(correction))
    }

    fn switch(self, target: ModuleName) -> Decision {
        let current = self.state.current_module().map(|module| module.number);
        let is_named = |module: &&Module| match target {
            ModuleName::Number(number) => module.number == number,
            ModuleName::Color(color) => module.session.setup().color == color,
            ModuleName::Limits(limits) => module.session.setup().limits == limits,
            ModuleName::Other => current != Some(module.number),
        };
        let named: Vec<&Module> = self.state.modules.iter().rev().filter(is_named).collect();
        let mut others = named.clone();
        others.retain(|module| current != Some(module.number));
        if others.iter().any(|module| !module.session.is_disarmed()) {
            others.retain(|module| !module.session.is_disarmed());
        }
        let switch = |module| ActionKind::Switch.leading_to(self.state.switched_to(module));
        Proposal::one_of(others.into_iter().map(switch)).ok_or(match named[..] {
            // With no module to go back to, "the red one" is about something else.
            _ if self.state.modules.len() <= current.iter().len() => Reason::Chatter,
            [] => Reason::NoSuchModule,
            _ => Reason::AlreadyCurrent,
        })
    }

    /// Takes the first reading of each command. A part that changes nothing is passed over.
    pub fn several(self, commands: &[Command]) -> Decision {
        let mut whole: Option<Proposal> = None;
        for command in commands {
            let state = whole.as_ref().map_or(self.state, |so_far| &so_far.actions[0].state);
            let Proposal { mut prompt, mut actions } =
                match (Context { state, ..self }).decide(command) {
                    Err(Reason::SameInputs) => continue,
                    decision => decision?,
                };
            if let Some(so_far) = whole {
                prompt = if so_far.is_sure() { prompt } else { so_far.prompt };
                actions.truncate(1);
                actions[0].kind = match (so_far.actions[0].kind, actions[0].kind) {
                    (ActionKind::Report(first), ActionKind::Report(more)) => {
                        ActionKind::Report(first + more)
                    }
                    (ActionKind::Report(_), second) | (_, second @ ActionKind::NewBomb) => second,
                    (first, _) => first,
                };
            }
            whole = Some(Proposal { prompt, actions });
        }
        whole.ok_or(Reason::SameInputs)
    }
}

/// Answers the open question. The number after its last choice means "no".
fn pick(question: Option<Question<Action>>, answer: QuestionAnswer) -> Decision {
    let is_pending = question.as_ref().is_some_and(Question::is_pending);
    let number = match answer {
        QuestionAnswer::Yes | QuestionAnswer::No if !is_pending => return Err(Reason::Chatter),
        QuestionAnswer::Yes => 1,
        QuestionAnswer::No => return Err(Reason::Declined),
        QuestionAnswer::Choice { number, question: named } => {
            let is_open =
                named.is_none_or(|named| question.as_ref().is_some_and(|it| it.number == named));
            if is_open { number as usize } else { return Err(Reason::NoSuchChoice) }
        }
    };
    let mut choices = question.map(|question| question.choices).unwrap_or_default();
    match number {
        1.. if number <= choices.len() => Ok(choices.swap_remove(number - 1).into()),
        _ if is_pending && number == choices.len() + 1 => Err(Reason::Declined),
        _ => Err(Reason::NoSuchChoice),
    }
}
