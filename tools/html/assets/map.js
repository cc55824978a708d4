// Draws a map of pixels, and what all maps share. tools/html/map_drawing.cpp writes the data.
'use strict';

/** Decodes the text of PackedNumbers, in tools/html/map_drawing.hpp. */
function unpack(text) {
  const numbers = [];
  let last = 0;
  for (let index = 0, code = 0, weight = 1; index < text.length; ++index) {
    const digit = text.charCodeAt(index) - 63;
    code += (digit % 32) * weight;
    weight *= 32;
    if (digit >= 32) continue;
    numbers.push(last += code % 2 ? -(code + 1) / 2 : code / 2);
    code = 0;
    weight = 1;
  }
  return numbers;
}

/** Paints a row of pixels with `paint(context)`, and returns them as ImageData holds them. */
function pixelRow(count, paint) {
  const context = new OffscreenCanvas(count, 1).getContext('2d');
  paint(context);
  return new Uint32Array(context.getImageData(0, 0, count, 1).data.buffer);
}

const SHADES = 64;

/** The colours of explored places, from the first to the last. */
function orderShades() {
  return pixelRow(SHADES, (context) => {
    context.fillStyle = context.createLinearGradient(0, 0, SHADES, 0);
    ['early', 'midway', 'late'].forEach(
        (name, index) => context.fillStyle.addColorStop(index / 2, colour(name)));
    context.fillRect(0, 0, SHADES, 1);
  });
}

/** One search, unpacked. Its marks are in the order of their first expansion. */
class Search {
  constructor(data) {
    Object.assign(this, data);
    for (const list of ['marks', 'steps', 'path']) this[list] = unpack(data[list]);
  }

  /** How many marks have been explored after so many expansions. */
  exploredBy(step) {
    let [low, high] = [0, this.steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.steps[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  shade(index) { return Math.floor(index * SHADES / this.marks.length); }
}

/**
 * A kind of map has a width, a height and about so many marks `across` it, and gives each mark an
 * x and a y. For each search it makes a layer, which draws the map with so many of the search's
 * marks, in two parts: under the route and over it. `under` returns the radius of a mark, if any.
 */
class PixelMap {
  constructor(data) {
    Object.assign(this, data, {margin: 8, finest: 8, lineWidth: 2.5});
    this.across = Math.max(this.width, this.height);
  }

  x(mark) { return mark % this.width + 0.5; }
  y(mark) { return Math.floor(mark / this.width) + 0.5; }

  markAt(x, y) {
    const inside = x >= 0 && x < this.width && y >= 0 && y < this.height;
    return inside ? Math.floor(y) * this.width + Math.floor(x) : -1;
  }

  name(mark) {
    if (this.vertices) return 'this part';
    return [this.x(mark), this.y(mark)].map((at) => Math.floor(at) * this.block).join(',');
  }

  layer(search) {
    const grounds = [this.vertices ? 'land' : 'wall', this.vertices ? 'road' : 'land', 'water'];
    const terrain = pixelRow(grounds.length, (context) => grounds.forEach((name, index) => {
      context.fillStyle = colour(name);
      context.fillRect(index, 0, 1, 1);
    }));
    const ground = (mark) =>
      terrain[(this.pixels.charCodeAt(mark / 3) - 48) >> (mark % 3 * 2) & 3];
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
        canvas.getContext('2d').putImageData(image, 0, 0);
        context.imageSmoothingEnabled = view.scale < 1.5;
        const box = [view.x(0), view.y(0), canvas.width * view.scale, canvas.height * view.scale];
        context.drawImage(canvas, ...box);
        context.strokeStyle = colour('line');
        context.strokeRect(...box);
      },
      over() {},
    };
  }
}
