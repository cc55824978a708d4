// Draws a graph with its vertices and edges. It is a kind of map, as map.js describes.
'use strict';

/**
 * @typedef {{width: number, height: number, vertices: number, arcs: number, laid_out: boolean,
 *     names: string[], costs: number[], x: string, y: string, tails: string, heads: string}}
 *     GraphMapData
 */
/** @typedef {ReturnType<GraphMap['scene']>} Scene */

class GraphMap {
  /** With more vertices in view than this, there are no names, costs or arrows. */
  static MOST_DETAILED = 150;

  margin = 22;
  finest = 200;
  lineWidth = 3.5;

  /** @param {GraphMapData} data */
  constructor(data) {
    this.width = data.width;
    this.height = data.height;
    this.names = data.names;
    this.costs = data.costs;
    this.xs = unpack(data.x);
    this.ys = unpack(data.y);
    this.tails = unpack(data.tails);
    this.heads = unpack(data.heads);
    this.across = Math.sqrt(data.names.length) * 4;
    /** @type {(from: number, to: number) => number} */
    const key = (from, to) => from * data.names.length + to;
    const arcs = new Set(this.tails.map((from, arc) => key(from, this.heads[arc])));
    this.twoWay = this.tails.map((from, arc) => arcs.has(key(this.heads[arc], from)));
  }

  /** @param {number} vertex */
  x(vertex) {
    return this.xs[vertex];
  }

  /** @param {number} vertex */
  y(vertex) {
    return this.ys[vertex];
  }

  /** @param {number} vertex */
  name(vertex) {
    return this.names[vertex];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} reach
   */
  markAt(x, y, reach) {
    let nearest = -1;
    this.xs.forEach((at, vertex) => {
      const distance = Math.hypot(at - x, this.ys[vertex] - y);
      if (distance < reach) [nearest, reach] = [vertex, distance];
    });
    return nearest;
  }

  /**
   * What does not change as a search goes on: the vertices in view, and a picture of the edges.
   * @param {MapView} view
   */
  scene(view) {
    const x = this.xs.map((at) => view.x(at));
    const y = this.ys.map((at) => view.y(at));
    const visible = [...x.keys()].filter(
      (vertex) =>
        x[vertex] >= 0 && x[vertex] <= view.width && y[vertex] >= 0 && y[vertex] <= view.height,
    );
    const detailed = visible.length <= GraphMap.MOST_DETAILED;
    const spacing = Math.sqrt((view.width * view.height) / Math.max(visible.length, 1));
    const radius = Math.max(1, Math.min(spacing / (detailed ? 7 : 4.5), 10));

    const ratio = devicePixelRatio;
    const roads = new OffscreenCanvas(view.width * ratio, view.height * ratio);
    const context = present(roads.getContext('2d'));
    context.scale(ratio, ratio);
    context.strokeStyle = context.fillStyle = colour('road');
    context.lineWidth = detailed ? 1.5 : 0.8;
    this.tails.forEach((from, arc) => {
      const to = this.heads[arc];
      if (from === to || (this.twoWay[arc] && from > to)) return;
      context.beginPath();
      context.moveTo(x[from], y[from]);
      context.lineTo(x[to], y[to]);
      if (detailed && !this.twoWay[arc]) {
        const angle = Math.atan2(y[from] - y[to], x[from] - x[to]);
        const [tipX, tipY] = [x[to] + radius * Math.cos(angle), y[to] + radius * Math.sin(angle)];
        for (const barb of [angle - 0.4, angle + 0.4]) {
          context.moveTo(tipX, tipY);
          context.lineTo(tipX + 10 * Math.cos(barb), tipY + 10 * Math.sin(barb));
        }
      }
      context.stroke();
    });
    return { x, y, visible, detailed, radius, roads, view };
  }

