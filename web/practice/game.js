/** @file The Practice tab: a bomb to work out by hand, against the clock. */

/** @import { PracticeBomb, Solution } from '../common/replies.js' */
/** @import { Marks, Working } from './marking.js' */
/** @import { Stacks } from './stacks.js' */

import { Problem, asProblem, call } from '../common/api.js';
import { hands } from '../common/cards.js';
import { byId, fill, find, make, onPress, setItems, setText, setValue, show } from '../common/dom.js';
import { buildChips, feltAreas } from '../common/felt.js';
import { workingOf } from '../common/manual.js';
import { load, save } from '../common/storage.js';
import { clock } from '../common/words.js';
import { bombFace, bombLine } from './bomb.js';
import { buildManual, isManualOpen, turnManualTo } from './manual.js';
import { firstWrong, markOfLast, marksBefore, workingUpTo } from './marking.js';
import { drawStacks, withChipOnTop } from './stacks.js';
import { STEPS, buildSteps, drawSteps, stepBoxes } from './steps.js';

/**
 * @typedef {object} Drill One bomb, and how far the learner has come with it.
 * @property {PracticeBomb} bomb
 * @property {Working} working The steps that are ready to be marked.
 * @property {Working} [drafts] The steps that are still being typed. Each moves to `working` when its box is left.
 * @property {Marks} marks
 * @property {Stacks} bets
 * @property {number} elapsedMs
 * @property {string[]} [feedback] A title and its lines, on what was wrong with the last bet.
 * @property {boolean} hasMissed A step or a bet was wrong, so this bomb adds nothing to the streak.
 * @property {{isDisarmed: boolean, solution: Solution} | null} end
 */

const TICK_MS = 250;

/** @type {{level: string, chip: number, streak: number, best: number, drill: Drill | null}} */
let state = { level: 'basic', chip: 25, streak: 0, best: 0, drill: null, ...load('practice') };

/** Counts the requests for a bomb, so that a late answer to an earlier one is dropped. */
let draws = 0;

/** @param {Partial<typeof state>} change */
function update(change) {
  state = { ...state, ...change };
  // Another browser tab may have set a record since this one opened.
  state.best = Math.max(state.best, state.streak, load('practice', ['localStorage'])?.best ?? 0);
  save('practice', state);
  draw();
}

/** @param {Partial<Drill>} change */
const updateDrill = (change) => state.drill && update({ drill: { ...state.drill, ...change } });

/** @param {Partial<Drill>} change It records a mistake, which ends the streak. */
const miss = (change) => state.drill && update({ streak: 0, drill: { ...state.drill, ...change, hasMissed: true } });

/** @param {Drill} drill */
function verdictOf({ end, feedback = [], hasMissed, elapsedMs }) {
  if (!end) return feedback;
  if (!end.isDisarmed) return ['The answer', end.solution.instruction];
  const streak = hasMissed ? 'A streak counts bombs with no wrong step or bet.' : `That is ${state.streak} in a row. Your best is ${state.best}.`;
  return [`Disarmed in ${clock(elapsedMs)}`, streak];
}

function draw() {
  const { drill } = state;
  setValue(byId('drill-chips'), 'drill-chip', String(state.chip));
  setText('streak', String(state.streak));
  setText('timer', clock(drill?.elapsedMs ?? 0));
  fill('drawn-bomb', drill?.bomb, (bomb) => (bomb ? bombFace(bomb) : []));
  show('drill', drill);
  if (!drill) return;
  const { end } = drill;
  setItems('bomb-line', bombLine(drill.bomb.inputs));
  drawSteps(drill, !!end);
  drawStacks(drill.bets);
  fill('drill-hands', end?.solution.round, (round) => (round ? hands(round) : []));
  fill('verdict', verdictOf(drill), (lines) => lines.map((line, index) => make(index ? 'p' : 'h3', {}, line)));
  byId('verdict').classList.toggle('good', !!end?.isDisarmed);
  fill('drill-working', end?.solution, (solution) => (solution ? workingOf(solution) : []));
  find('drill-betting', HTMLFieldSetElement).disabled = !!end;
  show('next-drill', end);
  show('give-up', !end);
}

/**
 * @param {string} errorId Where a failure is shown.
 * @param {() => Promise<unknown>} work
 */
async function attempt(errorId, work) {
  setText(errorId, '');
  try {
    await work();
  } catch (error) {
    setText(errorId, asProblem(error).message);
    byId(errorId).scrollIntoView({ block: 'nearest' });
  }
}

const drawBomb = () => attempt('practice-error', async () => {
  const mine = ++draws;
  const bomb = await call('GET', `practice?level=${state.level}`);
  if (mine !== draws) return;
  setText('drill-error', '');
  show('unmarked', false);
  update({ drill: { bomb, working: {}, marks: {}, bets: {}, elapsedMs: 0, hasMissed: false, end: null } });
  scrollTo(0, 0);
});

/**
 * @param {string} name
 * @param {string} value
 */
function editDraft(name, value) {
  if (!state.drill) return;
  const { working, drafts, marks } = state.drill;
  updateDrill({ drafts: { ...drafts, [name]: value }, working: { ...working, [name]: '' }, marks: marksBefore(marks, name) });
}

