// The page of `verify --analyze --html`.
'use strict';

const phaseView = new PhaseView();
phaseView.transport.assignIds();
phaseView.table.id = 'phases';
const about = el('section', {class: 'card'});

function meansCard() {
  if (DATA.entries.length < 2 || DATA.means.length === 0) return null;
  const rows = DATA.means.map((mean) => [
    `${mean.size}, ${mean.name}${mean.metric === 'mtm' ? ', multi-tile' : ''}`,
    grouped(mean.solves), mean.mean_length.toFixed(1),
    ...[mean.mean_best_length, mean.mean_loss].map(
        (value) => value.toFixed(1) + (mean.unproved > 0 ? '?' : ''))]);
  return el('section', {class: 'card', id: 'means'}, el('h2', {}, 'Means of all the solves'),
      numberTable(['Phase', 'Solves', 'Yours', 'Best', 'Loss'], rows));
}

function openSolve(solve) {
  phaseView.open(solve);
  fill(about,
      el('h2', {}, `Solve ${solve.id}`),
      el('p', {}, `${solve.message[0].toUpperCase()}${solve.message.slice(1)}.`),
      phaseView.table,
      el('p', {class: 'muted'}, solve.phases.length === 0 ? 'This solve has no phases to compare.' :
        'The best is the fewest moves that finish a phase from where you began it, without ' +
        `moving the earlier phases. A ? marks a figure that is not proved. Here ${solve.meaning}.`));
}

fill(MAIN, el('div', {class: 'player'}, phaseView.element, about), meansCard(), keyHelp('solve'));
addPicker('solve', ({id, length}) => [id, `${grouped(length)} move${length === 1 ? '' : 's'}`],
    openSolve);
