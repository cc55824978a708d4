// Play, pause, step, speed and a scrubber, over positions from 0 to a length.
'use strict';

/** A button that shows one SVG path of a 24 by 24 square. */
function iconButton(id, label, path, onclick) {
  const [svg, shape] = ['svg', 'path'].map(
      (tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg.setAttribute('viewBox', '0 0 24 24');
  shape.setAttribute('d', path);
  svg.append(shape);
  return el('button', {id, 'class': 'icon', 'title': label, 'aria-label': label, onclick}, svg);
}

/** Calls actions[key] when a key is pressed, unless the control in focus has a use for it. */
function onKeys(actions) {
  document.addEventListener('keydown', (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === ' ' && event.target.matches('button:focus-visible')) return;
    event.preventDefault();
    action();
  });
}

class Transport {
  static PLAY = 'M8 5v14l11-7z';
  static PAUSE = 'M6 5h4v14H6zM14 5h4v14h-4z';
  static BACK = 'M16 6.4 14.6 5l-7 7 7 7 1.4-1.4L10.4 12z';
  static FORWARD = 'M8 6.4 9.4 5l7 7-7 7L8 17.6l5.6-5.6z';

  /**
   * `unit` names one step. `show(position, seconds)` draws a position, and may take that long to
   * get there from the last.
   */
  constructor(unit, show) {
    Object.assign(this, {unit, show, length: 0, position: 0, frame: null});
    const step = (by) => () => this.pauseAt(this.position + by, 0.14);
    const leap = (sign) => () => this.pauseAt(this.position + sign * Math.ceil(this.length / 10));
    const first = () => this.pauseAt(0);
    const last = () => this.pauseAt(this.length);
    const toggle = () => this.setPlaying(this.frame === null);
    const faster = (by) => () => {
      const index = this.speed.selectedIndex + by;
      if (this.speed.options[index]) this.speed.selectedIndex = index;
    };
    this.play = iconButton('play', 'Play', Transport.PLAY, toggle);
    this.play.classList.add('primary');
    this.speed = el('select', {'id': 'speed', 'aria-label': 'Speed'});
    this.counter = el('span', {id: 'counter'});
    this.scrubber = el('input', {
      'id': 'scrubber', 'type': 'range', 'min': 0, 'aria-label': unit,
      'oninput': () => this.pauseAt(this.scrubber.valueAsNumber),
    });
    this.element = el('div', {class: 'transport'}, this.scrubber,
        el('div', {class: 'row'},
            iconButton('first', 'Go to the start', 'M6 6h2v12H6zM18 6v12l-9-6z', first),
            iconButton('back', 'Step back', Transport.BACK, step(-1)), this.play,
            iconButton('forward', 'Step forward', Transport.FORWARD, step(1)),
            iconButton('last', 'Go to the end', 'M16 6h2v12h-2zM6 6v12l9-6z', last)),
        el('div', {class: 'row'}, this.counter, this.speed));
    onKeys({
      ' ': toggle, 'ArrowLeft': step(-1), 'ArrowRight': step(1), 'Home': first, 'End': last,
      'PageUp': leap(-1), 'PageDown': leap(1), '+': faster(1), '=': faster(1), '-': faster(-1),
    });
  }

  /** Starts afresh, at a speed that plays everything in at most `seconds`. */
  reset(length, seconds, position = 0) {
    this.length = this.scrubber.max = length;
    const speeds = [];
    for (let index = 0; index < 6 || speeds.at(-1) < length / 2; ++index) {
      speeds.push([1, 2, 5][index % 3] * 10 ** Math.floor(index / 3));
    }
    fill(this.speed, speeds.map((value) => el('option', {value}, `${grouped(value)} / s`)));
    this.speed.value = speeds.find((speed) => speed >= Math.max(2, length / seconds));
    this.pauseAt(position);
  }

  pauseAt(position, seconds = 0) {
    this.setPlaying(false);
    this.seek(position, seconds);
  }

  seek(position, seconds) {
    this.position = this.scrubber.value = Math.max(0, Math.min(position, this.length));
    this.counter.textContent = `${this.unit} ${grouped(this.position)} of ${grouped(this.length)}`;
    this.show(this.position, seconds);
  }

  setPlaying(playing) {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.play.title = this.play.ariaLabel = playing ? 'Pause' : 'Play';
    this.play.querySelector('path').setAttribute('d', playing ? Transport.PAUSE : Transport.PLAY);
    if (!playing) return;
    let due = 1;  // Steps that are due by now, and not yet taken.
    if (this.position === this.length) {
      this.seek(0, 0);
      due = 0;
    }
    let before;
    const tick = (now) => {
      const speed = Number(this.speed.value);
      // A tab that was hidden goes on from where it was.
      due += speed * Math.min((now - (before ?? now)) / 1000, 0.25);
      before = now;
      if (due >= 1) this.seek(this.position + Math.floor(due), Math.min(0.9 / speed, 0.25));
      due %= 1;
      if (this.position === this.length) this.setPlaying(false);
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }
}

/** A line that lists the keys; `noun` is what picker.js chooses among. */
function keyHelp(noun) {
  const keys = [['Space', 'play'], ['← →', 'step'], ['PgUp PgDn', 'skip'], ['Home End', 'ends'],
    ['+ −', 'speed'], DATA.entries.length > 1 && ['P N', noun]];
  return el('p', {class: 'keys muted'},
      keys.map((pair) => pair && el('span', {}, el('kbd', {}, pair[0]), pair[1])));
}
