/** @file The parts of the API's answers that the page reads. `/openapi.json` has them whole. */

/**
 * @typedef {'player' | 'banker'} Side
 * @typedef {Partial<Record<string, number>>} Bets Dollars, by area.
 * @typedef {{cards: string[], total: number}} Hand
 * @typedef {{player: Hand, banker: Hand, winner: Side | 'tie', natural?: boolean}} Round
 * @typedef {{code: string, detail: string}} Warning
 * @typedef {{field: string, detail: string}} FieldNote
 * @typedef {{bet: Bets, instruction: string, directions: string[], chance: number, twitch: string, round: Round | null}} Advice
 */

/**
 * @typedef {object} Understood
 * @property {string} serial
 * @property {string[]} ports
 * @property {string[]} lit_indicators
 * @property {{min: number, max: number}} limits
 * @property {string} color
 * @property {number} [solved_at_deck_change]
 * @property {number} [rounds_played]
 */

/**
 * @typedef {{understood: Understood, warnings: Warning[]}} Reading
 * @typedef {{step: string, detail: string, lines: string[]}} WorkingStep
 * @typedef {{first_card_index: number, multiplier: number | null}} Deck
 * @typedef {Advice & Reading & {deck: Deck, card_indexes: number[], steps?: WorkingStep[]}} Solution
 */

/**
 * @typedef {{label: string, text: string}} Choice
 * @typedef {FieldNote & {code: string, refused: boolean, input?: string, start?: number, end?: number, choices?: Choice[]}} TextDoubt
 * @typedef {{inputs: Partial<Understood>, needs: string[], doubts: TextDoubt[]}} TextReading
 */

/**
 * @typedef {{player?: string[], banker?: string[], totals?: Partial<Record<Side, number>>, winner?: string}} Seen
 * @typedef {'disarmed' | 'lost' | 'break_even' | 'refused'} Outcome
 * @typedef {{kind: 'round', outcome: Outcome, seen?: Seen, as_advised?: boolean}
 *   | {kind: 'deck', color: string, solved_at_deck_change: number}
 *   | {kind: 'correction'}} HistoryEntry
 * @typedef {{label: string, fields: Record<string, unknown>, chance: number}} Correction
 * @typedef {FieldNote & {corrections: Correction[]}} Suspect
 */

/**
 * Where a game stands, whether or not a session holds it yet.
 * @typedef {object} Outlook
 * @property {'ready' | 'needs_new_deck' | 'disarmed'} status
 * @property {Understood} understood
 * @property {{color: string | null, rounds_played: number | null}} deck
 * @property {Advice | null} next
 * @property {Suspect[]} suspects
 * @property {HistoryEntry[]} history
 * @property {Warning[]} warnings
 */

/** @typedef {Outlook & {id: string, version: number}} Session */

/**
 * @typedef {{seed: number, inputs: Understood, edgework: string, steps?: string[]}} PracticeBomb `steps` is missing from one that an earlier release saved.
 * @typedef {{first_wrong: {step: string, given: unknown, slip: string | null, lines: string[]} | null}} Marking
 */

/**
 * @typedef {{color: string, solved_at_deck_change: number | null, rounds_played: number}} PressedDeck The deck as it was when the defuser pressed it.
 * @typedef {object} Press
 * @property {Bets} bets
 * @property {Outcome} outcome
 * @property {string[]} causes
 * @property {Round | null} round
 * @property {string} reason
 * @property {PressedDeck | null} deck
 * @property {Understood | null} inputs
 */

/**
 * @typedef {object} LoggedModule
 * @property {number} number
 * @property {Understood['limits'] | null} limits
 * @property {string | null} color
 * @property {boolean} disarmed
 * @property {number} strikes
 * @property {Press[]} presses
 * @property {{misstacked: boolean, detail: string, deck: PressedDeck | null} | null} unfinished
 */

/**
 * @typedef {{edgework: Pick<Understood, 'serial' | 'ports' | 'lit_indicators'> | null, warnings: Warning[], modules: LoggedModule[]}} LoggedBomb
 * @typedef {{bombs: LoggedBomb[], warnings: Warning[]}} Review
 */

/**
 * @typedef {{banker: 'commission' | 'half_on_six' | 'ez', tie_pays: number, pair_pays: number, side_bets: string[]}} Rules
 * @typedef {{probability: Record<string, number>, expected_value: Record<string, number>}} Odds
 * @typedef {{after_cards: number, side: Side, pays: number, wins_on_tie: boolean}} InsuranceTerms
 * @typedef {InsuranceTerms & {probability: number, expected_value: number, offer_number: number}} Offer
 * @typedef {{bets: Bets, cards: string[], insurance_bought: (InsuranceTerms & {stake: number, net_cents?: number})[]}} Stakes
 * @typedef {{bets: Bets, settlement: Record<string, number>, net_cents: number}} Settlement
 * @typedef {Settlement & (Stakes & {status: 'complete', round: Round} | {status: 'winner_only', winner: Round['winner']})} SettledRound
 * @typedef {Stakes & {status: 'needs_card', player: Hand, banker: Hand, next_card_to: Side, insurance_offers: Offer[]}} OpenRound
 * @typedef {{column: number, row: number, winner?: string, color?: string, ties?: number, player_pair?: boolean, banker_pair?: boolean}} RoadMark
 * @typedef {Record<string, RoadMark[]> & {next: Record<Side, Record<string, string | null>>}} Roads
 * @typedef {{name: string, label: string, description: string, pays: {pays: number}[] | null, probability: number, expected_value: number}} SideBet
 */

/**
 * @typedef {object} Shoe
 * @property {string} id
 * @property {number} version
 * @property {'ready' | 'needs_card' | 'insurance_open' | 'finished'} status
 * @property {boolean} [tracked]
 * @property {number} decks
 * @property {string} [seed]
 * @property {Rules} rules
 * @property {number} cards_left
 * @property {boolean} cut_card_out
 * @property {SettledRound | OpenRound | null} last_round
 * @property {SettledRound[]} history
 * @property {number} net_cents
 * @property {Odds | null} odds
 */

export {};
