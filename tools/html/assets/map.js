// Draws a map of pixels, and what all maps share. tools/html/map_drawing.cpp writes the data.
'use strict';

/**
 * @typedef {[mark: number, g: number | null, h: number | null, f: number | null]} SearchNode
 *     An infinite value is null.
 */
/** @typedef {{node: SearchNode, open?: SearchNode[], bound?: number, backward?: true}} Expansion */
/**
 * @typedef {object} SearchData What tools/html/route_page.cpp writes. The lists are packed.
 * @property {string} algorithm
 * @property {string} heuristic
 * @property {string} status
 * @property {string} reason
 * @property {number} expanded
 * @property {number} [cost]
 * @property {number} [lower_bound]
 * @property {number} [contradicts] The least cost that the query expects, if the search refutes it.
 * @property {number[]} edge_costs Those of the route, if the map has edges.
 * @property {Expansion[]} expansions The first expansions, and then the last.
 * @property {number} start
 * @property {number} goal
 * @property {number} length The number of steps.
 * @property {string} marks
 * @property {string} steps
 * @property {string} path
 */
/**
 * @typedef {object} PixelMapData A grid has `columns`, `rows` and `block`. A graph has the rest.
 * @property {number} width
 * @property {number} height
 * @property {string} pixels
 * @property {number} [columns]
 * @property {number} [rows]
 * @property {number} [block]
 * @property {number} [vertices]
 * @property {number} [arcs]
 * @property {boolean} [laid_out]
 */
/** @typedef {PixelMap | GraphMap} RouteMap */
/**
 * @typedef {object} MapLayer Draws a map with the first `count` marks of a search, in two parts.
 * @property {(context: CanvasRenderingContext2D, view: MapView, count: number) =>
 *     number | undefined} under Draws what is under the route. Returns a mark's radius, if any.
 * @property {(context: CanvasRenderingContext2D, view: MapView, count: number) => void} over
 */

/**
 * Decodes the text of PackedNumbers, in tools/html/map_drawing.hpp.
 * @param {string} text
 */
function unpack(text) {
  const numbers = [];
  let last = 0;
  for (let index = 0, code = 0, weight = 1; index < text.length; ++index) {
    const digit = text.charCodeAt(index) - 63;
    code += (digit % 32) * weight;
    weight *= 32;
    if (digit >= 32) continue;
    numbers.push((last += code % 2 ? -(code + 1) / 2 : code / 2));
    code = 0;
    weight = 1;
  }
  return numbers;
}

/**
 * Paints a row of pixels with `paint(context)`, and returns them as ImageData holds them.
 * @param {number} count
 * @param {(context: OffscreenCanvasRenderingContext2D) => void} paint
 */
function pixelRow(count, paint) {
  const context = present(new OffscreenCanvas(count, 1).getContext('2d'));
  paint(context);
  return new Uint32Array(context.getImageData(0, 0, count, 1).data.buffer);
}

const SHADES = 64;

/** The colours of explored places, from the first to the last. */
function orderShades() {
  return pixelRow(SHADES, (context) => {
    const gradient = context.createLinearGradient(0, 0, SHADES, 0);
    ['early', 'midway', 'late'].forEach((name, index) =>
      gradient.addColorStop(index / 2, colour(name)),
    );
    context.fillStyle = gradient;
    context.fillRect(0, 0, SHADES, 1);
  });
}

/** @param {number | null} cost */
function costText(cost) {
  if (cost === null) return '∞';
  return cost < 1
    ? cost.toLocaleString('en-US', { maximumSignificantDigits: 4 })
    : grouped(cost, 3);
}

/** One search, unpacked. Its marks are in the order of their first expansion. */
class Search {
  /** @param {SearchData} data */
  constructor(data) {
    this.data = data;
    this.start = data.start;
    this.goal = data.goal;
    this.length = data.length;
    this.marks = unpack(data.marks);
    this.steps = unpack(data.steps);
    this.path = unpack(data.path);
  }

  /**
   * How many marks have been explored after so many expansions.
   * @param {number} step
   */
  exploredBy(step) {
    let [low, high] = [0, this.steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.steps[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * The expansion of a step, counted from 1, if the page holds it.
   * @param {number} step
   */
  expansion(step) {
    const { expansions } = this.data;
    if (step === this.length) return expansions.at(-1);
    return step >= 1 && step < expansions.length ? expansions[step - 1] : undefined;
  }

  /** @param {number} index */
  shade(index) {
    return Math.floor((index * SHADES) / this.marks.length);
  }
}

/**
 * A kind of map has a width, a height and about so many marks `across` it, and gives each mark an
 * x and a y. For each search it makes a MapLayer.
 */
class PixelMap {
  margin = 8;
  finest = 8;
  lineWidth = 2.5;

  /** @param {PixelMapData} data */
  constructor(data) {
    this.width = data.width;
    this.height = data.height;
    this.pixels = data.pixels;
    this.block = data.block ?? 1;
    this.vertices = data.vertices;
    this.across = Math.max(this.width, this.height);
  }

  /** @param {number} mark */
  x(mark) {
    return (mark % this.width) + 0.5;
  }

  /** @param {number} mark */
  y(mark) {
    return Math.floor(mark / this.width) + 0.5;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  markAt(x, y) {
    const inside = x >= 0 && x < this.width && y >= 0 && y < this.height;
    return inside ? Math.floor(y) * this.width + Math.floor(x) : -1;
  }

  /** @param {number} mark */
  name(mark) {
    if (this.vertices) return 'this part';
    return [this.x(mark), this.y(mark)].map((at) => Math.floor(at) * this.block).join(',');
  }

  /**
   * @param {Search} search
   * @returns {MapLayer}
   */
  layer(search) {
    const grounds = [this.vertices ? 'land' : 'wall', this.vertices ? 'road' : 'land', 'water'];
    const terrain = pixelRow(grounds.length, (context) =>
      grounds.forEach((name, index) => {
        context.fillStyle = colour(name);
        context.fillRect(index, 0, 1, 1);
      }),
    );
    const ground = (/** @type {number} */ mark) =>
      terrain[((this.pixels.charCodeAt(mark / 3) - 48) >> ((mark % 3) * 2)) & 3];
    const shades = orderShades();
    const image = new ImageData(this.width, this.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let mark = 0; mark < pixels.length; ++mark) pixels[mark] = ground(mark);
    const canvas = new OffscreenCanvas(this.width, this.height);
    let painted = 0;
    return {
      under(context, view, count) {
        for (; painted < count; ++painted) {
          pixels[search.marks[painted]] = shades[search.shade(painted)];
        }
        for (; painted > count; --painted) {
          pixels[search.marks[painted - 1]] = ground(search.marks[painted - 1]);
        }
        present(canvas.getContext('2d')).putImageData(image, 0, 0);
        context.imageSmoothingEnabled = view.scale < 1.5;
        /** @type {[number, number, number, number]} */
        const box = [view.x(0), view.y(0), canvas.width * view.scale, canvas.height * view.scale];
        context.drawImage(canvas, ...box);
        context.strokeStyle = colour('line');
        context.strokeRect(...box);
        return undefined;
      },
      over() {},
    };
  }
}
