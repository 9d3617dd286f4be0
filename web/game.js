/**
 * @file The Bomb tab's game. Until the first round is reported, `/v1/solve` answers each edit and
 * the service keeps nothing. From then on a session holds the game, and an edit corrects it.
 */

/** @import { Problem } from './api.js' */
/** @import { Inputs } from './inputs.js' */
/** @import { Outlook, Reading, Session, Solution } from './replies.js' */

import { notify, reveal, showNoBet, showOutlook } from './answer.js';
import { asProblem, call } from './api.js';
import { byId, setText } from './dom.js';
import * as form from './form.js';
import { alone, onStep } from './gate.js';
import {
  BLANK, describeEdgework, edgeworkFrom, fieldsOf, inputsFrom, missingFrom, withStandIns,
} from './inputs.js';
import { forgetQuery, linkTo, linkedQuery, readLink } from './link.js';
import { askForDeck } from './new-deck.js';
import { load, save } from './storage.js';
import { askForCards } from './struck.js';

/**
 * Tells the session of a step. It closes `dialog`, unless it returns a problem to show there.
 * @typedef {(step: 'rounds' | 'decks' | 'undo', body?: object, dialog?: HTMLDialogElement) => Promise<Problem | null>} Report
 */

const TYPING_PAUSE_MS = 300;
const TAPPING_PAUSE_MS = 120;

/** @type {Inputs} */
let inputs = BLANK;

/** @type {{session: Session, inputs: Inputs} | null} The session, and the inputs that say the same. */
let game = null;

/** The query of the link that the inputs came from, until they are edited. */
let link = '';

/** Rises whenever the answers still on their way stop being wanted. */
let turn = 0;

/** @type {Promise<unknown>} Corrections go in turn, since each needs the version of the last. */
let corrections = Promise.resolve();

/** What Try again does. */
let retry = () => {};

/** Starts a turn, and returns a test of whether it is still the latest. */
function nextTurn() {
  const mine = ++turn;
  return () => mine === turn;
}

function remember() {
  save('game', { inputs: game?.inputs ?? inputs, id: game?.session.id, link });
  byId('in-game').hidden = !game || game.session.status === 'disarmed';
}

/** @param {Inputs} next */
function setInputs(next) {
  inputs = next;
  form.draw(inputs);
}

/**
 * Says how pasted text was read, and taps the same in, ready for a correction.
 * @param {Reading} reading
 */
function echoPaste(reading) {
  if (inputs.mode !== 'paste') return;
  setInputs({ ...inputs, ...edgeworkFrom(reading) });
  form.showReading(describeEdgework(inputs));
}

/** @param {Outlook} outlook */
function show(outlook) {
  echoPaste(outlook);
  if (game) game.inputs = inputs;
  form.showErrors(null);
  showOutlook(outlook, linkTo(link && !game ? link : fieldsOf(inputs)));
  remember();
}

/** @param {Solution} solution */
function showSolution(solution) {
  const { understood, warnings } = solution;
  const deck = { color: understood.color, rounds_played: understood.rounds_played ?? 0 };
  show({ status: 'ready', understood, warnings, deck, next: solution, suspects: [], history: [] });
}

/**
 * Shows a session, and makes the form say what it does.
 * @param {Session} session
 */
function adopt(session) {
  const next = inputsFrom(inputs, session);
  // After an undo, or a change from another tab, the pasted text may no longer be the session's.
  const pasteHolds = describeEdgework(next) === describeEdgework(inputs) && inputs.edgework === (game?.inputs ?? inputs).edgework;
  setInputs(pasteHolds ? next : { ...next, mode: 'tap' });
  game = { session, inputs };
  show(session);
}

/**
 * Deals with a session that has moved on or expired.
 * @param {Problem} problem
 * @returns {Promise<boolean>} Whether that was the problem.
 */
async function recover(problem) {
  if (problem.session) {
    nextTurn();
    adopt(problem.session);
    notify('This game had already moved on, from another tab or an earlier tap. This is where it stands.');
  } else if (problem.isGone) {
    game = null;
    link = '';
    remember();
    notify('This game has expired, and its last step may be missing. The bet now comes from the inputs alone: check them and the round, or start a new bomb.');
    await refresh(nextTurn());
  }
  return !!problem.session || problem.isGone;
}

/**
 * @param {Problem} problem
 * @param {() => void} again
 */