/** @param {string} name The step whose draft, if it has one, is now ready to be marked. */
function submitDraft(name) {
  const { [name]: draft, ...drafts } = state.drill?.drafts ?? {};
  if (!state.drill || draft === undefined) return;
  updateDrill({ drafts, working: { ...state.drill.working, [name]: draft }, marks: marksBefore(state.drill.marks, name) });
}

/** Marks each step that is filled in and has no mark, in order, up to the first wrong one. */
async function markSteps() {
  if (!state.drill) return;
  const { bomb, working: typed } = state.drill;
  for (const { name } of STEPS) {
    const working = workingUpTo(typed, name);
    if (!working[name]) continue;
    /** @type {Marks[string]} */
    const mark = state.drill.marks[name] ?? await markOfLast(bomb, working);
    const isChanged = JSON.stringify(workingUpTo(state.drill.working, name)) !== JSON.stringify(working);
    if (state.drill.bomb !== bomb || isChanged) return;
    const isMistake = !mark.isRight && !mark.isUnread && !state.drill.end;
    (isMistake ? miss : updateDrill)({ marks: { ...state.drill.marks, [name]: mark } });
    if (!mark.isRight) break;
  }
  show('unmarked', false);
}

/** A failure is shown under the steps, and does not scroll away from the box being typed in. */
const markStepsOrSayWhyNot = () => markSteps().catch((error) => {
  setText('steps-error', asProblem(error).message);
  show('unmarked', true);
});

/**
 * A bet on the wrong winner comes from the first wrong step, if the learner has shown one.
 * @param {{slip: string | null, lines: string[]}} wrongBet
 * @param {Marks} marks
 */
function feedbackOn({ slip, lines }, marks) {
  if (slip === 'misstacked') return ['Strike: misstacked chips', lines[0], 'The module would still deal the round, and this bet would win it.'];
  const step = STEPS.find(({ name }) => marks[name]?.isRight === false && !marks[name].isUnread);
  return ['Not that bet', ...(step ? [`Your first wrong step is ${step.label}.`, ...marks[step.name].detail.split('\n')] : lines)];
}

/** @param {boolean} isBetting It is false when the learner gives up and asks for the answer. */
const finish = (isBetting) => attempt('drill-error', async () => {
  const { drill } = state;
  if (!drill || drill.end) return;
  if (isBetting && Object.keys(drill.bets).length === 0) throw new Problem(0, { detail: 'Put a chip on the table first.' });
  for (const { name } of STEPS) submitDraft(name);
  await markSteps();
  const wrong = isBetting ? await firstWrong(drill.bomb, { bets: drill.bets }) : null;
  const solution = wrong ? null : await call('POST', 'solve', { ...drill.bomb.inputs, explain: true });
  if (state.drill?.bomb !== drill.bomb || state.drill.end) return;
  if (wrong) miss({ feedback: feedbackOn(wrong, state.drill.marks), bets: {} });
  else if (!isBetting) miss({ end: { isDisarmed: false, solution }, bets: solution.bet });
  else update({ streak: state.drill.hasMissed ? 0 : state.streak + 1, drill: { ...state.drill, end: { isDisarmed: true, solution }, bets: drill.bets } });
  byId('verdict').focus({ preventScroll: true });
  byId('drill-betting').scrollIntoView();
  byId(wrong ? 'verdict' : 'next-drill').scrollIntoView({ block: 'nearest' });
});

/** The clock runs only while the bomb is in sight. */
function runClock() {
  let last = performance.now();
  document.addEventListener('visibilitychange', () => { last = performance.now(); });
  setInterval(() => {
    const [now, { drill }] = [performance.now(), state];
    if (drill && !drill.end && !byId('practice').hidden && !document.hidden) {
      drill.elapsedMs += now - last;
      setText('timer', clock(drill.elapsedMs));
    }
    last = now;
  }, TICK_MS);
  addEventListener('pagehide', () => update({}));
}

export function openPractice() {
  const level = find('level', HTMLSelectElement);
  level.value = state.level;
  level.addEventListener('change', () => {
    update({ level: level.value });
    drawBomb();
  });
  buildManual();
  buildSteps({
    enter: turnManualTo,
    type: editDraft,
    leave(name) {
      // A learner who opens the manual or another window is still working on the step.
      if (!document.hasFocus() || isManualOpen()) return;
      submitDraft(name);
      markStepsOrSayWhyNot();
    },
  });
  onPress('mark-again', markStepsOrSayWhyNot);
  byId('drill-felt').append(...feltAreas((area) => updateDrill({ bets: withChipOnTop(state.drill?.bets ?? {}, area, state.chip) })));
  buildChips(byId('drill-chips'), 'drill-chip', (chip) => update({ chip }));
  onPress('drill-clear', () => updateDrill({ bets: {} }));
  onPress('press-deck', () => finish(true));
  onPress('give-up', () => finish(false));
  onPress('draw-bomb', drawBomb);
  onPress('next-drill', async () => {
    await drawBomb();
    stepBoxes()[0].focus({ preventScroll: true });
  });
  // The pinned bomb grows with its edgework, and whatever is scrolled to must end up below it.
  new ResizeObserver(() => byId('drill').style.setProperty('--bomb-height', `${byId('drawn-bomb').offsetHeight}px`)).observe(byId('drawn-bomb'));
  runClock();
  draw();
  if (state.drill) markStepsOrSayWhyNot();
  else drawBomb();
}
