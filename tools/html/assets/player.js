// The page of `solve --html`. tools/html/player_page.cpp writes the data.
'use strict';

/** @typedef {{id: string, status: string, reason?: string, length?: number}} BoardOutcome */
/**
 * @typedef {object} BoardDetails What a valid board has. The optional members depend on its status.
 * @property {string} goal
 * @property {number} [lower_bound]
 * @property {string} [algorithm]
 * @property {string} [heuristic]
 * @property {number} [expanded]
 * @property {number} [seconds]
 * @property {string[]} [played]
 * @property {string} [notation]
 * @property {string} [meaning]
 * @property {number} [solutions]
 * @property {number} [solutions_at_least] The solutions found before a limit stopped the count.
 * @property {number} [listed] How many solutions the command printed.
 */
/** @typedef {BoardOutcome & BoardDetails & PlaybackEntry} ValidBoard */

{
  const MOST_NUMBERED_A_SIDE = 16;
  const CLOSE_UP_SIDE = 5;
  const MOST_GOAL_A_SIDE = 7;

  const data = /** @type {Batch<BoardOutcome | ValidBoard>} */ (DATA);
  const stage = el('div', { id: 'stage', class: 'stage' });
  const aside = el('div', { id: 'aside', class: 'aside' });
  const about = el('section', { class: 'card' });
  const moves = el('div', { id: 'moves', class: 'moves' });
  const atHome = el('span', { id: 'home' });
  /** @type {{board: Playback, views: (TileView | Overview)[], notation: string} | undefined} */
  let shown;

  const transport = new Transport('Move', (position, seconds) => {
    if (!shown) return;
    const { board, views, notation } = shown;
    board.seek(position);
    for (const view of views) view.draw(seconds);
    atHome.textContent = `${grouped(board.tilesAtHome())} of ${grouped(board.homes)}`;
    listMoves(moves, board, position, notation, (move) => transport.pauseAt(move));
  });
  transport.assignIds();
  const solutions = el('select', {
    id: 'solutions',
    class: 'solution-choice',
    'aria-label': 'Solution',
  });
  const legend = el('div');
  const theatre = el(
    'section',
    { class: 'card theatre' },
    solutions,
    stage,
    transport.element,
    legend,
  );

  /**
   * @param {ValidBoard} entry
   * @param {number} index
   */
  function playSolution(entry, index) {
    const board = new Playback(entry, entry.played?.[index] ?? '');
    const large = Math.max(board.width, board.height) > MOST_NUMBERED_A_SIDE;
    const tiles = new TileView(board, large ? CLOSE_UP_SIDE : MOST_NUMBERED_A_SIDE);
    const overview = large ? new Overview(board, tiles) : undefined;
    shown = {
      board,
      views: overview ? [tiles, overview] : [tiles],
      notation: entry.notation ?? 'tile',
    };
    const caption = el('p', { class: 'muted' }, 'Around the blank');
    fill(
      stage,
      overview
        ? [overview.element, el('div', { class: 'close-up' }, caption, tiles.element)]
        : tiles.element,
    );
    fill(legend, tileLegend(board, large));
    fill(aside, goalPicture(entry));
    transport.reset(board.length, 20);
  }

  /**
   * The goal of a small board.
   * @param {ValidBoard} entry
   */
  function goalPicture(entry) {
    const goal = new Playback({ ...entry, board: entry.goal_board, lock: undefined }, '');
    if (Math.max(goal.width, goal.height) > MOST_GOAL_A_SIDE) return null;
    const view = new TileView(goal, MOST_GOAL_A_SIDE);
    view.draw(0);
    return [el('h3', {}, 'Goal'), el('div', { class: 'goal' }, view.element)];
  }

  /**
   * What is proved of a board that has no solution that is proved shortest.
   * @param {ValidBoard} entry
   */
  function boundRemark({ status, lower_bound: bound }) {
    if (status === 'optimal' || bound === undefined) return null;
    const outcome =
      status === 'feasible'
        ? 'A shorter solution may exist.'
        : 'The search stopped before it found a solution.';
    return el(
      'p',
      { class: 'bound' },
      `${outcome} Every solution has at least ${moveCount(bound)}.`,
    );
  }

  /** @param {ValidBoard} entry */
  function solutionCount({ solutions: exact, solutions_at_least: least, listed, played = [] }) {
    const count = exact ?? least;
    if (count === undefined) return undefined;
    const parts = [`${exact === undefined ? 'at least ' : ''}${grouped(count)}`];
    if (listed !== undefined && listed < count) parts.push(`${grouped(listed)} listed`);
    if (listed !== undefined && played.length < listed)
      parts.push(`${grouped(played.length)} on this page`);
    return parts.join(', ');
  }

  /** @param {ValidBoard} entry */
  function entryFacts(entry) {
    const { width, height } = readBoard(entry.board);
    /** @param {number | undefined} value */
    const known = (value) => (value === undefined ? undefined : grouped(value));
    return facts([
      ['Moves', known(entry.length)],
      ['Tiles at home', atHome],
      ['Size', `${width} × ${height}`],
      ['Goal', entry.goal],
      ['Locked', entry.lock?.join(' ')],
      ['One move', entry.metric === 'mtm' ? 'a line of tiles' : 'one tile'],
      ['Solutions', solutionCount(entry)],
      ['Algorithm', entry.algorithm || undefined],
      ['Heuristic', entry.heuristic || undefined],
      ['Expanded', known(entry.expanded)],
      ['Search', entry.seconds === undefined ? undefined : `${grouped(entry.seconds * 1e3, 2)} ms`],
    ]);
  }

  /** @param {ValidBoard} entry */
  function offerSolutions(entry) {
    const { played = [] } = entry;
    solutions.hidden = played.length < 2;
    solutions.onchange = () => playSolution(entry, solutions.selectedIndex);
    fill(
      solutions,
      played.map((_, index) =>
        el('option', {}, `Solution ${grouped(index + 1)} of ${grouped(played.length)}`),
      ),
    );
  }

  /** @param {BoardOutcome | ValidBoard} entry */
  function openBoard(entry) {
    const valid = 'board' in entry;
    transport.setPlaying(false);
    theatre.hidden = !valid;
    transport.element.hidden = !entry.length;
    fill(
      about,
      el('div', { class: 'row' }, el('h2', {}, `Board ${entry.id}`), badge(entry.status)),
      entry.reason ? el('p', { class: 'notice' }, entry.reason) : null,
      valid && [boundRemark(entry), entryFacts(entry), aside],
      valid &&
        Boolean(entry.length) && [
          el('h3', {}, 'Moves'),
          moves,
          el('p', { class: 'muted' }, `Here ${entry.meaning}.`),
        ],
    );
    if (!valid) return;
    offerSolutions(entry);
    playSolution(entry, 0);
  }

  fill(MAIN, el('div', { class: 'player' }, theatre, about), keyHelp(data, 'board'));
  addPicker(
    data,
    'board',
    ({ id, length }) => (length === undefined ? [id] : [id, moveCount(length)]),
    openBoard,
  );
}