function showFailure(problem, again) {
  retry = again;
  form.showErrors(problem);
  const faults = problem.errors.map(({ detail }) => detail).join(' ');
  showNoBet(faults ? 'Check the inputs' : 'No answer', faults || problem.message, { retry: !faults, discard: !!game });
}

/**
 * Sends the inputs to the session, unless it has them already.
 * @param {() => boolean} isLatest
 */
async function correct(isLatest) {
  const playing = game;
  if (!playing || !isLatest()) return;
  const sent = inputs;
  const fields = fieldsOf(sent);
  if (JSON.stringify(fields) === JSON.stringify(fieldsOf(playing.inputs))) return;
  // A correction keeps what it does not name, so whatever was taken away has to be said.
  const { id, version, understood } = playing.session;
  if (understood.solved_at_deck_change) fields.solved_at_deck_change ??= '0';
  if (understood.rounds_played) fields.rounds_played ??= '0';
  playing.session = await call('PATCH', `sessions/${id}`, fields, version);
  playing.inputs = sent;
}

/**
 * Brings the answer up to date with the inputs.
 * @param {() => boolean} isLatest
 */
async function refresh(isLatest) {
  if (!isLatest()) return;
  const fields = fieldsOf(inputs);
  try {
    if (showMissing()) {
      const reading = fields.edgework || fields.serial ? await call('POST', 'solve', withStandIns(fields)) : null;
      if (!isLatest()) return;
      form.showErrors(null);
      if (reading) echoPaste(reading);
    } else if (game) {
      const done = corrections.then(() => correct(isLatest));
      corrections = done.catch(() => {});
      await done;
      if (isLatest()) show(game.session);
    } else {
      const solution = await call('POST', 'solve', fields);
      if (isLatest()) showSolution(solution);
    }
  } catch (error) {
    const problem = asProblem(error);
    if (isLatest() && !await recover(problem)) showFailure(problem, () => refresh(nextTurn()));
  }
}

/** Takes the bet away, and returns whether inputs are missing. */
function showMissing() {
  const missing = missingFrom(inputs);
  if (missing.length) showNoBet('No bet yet', `Still needed: ${missing.join(', ')}.`, { discard: !!game });
  else showNoBet('Working it out…', '');
  return missing.length > 0;
}

/** @type {Report} */
const report = (step, body, dialog) => alone(async () => {
  const isLatest = nextTurn();
  form.lock(true);
  try {
    if (!game) {
      // The link goes as it came, so that the session warns of the same things.
      const session = await (link ? call('POST', `sessions?${link}`) : call('POST', 'sessions', fieldsOf(inputs)));
      if (!isLatest()) return null;
      game = { session, inputs };
      forgetQuery();
      remember();
    }
    const session = await call('POST', `sessions/${game.session.id}/${step}`, body, game.session.version);
    if (!isLatest()) return null;
    notify('');
    adopt(session);
  } catch (error) {
    const problem = asProblem(error);
    if (!isLatest()) return null;
    // A 409 carries the session too, but one that has not moved: its own words say what is wrong.
    if (problem.status === 409 || !await recover(problem)) return problem;
  } finally {
    form.lock(false);
  }
  dialog?.close();
  reveal();
  return null;
});

/**
 * @param {'rounds' | 'undo'} step
 * @param {object} [body]
 */
async function reportAtOnce(step, body) {
  setText('step-error', '');
  const problem = await report(step, body);
  if (problem) setText('step-error', `That was not confirmed. ${problem.message}`);
}

/** @param {Inputs} kept */
function startOver(kept) {
  game = null;
  link = '';
  forgetQuery();
  notify('');
  form.lock(false);
  form.showReading('');
  setInputs(kept);
  remember();
  refresh(nextTurn());
  byId('answer').style.minHeight = '';
}

function newBomb() {
  startOver({ ...BLANK, mode: inputs.mode });
  form.goTo('serial');
  scrollTo(0, 0);
}

/**
 * Loads what the page opens on, with the form locked until it is there.
 * @param {(isLatest: () => boolean) => Promise<void>} work
 */
async function open(work) {
  const isLatest = nextTurn();
  form.lock(true);
  showNoBet('Working it out…', '');
  try {
    await work(isLatest);
    form.lock(false);
  } catch (error) {
    const problem = asProblem(error);
    if (!isLatest()) return;
    if (await recover(problem)) form.lock(false);
    else showFailure(problem, () => open(work));
  }
  if (missingFrom(inputs).length === 0 || byId('notice').textContent || !byId('retry').hidden) reveal();
}

