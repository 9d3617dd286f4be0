/** @file The Review tab: takes a log, and sends the service the lines that a review needs. */

/** @import { Review } from '../common/replies.js' */

import { Problem, call } from '../common/api.js';
import { byId, find, setList, setText, show } from '../common/dom.js';
import { wantedText } from './lines.js';
import { bombPanels, summaryOf } from './report.js';

const UPLOAD_TIMEOUT_MS = 60_000;

/** @type {File | null} The file chosen last. A late answer about any other is dropped. */
let chosen = null;

/**
 * @param {Review | null} review
 * @param {string} summary
 * @param {string} error
 */
function draw(review, summary, error) {
  setText('review-summary', summary);
  setText('review-error', error);
  setList('log-warnings', review?.warnings.map(({ detail }) => detail) ?? []);
  byId('reviewed').replaceChildren(...(review ? bombPanels(review) : []));
  show('review-view', byId('reviewed').querySelector('.struck'));
  show('log-help', !byId('reviewed').hasChildNodes());
}

/** @param {File | undefined} file */
async function reviewFile(file) {
  if (!file) return;
  chosen = file;
  draw(null, `Reading ${file.name}…`, '');
  try {
    const text = await wantedText(file);
    /** @type {Review | null} */
    const review = text.trim() ? await call('POST', 'logs', text, { timeoutMs: UPLOAD_TIMEOUT_MS }) : null;
    if (file !== chosen) return;
    if (review) draw(review, summaryOf(review), '');
    else draw(null, '', `${file.name} holds no bomb. Choose the log that the game wrote.`);
  } catch (error) {
    if (file === chosen) draw(null, '', error instanceof Problem ? error.message : `${file.name} could not be read. Choose it again.`);
  }
}

export function openReview() {
  const picker = find('log-file', HTMLInputElement);
  picker.addEventListener('change', async () => {
    await reviewFile(picker.files?.[0]);
    // The game goes on writing to the same file, which must count as a change when it is chosen again.
    picker.value = '';
  });
  // A file dropped beside the box would otherwise replace the page.
  addEventListener('dragover', (event) => byId('review').hidden || event.preventDefault());
  addEventListener('drop', (event) => {
    if (byId('review').hidden) return;
    event.preventDefault();
    reviewFile(event.dataTransfer?.files[0]);
  });
}
