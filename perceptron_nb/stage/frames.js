// The frames that a view holds, and its requests for more.

const AHEAD = 400; // frames fetched on each side of the step; a shorter run is fetched whole
const NEAR = 100; // ask again when a frame this close is neither here nor on its way
const KEPT = 2000;

function inflate(buffer) {
  return new Response(new Blob([buffer]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** One scene, and those of its frames that are here. */
class Reel {
  constructor(scene) {
    Object.assign(this, { scene, choice: scene.choice, last: scene.last, held: new Map() });
    this.take(scene.frames);
  }

  take(frames) {
    for (const frame of frames) this.held.set(frame.k, frame);
  }

  /** A recording has all that it will ever have. */
  lacks(k) {
    return !this.scene.recorded && !this.held.has(k);
  }

  nearest(k) {
    if (this.held.has(k)) return this.held.get(k);
    const closest = [...this.held.keys()].reduce((a, b) => (Math.abs(b - k) < Math.abs(a - k) ? b : a));
    return this.held.get(closest);
  }

  /** The steps around k that are not here yet, most urgent first. */
  missing(k, reach) {
    const steps = new Set([k, this.held.get(k)?.stop ?? k]);
    for (let d = 1; d <= reach; d++) steps.add(k + d).add(k - d);
    return [...steps].filter((step) => step >= 0 && step <= this.last && this.lacks(step));
  }

  keepNear(k) {
    if (this.held.size <= KEPT) return;
    const furthest = [...this.held.keys()].sort((a, b) => Math.abs(b - k) - Math.abs(a - k));
    for (const step of furthest.slice(0, KEPT / 2)) this.held.delete(step);
  }
}

/** A reel for each choice of the controls. A wish is [choice, step, whether the scene is wanted too]. */
class Shelf {
  constructor(view, channel, version, scene) {
    Object.assign(this, { view, channel, version, asked: new Set() });
    this.reels = new Map([[scene.choice, new Reel(scene)]]);
    this.asks = this.answered = this.seen = 0;
  }

  receive({ ask, chunk, more }, pieces) {
    for (const { wish, scene, frame } of pieces) {
      const reel = this.reels.get(wish[0]);
      if (reel) reel.take(scene?.frames ?? [frame]);
      else if (scene) this.reels.set(scene.choice, new Reel(scene));
      this.asked.delete(`${wish}`);
    }
    Object.assign(this, { answered: ask, seen: chunk });
    if (!more && ask === this.asks) this.asked.clear();
  }

  keepOnly(reel) {
    this.reels = new Map([[reel.choice, reel]]);
  }

  /** `wishes(reach)` lists what is missing. Only one request is out at a time, so a drag cannot flood the kernel. */
  fetch(wishes, screenWaits) {
    if (this.answered < this.asks) return;
    const near = wishes(NEAR).map(String);
    const hurry = screenWaits && near.length && near[0] !== this.first;
    if (hurry || !near.every((wish) => this.asked.has(wish))) this.ask(wishes(AHEAD));
  }

  pause() {
    if (this.asked.size) this.ask([]);
  }

  ask(wishes) {
    this.asked = new Set(wishes.map(String));
    [this.first] = this.asked;
    const { view, version, seen } = this;
    this.channel.send({ kind: "frames", view, version, ask: ++this.asks, wishes, seen });
  }
}
