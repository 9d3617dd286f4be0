/** @file Picks out the lines of a game's log that a review needs. The rest hold names and paths. */

import { byId } from '../common/dom.js';

/** @param {string} name Of a list that the service writes into the page, from its own reader of logs. */
const listOf = (name) => byId('review').querySelector(`[data-generated="${name}"]`)?.textContent.split('\n') ?? [];

/** @param {string} text */
const asPattern = (text) => text.replace(/\W/g, '\\$&');

/** A tag behind anything but a time stamp is a quotation, such as a chat line that a mod logged. */
const STAMP = `(?:[^a-z]|(?:${listOf('log-stamp-words').join('|')})(?![a-z])){0,64}?`;
const WANTED = new RegExp(`^${STAMP}((?:${listOf('log-line-starts').map(asPattern).join('|')})\\s*[\\]#:].*)`, 'i');

/** No wanted line is this long. It bounds what is held of a file that has no line ends. */
const MAX_LINE_LENGTH = 2000;

/** @param {Blob} file */
async function encodingOf(file) {
  const mark = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  return { '255,254': 'utf-16le', '254,255': 'utf-16be' }[mark] ?? 'utf-8';
}

/** @param {string} line */
const wantedOf = (line) => WANTED.exec(line.slice(0, MAX_LINE_LENGTH))?.[1].split('(Filename:')[0].trimEnd() ?? '';

/**
 * The wanted lines, without their time stamps or the path that Unity may add. The others are left
 * empty, so that each keeps its number, and a last line that was cut off still has no end. It reads
 * in pieces, since a log of a long evening can be larger than a phone's memory allows.
 * @param {Blob} file
 */
export async function wantedText(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream(await encodingOf(file))).getReader();
  let wanted = '';
  let unfinished = '';
  for (;;) {
    const { value, done } = await reader.read();
    if (done) return wanted + wantedOf(unfinished) + (unfinished.endsWith('\r') ? '\n' : '');
    // A carriage return at the very end may be half of a line end.
    // UTF-16 with no byte order mark is read as UTF-8, where it has a NUL beside each letter.
    const lines = (unfinished + value.replaceAll('\0', '')).split(/\r?\n|\r(?!$)/);
    unfinished = lines.pop()?.slice(0, MAX_LINE_LENGTH) ?? '';
    wanted += lines.map((line) => `${wantedOf(line)}\n`).join('');
  }
}