  /**
   * @param {Search} search
   * @returns {MapLayer}
   */
  layer(search) {
    const shades = Array.from(
      orderShades(),
      (pixel) => `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${(pixel >> 16) & 255})`,
    );
    const order = new Map(search.marks.map((vertex, index) => [vertex, index]));
    /** @type {Scene} */
    let scene;
    /** @type {(context: CanvasRenderingContext2D, count: number) => void} */
    const drawVertices = (context, count) => {
      const { x, y, radius, detailed } = scene;
      const [land, road] = [colour('land'), colour('road')];
      Object.assign(context, { strokeStyle: road, lineWidth: 1.5, font: 'bold 11px sans-serif' });
      Object.assign(context, { textAlign: 'center', textBaseline: 'middle' });
      for (const vertex of scene.visible) {
        const index = order.get(vertex) ?? Infinity;
        if (index >= count && !detailed) continue;
        context.fillStyle = index < count ? shades[search.shade(index)] : land;
        context.beginPath();
        context.arc(x[vertex], y[vertex], radius, 0, 2 * Math.PI);
        context.fill();
        if (!detailed) continue;
        context.stroke();
        if (index >= count || radius < 7 || search.steps[index] > 99) continue;
        context.fillStyle = '#000';
        context.fillText(String(search.steps[index]), x[vertex], y[vertex] + 0.5);
      }
    };
    return {
      under: (context, view, count) => {
        if (scene?.view !== view) scene = this.scene(view);
        context.drawImage(scene.roads, 0, 0, view.width, view.height);
        if (!scene.detailed) drawVertices(context, count);
        return scene.detailed ? scene.radius : undefined;
      },
      over: (context, view, count) => {
        if (!scene.detailed) return;
        drawVertices(context, count);
        this.drawLabels(context, scene, search);
      },
    };
  }

  /**
   * Writes the route's costs, then the names, and then the other costs as far as there is room.
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   * @param {Search} search
   */
  drawLabels(context, { x, y, visible, radius, view }, search) {
    const labeller = new Labeller(context, view);
    for (const vertex of visible) labeller.reserve(x[vertex], y[vertex], radius);
    const inView = new Set(visible);
    this.drawRouteCosts(labeller, x, y, search);
    context.font = `${view.width < 420 ? 10 : 12}px sans-serif`;
    context.fillStyle = colour('ink');
    for (const vertex of new Set([search.start, search.goal, ...search.path, ...visible])) {
      if (!inView.has(vertex)) continue;
      const letters = [...this.names[vertex]];
      const name = letters.length > 22 ? `${letters.slice(0, 20).join('')}…` : letters.join('');
      labeller.write(name, labeller.around(name, x[vertex], y[vertex], radius + 3));
    }
    context.font = '10px sans-serif';
    context.fillStyle = colour('muted');
    const next = new Map(search.path.map((vertex, index) => [vertex, search.path[index + 1]]));
    this.costs.forEach((cost, arc) => {
      const [from, to] = [this.tails[arc], this.heads[arc]];
      if (from === to || Math.hypot(x[from] - x[to], y[from] - y[to]) < 50) return;
      if (next.get(from) === to || next.get(to) === from) return;
      const text = costText(cost);
      labeller.write(text, labeller.around(text, (x[from] + x[to]) / 2, (y[from] + y[to]) / 2, 0));
    });
  }

  /**
   * Writes the cost of each edge of the route, on the edge or beside it.
   * @param {Labeller} labeller
   * @param {number[]} x
   * @param {number[]} y
   * @param {Search} search
   */
  drawRouteCosts(labeller, x, y, { path, data }) {
    Object.assign(labeller.context, { font: 'bold 10px sans-serif', fillStyle: colour('route') });
    data.edge_costs.forEach((cost, index) => {
      const [from, to] = [path[index], path[index + 1]];
      const text = costText(cost);
      const [midX, midY] = [(x[from] + x[to]) / 2, (y[from] + y[to]) / 2];
      labeller.write(
        text,
        [0, 3, 9].flatMap((gap) => labeller.around(text, midX, midY, gap)),
        true,
      );
    });
  }
}
