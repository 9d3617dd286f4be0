/** @file Keeps the manual in reach: beside the bomb on a wide screen, and in a dialog on a narrow one. */

import { byId, find } from '../common/dom.js';
import { manual } from '../common/manual.js';

const dialog = find('manual-dialog', HTMLDialogElement);
const pane = byId('manual-pane');

/** The step whose box had the focus last, and the one that the dialog was last opened at. */
let step = '';
let openedAt = '';

export const isManualOpen = () => dialog.open;

/** @param {HTMLElement} holder */
function scrollToStep(holder) {
  const section = holder.querySelector(`[data-steps~="${step}"]`);
  const title = holder.firstElementChild;
  if (section && title) holder.scrollTop += section.getBoundingClientRect().top - title.getBoundingClientRect().bottom - 8;
}

/** @param {string} name The step that the learner has come to. */
export function turnManualTo(name) {
  if (name === step) return;
  step = name;
  scrollToStep(pane);
}

export function buildManual() {
  for (const holder of [pane, dialog]) holder.append(manual());
  for (const opener of [byId('open-manual'), byId('to-manual')]) {
    // The focus stays in a half-filled box, which would be marked if it were left.
    opener.addEventListener('mousedown', (event) => event.preventDefault());
    opener.addEventListener('click', (event) => {
      event.preventDefault();
      dialog.showModal();
      if (step !== openedAt) scrollToStep(dialog);
      openedAt = step;
    });
  }
}
