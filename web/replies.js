/** @file The parts of the API's answers that the page reads. `/openapi.json` has them whole. */

/**
 * @typedef {'player' | 'banker'} Side
 * @typedef {Side | 'tie' | 'player_pair' | 'banker_pair'} Area
 * @typedef {Partial<Record<Area, number>>} Bets
 * @typedef {{cards: string[], total: number}} Hand
 * @typedef {{player: Hand, banker: Hand, winner: Side | 'tie'}} Round
 * @typedef {{code: string, detail: string}} Warning
 * @typedef {{field: string, detail: string}} FieldNote
 * @typedef {{bet: Bets, instruction: string, twitch: string, round: Round | null}} Advice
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
 * @typedef {Advice & Reading & {steps?: {detail: string}[]}} Solution
 */

/**
 * Where a game stands, whether or not a session holds it yet.
 * @typedef {object} Outlook
 * @property {'ready' | 'needs_new_deck' | 'disarmed'} status
 * @property {Understood} understood
 * @property {{color: string | null, rounds_played: number | null}} deck
 * @property {Advice | null} next
 * @property {FieldNote[]} suspects
 * @property {{kind: string}[]} history
 * @property {Warning[]} warnings
 */

/** @typedef {Outlook & {id: string, version: number}} Session */

/**
 * @typedef {{probability: Record<Area, number>, expected_value: Record<Area, number>}} Odds
 * @typedef {{side: Side, pays: number, wins_on_tie: boolean, probability: number, expected_value: number}} Offer
 * @typedef {{status: 'complete', round: Round, settlement: Record<string, number>, net_cents: number}} SettledRound
 * @typedef {{status: 'needs_card', player: Hand, banker: Hand, bets: Bets, insurance_offers: Offer[]}} OpenRound
 */

/**
 * @typedef {object} Shoe
 * @property {string} id
 * @property {number} version
 * @property {'ready' | 'insurance_open' | 'finished'} status
 * @property {number} decks
 * @property {number} cards_left
 * @property {boolean} cut_card_out
 * @property {SettledRound | OpenRound | null} last_round
 * @property {SettledRound[]} history
 * @property {number} net_cents
 * @property {Odds | null} odds
 */

export {};
