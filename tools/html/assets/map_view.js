// Canvases that each show one search, and that pan and zoom together.
'use strict';

/** The part of the map that is looked at, as a centre and an extent in the map's units. */
class Camera {
  constructor(map, onChange) {
    Object.assign(this, {map, onChange});
  }

  look(x, y, width, height) {
    const within = (value, most) => Math.max(0, Math.min(value, most));
    this.box = {x: within(x, this.map.width), y: within(y, this.map.height), width, height};
    this.onChange();
  }

  showAll() {
    const {width, height, finest} = this.map;
    this.whole = true;
    this.look(width / 2, height / 2, width || finest, height || finest);
  }

  /** Closes in on the marks in some lists, if they would be lost on the whole map. */
  showMarks(lists) {
    const {map} = this;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const mark of lists.flat()) {
      [left, right] = [Math.min(left, map.x(mark)), Math.max(right, map.x(mark))];
      [top, bottom] = [Math.min(top, map.y(mark)), Math.max(bottom, map.y(mark))];
    }
    const side = Math.max(map.width, map.height);
    const wanted = Math.max(right - left, bottom - top) * 1.3 + 40 * side / map.across;
    if (wanted >= side / 2) return this.showAll();
    this.whole = false;
    return this.look((left + right) / 2, (top + bottom) / 2, wanted, wanted);
  }

  pan(across, down) {
    const {x, y, width, height} = this.box;
    this.look(x + across, y + down, width, height);
  }

  /** The point at `fixedX`, `fixedY` stays where it is. */
  zoom(factor, fixedX = this.box.x, fixedY = this.box.y) {
    const {x, y, width, height} = this.box;
    const side = Math.max(width, height) / factor;
    if (side >= Math.max(this.map.width, this.map.height)) return this.showAll();
    if (factor > 1 && side < this.map.finest) return undefined;
    this.whole = false;
    return this.look(fixedX + (x - fixedX) / factor, fixedY + (y - fixedY) / factor,
        width / factor, height / factor);
  }

  /** How the map lies on a canvas of this size. */
  view(width, height) {
    const {box, map: {margin}} = this;
    const scale = Math.min((width - 2 * margin) / box.width, (height - 2 * margin) / box.height);
    return {
      box, width, height, scale,
      x: (x) => width / 2 + (x - box.x) * scale,
      y: (y) => height / 2 + (y - box.y) * scale,
      point: (event) => [box.x + (event.offsetX - width / 2) / scale,
        box.y + (event.offsetY - height / 2) / scale],
    };
  }
}

class SearchView {
  constructor(map, camera, search) {
    Object.assign(this, {map, camera, search, layer: map.layer(search)});
    this.canvas = el('canvas', {
      'role': 'img', 'aria-label': `The places that ${search.algorithm} explored, and its route`,
      'style': `aspect-ratio: ${Math.max(0.8, Math.min(map.width / map.height || 1, 2))}`,
      'onpointerdown': (event) => this.canvas.setPointerCapture(event.pointerId),
      'onpointermove': (event) => this.view && this.point(event),
      'ondblclick': (event) => camera.zoom(2, ...this.view.point(event)),
    });
    this.canvas.addEventListener('wheel', (event) => {
      if (!event.ctrlKey) return;  // A touchpad's pinch comes as Ctrl and the wheel.
      event.preventDefault();
      camera.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, ...this.view.point(event));
    }, {passive: false});
  }

  point(event) {
    const {map, search, view} = this;
    if (event.buttons) {
      this.camera.pan(-event.movementX / view.scale, -event.movementY / view.scale);
      return;
    }
    const mark = map.markAt(...view.point(event), 14 / view.scale);
    const step = search.steps[search.marks.indexOf(mark)];
    this.canvas.title = mark < 0 ? '' :
        `${map.name(mark)}: ${step ? `expansion ${grouped(step)}` : 'not expanded'}`;
  }

  /** The route shows once the search has ended. */
  draw(step) {
    const {canvas, search, map, camera} = this;
    const {clientWidth: width, clientHeight: height} = canvas;
    if (width === 0) return;
    if (this.view?.box !== camera.box || this.view.width !== width || this.view.height !== height) {
      this.view = camera.view(width, height);
    }
    const {view} = this;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    canvas.classList.toggle('zoomed', !camera.whole);
    const context = canvas.getContext('2d');
    context.scale(devicePixelRatio, devicePixelRatio);
    const at = (mark) => [view.x(map.x(mark)), view.y(map.y(mark))];
    const stroke = (name, lineWidth) => {
      Object.assign(context, {strokeStyle: colour(name), lineWidth, lineJoin: 'round'});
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
    for (const [mark, name] of [[search.start, 'ink'], [search.goal, 'route']]) {
      context.beginPath();
      context.arc(...at(mark), vertexRadius + 2.5, 0, 2 * Math.PI);
      stroke('land', 5);
      stroke(name, 3);
    }
    this.layer.over(context, view, count);
  }
}
