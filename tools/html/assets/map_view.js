// Canvases that each show one search, and that pan and zoom together.
'use strict';

/** @typedef {{x: number, y: number, width: number, height: number}} MapBox */
/**
 * @typedef {object} MapView How the map lies on a canvas.
 * @property {MapBox} box
 * @property {number} width
 * @property {number} height
 * @property {number} scale
 * @property {(x: number) => number} x From the map to the canvas, like `y`.
 * @property {(y: number) => number} y
 * @property {(event: MouseEvent) => [number, number]} point Where the pointer is on the map.
 */

/** The part of the map that is looked at, as a centre and an extent in the map's units. */
class Camera {
  /**
   * @param {RouteMap} map
   * @param {() => void} onChange
   */
  constructor(map, onChange) {
    this.map = map;
    this.onChange = onChange;
    this.whole = true;
    /** @type {MapBox} */
    this.box = { x: 0, y: 0, width: map.finest, height: map.finest };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   */
  look(x, y, width, height) {
    /** @type {(value: number, most: number) => number} */
    const within = (value, most) => Math.max(0, Math.min(value, most));
    this.box = { x: within(x, this.map.width), y: within(y, this.map.height), width, height };
    this.onChange();
  }

  showAll() {
    const { width, height, finest } = this.map;
    this.whole = true;
    this.look(width / 2, height / 2, width || finest, height || finest);
  }

  /**
   * Closes in on the marks in some lists, if they would be lost on the whole map.
   * @param {(number | number[])[]} lists
   */
  showMarks(lists) {
    const { map } = this;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const mark of lists.flat()) {
      [left, right] = [Math.min(left, map.x(mark)), Math.max(right, map.x(mark))];
      [top, bottom] = [Math.min(top, map.y(mark)), Math.max(bottom, map.y(mark))];
    }
    const side = Math.max(map.width, map.height);
    const wanted = Math.max(right - left, bottom - top) * 1.3 + (40 * side) / map.across;
    if (wanted >= side / 2) return this.showAll();
    this.whole = false;
    return this.look((left + right) / 2, (top + bottom) / 2, wanted, wanted);
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    const { x, y, width, height } = this.box;
    this.look(x + across, y + down, width, height);
  }

  /**
   * The point at `fixedX`, `fixedY` stays where it is.
   * @param {number} factor
   */
  zoom(factor, fixedX = this.box.x, fixedY = this.box.y) {
    const { x, y, width, height } = this.box;
    const side = Math.max(width, height) / factor;
    if (side >= Math.max(this.map.width, this.map.height)) return this.showAll();
    if (factor > 1 && side < this.map.finest) return undefined;
    this.whole = false;
    return this.look(
      fixedX + (x - fixedX) / factor,
      fixedY + (y - fixedY) / factor,
      width / factor,
      height / factor,
    );
  }

  /**
   * The view on a canvas of this size.
   * @param {number} width
   * @param {number} height
   * @returns {MapView}
   */
  view(width, height) {
    const {
      box,
      map: { margin },
    } = this;
    const scale = Math.min((width - 2 * margin) / box.width, (height - 2 * margin) / box.height);
    return {
      box,
      width,
      height,
      scale,
      x: (x) => width / 2 + (x - box.x) * scale,
      y: (y) => height / 2 + (y - box.y) * scale,
      point: (event) => [
        box.x + (event.offsetX - width / 2) / scale,
        box.y + (event.offsetY - height / 2) / scale,
      ],
    };
  }
}

class SearchView {
  /**
   * @param {RouteMap} map
   * @param {Camera} camera
   * @param {Search} search
   */
  constructor(map, camera, search) {
    this.map = map;
    this.camera = camera;
    this.search = search;
    this.layer = map.layer(search);
    /** @type {MapView | undefined} The view that was drawn last. */
    this.view = undefined;
    /** @type {HTMLCanvasElement} */
    this.canvas = el('canvas', {
      role: 'img',
      'aria-label': `The places that ${search.data.algorithm} explored, and its route`,
      style: `aspect-ratio: ${Math.max(0.8, Math.min(map.width / map.height || 1, 2))}`,
      onpointerdown: (event) => this.canvas.setPointerCapture(event.pointerId),
      onpointermove: (event) => this.point(event),
      ondblclick: (event) => this.view && camera.zoom(2, ...this.view.point(event)),
    });
    this.canvas.addEventListener(
      'wheel',
      (event) => {
        // A touchpad's pinch comes as Ctrl and the wheel.
        if (!event.ctrlKey || !this.view) return;
        event.preventDefault();
        camera.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, ...this.view.point(event));
      },
      { passive: false },
    );
  }

  /** @param {PointerEvent} event */
  point(event) {
    const { map, search, view } = this;
    if (!view) return;
    if (event.buttons) {
      // A finger on the whole map scrolls the page.
      if (event.pointerType === 'touch' && this.camera.whole) return;
      this.camera.pan(-event.movementX / view.scale, -event.movementY / view.scale);
      return;
    }
    const mark = map.markAt(...view.point(event), 14 / view.scale);
    const step = search.steps[search.marks.indexOf(mark)];
    const [g, h, f] = search.expansion(step)?.node.slice(1).map(costText) ?? [];
    const values = g ? `, g ${g}, h ${h}, f ${f}` : '';
    this.canvas.title =
      mark < 0
        ? ''
        : `${map.name(mark)}: ${step ? `expansion ${grouped(step)}${values}` : 'not expanded'}`;
  }

  /**
   * The route shows once the search has ended.
   * @param {number} step
   */
  draw(step) {
    const { canvas, search, map, camera } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0) return;
    if (this.view?.box !== camera.box || this.view.width !== width || this.view.height !== height) {
      this.view = camera.view(width, height);
    }
    const { view } = this;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    canvas.classList.toggle('zoomed', !camera.whole);
    const context = present(canvas.getContext('2d'));
    context.scale(devicePixelRatio, devicePixelRatio);
    /** @type {(mark: number) => [number, number]} */
    const at = (mark) => [view.x(map.x(mark)), view.y(map.y(mark))];
    /** @type {(name: string, lineWidth: number) => void} */
    const stroke = (name, lineWidth) => {
      Object.assign(context, { strokeStyle: colour(name), lineWidth, lineJoin: 'round' });
      context.stroke();
    };

    const count = search.exploredBy(step);
    const vertexRadius = this.layer.under(context, view, count) ?? 3;
    if (step >= search.length) {
      context.beginPath();
      for (const mark of search.path) context.lineTo(...at(mark));
      stroke('land', map.lineWidth + 2);
      stroke('route', map.lineWidth);
    }
    for (const [name, mark] of Object.entries({ ink: search.start, route: search.goal })) {
      context.beginPath();
      context.arc(...at(mark), vertexRadius + 2.5, 0, 2 * Math.PI);
      stroke('land', 5);
      stroke(name, 3);
    }
    this.layer.over(context, view, count);
  }
}
