/** @file Starts the page, and switches between its tabs. */

import { openBomb } from './bomb/game.js';
import { openCasino } from './casino/game.js';
import { openPractice } from './practice/game.js';
import { openReview } from './review/game.js';
import { byId } from './common/dom.js';
import { guardTaps } from './common/taps.js';

/** A tab asks nothing of the service until it is first shown. */
const TABS = [
  { id: 'module', hash: '', open: openBomb },
  { id: 'practice', hash: '#practice', open: openPractice },
  { id: 'review', hash: '#review', open: openReview },
  { id: 'casino', hash: '#play', open: openCasino },
];

const opened = new Set();

function showAddressedTab() {
  const chosen = TABS.find(({ hash }) => hash === location.hash) ?? TABS[0];
  for (const tab of TABS) {
    const button = byId(`${tab.id}-tab`);
    button.setAttribute('aria-selected', String(tab === chosen));
    button.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.id).hidden = tab !== chosen;
  }
  if (opened.has(chosen)) return;
  opened.add(chosen);
  chosen.open();
}

/** @param {number} index It wraps at either end. */
function chooseTab(index) {
  const { id, hash } = TABS[(index + TABS.length) % TABS.length];
  history.replaceState(null, '', location.pathname + location.search + hash);
  showAddressedTab();
  byId(`${id}-tab`).focus();
}

TABS.forEach(({ id }, index) => {
  const button = byId(`${id}-tab`);
  button.addEventListener('click', () => chooseTab(index));
  button.addEventListener('keydown', ({ key }) => {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
    if (target !== undefined) chooseTab(target);
  });
});

for (const button of document.querySelectorAll('[data-close]')) {
  button.addEventListener('click', () => button.closest('dialog')?.close());
}

// The page scrolls to the bet itself, and the browser's scroll restoration would undo that.
history.scrollRestoration = 'manual';
addEventListener('hashchange', showAddressedTab);
guardTaps();
showAddressedTab();
