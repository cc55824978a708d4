// Play, pause, step, speed and a scrubber, over positions from 0 to a length.
'use strict';

/** @typedef {Document | HTMLElement} KeyTarget */

/**
 * A button that shows one SVG path of a 24 by 24 square.
 * @param {string} id The button has no id if this is empty.
 * @param {string} label
 * @param {string} path
 * @param {(event: MouseEvent) => void} onclick
 */
function iconButton(id, label, path, onclick) {
  const [svg, shape] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  svg.setAttribute('viewBox', '0 0 24 24');
  shape.setAttribute('d', path);
  svg.append(shape);
  const button = el(
    'button',
    { type: 'button', class: 'icon', title: label, 'aria-label': label, onclick },
    svg,
  );
  if (id) button.id = id;
  return button;
}

/**
 * The control that a pointer pressed last, until the focus moves to another element. The selector
 * :focus-visible cannot tell this, because it starts to match as soon as a key is pressed.
 * @type {Element | null}
 */
let pressedByPointer = null;
document.addEventListener(
  'pointerdown',
  ({ target }) => {
    pressedByPointer = target instanceof Element ? target.closest('button, summary, select') : null;
  },
  true,
);
document.addEventListener(
  'focusin',
  ({ target }) => {
    if (target !== pressedByPointer) pressedByPointer = null;
  },
  true,
);

/**
 * Whether the control in focus has a use for a key. A button has a use for Space only if the user
 * came to it by keyboard.
 * @param {EventTarget | null} control
 * @param {string} key
 */
function controlUsesKey(control, key) {
  if (!(control instanceof HTMLElement)) return false;
  if (control.matches('button, summary')) return key === ' ' && control !== pressedByPointer;
  if (control.matches('[type=checkbox], [role=button]')) return key === ' ';
  if (control.matches('[type=range], [role=slider]')) return /^(Arrow|Page|Home|End)/.test(key);
  return control.isContentEditable || control.closest('input, textarea, select') !== null;
}

/**
 * Calls actions[key] when a key is pressed within `target`, unless the control in focus has a use
 * for the key or another listener has handled it. After a choice by pointer, a select passes the
 * focus to `target`, so that the keys work again.
 * @param {Record<string, () => void>} actions
 * @param {KeyTarget} target An element needs a tabindex to take the focus.
 * @param {() => boolean} enabled
 */
