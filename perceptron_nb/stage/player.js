// Plays a recorded stage with no kernel. It gives stage.js plain controls, and stand-ins for the widgets' models.

/** The stock slider's model, for a slider that can rest only on the recorded steps. */
function sliderModel(input, readout, steps) {
  const listeners = [];
  const show = () => {
    readout.value = input.ariaValueText = steps[input.value].toLocaleString("en");
    for (const listener of listeners) listener();
  };
  input.addEventListener("input", show);
  return {
    get: (name) => (name === "max" ? steps.at(-1) : steps[input.value]),
    set(name, k) {
      const onwards = k > steps[input.value];
      input.value = onwards ? steps.findIndex((step) => step >= k) : steps.findLastIndex((step) => step <= k);
      show();
    },
    save_changes() {},
    on: (event, listener) => listeners.push(listener),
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

async function startPlayer(box) {
  const setup = JSON.parse(box.dataset.setup);
  const scene = await inflate(Uint8Array.from(atob(box.dataset.scene), (c) => c.charCodeAt(0))).json();
  for (const frame of scene.recorded) {
    for (const layer of ["under", "over"]) {
      frame[layer] = frame[layer].map((numbers) => numbers.map((n) => scene.pieces[n]).join(""));
    }
  }
  const steps = scene.recorded.map((frame) => frame.k);
  const [row, el] = ["pn-controls", ""].map((name) => add(box, "div", name));
  box.prepend(row, el);
  row.hidden = steps.length === 1;

  const label = Object.assign(add(row, "label", "pn-range"), { textContent: setup.dial ?? setup.words.step });
  const input = Object.assign(add(label, "input", ""), { type: "range", max: steps.length - 1 });
  const readout = Object.assign(add(row, "output", ""), { hidden: Boolean(setup.dial), ariaLive: "off" });
  const slider = sliderModel(input, readout, steps);
  slider.set("value", scene.frame.k);
  if (!setup.dial) {
    for (const [move, text] of Object.entries({ back: setup.words.back, next: setup.words.next, jump: setup.jump })) {
      if (text) add(row, "button", `pn-${move}`).textContent = text;
    }
    addPlay(row, setup, slider);
    row.append(label, readout);
  }
  const channel = { on() {}, send() {} };
  const model = { get: () => ({ ...setup, scene, slider, channel }) };
  await render({ model, el, host: { getModel: (link) => link } });
  return slider;
}

const players = [...document.querySelectorAll(".pn-player")].map(startPlayer);
