// The moves of a Playback, as a list in which a click goes to a move.
'use strict';

const MOVES_LISTED = 100;

/**
 * The move that leads to a position.
 * @param {Playback} board
 * @param {number} position
 * @param {string} notation 'tile', 'blank' or 'numbers'.
 */
function moveName(board, position, notation) {
  if (notation === 'numbers') return board.numbersOfMoveTo(position).join(' ');
  const move = board.moveTo(position);
  return notation === 'blank' ? OPPOSITE_MOVE[move[0]].repeat(move.length) : move;
}

/**
 * Fills `list` with the hundred moves among which the position is. The list is hidden from
 * assistive technology, because a Transport's scrubber goes to the same moves.
 * @param {HTMLElement} list
 * @param {Playback} board
 * @param {number} position
 * @param {string} notation
 * @param {(move: number) => void} goTo
 */
function listMoves(list, board, position, notation, goTo) {
  const first = Math.floor(Math.max(position - 1, 0) / MOVES_LISTED) * MOVES_LISTED + 1;
  const count = Math.min(MOVES_LISTED, board.length - first + 1);
  list.setAttribute('aria-hidden', 'true');
  // The elements are reused, because a click is lost if playback replaces the one that is pressed.
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(el('span'));
  list.querySelectorAll('span').forEach((item, index) => {
    const move = first + index;
    const name = moveName(board, move, notation);
    if (item.textContent !== name) item.textContent = name;
    item.className = move === position ? 'now' : move < position ? 'past' : '';
    item.title = `Move ${grouped(move)}`;
    item.onclick = () => goTo(move);
  });
}