function onKeys(actions, target = document, enabled = () => true) {
  target.addEventListener('keydown', (event) => {
    if (!(event instanceof KeyboardEvent) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actions[event.key];
    if (!action || !enabled() || controlUsesKey(event.target, event.key)) return;
    event.preventDefault();
    action();
  });
  target.addEventListener('change', ({ target: select }) => {
    if (!(select instanceof HTMLSelectElement) || select !== pressedByPointer) return;
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    else select.blur();
  });
}

class Transport {
  static PLAY = 'M8 5v14l11-7z';
  static PAUSE = 'M6 5h4v14H6zM14 5h4v14h-4z';
  static BACK = 'M16 6.4 14.6 5l-7 7 7 7 1.4-1.4L10.4 12z';
  static FORWARD = 'M8 6.4 9.4 5l7 7-7 7L8 17.6l5.6-5.6z';

  /**
   * @param {string} unit The name of one step.
   * @param {(position: number, seconds: number) => void} show Draws a position, and may take so
   *     many seconds to get there from the last.
   * @param {KeyTarget} keyTarget The keys work within this, while the controls are displayed.
   */
  constructor(unit, show, keyTarget = document) {
    this.unit = unit;
    this.show = show;
    this.length = 0;
    this.position = 0;
    /** @type {number | null} The pending animation frame, while it plays. */
    this.frame = null;
    /** @type {number | undefined} The steps a second that the user chose, which `reset` keeps. */
    this.chosenSpeed = undefined;
    const step = (/** @type {number} */ by) => () => this.pauseAt(this.position + by, 0.14);
    const leap = (/** @type {number} */ sign) => () =>
      this.pauseAt(this.position + sign * Math.ceil(this.length / 10));
    const first = () => this.pauseAt(0);
    const last = () => this.pauseAt(this.length);
    const toggle = () => this.setPlaying(this.frame === null);
    const keepSpeed = () => {
      this.chosenSpeed = Number(this.speed.value);
    };
    const faster = (/** @type {number} */ by) => () => {
      const index = this.speed.selectedIndex + by;
      if (this.speed.options[index]) this.speed.selectedIndex = index;
      keepSpeed();
    };
    this.play = iconButton('', 'Play', Transport.PLAY, toggle);
    this.play.classList.add('primary');
    this.speed = el('select', { 'aria-label': 'Speed', onchange: keepSpeed });
    this.counter = el('span');
    this.scrubber = el('input', { type: 'range', min: 0, 'aria-label': unit });
    this.scrubber.addEventListener('input', () => this.pauseAt(this.scrubber.valueAsNumber));
    const buttons = {
      first: iconButton('', 'Go to the start', 'M6 6h2v12H6zM18 6v12l-9-6z', first),
      back: iconButton('', 'Step back', Transport.BACK, step(-1)),
      play: this.play,
      forward: iconButton('', 'Step forward', Transport.FORWARD, step(1)),
      last: iconButton('', 'Go to the end', 'M16 6h2v12h-2zM6 6v12l9-6z', last),
    };
    /** Each control has its name here as a class. */
    this.controls = {
      ...buttons,
      scrubber: this.scrubber,
      counter: this.counter,
      speed: this.speed,
    };
    for (const [name, control] of Object.entries(this.controls)) control.classList.add(name);
    this.element = el(
      'div',
      { class: 'transport' },
      this.scrubber,
      el('div', { class: 'row' }, Object.values(buttons)),
      el('div', { class: 'row' }, this.counter, this.speed),
    );
    onKeys(
      {
        ' ': toggle,
        ArrowLeft: step(-1),
        ArrowRight: step(1),
        Home: first,
        End: last,
        PageUp: leap(-1),
        PageDown: leap(1),
        '+': faster(1),
        '=': faster(1),
        '-': faster(-1),
      },
      keyTarget,
      () => this.element.getClientRects().length > 0,
    );
  }

  /** Gives each control its name as an id. Only one Transport of a page may do so. */
  assignIds() {
    for (const [name, control] of Object.entries(this.controls)) control.id = name;
  }

  /**
   * Starts afresh.
   * @param {number} length
   * @param {number} seconds Until the user chooses a speed, playing takes at most this long.
   */
  reset(length, seconds, position = 0) {
    this.length = length;
    this.scrubber.max = String(length);
    const fastest = Math.max(length / 2, this.chosenSpeed ?? 0);
    /** @type {number[]} */
    const speeds = [];
    for (let index = 0; index < 6 || speeds[index - 1] < fastest; ++index) {
      speeds.push([1, 2, 5][index % 3] * 10 ** Math.floor(index / 3));
    }
    fill(
      this.speed,
      speeds.map((value) => el('option', { value }, `${grouped(value)} / s`)),
    );
    const wanted = this.chosenSpeed ?? Math.max(2, length / seconds);
    this.speed.value = String(speeds.find((speed) => speed >= wanted) ?? speeds.at(-1));
    this.pauseAt(position);
  }

  /** @param {number} position */
  pauseAt(position, seconds = 0) {
    this.setPlaying(false);
    this.seek(position, seconds);
  }

  /**
   * @param {number} position
   * @param {number} seconds
   */
  seek(position, seconds) {
    this.position = Math.max(0, Math.min(position, this.length));
    this.scrubber.value = String(this.position);
    this.counter.textContent = `${this.unit} ${grouped(this.position)} of ${grouped(this.length)}`;
    this.scrubber.setAttribute('aria-valuetext', this.counter.textContent);
    this.show(this.position, seconds);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    this.play.title = this.play.ariaLabel = playing ? 'Pause' : 'Play';
    this.play.querySelector('path')?.setAttribute('d', playing ? Transport.PAUSE : Transport.PLAY);
    if (!playing) return;
    let due = 1; // Steps that are due by now, and not yet taken.
    if (this.position === this.length) {
      this.seek(0, 0);
      due = 0;
    }
    /** @type {number | undefined} */
    let before;
    const tick = (/** @type {number} */ now) => {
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
