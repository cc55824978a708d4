// Draws a graph with its vertices and edges. It is a kind of map, as map.js describes.
'use strict';

/** Writes texts on a canvas, and skips a text that would overlap an earlier text. */
class Labeller {
  constructor(context, view) {
    Object.assign(this, {context, view, boxes: []});
    Object.assign(context, {textAlign: 'center', textBaseline: 'middle', lineJoin: 'round'});
    context.strokeStyle = colour('land');
    context.lineWidth = 5;
  }

  /** Keeps texts off a square. */
  reserve(x, y, radius) { this.boxes.push({x, y, across: radius, down: radius}); }

  /** Tries below, above and beside the point at a distance of `gap`, or for 0 only on it. */
  write(text, x, y, gap) {
    const across = this.context.measureText(text).width / 2 + 1;
    const down = 6.5;
    const tries = gap === 0 ? [[0, 0]] :
        [[0, 1], [0, -1], [1, 0], [-1, 0], [0.8, 1], [-0.8, 1], [0.8, -1], [-0.8, -1]];
    const box = tries
        .map(([dx, dy]) => ({x: x + dx * (gap + across), y: y + dy * (gap + down), across, down}))
        .find((box) => box.x >= across && box.x + across <= this.view.width && box.y >= down &&
            box.y + down <= this.view.height && this.boxes.every((other) =>
          Math.abs(box.x - other.x) >= across + other.across ||
                Math.abs(box.y - other.y) >= down + other.down));
    if (!box) return;
    this.boxes.push(box);
    this.context.strokeText(text, box.x, box.y);
    this.context.fillText(text, box.x, box.y);
  }
}

class GraphMap {
  /** With more vertices in view than this, there are no names, costs or arrows. */
  static MOST_DETAILED = 150;

  constructor(data) {
    const {width, height, names, costs} = data;
    Object.assign(this, {width, height, names, costs, margin: 28, finest: 200, lineWidth: 3.5});
    [this.xs, this.ys, this.tails, this.heads] =
        [data.x, data.y, data.tails, data.heads].map(unpack);
    this.across = Math.sqrt(names.length) * 4;
    const key = (from, to) => from * names.length + to;
    const arcs = new Set(this.tails.map((from, arc) => key(from, this.heads[arc])));
    this.twoWay = this.tails.map((from, arc) => arcs.has(key(this.heads[arc], from)));
  }

  x(vertex) { return this.xs[vertex]; }
  y(vertex) { return this.ys[vertex]; }
  name(vertex) { return this.names[vertex]; }

  markAt(x, y, reach) {
    let nearest = -1;
    this.xs.forEach((at, vertex) => {
      const distance = Math.hypot(at - x, this.ys[vertex] - y);
      if (distance < reach) [nearest, reach] = [vertex, distance];
    });
    return nearest;
  }

  /** What does not change as a search goes on: the vertices in view, and a picture of the edges. */
  scene(view) {
    const x = this.xs.map((at) => view.x(at));
    const y = this.ys.map((at) => view.y(at));
    const visible = [...x.keys()].filter((vertex) =>
      x[vertex] >= 0 && x[vertex] <= view.width && y[vertex] >= 0 && y[vertex] <= view.height);
    const detailed = visible.length <= GraphMap.MOST_DETAILED;
    const spacing = Math.sqrt(view.width * view.height / Math.max(visible.length, 1));
    const radius = Math.max(1, Math.min(spacing / (detailed ? 7 : 4.5), 10));

    const ratio = devicePixelRatio;
    const roads = new OffscreenCanvas(view.width * ratio, view.height * ratio);
    const context = roads.getContext('2d');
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
    return {x, y, visible, detailed, radius, roads, view};
  }

  layer(search) {
    const shades = Array.from(orderShades(),
        (pixel) => `rgb(${pixel & 255} ${pixel >> 8 & 255} ${pixel >> 16 & 255})`);
    const order = new Map(search.marks.map((vertex, index) => [vertex, index]));
    let scene;
    const drawVertices = (context, count) => {
      const {x, y, radius, detailed} = scene;
      const [land, road] = [colour('land'), colour('road')];
      Object.assign(context, {strokeStyle: road, lineWidth: 1.5, font: 'bold 11px sans-serif'});
      Object.assign(context, {textAlign: 'center', textBaseline: 'middle'});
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
        context.fillText(search.steps[index], x[vertex], y[vertex] + 0.5);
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

  /** Places the route's names first and the costs last, so costs yield to names. */
  drawLabels(context, {x, y, visible, radius, view}, search) {
    const labeller = new Labeller(context, view);
    for (const vertex of visible) labeller.reserve(x[vertex], y[vertex], radius);
    const inView = new Set(visible);
    context.font = `${view.width < 420 ? 10 : 12}px sans-serif`;
    context.fillStyle = colour('ink');
    for (const vertex of new Set([search.start, search.goal, ...search.path, ...visible])) {
      if (!inView.has(vertex)) continue;
      const letters = [...this.names[vertex]];
      const name = letters.length > 22 ? `${letters.slice(0, 20).join('')}…` : letters.join('');
      labeller.write(name, x[vertex], y[vertex], radius + 3);
    }
    context.font = '10px sans-serif';
    context.fillStyle = colour('muted');
    this.costs.forEach((cost, arc) => {
      const [from, to] = [this.tails[arc], this.heads[arc]];
      if (from === to || Math.hypot(x[from] - x[to], y[from] - y[to]) < 50) return;
      labeller.write(String(cost), (x[from] + x[to]) / 2, (y[from] + y[to]) / 2, 0);
    });
  }
}
