// Plays a recorded stage with no kernel. It gives stage.js plain controls, and stand-ins for the widgets' models.

/** Each piece of drawing is stored once, and a frame lists its pieces by number. */
async function unpack(packed) {
  const scene = await inflate(Uint8Array.from(atob(packed), (c) => c.charCodeAt(0))).json();
  for (const frame of scene.frames) {
    for (const layer of ["under", "over"]) {
      frame[layer] = frame[layer].map((numbers) => numbers.map((n) => scene.pieces[n]).join(""));
    }
  }
  return scene;
}

/** The stock slider's model, for a slider that can rest only on the recorded steps. */
class StepSlider {
  constructor(row, name, hasReadout) {
    this.label = Object.assign(add(row, "label", "pn-range"), { textContent: name });
    this.input = Object.assign(add(this.label, "input", ""), { type: "range", oninput: () => this.show() });
    this.readout = Object.assign(add(row, "output", ""), { hidden: !hasReadout, ariaLive: "off" });
    this.listeners = [];
  }

  stock(scene, k) {
    this.steps = scene.frames.map((frame) => frame.k);
    this.input.max = this.steps.length - 1;
    this.input.value = this.steps.findLastIndex((step) => step <= k);
    this.show();
  }

  show() {
    this.readout.value = this.input.ariaValueText = this.get("value").toLocaleString("en");
    for (const listener of this.listeners) listener();
  }

  get(name) {
    return this.steps.at(name === "max" ? -1 : this.input.value);
  }

  set(_name, k) {
    const onwards = k > this.get("value");
    this.input.value = onwards ? this.steps.findIndex((step) => step >= k) : this.steps.findLastIndex((step) => step <= k);
    this.show();
  }

  save_changes() {}

  on(_event, listener) {
    this.listeners.push(listener);
  }
}

/** A parameter's control, and its model. */
function addKnob(row, { title, labels, position, look }, id) {
  const holder = add(row, "span", `pn-knob pn-knob-${id} pn-${look}`);
  const label = Object.assign(add(holder, "label", ""), { textContent: title });
  const input = add(label, look === "menu" ? "select" : "input", "");
  const readout = look === "range" ? Object.assign(add(holder, "output", ""), { ariaLive: "off" }) : {};
  if (look === "menu") labels.forEach((text, i) => input.add(new Option(text, i)));
  else Object.assign(input, { type: look, max: labels.length - 1 });
  Object.assign(input, { ariaLabel: title, disabled: labels.length < 2 });
  const held = look === "checkbox" ? "checked" : "value";
  const show = () => look === "range" && (readout.value = input.ariaValueText = labels[input.value]);
  input[held] = position;
  input.addEventListener("input", show);
  show();
  if (readout.style) readout.style.width = `${Math.min(Math.max(...labels.map((text) => text.length)), 16)}ch`;
  return {
    model_id: id,
    get: () => Number(input[held]),
    set(index) {
      input[held] = index;
      input.dispatchEvent(new Event("input"));
    },
    on: (_event, listener) => input.addEventListener("input", () => listener(null, null, { updated_view: input })),
  };
}

function addPlay(row, { speeds, speed }, slider) {
  const pair = add(row, "span", "widget-play");
  const [play, rewind] = ["pn-play", "pn-rewind"].map((name) => add(pair, "button", name));
  const menu = add(add(row, "span", "widget-dropdown"), "select", "");
  for (const [value, text] of Object.entries(speeds)) menu.add(new Option(text, value, false, +value === speed));
  let timer;
  const run = (playing) => {
    clearInterval(timer);
    play.ariaPressed = playing;
    if (playing) timer = setInterval(advance, 1000 / menu.value);
  };
  const atEnd = () => slider.get("value") === slider.get("max");
  const advance = () => (atEnd() ? run(false) : slider.set("value", slider.get("value") + 1));
  play.onclick = () => {
    if (play.ariaPressed !== "true" && atEnd()) slider.set("value", 0);
    run(play.ariaPressed !== "true");
  };
  rewind.onclick = () => run(false);
  menu.onchange = () => run(play.ariaPressed === "true");
  run(false);
}

// ---- The other choices lie in files of their own. They are scripts, since a page in a folder may not fetch.

const RECORDINGS = document.currentScript.src && new URL("recordings/", document.currentScript.src);

function loadRecording(name) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `${RECORDINGS}${name}.js`, onerror: reject });
    script.onload = () => {
      script.remove();
      resolve(unpack(script.dataset.scene));
    };
    document.head.append(script);
  });
}

/** It answers the stage's latest request, one file at a time. */
function channelToFiles(files, deliver) {
  let wishes, ask, isLoading;
  return {
    async send(request) {
      ({ wishes, ask } = request);
      const reply = (pieces) => deliver({ kind: "frames", version: 0, ask, more: true }, pieces);
      queueMicrotask(() => reply([]));
      if (isLoading) return;
      for (isLoading = true; wishes.length; ) {
        const wish = wishes.shift();
        const scene = await loadRecording(files[wish[0]]).catch(() => null); // the stage says so if it waits long
        if (scene) reply([{ wish, scene: { ...scene, choice: wish[0] } }]);
      }
      isLoading = false;
    },
  };
}

async function startPlayer(box) {
  const setup = JSON.parse(box.dataset.setup);
  const scene = await unpack(box.dataset.scene);
  box.classList.toggle("pn-wrong", Boolean(setup.wrong));
  const [bar, el] = ["pn-bar", ""].map((name) => add(box, "div", name));
  const note = add(box, "p", "pn-note");
  const [settings, row] = ["pn-controls", "pn-controls pn-steps"].map((name) => add(bar, "div", name));
  const knobs = setup.knobs.map((knob, i) => addKnob(settings, knob, i));
  const slider = new StepSlider(row, setup.dial ?? setup.words.step, !setup.dial);
  if (!setup.dial) {
    for (const [move, text] of Object.entries({ back: setup.words.back, next: setup.words.next, jump: setup.jump })) {
      if (text) add(row, "button", `pn-${move}`).textContent = text;
    }
    addPlay(row, setup, slider);
    row.append(slider.label, slider.readout);
  }
  function setRange({ scene }, k) {
    note.textContent = scene.note;
    slider.stock(scene, k);
  }
  setRange({ scene }, scene.start);
  scene.choice = setup.knobs.map((knob) => knob.position).join();
  scene.ranges = setup.knobs.map((knob) => ({ count: knob.labels.length }));
  const channel = channelToFiles(setup.files, (...reply) => stage.receive(...reply));
  const stage = new Stage(el, { ...setup, scene }, { channel, slider, knobs, setRange });
  stage.attach(box);
  nameControls(box, setup.words);
  if (setup.quiz) addQuiz(box, el, setup.quiz, slider);
  else addTools(box, stage.screen.tools, setup);
  return stage;
}

const players = [...document.querySelectorAll(".pn-player")].map(startPlayer);

// ---- In a notebook's output, this page stands in for a widget that has not started, and for its still picture.

if (window.frameElement?.closest(".pn-standby")) {
  Promise.all(players).then(() => {
    const picture = pictureBefore(frameElement);
    if (picture) picture.dataset.pnRecorded = "";
    const fit = () => (frameElement.style.height = `${document.documentElement.offsetHeight + 1}px`);
    new ResizeObserver(fit).observe(document.documentElement);
    fit();
  });
}
