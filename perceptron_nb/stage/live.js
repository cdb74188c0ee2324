// The stage as a widget: its ties to Python, and to the stock controls of whichever host it is in.

const FONT = "PN Sarabun";
const OWN_KEYS = ["Enter", " ", "Home", "End", "PageUp", "PageDown", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const NEED_PYTHON = "button, select, input, textarea, .widget-slider, .pn-editor";
const NEED_NO_PYTHON = ".pn-player, .pn-back, .pn-next, .pn-jump, .pn-slider, .widget-play, .pn-fill, .pn-format, .pn-ahead";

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
  const cell = event.shiftKey && event.currentTarget.parentElement.closest("[tabindex]");
  if (!cell) return;
  cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent("keydown", event));
}

/** Keep the host's shortcuts off the controls. */
function keepKey(event) {
  const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  if (!modified && OWN_KEYS.includes(event.key)) event.stopPropagation();
}

/** The stock slider's End key keeps going to the range that it had at first. */
function toTheEnd(event, stage) {
  if (event.key !== "End" || !event.target.matches(".pn-slider [role=slider]")) return;
  event.preventDefault();
  event.stopPropagation();
  stage.goTo(Infinity);
}

/** Colab's sliders would report a position such as 4.999 or 5.001, which is then rounded down, or refused. */
function roundPositions(box) {
  for (const { noUiSlider } of box.querySelectorAll(".pn-whole .noUi-target")) {
    if (!Number.isInteger(noUiSlider.options.format.to(0.5))) noUiSlider.updateOptions({ format: { from: Number, to: Math.round } }, false);
  }
}

/** The host makes each control, and gives it its classes, in its own time. */
function tendControls(box, stage, words, signal) {
  const tend = () => {
    nameControls(box, words);
    roundPositions(box);
  };
  const arrivals = new MutationObserver((changes) => changes.some(({ target }) => !stage.contains(target) && target.children.length) && tend());
  arrivals.observe(box, { childList: true, attributeFilter: ["class"], subtree: true });
  signal.addEventListener("abort", () => arrivals.disconnect());
  tend();
}

/** One at a time: set together, the new step could be clamped to the old range. */
function setRange(slider, last, k) {
  slider.set("max", Math.max(slider.get("max"), last));
  slider.set("value", k);
  slider.set("max", last);
  slider.save_changes();
}

/** The box's messages to Python. Sending fails once Python has restarted. */
function channelOver(link, el) {
  return {
    send(...message) {
      try {
        link.send(...message);
      } catch {
        el.firstChild?.classList.add("pn-unanswered");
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

/** The still picture and the note make way, for as long as the stage lives. It opens where a recording had got to. */
function takeOver(box, stage, signal) {
  const note = noteBefore(box);
  box.dataset.live = "";
  if (!note || "pnReplaced" in note.dataset) return;
  const reached = note.querySelector("iframe")?.contentDocument?.querySelector(".pn-stage")?.dataset.step;
  if (reached && +reached !== stage.setup.scene.frames[0].k) stage.goTo(+reached);
  const outputs = [note, pictureBefore(note)].filter(Boolean);
  for (const output of outputs) output.dataset.pnReplaced = "";
  signal.addEventListener("abort", () => outputs.forEach((output) => delete output.dataset.pnReplaced));
}

async function render({ model, el }) {
  const setup = model.get("setup");
  const ids = [setup.channel, setup.slider, setup.play, ...setup.knobs];
  const [link, slider, play, ...knobs] = await Promise.all(ids.map((id) => id && model.widget_manager.get_model(id)));
  await addFont(model.get("font"));
  const channel = channelOver(link, el);
  const stage = new Stage(el, setup, { channel, slider, play, knobs, setRange: (reel, k) => setRange(slider, reel.last, k) });
  const ending = new AbortController();
  const { signal } = ending;
  let box;
  let isProven = !setup.guest; // as a guest, the stage waits to see that frames do arrive

  let queue = Promise.resolve(); // inflating is asynchronous, and messages must stay in order
  link.on("msg:custom", (message, buffers) => {
    stage.element.classList.remove("pn-unanswered");
    if (signal.aborted || (message.view ?? stage.name) !== stage.name) return;
    if (message.kind === "saved") {
      box.querySelector(".pn-keep").ariaBusy = false;
      if (buffers?.length) download(message.name, buffers[0]);
      return;
    }
    queue = queue.then(async () => {
      stage.receive(message, buffers?.length && (await inflate(buffers[0]).json()));
      if (isProven) return;
      if (message.kind === "scene") prove();
      isProven = message.kind === "frames";
      attach();
    });
  });

  function prove() {
    stage.shelf.ask([[stage.reel.choice, 0, false]]);
  }

  function attach() {
    if (!box && (box = el.closest(".pn-box"))) {
      const first = { capture: true, signal };
      stage.attach(box, signal);
      box.addEventListener("click", ({ target }) => target.closest(".pn-open") && sendFile(channel, setup.most_bytes), first);
      box.addEventListener("keydown", (event) => toTheEnd(event, stage), first);
      box.addEventListener("keydown", enterInText, first);
      box.addEventListener("keydown", keepKey, { signal });
      tendControls(box, stage.element, setup.words, signal);
      addTools(box, stage.screen.tools, setup, (format) => channel.send({ kind: "save", view: stage.name, format, k: slider.get("value") }));
      checkOnPython(box, stage.element, channel, signal);
    }
    if (box && isProven) takeOver(box, stage, signal);
  }

  const attachment = new ResizeObserver(attach); // it is first called when the stage is put on the page
  attachment.observe(stage.element);
  attach();
  channel.send({ kind: "hello", version: 0 }); // the scene may have changed since the widget was made
  if (!isProven) prove();
  return () => {
    ending.abort();
    attachment.disconnect();
    channel.send({ kind: "gone", view: stage.name });
  };
}

export default { render };
