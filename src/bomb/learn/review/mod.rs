//! The review of a game's log: each bomb, its Baccarat modules, and every press of their decks.

mod mistaken_deck;
mod module;
mod press;

pub use module::{ModuleEvent, ModuleReview};
pub use press::{Cause, LoggedDeck, ReviewedPress, Wager};

use crate::bomb::{Edgework, Order, Setup};

/// What a log holds, before each module is matched with its bomb. The module never says which
/// bomb it is on.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// In the log's order, so `game` never decreases.
    pub bombs: Vec<LoggedCasing>,
    pub modules: Vec<LoggedModule>,
    /// The log says where each game begins, so no module belongs to a bomb of another.
    pub marks_games: bool,
    pub flaws: Vec<Flaw>,
}

/// A bomb's edgework, as far as the log gives it.
#[derive(Clone, Debug)]
pub struct LoggedCasing {
    /// Bombs that were played together have the same number.
    pub game: usize,
    pub edgework: Option<Edgework>,
}

#[derive(Clone, Debug)]
pub struct LoggedModule {
    pub game: usize,
    /// How many bombs had begun before its first line.
    pub bombs_before: usize,
    pub review: ModuleReview,
}

/// Something that a log lacks, or an inconsistency in it. A `u32` is a module's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The log ends in the middle of a line.
    CutOff,
    /// Some of the module's lines cannot be read.
    Garbled {
        lines: u32,
        first_line: usize,
    },
    NoModule,
    NoEdgework,
    /// The edgework gives one deck, and the module logged another.
    OtherDeck {
        module: u32,
        given: Order,
        logged: Order,
    },
    /// The module could be on another bomb of its game.
    BombUncertain(u32),
    UnfinishedRound(u32),
    LinesMissing(u32),
}

#[derive(Clone, Debug)]
pub struct Review {
    pub bombs: Vec<BombReview>,
    pub flaws: Vec<Flaw>,
}

#[derive(Clone, Debug)]
pub struct BombReview {
    game: usize,
    edgework: Option<Edgework>,
    modules: Vec<ModuleReview>,
    flaws: Vec<Flaw>,
}

impl Review {
    pub fn of(Log { bombs, modules, marks_games, mut flaws }: Log) -> Self {
        if modules.is_empty() {
            flaws.push(Flaw::NoModule);
        }
        let mut bombs: Vec<BombReview> =
            bombs.into_iter().map(|bomb| BombReview::new(bomb.game, bomb.edgework)).collect();
        // The modules of a game whose bombs the log lacks are listed as one bomb.
        let mut unlogged: Vec<BombReview> = Vec::new();
        for module in modules {
            if let Some((at, is_certain)) = find_bomb(&module, &bombs, marks_games) {
                bombs[at].add(module.review, is_certain);
            } else {
                let same_game = unlogged.pop_if(|bomb| bomb.game == module.game);
                let bomb = same_game.unwrap_or_else(|| BombReview::new(module.game, None));
                unlogged.push_mut(bomb).add(module.review, true);
            }
        }
        bombs.append(&mut unlogged);
        bombs.sort_by_key(|bomb| bomb.game);
        Self { bombs, flaws }
    }
}

/// The index of the bomb that `module` is on, and whether that is certain. Of several bombs in one
/// game, it is the one whose edgework gives the deck that the module logged.
fn find_bomb(
    module: &LoggedModule,
    bombs: &[BombReview],
    marks_games: bool,
) -> Option<(usize, bool)> {
    let same_game = bombs.partition_point(|bomb| bomb.game < module.game)
        ..bombs.partition_point(|bomb| bomb.game <= module.game);
    let fits = |at: &usize| bombs.get(*at).is_some_and(|bomb| bomb.deals(&module.review));
    let mut fitting: Vec<usize> = same_game.clone().filter(fits).collect();
    if fitting.is_empty() && !marks_games {
        let neighbors = [Some(same_game.end), same_game.start.checked_sub(1)];
        fitting.extend(neighbors.into_iter().flatten().find(fits));
    }
    let is_certain = fitting.len() == 1 || same_game.len() == 1 && fitting.is_empty();
    if fitting.is_empty() {
        fitting.extend(same_game.clone().filter(|at| bombs[*at].edgework.is_none()));
    }
    if fitting.is_empty() {
        fitting.extend(same_game);
    }
    let latest_begun = fitting.iter().rfind(|at| **at < module.bombs_before);
    Some((*latest_begun.or(fitting.first())?, is_certain))
}

impl BombReview {
    fn new(game: usize, edgework: Option<Edgework>) -> Self {
        let flaws = edgework.is_none().then_some(Flaw::NoEdgework).into_iter().collect();
        Self { game, edgework, modules: Vec::new(), flaws }
    }

    pub fn edgework(&self) -> Option<&Edgework> {
        self.edgework.as_ref()
    }

    pub fn modules(&self) -> &[ModuleReview] {
        &self.modules
    }

    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    /// The inputs for the round that `wager` was placed on, if the edgework gives its deck.
    pub fn setup(&self, wager: &Wager) -> Option<Setup> {
        let LoggedDeck { deck, color, solved } = wager.deck?;
        let setup =
            Setup { edgework: self.edgework.clone()?, limits: wager.limits?, color, solved };
        (setup.deck().order() == deck.order()).then_some(setup)
    }

    /// The first deck of `module`: as the edgework gives it, and as the module logged it.
    fn first_decks(&self, module: &ModuleReview) -> Option<(Order, Order)> {
        let LoggedDeck { deck, color, solved } = module.first_deck()?;
        let setup =
            Setup { edgework: self.edgework.clone()?, limits: module.limits()?, color, solved };
        Some((setup.deck().order(), deck.order()))
    }

    fn deals(&self, module: &ModuleReview) -> bool {
        self.first_decks(module).is_some_and(|(given, logged)| given == logged)
    }

    fn add(&mut self, review: ModuleReview, is_certain: bool) {
        let module = review.number();
        let differing = self.first_decks(&review).filter(|(given, logged)| given != logged);
        let flaws = [
            differing.map(|(given, logged)| Flaw::OtherDeck { module, given, logged }),
            (!is_certain).then_some(Flaw::BombUncertain(module)),
            review.has_gaps().then_some(Flaw::LinesMissing(module)),
            review.unfinished().map(|_| Flaw::UnfinishedRound(module)),
        ];
        self.flaws.extend(flaws.into_iter().flatten());
        self.modules.push(review);
    }
}
