/** @file The Bomb tab's answer, drawn from the state: the bet, or why there is none. */

/** @import { Advice, Outlook } from '../common/replies.js' */
/** @import { Notice, Phase, State } from './state.js' */
/** @import { SuspectListeners } from './suspects.js' */

import { hands } from '../common/cards.js';
import { button, byId, fill, find, make, setItems, setList, setText, show } from '../common/dom.js';
import { betText, chipsFor, drawBets, feltAreas, placed, stakeText } from '../common/felt.js';
import { counted, roughPercent, withoutFieldNames } from '../common/words.js';
import { describeEntry } from './history.js';
import { describe, inputsFrom } from './inputs.js';
import { linkTo } from './link.js';
import { drawDoubts } from './questions.js';
import { drawSuspects } from './suspects.js';
import { drawWorking, followsInputs } from './working.js';

const WITHOUT_BET = {
  needs_new_deck: ['New deck', 'This deck is spent. Note how many modules are solved as it changes color, then tap Deck changed.'],
  disarmed: ['Disarmed', 'The module is solved.'],
};

const MISREAD = 'Something on the bomb was misread. This bet allows for that.';

/** Longer text does not fit the bar at the foot of a phone. */
const BET_BAR_LENGTH = 80;

const panel = byId('answer');
const betBar = byId('bet-bar');

/** @typedef {SuspectListeners & {onOffer: (offer: NonNullable<Notice['offer']>) => void}} AnswerListeners */

/** @type {AnswerListeners} */
let listeners;

/** Scrolls the answer into view, and gives it the focus. */
export function reveal() {
  panel.focus({ preventScroll: true });
  const isBeside = panel.offsetTop === byId('module').offsetTop;
  if (isBeside) scrollTo(0, 0);
  else panel.scrollIntoView();
}

/**
 * @param {Phase} phase
 * @returns {string[]} A headline and a sentence.
 */
function wordsFor(phase) {
  switch (phase.kind) {
    case 'answered': {
      const { status, next } = phase.outlook;
      return status === 'ready' ? ['', next?.instruction ?? ''] : WITHOUT_BET[status];
    }
    case 'sending':
      return ['Sending…', `${phase.step.label}.`];
    case 'unconfirmed':
      return [phase.problem.isRefusal ? 'Not recorded' : 'Not confirmed', `${phase.step.label}. ${phase.problem.message}`];
    case 'failed':
      return [phase.problem.errors.length ? 'Check the inputs' : 'No answer', phase.problem.message];
    case 'faulty':
      return ['Check the inputs', phase.reason];
    case 'doubted':
      return ['Check the inputs', 'No bet until the doubts are settled.'];
    case 'another-bomb':
      return ['Another bomb?', 'This is not the serial number of the last bet. Is it another bomb, or was that one misread?'];
    case 'incomplete':
      return ['No bet yet', `Still needed: ${phase.missing.join(', ')}.`];
    case 'waiting':
      return ['Working it out…', ''];
  }
}

/** @param {State} state */
function drawNotice({ notice }) {
  fill('notice', notice, () => {
    if (!notice) return [];
    const { text, offer } = notice;
    if (!offer) return [text];
    return [text, button(offer === 'restart-link' ? 'Start the link afresh' : 'Record it as well', () => listeners.onOffer(offer))];
  });
}

/**
 * @param {State} state
 * @param {Phase} phase
 */
function drawRemedies({ game, step, failure }, { kind }) {
  const isRefusal = failure?.isRefusal;
  show('retry', failure && !isRefusal);
  show('change-step', step && isRefusal && step.kind !== 'correction');
  show('withdraw', kind === 'unconfirmed');
  show('show-fault', kind === 'faulty' || (kind === 'failed' && isRefusal));
  for (const id of ['another-bomb', 'keep-bomb']) show(id, kind === 'another-bomb');
  show('discard', game?.session && game.edited.length > 0 && ['failed', 'faulty', 'doubted', 'another-bomb', 'incomplete'].includes(kind));
}

/** @param {Advice | null} advice */
function drawTable(advice) {
  drawBets(byId('felt'), advice?.bet ?? {}, chipsFor);
  byId('felt').setAttribute('aria-label', advice ? `The table, with ${betText(advice.bet)}` : 'An empty table');
  fill('hands', advice?.round, (round) => (round ? hands(round) : []));
  setList('directions', advice?.directions ?? []);
  setText('twitch', advice?.twitch ?? '');
  show('twitch-row', advice);
}

/**
 * @param {State} state
 * @param {Outlook} outlook
 */
