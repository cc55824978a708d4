// Places the texts of a map so that they do not overlap.
'use strict';

/**
 * A centre, and half a width and a height.
 * @typedef {{x: number, y: number, across: number, down: number}} LabelBox
 */

/** Writes texts on a canvas. A text takes the first of its possible places that is free. */
class Labeller {
  /** Half the height of a text. */
  static DOWN = 6;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {MapView} view
   */
  constructor(context, view) {
    this.context = context;
    this.view = view;
    /** @type {LabelBox[]} */
    this.boxes = [];
    Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
    context.strokeStyle = colour('land');
    context.lineWidth = 4;
  }

  /**
   * Keeps texts off a square.
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  reserve(x, y, radius) {
    this.boxes.push({ x, y, across: radius, down: radius });
  }

  /**
   * The places below, above and beside a point, at a distance of `gap`. For 0, the point itself.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} gap
   * @returns {LabelBox[]}
   */
  around(text, x, y, gap) {
    const across = this.context.measureText(text).width / 2 + 1;
    const down = Labeller.DOWN;
    if (gap === 0) return [{ x, y, across, down }];
    const rights = [0, 0, 1, -1, 0.8, -0.8, 0.8, -0.8];
    const downs = [1, -1, 0, 0, 1, 1, -1, -1];
    return rights.map((right, index) => ({
      x: x + right * (gap + across),
      y: y + downs[index] * (gap + down),
      across,
      down,
    }));
  }

  /** @param {LabelBox} box */
  isFree({ x, y, across, down }) {
    if (x < across || x + across > this.view.width) return false;
    if (y < down || y + down > this.view.height) return false;
    return this.boxes.every(
      (other) =>
        Math.abs(x - other.x) >= across + other.across ||
        Math.abs(y - other.y) >= down + other.down,
    );
  }

  /**
   * @param {string} text
   * @param {LabelBox[]} places
   * @param {boolean} required If no place is free, a required text takes the first, and
   *     another text is skipped.
   */
  write(text, places, required = false) {
    const box = places.find((place) => this.isFree(place)) ?? (required ? places[0] : undefined);
    if (!box) return;
    this.boxes.push(box);
    this.context.strokeText(text, box.x, box.y);
    this.context.fillText(text, box.x, box.y);
  }
}
