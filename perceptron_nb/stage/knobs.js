// A stage's parameters. A choice, such as "2,0", is the position of each; −1 leaves one to Python.

const CHOICES_AHEAD = 20; // drawn on each side of the control that is in use

class Knobs {
  /** `models` are the controls' own. `changed` is called after each move, and `left` when the hand goes elsewhere. */
  constructor(models, changed, left) {
    Object.assign(this, { models, changed, left, ranges: [], inUse: -1 });
    for (const model of models) {
      model.on("change:index change:value", (_model, _value, how) => {
        this.byHand = Boolean(how?.updated_view);
        changed();
      });
    }
  }

  /** A range has a `count`. It has `values` too, if its control holds a value and not an index. */
  position(i) {
    const [model, { count, values }] = [this.models[i], this.ranges[i]];
    if (!count) return -1;
    if (!values) return model.get("index") ?? -1;
    const given = model.get("value");
    return values.findIndex((value) => Math.abs(value - given) <= 1e-9 * Math.abs(value) + 1e-15);
  }

  get choice() {
    return this.ranges.map((_, i) => this.position(i)).join();
  }

  /** This choice, then those to which the control in use leads, nearest first. */
  line() {
    const positions = this.ranges.map((_, i) => this.position(i));
    const at = positions[this.inUse] ?? -1;
    const choices = [positions.join()];
    for (let d = 1; at >= 0 && d <= CHOICES_AHEAD; d++) {
      const near = [at + d, at - d].filter((p) => p >= 0 && p < this.ranges[this.inUse].count);
      choices.push(...near.map((p) => positions.with(this.inUse, p).join()));
    }
    return choices;
  }

  /** A control is in use from when it is pointed at, until a key or a press goes anywhere else. */
  watch(box, signal) {
    const notice = ({ type, target }) => {
      const i = box.contains(target) ? this.models.findIndex((m) => target.closest(`.pn-knob-${m.model_id}`)) : -1;
      if (type === "pointerdown") this.gripped = i >= 0;
      if (i === this.inUse || (type === "pointermove" && (i < 0 || this.gripped))) return;
      this.inUse = i;
      if (i < 0) this.left();
      else this.changed();
    };
    const release = () => {
      if (!this.gripped) return;
      this.gripped = false;
      this.changed();
    };
    if (!this.models.length) return;
    addEventListener("blur", () => notice({ target: null }), { signal }); // on Colab, each output is a page of its own
    const always = { capture: true, signal };
    box.addEventListener("pointermove", notice, always);
    for (const type of ["pointerdown", "focusin", "keydown"]) document.addEventListener(type, notice, always);
    for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, release, always);
  }
}
