/** @file Starts the page, and switches between its two tabs. */

import { openCasino } from './casino.js';
import { byId } from './dom.js';
import { startGame } from './game.js';

const TABS = ['module', 'casino'];

/** @param {string} chosen */
function showTab(chosen) {
  for (const name of TABS) {
    const tab = byId(`${name}-tab`);
    tab.setAttribute('aria-selected', String(name === chosen));
    tab.tabIndex = name === chosen ? 0 : -1;
    byId(name).hidden = name !== chosen;
  }
  if (chosen === 'casino') openCasino();
}

/** @param {string} name */
function chooseTab(name) {
  history.replaceState(null, '', location.pathname + location.search + (name === 'casino' ? '#play' : ''));
  showTab(name);
  byId(`${name}-tab`).focus();
}

const showAddressedTab = () => showTab(location.hash === '#play' ? 'casino' : 'module');

TABS.forEach((name, index) => {
  const tab = byId(`${name}-tab`);
  tab.addEventListener('click', () => chooseTab(name));
  tab.addEventListener('keydown', ({ key }) => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') chooseTab(TABS[1 - index]);
  });
});

for (const button of document.querySelectorAll('[data-close]')) {
  button.addEventListener('click', () => button.closest('dialog')?.close());
}

// The page scrolls to the bet itself, and the browser's own guess would undo that.
history.scrollRestoration = 'manual';
addEventListener('hashchange', showAddressedTab);
showAddressedTab();
startGame();
