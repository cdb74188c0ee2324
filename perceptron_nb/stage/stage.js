// The stage in the browser. It keeps the frames near the slider's step, and the scenes near a control's choice,
// and swaps them in without asking the kernel. So scrubbing is as quick on a distant server as on a laptop.

const SLOW_SECONDS = 1; // a scene that takes longer to make is not drawn ahead, or it would hold up the next cell

function looksAlike(reel, other, k) {
  const look = ({ scene, held }) => JSON.stringify([scene.panels, held.get(k)?.under, held.get(k)?.over]);
  return reel.held.has(k) && look(reel) === look(other);
}

/** `host` has the models of the `slider`, `play` and the `knobs`, and a `channel` to whatever has the frames. */
class Stage {
  constructor(el, setup, host) {
    Object.assign(this, host, { setup, name: `pn${Math.random().toString(36).slice(2)}-` });
    this.element = Object.assign(add(el, "div", "pn-stage"), { lang: setup.language });
    this.screen = new Screen(this.element, this.name, setup.words);
    this.jumps = 0; // presses of the jump button that wait for a frame to say where it leads
    const update = () => this.update();
    this.knobs = new Knobs(host.knobs, update, () => this.shelf.pause());
    this.slider.on("change:value", update);
    this.play?.on("change:value", () => (this.play.get(this.playing) ? this.goTo(this.play.get("value")) : update()));
    this.begin(0, setup.scene);
    this.update();
  }

  /** The name of Play's flag, which differs in ipywidgets 7. */
  get playing() {
    return this.play?.has("playing") ? "playing" : "_playing";
  }

  /** Take charge of the box that holds the controls. They count as part of the stage when it comes to being seen. */
  attach(box, signal) {
    const watcher = new IntersectionObserver((entries) => {
      this.visible = entries.at(-1).isIntersecting;
      if (this.visible) this.update();
      else this.shelf.pause();
    });
    watcher.observe(box);
    this.box = box;
    box.classList.toggle("pn-one-step", !this.reel.last);
    signal?.addEventListener("abort", () => watcher.disconnect());
    box.addEventListener("click", (event) => this.press(event), { capture: true, signal });
    this.knobs.watch(box, signal);
  }

  receive(message, content) {
    if (message.kind === "edited") this.editor.answered();
    if (message.kind === "scene" && message.version > this.shelf.version) this.begin(message.version, content);
    if (message.kind === "stale") this.shelf.keepOnly(this.reel);
    if (message.kind === "frames" && message.version === this.shelf.version) this.shelf.receive(message, content);
    this.update();
  }

  begin(version, scene) {
    this.shelf = new Shelf(this.name, this.channel, version, scene);
    this.knobs.ranges = scene.ranges ?? [];
    this.knobs.byHand = false;
    this.element.dataset.version = version;
    this.dress(this.shelf.reels.get(scene.choice));
    if (scene.editing) {
      const panel = this.screen.panels[0].element;
      this.editor ??= new Editor(panel, this.name, this.channel, this.setup.words, () => this.update());
      this.editor.adopt(scene.editing);
    }
  }

  dress(reel) {
    if (this.reel && this.play?.get(this.playing)) this.play.set(this.playing, false);
    this.reel = reel;
    this.screen.dress(reel.scene);
    Object.assign(this.element.dataset, { last: reel.last, choice: reel.choice });
    this.box?.classList.toggle("pn-one-step", !reel.last);
    this.play?.set("max", reel.last);
  }

  goTo(k) {
    this.slider.set("value", Math.max(0, Math.min(k, this.slider.get("max"))));
    this.slider.save_changes();
  }

  /** Another choice opens at the same step, or at its end (−1) if this one is at its end. */
  get place() {
    const k = this.slider.get("value");
    return k === this.slider.get("max") ? -1 : k;
  }

  landing(reel) {
    return this.place < 0 ? reel.last : Math.min(this.place, reel.last);
  }

  isReady(choice) {
    const reel = this.shelf.reels.get(choice);
    return Boolean(reel) && (reel === this.reel || !reel.lacks(this.landing(reel)));
  }

  /** Show the controls' choice, or the nearest that is here. Runs often begin alike, and then its end is shown. */
  follow() {
    const next = this.shelf.reels.get(this.knobs.line().find((choice) => this.isReady(choice)));
    if (!next || next === this.reel) return;
    const k = looksAlike(this.reel, next, this.landing(next)) ? next.last : this.landing(next);
    this.dress(next);
    if (this.knobs.byHand) this.setRange(next, k); // otherwise Python has moved the control, and moves the slider
  }

  /** What is missing, most urgent first: the choice, the step, the choices near it, and the steps near that. */
  wishes(k, reach) {
    const [choice, ...near] = this.knobs.line();
    const isSlow = this.reel.scene.seconds > SLOW_SECONDS;
    const scenes = (choices) => choices.filter((c) => !this.isReady(c)).map((c) => [c, this.place, true]);
    const steps = this.reel.missing(k, reach).map((step) => [this.reel.choice, step, false]);
    return [
      ...scenes(isSlow && this.knobs.gripped ? [] : [choice]),
      ...steps.splice(0, this.reel.lacks(k) ? 1 : 0),
      ...scenes(isSlow || this.play?.get(this.playing) ? [] : near),
      ...(choice === this.reel.choice ? steps : []),
    ];
  }

  update() {
    this.follow();
    const k = this.slider.get("value");
    this.play?.set("value", k); // not saved: a stock link would echo stale steps back across a change of scene
    const frame = this.reel.nearest(k);
    const waits = frame.k !== k || this.reel.choice !== this.knobs.choice;
    this.screen.show(frame);
    this.reel.keepNear(k);
    this.element.ariaBusy = waits;
    Object.assign(this.element.dataset, { held: this.reel.held.size, choices: this.shelf.reels.size });
    if (this.editor?.busy || this.editor?.grip) this.shelf.pause(); // so that the kernel is free for the edit
    else if (this.visible) this.shelf.fetch((reach) => this.wishes(k, reach), waits);
    if (this.jumps && frame.k === k) {
      this.jumps = frame.stop === null ? 0 : this.jumps - 1;
      this.goTo(frame.stop ?? Infinity);
    }
  }

  press(event) {
    if (event.target.closest(REWIND)) this.goTo(0);
    const button = event.target.closest(".pn-back, .pn-next, .pn-jump");
    if (!button) return;
    event.stopPropagation(); // or the kernel would make the same move again
    if (button.matches(".pn-jump")) {
      this.jumps++;
      this.update();
    } else {
      this.jumps = 0;
      this.goTo(this.slider.get("value") + (button.matches(".pn-next") ? 1 : -1));
    }
  }
}

const REWIND = ".pn-rewind, .widget-play button:has(.fa-stop)";

/** Give the stock controls, which have none, a name. */
function nameControls(box, words) {
  const names = {
    ".widget-play button:first-child": words.play,
    [REWIND]: words.rewind,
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