function drawOutlook(state, outlook) {
  const { game } = state;
  const { status, history, suspects, next } = outlook;
  const last = history.at(-1);
  for (const id of ['solved', 'struck', 'refused', 'broke-even']) show(id, status === 'ready');
  for (const id of ['next-bomb', 'same-bomb']) show(id, status === 'disarmed');
  show('deck-changed', status !== 'disarmed');
  show('refused-as-advised', last?.kind === 'round' && last.outcome === 'refused' && !last.as_advised);
  byId('deck-changed').classList.toggle('primary', status === 'needs_new_deck');
  find('undo', HTMLButtonElement).disabled = !last || game?.status === 'expired';
  drawSuspects(game?.status === 'expired' ? [] : suspects, listeners);
  show('recorded', last);
  setList('history', history.map(describeEntry));
  setItems('understood', describe(inputsFrom(outlook)));
  // A link holds inputs and no cards, so it cannot reproduce a bet that was inferred from the cards seen.
  show('copy-link', next && followsInputs(outlook) && linkTo(state));
}

/**
 * @param {State} state
 * @param {Phase} phase
 */
export function drawAnswer(state, phase) {
  const outlook = phase.kind === 'answered' ? phase.outlook : null;
  const advice = outlook?.next ?? null;
  const [title, sentence] = wordsFor(phase);
  const stakes = placed(advice?.bet ?? {});
  const chance = advice?.chance ?? 1;
  const isInPlay = !!outlook && outlook.status !== 'disarmed';
  const doubts = isInPlay || phase.kind === 'doubted' ? state.doubts : [];
  // Warnings that would repeat the chance beside the bet, or a doubt that is listed, are left out.
  const warnings = (isInPlay ? outlook.warnings : []).filter(({ code }) => code !== 'bet_uncertain')
    .map(({ code, detail }) => (code === 'edgework_in_doubt' && advice ? MISREAD : withoutFieldNames(detail)))
    .filter((warning) => !doubts.some(({ detail }) => detail === warning));
  const cautions = isInPlay ? doubts.length + warnings.length : 0;
  const place = [
    outlook?.deck.color && `${outlook.deck.color} deck`,
    advice && typeof outlook?.deck.rounds_played === 'number' && `round ${outlook.deck.rounds_played + 1}`,
  ];

  // A page that shrank would scroll, and move the form under the player's finger.
  panel.style.minHeight = outlook || !state.inputs.serial ? '' : `${panel.offsetHeight}px`;
  panel.dataset.phase = phase.kind;
  drawNotice(state);
  drawDoubts('warnings', state, doubts, warnings);
  setText('deck-and-round', place.filter(Boolean).join(' · '));
  fill('headline', [stakes, title], () => (advice
    ? stakes.map((stake) => make('span', { 'data-side': stake.area }, stakeText(stake), ' '))
    : [outlook ? make('span', {}, title) : title]));
  setText('chance', chance < 1 ? `${roughPercent(chance)} chance to disarm` : '');
  setText('instruction', sentence);
  drawRemedies(state, phase);
  drawTable(advice);
  show('module-table', advice || !outlook);
  // After a strike, the corrections and the buttons need the first screen more than the felt does.
  const before = byId(outlook?.suspects.length ? 'directions' : 'outlook');
  if (before.previousElementSibling !== byId('module-table')) before.before(byId('module-table'));
  show('outlook', outlook);
  if (outlook) drawOutlook(state, outlook);
  drawWorking(outlook);
  setText('copied', '');

  const caution = [
    cautions > 0 && `Read ${counted(cautions, 'warning')} first`,
    chance < 1 && `${roughPercent(chance)} chance`,
  ].filter(Boolean).join(' · ');
  const brief = outlook ? stakes.map(stakeText).join(' + ') || title : sentence && sentence.length < BET_BAR_LENGTH ? sentence : title;
  const isAsking = phase.kind === 'another-bomb';
  betBar.className = outlook ? 'ready' : isAsking ? 'asking' : '';
  fill('bet-bar', [caution, brief], () => [make('small', {}, caution && `${caution} `), outlook || isAsking ? `${brief} ↓` : brief]);
}

/** @param {AnswerListeners} given */
export function buildAnswer(given) {
  listeners = given;
  byId('felt').append(...feltAreas(null));
  betBar.addEventListener('click', reveal);
  // On a phone the answer lies below the form. Until it is well on screen, a bar stands in for it.
  new IntersectionObserver((entries) => {
    for (const entry of entries) betBar.hidden = entry.isIntersecting;
  }, { rootMargin: '0px 0px -45% 0px' }).observe(panel);
}
