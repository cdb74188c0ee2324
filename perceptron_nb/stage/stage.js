// The stage in the browser. It keeps the frames near the slider's step and swaps them in
// without asking the kernel, so scrubbing is as quick on a distant server as on a laptop.

const ID_PREFIX = "\ue000";
const FONT = "PN Sarabun";
const OWN_KEYS = ["Enter", " ", "Home", "End", "PageUp", "PageDown", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const NEED_PYTHON = "button, select, input, textarea, .widget-slider, .pn-editor";
const NEED_NO_PYTHON = ".pn-player, .pn-back, .pn-next, .pn-jump, .pn-slider, .widget-play, .pn-fill, .pn-format";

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

/** The panels and the caption of one view. */
class Screen {
  constructor(stage, name, words) {
    Object.assign(this, { stage, name, panels: [] });
    this.main = add(stage, "div", "pn-main");
    this.side = add(stage, "div", "pn-side");
    const captions = add(this.side, "div", "pn-captions");
    this.caption = Object.assign(add(captions, "div", "pn-caption"), { ariaLive: "polite", ariaAtomic: "true" });
    this.room = add(captions, "div", "pn-room pn-captions");
    this.tools = add(this.side, "div", "pn-extras");
    add(stage, "div", "pn-waiting").textContent = words.waiting;

    // If a caption is taller than the room kept for it, the room stays that tall at this width.
    let width = 0;
    new ResizeObserver(([{ contentRect }]) => {
      captions.style.minHeight = contentRect.width === width ? `${contentRect.height}px` : "";
      width = contentRect.width;
    }).observe(captions);
  }

  /** Panels of the same size stay in place, so a drag that is under way goes on. */
  dress(scene) {
    const shape = JSON.stringify(scene.panels.map(({ width, height, aside }) => [width, height, aside]));
    if (shape !== this.shape) {
      for (const { element } of this.panels) element.remove();
      this.panels = scene.panels.map(({ width, height, aside }) => {
        const element = add(aside ? this.side : this.main, "div", "pn-panel");
        element.style.cssText = `width: ${width}px; aspect-ratio: ${width} / ${height}`;
        // Hidden from screen readers, as the caption says the same in words.
        element.innerHTML = `<svg aria-hidden="true" viewBox="0 0 ${width * 0.75} ${height * 0.75}"></svg>`.repeat(3);
        const [under, still, over] = element.children;
        return { element, under, still, over };
      });
    }
    scene.panels.forEach(({ still }, i) => this.draw(this.panels[i].still, still));
    patch(this.room, scene.longest.map((html) => `<div>${html}</div>`).join(""));
    this.side.hidden = !scene.longest.some(Boolean) && !scene.panels.some((panel) => panel.aside);
    const home = this.side.hidden ? this.stage : this.side;
    if (home.lastChild !== this.tools) home.append(this.tools);
    Object.assign(this, { shape, shown: { under: [], over: [] } });
  }

  show(frame) {
    if (frame === this.shown) return;
    this.panels.forEach((panel, i) => {
      for (const layer of ["under", "over"]) {
        if (frame[layer][i] !== this.shown[layer][i]) this.draw(panel[layer], frame[layer][i]);
      }
    });
    patch(this.caption, frame.caption);
    this.stage.dataset.step = frame.k;
    this.shown = frame;
  }

  draw(layer, svg) {
    patch(layer, svg.replaceAll(ID_PREFIX, this.name));
  }
}

/** Ask for a file and send it. A stock upload past Jupyter's message limit would cut the connection. */
function sendFile(channel, mostBytes) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const content = file.size <= mostBytes ? [await file.arrayBuffer()] : [];
    channel.send({ kind: "file", name: file.name }, undefined, content);
  };
  input.click();
}

/** A text wraps by itself, so Enter adds no line. Shift+Enter belongs to the cell, which a stock box keeps it from. */
function enterInText(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.closest(".pn-typing")) return;
  event.preventDefault();
  const cell = event.shiftKey && event.target.closest(".jp-Cell");
  if (!cell) return;
  cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent("keydown", event));
}

/** Keep JupyterLab's shortcuts off the controls, and give the unlabelled stock ones a name. */
function tendControls(box, words, signal) {
  const keepKey = (event) => {
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (!modified && OWN_KEYS.includes(event.key)) event.stopPropagation();
  };
  box.addEventListener("keydown", keepKey, { signal });
  box.addEventListener("keydown", enterInText, { capture: true, signal });
  const names = {
    ".widget-play button:nth-child(1)": words.play,
    ".widget-play button:nth-child(2)": words.rewind,
    ".widget-play + .widget-dropdown select": words.speed,
  };
  for (const [selector, title] of Object.entries(names)) {
    for (const control of box.querySelectorAll(selector)) control.title = control.ariaLabel = title;
  }
  for (const menu of box.querySelectorAll(".pn-wide select")) menu.ariaLabel = menu.title || null;
  for (const text of box.querySelectorAll(".pn-text, .pn-note, .pn-problem")) text.ariaLive = "polite";
  for (const slider of box.querySelectorAll(".widget-slider")) {
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", slider.querySelector("label").textContent);
  }
}