/**
 * @param {string} query
 * @param {() => boolean} isLatest
 */
async function followLink(query, isLatest) {
  const { inputs: linked, solution, unused } = await readLink(query);
  if (!isLatest()) return;
  game = null;
  link = solution ? query : '';
  notify('');
  setInputs(linked);
  if (solution) return showSolution(solution);
  if (unused.length === 0) return refresh(isLatest);
  const run = () => {
    startOver(inputs);
    reveal();
  };
  notify(`Part of the link could not be used. ${unused.join(' ')}`, { label: 'Go on without it', run });
  showNoBet('Check the inputs', 'The form holds the rest of the link.');
}

/**
 * The same link, opened again, goes back to the game that it began: its own bet is rounds old.
 * @param {string} query
 * @param {string} id
 * @param {() => boolean} isLatest
 */
async function rejoinLink(query, id, isLatest) {
  /** @type {Session | null} */
  const session = await call('GET', `sessions/${id}`).catch((error) => {
    if (asProblem(error).isGone) return null;
    throw error;
  });
  if (!session || session.status === 'disarmed') return followLink(query, isLatest);
  if (!isLatest()) return;
  forgetQuery();
  adopt(session);
  const run = () => open((isStillLatest) => followLink(query, isStillLatest));
  notify('This is the game that you began from this link.', { label: 'Start the link afresh', run });
}

export function startGame() {
  /** @type {{inputs?: Inputs, id?: string, link?: string}} */
  const { inputs: saved, id, link: savedLink = '' } = load('game') ?? {};
  const query = linkedQuery();
  const isAnotherLink = query !== '' && query !== savedLink;
  setInputs(isAnotherLink ? BLANK : { ...BLANK, ...saved });
  link = isAnotherLink ? '' : savedLink;
  open(async (isLatest) => {
    if (query && id && !isAnotherLink) return rejoinLink(query, id, isLatest);
    if (query || (link && !id)) return followLink(query || link, isLatest);
    if (!id) return refresh(isLatest);
    const session = await call('GET', `sessions/${id}`);
    if (isLatest()) adopt(session);
  });
}

form.onEdit((edited, { typed, tappedColor }) => {
  const wasMissing = missingFrom(inputs).length > 0;
  // A disarmed module has nothing left to correct: this is the next one, on its first deck.
  const isNext = game?.session.status === 'disarmed';
  if (isNext) game = null;
  if (edited.edgework !== inputs.edgework) form.showReading('');
  link = '';
  forgetQuery();
  setInputs(isNext ? { ...edited, solved: '', rounds: '' } : edited);
  remember();
  showMissing();
  const isLatest = nextTurn();
  setTimeout(async () => {
    await refresh(isLatest);
    // The color is the form's last question, so a tap that completes it means "done".
    if (isLatest() && tappedColor && wasMissing && !byId('outlook').hidden) reveal();
  }, typed ? TYPING_PAUSE_MS : TAPPING_PAUSE_MS);
});

onStep('solved', () => reportAtOnce('rounds', { outcome: 'disarmed' }));
onStep('refused', () => reportAtOnce('rounds', { outcome: 'refused' }));
onStep('undo', () => reportAtOnce('undo'));
onStep('struck', () => askForCards(report));
onStep('deck-changed', () => askForDeck(report, game ? game.session.deck.color : inputs.color));
onStep('next-bomb', newBomb);
onStep('same-bomb', () => {
  const doubts = game?.session.suspects.filter(({ field }) => form.EDGEWORK_FIELDS.includes(field)) ?? [];
  startOver({ ...inputs, min: '', max: '', color: '', solved: '', rounds: '' });
  // Edgework that was misread at the last table would cost another strike at this one.
  if (doubts.length) notify(`The last table put this edgework in doubt. ${doubts.map(({ detail }) => detail).join(' ')}`);
  form.goTo('limits');
});
byId('new-bomb').addEventListener('click', newBomb);
byId('retry').addEventListener('click', () => {
  retry();
  reveal();
});
byId('discard').addEventListener('click', async () => {
  if (game) setInputs(game.inputs);
  await refresh(nextTurn());
  reveal();
});
