// The stage in the browser. It keeps the frames near the slider's step and swaps them in
// without asking the kernel, so scrubbing is as quick on a distant server as on a laptop.

const AHEAD = 400; // frames fetched on each side of the step; a shorter run is fetched whole
const NEAR = 100; // ask again when a frame this close is neither here nor on its way
const KEPT = 2000;
const ID_PREFIX = "\ue000";
const FONT = "PN Sarabun";
const OWN_KEYS = ["Enter", " ", "Home", "End", "PageUp", "PageDown", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

function inflate(buffer) {
  return new Response(new Blob([buffer]).stream().pipeThrough(new DecompressionStream("deflate")));
}

function add(parent, tag, className) {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  return child;
}

/** Make an element hold this markup, touching only what differs: most steps change very little. */
function patch(element, markup) {
  const fresh = element.cloneNode(false);
  fresh.innerHTML = markup;
  morph(element, fresh);
}

function morph(old, fresh) {
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  news.forEach((node, i) => {
    const twin = olds[i];
    if (!twin) old.append(node);
    else if (twin.nodeName !== node.nodeName) twin.replaceWith(node);
    else if (twin.isEqualNode(node)) return;
    else if (!twin.attributes) twin.data = node.data;
    else {
      for (const name of twin.getAttributeNames()) if (!node.hasAttribute(name)) twin.removeAttribute(name);
      for (const { namespaceURI, name, value } of node.attributes) {
        if (twin.getAttribute(name) !== value) twin.setAttributeNS(namespaceURI, name, value);
      }
      morph(twin, node);
    }
  });
  for (const node of olds.slice(news.length)) node.remove();
}

/** The frames that one view holds, and its requests for more. */
class Frames {
  constructor(name, channel, last, opening, onArrival) {
    Object.assign(this, { name, channel, last });
    this.held = new Map([[opening.k, opening]]);
    this.asked = new Set();
    this.asks = this.answered = this.seen = 0;
    let queue = Promise.resolve(); // inflating is asynchronous, and chunks must stay in order
    channel.on("msg:custom", (message, buffers) => {
      if (message.kind !== "frames" || message.view !== name) return;
      queue = queue.then(async () => {
        for (const frame of await inflate(buffers[0]).json()) {
          this.held.set(frame.k, frame);
          this.asked.delete(frame.k);
        }
        this.answered = message.ask;
        this.seen = message.chunk;
        onArrival();
      });
    });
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
    return [...steps].filter((step) => step >= 0 && step <= this.last && !this.held.has(step));
  }

  /** Fetch around step k. Only one request is out at a time, so a drag cannot flood the kernel. */
  fetchAround(k) {
    if (this.answered < this.asks) return;
    const waiting = !this.held.has(k) && k !== this.centre;
    if (!waiting && this.missing(k, NEAR).every((step) => this.asked.has(step))) return;
    if (this.held.size > KEPT) {
      const furthest = [...this.held.keys()].sort((a, b) => Math.abs(b - k) - Math.abs(a - k));
      for (const step of furthest.slice(0, KEPT / 2)) this.held.delete(step);
    }
    this.centre = k;
    this.ask(this.missing(k, AHEAD));
  }

  pause() {
    this.centre = undefined;
    if (this.asked.size) this.ask([]);
  }

  ask(steps) {
    this.asked = new Set(steps);
    this.channel.send({ kind: "frames", view: this.name, ask: ++this.asks, steps, seen: this.seen });
  }
}

/** The panels and the caption. Returns the function that shows a frame. */
function build(stage, setup, name) {
  const own = (svg) => svg.replaceAll(ID_PREFIX, name);
  const main = add(stage, "div", "pn-main");
  const side = add(stage, "div", "pn-side");
  const captions = add(side, "div", "pn-captions");
  const caption = add(captions, "div", "pn-caption");
  Object.assign(caption, { ariaLive: "polite", ariaAtomic: "true" });
  for (const html of setup.longest) add(captions, "div", "pn-room").innerHTML = html;
  const panels = setup.panels.map(({ width, height, aside, still }) => {
    const panel = add(aside ? side : main, "div", "pn-panel");
    panel.style.cssText = `width: ${width}px; aspect-ratio: ${width} / ${height}`;
    panel.setAttribute("aria-hidden", "true"); // the caption says the same in words
    panel.innerHTML = `<svg viewBox="0 0 ${width * 0.75} ${height * 0.75}"></svg>`.repeat(3);
    const [under, middle, over] = panel.children;
    middle.innerHTML = own(still);
    return { under, over };
  });
  side.hidden = !setup.longest.some(Boolean) && !setup.panels.some((panel) => panel.aside);
  add(stage, "div", "pn-waiting").textContent = setup.words.waiting;

  // If a caption is taller than the room kept for it, the room stays that tall at this width.
  let width = 0;
  new ResizeObserver(([{ contentRect }]) => {
    captions.style.minHeight = contentRect.width === width ? `${contentRect.height}px` : "";
    width = contentRect.width;
  }).observe(captions);

  let shown = { under: [], over: [] };
  return (frame) => {
    if (frame === shown) return;
    panels.forEach((panel, i) => {
      for (const layer of ["under", "over"]) {
        if (frame[layer][i] !== shown[layer][i]) patch(panel[layer], own(frame[layer][i]));
      }
    });
    patch(caption, frame.caption);
    stage.dataset.step = frame.k;
    shown = frame;
  };
}

/** Keep JupyterLab's shortcuts off the controls, and give the unlabelled stock ones a name. */
function tendControls(box, words, signal) {
  const keepKey = (event) => {
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (!modified && OWN_KEYS.includes(event.key)) event.stopPropagation();
  };
  box.addEventListener("keydown", keepKey, { signal });
  const names = {
    ".widget-play button:nth-child(1)": words.play,
    ".widget-play button:nth-child(2)": words.rewind,
    ".widget-play + .widget-dropdown select": words.speed,
  };
  for (const [selector, title] of Object.entries(names)) {
    for (const control of box.querySelectorAll(selector)) control.title = control.ariaLabel = title;
  }
  for (const text of box.querySelectorAll(".pn-text, .pn-problem")) text.ariaLive = "polite";
  for (const slider of box.querySelectorAll(".widget-slider")) {
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", slider.querySelector("label").textContent);
  }
}

/** One copy of the Thai font serves the whole page. */
function fetchFont(channel) {
  if ([...document.fonts].some((font) => font.family.includes(FONT))) return;
  channel.on("msg:custom", async (message, buffers) => {
    if (message.kind === "font") document.fonts.add(new FontFace(FONT, await inflate(buffers[0]).arrayBuffer()));
  });
  channel.send({ kind: "font" });
}

async function render({ model, el, host, signal }) {
  const setup = model.get("setup");
  const [channel, slider] = await Promise.all([host.getModel(setup.channel), host.getModel(setup.slider)]);
  const name = `pn${Math.random().toString(36).slice(2)}-`;
  const stage = add(el, "div", "pn-stage");
  stage.lang = setup.language;
  const show = build(stage, setup, name);
  const frames = new Frames(name, channel, slider.get("max"), setup.frame, update);
  let visible = false;
  let jumps = 0; // presses of the jump button that wait for a frame to say where it leads
  let box = null;

  function goTo(k) {
    slider.set("value", Math.max(0, Math.min(k, slider.get("max"))));
    slider.save_changes();
  }

  function update() {
    const k = slider.get("value");
    const frame = frames.nearest(k);
    show(frame);
    stage.ariaBusy = frame.k !== k;
    if (visible) frames.fetchAround(k);
    if (jumps && frame.k === k) {
      jumps = frame.stop === null ? 0 : jumps - 1;
      goTo(frame.stop ?? Infinity);
    }
  }

  function press(event) {
    const button = event.target.closest(".pn-back, .pn-next, .pn-jump");
    if (!button) return;
    event.stopPropagation(); // or the kernel would make the same move again
    if (button.matches(".pn-jump")) {
      jumps++;
      update();
    } else {
      jumps = 0;
      goTo(slider.get("value") + (button.matches(".pn-next") ? 1 : -1));
    }
  }

  // The controls count as part of the stage: they can be on screen while the picture is not.
  const watcher = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    if (visible) update();
    else frames.pause();
  });
  const attachment = new ResizeObserver(() => {
    if (box || !(box = el.closest(".pn-box"))) return;
    box.addEventListener("click", press, { capture: true, signal });
    tendControls(box, setup.words, signal);
    watcher.observe(box);
    fetchFont(channel);
  });
  attachment.observe(stage);
  slider.on("change:value", update);
  update();
  return () => {
    attachment.disconnect();
    watcher.disconnect();
    channel.send({ kind: "gone", view: name });
  };
}

export default { render };
