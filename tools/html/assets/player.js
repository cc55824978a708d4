// The page of `solve --html`.
'use strict';

const MOST_NUMBERED_A_SIDE = 16;
const CLOSE_UP_SIDE = 5;
const MOST_GOAL_A_SIDE = 7;

const stage = el('div', {id: 'stage', class: 'stage'});
const about = el('section', {class: 'card'});
const moves = el('div', {id: 'moves', class: 'moves'});
const atHome = el('span', {id: 'home'});
let entry;
let board;
let views = [];

const transport = new Transport('Move', (position, seconds) => {
  if (!entry?.board) return;
  board.seek(position);
  for (const view of views) view.draw(seconds);
  atHome.textContent = `${grouped(board.tilesAtHome())} of ${grouped(board.homes)}`;
  listMoves(moves, board, position, entry.notation, (move) => transport.pauseAt(move));
});
transport.assignIds();
const theatre = el('section', {class: 'card theatre'}, stage, transport.element);

function playSolution(index) {
  board = new Playback(entry, entry.played?.[index] ?? '');
  const large = Math.max(board.width, board.height) > MOST_NUMBERED_A_SIDE;
  const tiles = new TileView(board, large ? CLOSE_UP_SIDE : MOST_NUMBERED_A_SIDE);
  views = large ? [tiles, new Overview(board, tiles)] : [tiles];
  fill(stage, views.at(-1).element);
  if (large) {
    fill(document.getElementById('aside'), el('h3', {}, 'Around the blank'), tiles.element);
  }
  transport.reset(board.length, 20);
}

/** The goal of a small board. */
function goalPicture() {
  const goal = new Playback({...entry, board: entry.goal_board, lock: undefined}, '');
  if (Math.max(goal.width, goal.height) > MOST_GOAL_A_SIDE) return null;
  const view = new TileView(goal, MOST_GOAL_A_SIDE);
  view.draw(0);
  return [el('h3', {}, 'Goal'), el('div', {class: 'goal'}, view.element)];
}

function entryFacts() {
  const {width, height} = readBoard(entry.board);
  const known = (value) => value === undefined ? undefined : grouped(value);
  return facts([
    ['Moves', known(entry.length)],
    ['At least', entry.status === 'optimal' ? undefined : known(entry.lower_bound)],
    ['Tiles at home', atHome],
    ['Size', `${width} × ${height}`],
    ['Goal', entry.goal],
    ['Locked', entry.lock?.join(' ')],
    ['One move', entry.metric === 'mtm' ? 'a line of tiles' : 'one tile'],
    ['Solutions', known(entry.solutions)],
    ['Algorithm', entry.algorithm || undefined],
    ['Heuristic', entry.heuristic || undefined],
    ['Expanded', known(entry.expanded)],
    ['Search', entry.seconds === undefined ? undefined : `${grouped(entry.seconds * 1e3, 2)} ms`],
  ]);
}

function solutionChoice() {
  if (entry.played.length < 2) return null;
  const onchange = (event) => playSolution(event.target.selectedIndex);
  return el('select', {'id': 'solutions', 'aria-label': 'Solution', onchange},
      entry.played.map((_, index) => el('option', {}, `Solution ${index + 1}`)));
}

function openBoard(chosen) {
  entry = chosen;
  transport.setPlaying(false);
  theatre.hidden = !entry.board;
  transport.element.hidden = !entry.length;
  fill(about,
      el('div', {class: 'row'}, el('h2', {}, `Board ${entry.id}`), badge(entry.status)),
      entry.reason ? el('p', {class: 'notice'}, entry.reason) : null,
      entry.board && [entryFacts(), el('div', {id: 'aside', class: 'aside'}, goalPicture())],
      entry.length > 0 && [
        el('div', {class: 'row'}, el('h3', {}, 'Moves'), solutionChoice()), moves,
        el('p', {class: 'muted'}, `Here ${entry.meaning}.`)]);
  if (entry.board) playSolution(0);
}

fill(MAIN, el('div', {class: 'player'}, theatre, about), keyHelp('board'));
addPicker('board', ({id, length}) =>
  length === undefined ? [id] : [id, `${grouped(length)} move${length === 1 ? '' : 's'}`],
  openBoard);
