// The moves of a Playback, as a list in which a click goes to a move.
'use strict';

const MOVES_LISTED = 100;

/** The move that leads to a position, in the notation 'tile', 'blank' or 'numbers'. */
function moveName(board, position, notation) {
  if (notation === 'numbers') return board.numbersOfMoveTo(position).join(' ');
  const opposite = {U: 'D', D: 'U', L: 'R', R: 'L'};
  const move = board.moveTo(position);
  return notation === 'blank' ? opposite[move[0]].repeat(move.length) : move;
}

/** Fills `list` with the hundred moves among which the position is. */
function listMoves(list, board, position, notation, goTo) {
  const first = Math.floor(Math.max(position - 1, 0) / MOVES_LISTED) * MOVES_LISTED + 1;
  const count = Math.min(MOVES_LISTED, board.length - first + 1);
  fill(list, Array.from({length: count}, (_, index) => {
    const move = first + index;
    return el('span', {
      class: move === position ? 'now' : move < position ? 'past' : '',
      title: `Move ${grouped(move)}`,
      onpointerdown: () => goTo(move),
    }, moveName(board, move, notation));
  }));
}
