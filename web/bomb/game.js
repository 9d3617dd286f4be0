/** @file The Bomb tab: joins the controls to the actions, and draws each new state. */

/** @import { HistoryEntry } from '../common/replies.js' */
/** @import { Phase, State, Step } from './state.js' */
/** @import { RoundReport } from './struck.js' */

import { TYPING_PAUSE_MS, newKey } from '../common/api.js';
import { copy } from '../common/clipboard.js';
import { byId, onPress, setText } from '../common/dom.js';
import * as actions from './actions.js';
import { buildAnswer, drawAnswer, reveal } from './answer.js';
import { addPort } from './doubts.js';
import { buildForm, drawForm, goTo } from './form.js';
import { describeEntry } from './history.js';
import { fieldsOf } from './inputs.js';
import { forgetQuery, linkTo, linkedQuery } from './link.js';
import { askForDeck, buildNewDeck, drawNewDeck } from './new-deck.js';
import { buildQuestions } from './questions.js';
import { loadState, saveState } from './saved.js';
import { phaseOf } from './state.js';
import { askForCards, askForCardsAgain, buildStruck, drawStruck } from './struck.js';
import { keepInSync } from './sync.js';

const TAPPING_PAUSE_MS = 120;

let state = loadState();

/** @type {((phase: Phase) => boolean) | null} Whether to scroll to the answer that is on its way. */
let shouldReveal = null;

const update = keepInSync(state, (next) => {
  state = next;
  const phase = phaseOf(state);
  saveState(state);
  if (!state.link || state.game || state.step) forgetQuery();
  drawForm(state);
  drawAnswer(state, phase);
  drawStruck(phase);
  drawNewDeck(phase);
  if (!shouldReveal || phase.kind === 'waiting' || phase.kind === 'sending') return;
  // An open dialog means that a refused step is still being edited.
  if (document.querySelector('dialog[open]')) return;
  if (shouldReveal(phase) && !byId('module').hidden) reveal();
  shouldReveal = null;
});

/** @param {(state: State) => State} action */
function actAndReveal(action) {
  shouldReveal = () => true;
  update(action);
}

/**
 * @param {(state: State) => State} action
 * @param {string} field Where the player goes on.
 */
function actAndGoTo(action, field) {
  shouldReveal = null;
  update(action);
  goTo(field);
}

/** @param {Omit<Step, 'key' | 'tries'>} step */
const report = (step) => actAndReveal((before) => actions.report(before, { ...step, key: newKey() }));

/** @param {HistoryEntry} entry */
function record(entry) {
  const { kind, ...body } = entry;
  report({ kind, body, label: describeEntry(entry) });
}

function outlook() {
  const phase = phaseOf(state);
  return phase.kind === 'answered' ? phase.outlook : null;
}

function newBomb() {
  actAndGoTo(actions.newBomb, 'serial');
  scrollTo(0, 0);
}

/**
 * The button that was pressed goes with its question, so the focus moves on to what is left to do.
 * @param {(state: State) => State} action
 */
function answerQuestion(action) {
  const isInForm = byId('inputs').contains(document.activeElement);
  shouldReveal = ({ kind }) => {
    if (kind === 'answered') return true;
    const next = byId(isInForm ? 'inputs' : 'answer').querySelector('.answers button');
    if (next instanceof HTMLElement) next.focus();
    else if (kind === 'incomplete') goTo(['serial', 'ports', 'limits', 'color'].find((field) => !(field in fieldsOf(state.inputs))) ?? '');
    return false;
  };
  update(action);
}

function changeStep() {
  if (state.step?.kind === 'round') askForCardsAgain(/** @type {RoundReport} */ (state.step.body), state.game?.session?.next?.bet ?? {});
  else askForDeck(state.game?.session?.deck.color ?? null);
}

function showFault() {
  const phase = phaseOf(state);
  goTo(phase.kind === 'faulty' ? phase.field : state.failure?.errors[0]?.field ?? '');
}

/**
 * @param {string} what
 * @param {string} text
 */
async function copyOut(what, text) {
  setText('copied', await copy(text) ? `${what} copied.` : `This browser would not copy it: ${text}`);
}

function listen() {
  buildForm({
    onEdit(change, how) {
      // The color is the form's last question, so a tap that completes it means "done".
      const isLast = how === 'tapped' && 'color' in change && phaseOf(state).kind === 'incomplete';
      shouldReveal = isLast ? ({ kind }) => kind !== 'incomplete' : null;
      update((before) => actions.edit(before, change), how === 'typed' ? TYPING_PAUSE_MS : TAPPING_PAUSE_MS);
    },
    onAddPort: (port) => update((before) => addPort(before, port), TAPPING_PAUSE_MS),
    onPaste(text, isTyped) {
      shouldReveal = null;
      update((before) => actions.pasteText(before, text), isTyped ? TYPING_PAUSE_MS : 0);
    },
    onMode: (mode) => update((before) => ({ ...before, mode })),
  });
  buildAnswer({
    onCorrection: ({ label, fields }) => report({ kind: 'correction', body: fields, label }),
    onCheck: (field) => actAndGoTo((before) => ({ ...before, mode: 'tap' }), field),
    onOffer(offer) {
      if (offer === 'restart-link') actAndReveal((before) => actions.followLink(before, before.link?.text ?? ''));
      else report(offer);
    },
  });
  buildQuestions(answerQuestion);
  buildStruck((round) => record({ kind: 'round', ...round }));
  buildNewDeck((deck) => record({ kind: 'deck', ...deck }));

  onPress('solved', () => record({ kind: 'round', outcome: 'disarmed', as_advised: true }));
  onPress('struck', () => askForCards('lost', outlook()?.next?.bet ?? {}));
  onPress('broke-even', () => askForCards('break_even', outlook()?.next?.bet ?? {}));
  // A wrong chip is the usual cause of a refusal, so the placard is doubted only on the player's word.
  onPress('refused', () => record({ kind: 'round', outcome: 'refused' }));
  onPress('refused-as-advised', () => record({ kind: 'round', outcome: 'refused', as_advised: true }));
  onPress('deck-changed', () => askForDeck(outlook()?.deck.color ?? null));
  onPress('undo', () => report({ kind: 'undo', body: {}, label: 'Undo' }));
  onPress('new-bomb', newBomb);
  onPress('next-bomb', newBomb);
  onPress('same-bomb', () => actAndGoTo(actions.sameBomb, 'limits'));
  onPress('go-back', () => actAndReveal(actions.goBack));
  onPress('retry', () => actAndReveal(actions.tryAgain));
  onPress('withdraw', () => actAndReveal(actions.withdrawStep));
  onPress('discard', () => actAndReveal(actions.discardEdit));
  onPress('another-bomb', () => answerQuestion(actions.anotherBomb));
  onPress('keep-bomb', () => answerQuestion(actions.keepBomb));
  onPress('change-step', changeStep);
  onPress('show-fault', showFault);
  onPress('copy-twitch', () => copyOut('Command', outlook()?.next?.twitch ?? ''));
  onPress('copy-link', () => copyOut('Link', linkTo(state)));
  // The page must not scroll away from a finger that has gone back to the form.
  byId('inputs').addEventListener('pointerdown', () => { shouldReveal = null; });
  addEventListener('online', () => state.failure?.status === 0 && update(actions.tryAgain));
}

export function openBomb() {
  listen();
  const query = linkedQuery();
  shouldReveal = ({ kind }) => kind !== 'incomplete' || !!state.notice;
  update((saved) => (query ? actions.openLink(saved, query) : { ...saved, notice: saved.notice?.offer === 'restart-link' ? null : saved.notice }));
}