/** The box's messages to and from Python. Sending fails once Python has restarted. */
function channelOver(link, stage) {
  link.on("msg:custom", () => stage.classList.remove("pn-unanswered"));
  return {
    on: (event, listener) => link.on(event, listener),
    send(...message) {
      try {
        link.send(...message);
      } catch {
        stage.classList.add("pn-unanswered");
      }
    },
  };
}

/** Most controls need Python. If it does not answer one, the stage says so; stage.css allows it a moment. */
function checkOnPython(box, stage, channel, signal) {
  const ping = ({ target }) => {
    if (!target.closest(NEED_PYTHON) || target.closest(NEED_NO_PYTHON)) return;
    stage.classList.add("pn-unanswered");
    channel.send({ kind: "ping" });
  };
  for (const kind of ["pointerup", "keyup", "change"]) box.addEventListener(kind, ping, { capture: true, signal });
}

/** One copy of the Thai font serves the whole page. If it came after the stage, controls would move under the hand. */
async function addFont(packed) {
  const isThere = () => [...document.fonts].some((font) => font.family.includes(FONT));
  if (isThere()) return;
  const font = await new FontFace(FONT, await inflate(packed).arrayBuffer()).load();
  if (!isThere()) document.fonts.add(font);
}

async function render({ model, el, host, signal }) {
  const setup = model.get("setup");
  const links = [setup.channel, setup.slider, setup.play];
  const [link, slider, play] = await Promise.all(links.map((id) => id && host.getModel(id)));
  await addFont(model.get("font"));
  const name = `pn${Math.random().toString(36).slice(2)}-`;
  const stage = add(el, "div", "pn-stage");
  const channel = channelOver(link, stage);
  stage.lang = setup.language;
  const screen = new Screen(stage, name, setup.words);
  let frames, editor;
  let visible = false;
  let jumps = 0; // presses of the jump button that wait for a frame to say where it leads
  let box = null;

  function begin(version, scene) {
    frames = new Frames(name, channel, version, scene);
    screen.dress(scene);
    if (scene.editing) {
      editor ??= new Editor(screen.panels[0].element, name, channel, setup.words, update);
      editor.adopt(scene.editing);
    }
    stage.dataset.version = version;
    stage.dataset.last = scene.last;
    if (play?.get("playing") && version) play.set("playing", false);
    play?.set("max", scene.last);
  }

  let queue = Promise.resolve(); // inflating is asynchronous, and messages must stay in order
  channel.on("msg:custom", (message, buffers) => {
    if (message.kind !== "scene" && message.view !== name) return;
    if (message.kind === "saved") {
      box.querySelector(".pn-keep").ariaBusy = false;
      if (buffers?.length) download(message.name, buffers[0]);
      return;
    }
    queue = queue.then(async () => {
      const content = buffers?.length && (await inflate(buffers[0]).json());
      if (message.kind === "edited") editor.answered();
      if (message.kind === "scene" && message.version > frames.version) begin(message.version, content);
      if (message.kind === "frames" && message.version === frames.version) frames.receive(message, content);
      update();
    });
  });

  function goTo(k) {
    slider.set("value", Math.max(0, Math.min(k, slider.get("max"))));
    slider.save_changes();
  }

  function update() {
    const k = slider.get("value");
    play?.set("value", k); // not saved: a stock link would echo stale steps back across a change of scene
    const frame = frames.nearest(k);
    screen.show(frame);
    stage.ariaBusy = frame.k !== k;
    stage.dataset.held = frames.held.size;
    if (editor?.busy || editor?.grip) frames.pause(); // so that the kernel is free for the edit
    else if (visible) frames.fetchAround(k);
    if (jumps && frame.k === k) {
      jumps = frame.stop === null ? 0 : jumps - 1;
      goTo(frame.stop ?? Infinity);
    }
  }

  function press(event) {
    if (event.target.closest(".pn-open")) sendFile(channel, setup.most_bytes);
    if (event.target.closest(".widget-play button:nth-child(2)")) goTo(0);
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

  /** The stock slider's End key keeps going to the range that it had at first. */
  function toTheEnd(event) {
    if (event.key !== "End" || !event.target.matches(".pn-slider [role=slider]")) return;
    event.preventDefault();
    event.stopPropagation();
    goTo(Infinity);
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
    box.addEventListener("keydown", toTheEnd, { capture: true, signal });
    tendControls(box, setup.words, signal);
    addTools(box, screen.tools, setup, (format) => channel.send({ kind: "save", view: name, format, k: slider.get("value") }));
    checkOnPython(box, stage, channel, signal);
    watcher.observe(box);
  });
  attachment.observe(stage);
  slider.on("change:value", update);
  play?.on("change:value", () => (play.get("playing") ? goTo(play.get("value")) : update()));
  begin(0, setup.scene);
  update();
  channel.send({ kind: "hello", version: 0 }); // the scene may have changed since the widget was made
  return () => {
    attachment.disconnect();
    watcher.disconnect();
    channel.send({ kind: "gone", view: name });
  };
}
