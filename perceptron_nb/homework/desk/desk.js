// The marking desk in the browser. It holds every student's card, so a key moves on at once; edits follow in order.

const PATIENCE = 8000; // ms, after which an unanswered save is said to be so
const PAUSE = 700; // ms without typing, after which a box is saved
const REUSE_KEYS = [..."QWERTYUIOP"];
const EXPLANATION = "explanation";

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** One request is out at a time. Edits that are made meanwhile go together in the next. */
class Link {
  constructor(model, onChange) {
    Object.assign(this, { model, onChange, rows: [], cards: {}, waiting: [], sent: null, problem: "", returning: [] });
    model.on("msg:custom", (reply) => reply.to === this.sent?.id && this.receive(reply));
  }

  /** A student's card, with the edits that are still on their way. */
  card(student) {
    const row = this.rows.find((row) => row.student === student);
    if (!row) return null;
    const edits = [...(this.sent?.edits ?? []), ...this.waiting].filter((edit) => edit.student === student);
    const typed = Object.assign({}, ...edits.map((edit) => edit.cells));
    const card = this.cards[row.stamp];
    const unread = EXPLANATION in typed ? !typed[EXPLANATION] : card.unread;
    return { ...card, student, stamp: row.stamp, unread, cells: { ...card.cells, ...typed } };
  }

  type(student, cells) {
    this.waiting.push({ student, stamp: this.card(student).stamp, cells });
    this.ask();
  }

  ask() {
    if (this.sent) return void (this.again = true);
    const { language } = this;
    const held = language === this.setup?.language ? Object.keys(this.cards) : [];
    this.sent = { id: Math.random(), language, held, edits: this.waiting };
    Object.assign(this, { waiting: [], again: false });
    this.timer = setInterval(() => this.remind(), this.setup ? PATIENCE : 1000);
    this.model.send(this.sent);
  }

  /** The first request may be lost while the page loads. An edit is never sent twice. */
  remind() {
    if (!this.setup) return this.model.send(this.sent);
    this.problem = this.setup.words.no_answer;
    this.onChange();
  }

  receive(reply) {
    clearInterval(this.timer);
    const failed = !reply.saved && this.sent.edits.length;
    if (failed) this.waiting.unshift(...this.sent.edits); // to go again with the next request
    Object.assign(this, { sent: null, setup: reply.setup, language: reply.setup.language });
    if (this.wanted) [this.language, this.wanted] = [this.wanted, null];
    this.problem = failed ? `${reply.setup.words.not_saved} ${reply.problem}` : reply.problem;
    if (reply.saved) {
      const known = { ...this.cards, ...reply.cards };
      this.cards = Object.fromEntries(reply.rows.map(({ stamp }) => [stamp, known[stamp]]));
      Object.assign(this, { rows: reply.rows, returning: reply.returning ?? [] });
    }
    if (this.again) this.ask();
    this.onChange();
  }

  speak(language) {
    if (this.sent) this.wanted = language;
    else this.language = language;
    this.ask();
  }
}

const TABS = {
  written: { has: (card) => card.to_read, waits: (card) => card.to_read && card.unread },
  flagged: { has: (card) => card.flags, waits: (card) => card.flags },
  everyone: { has: () => true, waits: () => false },
  returning: { has: () => false, waits: () => false },
};

class Desk {
  constructor(model, el) {
    this.link = new Link(model, () => this.answered());
    this.bar = make("div", { className: "pn-desk-bar" });
    this.status = make("p", { className: "pn-desk-status", role: "status" });
    this.body = make("div", { className: "pn-desk-body" });
    this.root = make("div", { className: "pn-desk", tabIndex: 0 }, this.bar, this.status, this.body);
    this.root.dataset.lmSuppressShortcuts = "true";
    this.root.addEventListener("keydown", (event) => this.key(event));
    this.root.addEventListener("focusout", () => this.stale && setTimeout(() => this.answered(), 300));
    this.root.addEventListener("pointerdown", () => (this.pressed = true));
    for (const kind of ["pointerup", "pointercancel", "pointerleave"]) {
      this.root.addEventListener(kind, () => setTimeout(() => this.released()));
    }
    this.reusable = []; // in order of first use, so that each keeps its key
    el.append(this.root);
    this.link.ask();
  }

  say(name, values = {}) {
    return this.link.setup.words[name].replace(/\{(\w+)\}/g, (_, blank) => values[blank]);
  }

  get cards() {
    return this.link.rows.map(({ student }) => this.link.card(student));
  }

  get card() {
    return this.link.card(this.list[this.at]);
  }

  count(tab) {
    return this.cards.filter(TABS[tab].waits).length;
  }

  get nextTab() {
    return ["written", "flagged"].find((tab) => this.count(tab)) ?? "returning";
  }

  // ---- Moving

  /** The list stays as it is while its tab is open, so that one can go back to a settled student. */
  open(tab) {
    this.notice = "";
    const cards = this.cards.filter(TABS[tab].has);
    const at = Math.max(0, cards.findIndex(TABS[tab].waits));
    Object.assign(this, { tab, at, list: cards.map((card) => card.student) });
    this.draw();
  }

  go(at) {
    this.notice = "";
    this.at = Math.max(0, Math.min(at, this.list.length - 1));
    this.draw();
  }

  /** To the next who waits, going round; then to whatever is left to do. */
  onward() {
    const order = this.list.map((_, i) => (this.at + 1 + i) % this.list.length).slice(0, -1);
    const next = order.find((i) => (card => card && TABS[this.tab].waits(card))(this.link.card(this.list[i])));
    if (next !== undefined) this.go(next);
    else if (this.tab === "everyone") this.go(this.at + 1);
    else this.open(this.tab === "flagged" && !this.count("written") ? "returning" : this.nextTab);
  }

  answered() {
    if (!this.tab) return this.open(this.nextTab);
    // Drawing again would take a half-typed comment, an open menu or a pressed button from under the teacher's hand.
    const active = document.activeElement;
    this.stale = this.pressed || (this.body.contains(active) && active.matches("input, textarea, select"));
    if (this.stale) this.drawBar();
    else this.draw(this.root.contains(document.activeElement));
  }

  released() {
    this.pressed = false;
    if (this.stale) this.answered();
  }

  // ---- Marking

  type(cells) {
    this.link.type(this.list[this.at], cells);
    this.drawBar();
  }

  mark(value) {
    if (!this.card || value > this.link.setup.points[EXPLANATION]) return;
    const isSecondPass = !this.count("written") && this.at + 1 < this.list.length;
    this.type({ [EXPLANATION]: String(value) });
    if (isSecondPass) this.go(this.at + 1);
    else this.onward();
  }

  reuse(line) {
    const column = this.link.setup.comment;
    const lines = this.card.cells[column].split("\n").filter(Boolean);
    this.type({ [column]: (lines.includes(line) ? lines.filter((l) => l !== line) : [...lines, line]).join("\n") });
    this.draw();
  }

  /** By the key's place, not its letter, so that it works with the keyboard set to Thai. */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (event.target.matches("input, textarea, select")) {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey || event.isComposing)) return;
      event.preventDefault();
      return this.root.focus({ preventScroll: true });
    }
    const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
    const line = this.reusable[REUSE_KEYS.indexOf(event.code.replace("Key", ""))];
    if (!this.card || (event.repeat && !event.key.startsWith("Arrow"))) return;
    else if (event.key === "ArrowLeft") this.go(this.at - 1);
    else if (event.key === "ArrowRight") this.go(this.at + 1);
    else if (digit && this.tab === "written") this.mark(Number(digit) + (event.shiftKey ? 0.5 : 0));
    else if (event.code === "KeyC") this.body.querySelector("textarea").focus();
    else if (line) this.reuse(line);
    else return;
    event.preventDefault();
  }

  // ---- Drawing

  button(text, action, properties = {}) {
    return make("button", { type: "button", textContent: text, onclick: action, ...properties });
  }

  drawBar() {
    const { link } = this;
    const tabs = Object.keys(TABS).filter((tab) => tab !== "written" || EXPLANATION in link.setup.points);
    const label = (tab) => this.say(tab) + (this.count(tab) ? ` · ${this.say("left", { count: this.count(tab) })}` : "");
    const other = link.setup.language === "th" ? ["English", "en"] : ["ไทย", "th"];
    const buttons = [
      ...tabs.map((tab) => [label(tab), () => this.open(tab), tab === this.tab]),
      [this.say("refresh"), () => link.ask(), null],
      [other[0], () => link.speak(other[1]), null],
    ];
    // The buttons stay in place, as a click on one may be what ended the typing of a comment.
    if (!this.bar.children.length) this.bar.append(make("b", {}, link.setup.title), ...buttons.map(() => this.button("")));
    buttons.forEach(([textContent, onclick, ariaPressed], i) => {
      Object.assign(this.bar.children[i + 1], { textContent, onclick, ariaPressed });
    });
    this.root.lang = link.setup.language;
    this.status.textContent = link.problem || this.notice || this.say(link.sent || this.typing ? "saving" : "saved");
    this.status.classList.toggle("pn-desk-problem", Boolean(link.problem || this.notice));
  }

  draw(focus = true) {
    const { card } = this;
    const lines = this.cards.flatMap((card) => card.cells[this.link.setup.comment].split("\n"));
    this.reusable = [...new Set([...this.reusable, ...lines])].filter((line) => line && lines.includes(line));
    const place = `${this.tab} ${card?.student}`;
    const opened = [...this.body.querySelectorAll("details")].map((fold) => fold.open);
    this.stale = false;
    this.drawBar();
    if (this.tab === "returning") this.body.replaceChildren(...this.returnView());
    else if (!card) this.body.replaceChildren(this.navigation(), make("p", {}, this.say("nobody")));
    else this.body.replaceChildren(this.navigation(), this.tab === "written" ? this.writtenView(card) : this.wholeView(card));
    if (place === this.place) this.body.querySelectorAll("details").forEach((fold, i) => (fold.open = opened[i]));
    this.place = place;
    if (focus) this.root.focus({ preventScroll: true });
  }

  navigation() {
    const menu = make("select", { ariaLabel: this.say("student"), onchange: () => this.go(menu.selectedIndex) });
    for (const [i, student] of this.list.entries()) {
      const card = this.link.card(student);
      const sign = this.tab === "everyone" ? "" : card && TABS[this.tab].waits(card) ? "○" : "✓";
      menu.add(new Option(`${i + 1}/${this.list.length} ${sign} ${card?.who ?? "—"}`, "", false, i === this.at));
    }
    const { card } = this;
    return make(
      "div",
      { className: "pn-desk-bar" },
      this.button(this.say("previous"), () => this.go(this.at - 1)),
      menu,
      this.button(this.say("next"), () => this.go(this.at + 1)),
      card && make("span", {}, card.total ? this.say("total", card) : this.say("no_total")),
      card?.late && make("mark", {}, this.say("late", { how: card.late })),
    );
  }

  /** A labelled box that is saved at each pause in the typing. Half an ID would be someone else's, so that waits. */
  field(text, column, tag = "input", properties = {}) {
    const { student, cells } = this.card;
    const box = make(tag, { value: cells[column], ...properties });
    let saved = box.value;
    const save = () => {
      this.typing = clearTimeout(this.typing);
      this.notice = box.checkValidity() ? "" : this.say("bad_number");
      if (!this.notice && box.value !== saved) this.link.type(student, { [column]: (saved = box.value) });
      this.drawBar();
    };
    box.onchange = save;
    box.oninput = () => {
      clearTimeout(this.typing);
      if (column === "student_id") this.notice = this.say("press_enter");
      else this.typing = setTimeout(save, PAUSE);
      this.drawBar();
    };
    return make("label", {}, text, box);
  }

  markField(text, name) {
    const max = this.link.setup.points[name];
    const label = this.field(text, name, "input", { type: "number", min: 0, max, step: "any" });
    label.append(`/ ${max}`);
    return label;
  }

  adjustmentField() {
    return this.field(this.say("adjustment"), this.link.setup.adjustment, "input", { type: "number", step: "any" });
  }

  comments(card) {
    const column = this.link.setup.comment;
    const chips = this.reusable.map((line, i) => {
      const chip = this.button(line, () => this.reuse(line), { ariaPressed: card.cells[column].split("\n").includes(line) });
      if (i < REUSE_KEYS.length) chip.prepend(make("kbd", {}, REUSE_KEYS[i]));
      return chip;
    });
    return [
      this.field(this.say("comment"), column, "textarea", { rows: 2 }),
      chips.length && make("div", { className: "pn-desk-reuse" }, this.say("reuse"), ...chips),
    ];
  }

  writtenView(card) {
    const { points, rubric } = this.link.setup;
    const most = points[EXPLANATION];
    const step = most <= 4 ? 0.5 : Math.ceil(most / 10);
    const values = [...new Set([...Array(Math.floor(most / step) + 1).keys()].map((i) => i * step).concat(most))];
    const given = card.cells[EXPLANATION];
    const marks = values.map((v) => this.button(v, () => this.mark(v), { ariaPressed: given !== "" && Number(given) === v }));
    return make(
      "div",
      { className: "pn-desk-columns" },
      make("div", { className: "pn-desk-work", innerHTML: card.writing || this.say("nothing_written") }),
      make(
        "div",
        {},
        make("div", { className: "pn-desk-rubric", innerHTML: rubric }),
        make("div", { className: "pn-desk-bar pn-desk-marks", role: "group", ariaLabel: this.say("mark") }, ...marks),
        this.markField(this.say("other_mark"), EXPLANATION),
        card.late && this.adjustmentField(),
        ...this.comments(card),
        make("p", { className: "pn-desk-keys" }, this.say("keys")),
      ),
    );
  }

  wholeView(card) {
    const { points } = this.link.setup;
    const fold = (name, html, open) => make("details", { open }, make("summary", {}, name), make("div", { innerHTML: html }));
    const files = make("select", { onchange: () => (this.type({ file: files.value }), this.root.focus()) });
    for (const file of card.files) files.add(new Option(file, file, false, file === card.cells.file));
    return make(
      "div",
      { className: "pn-desk-columns" },
      make(
        "div",
        { className: "pn-desk-work" },
        make("p", {}, make("code", {}, card.cells.file)),
        make("div", { innerHTML: card.flags || this.say("settled") }),
        ...card.questions.map(({ name, html, open }) => html && fold(name, html, open)),
        card.writing && fold(EXPLANATION, card.writing, false),
      ),
      make(
        "div",
        {},
        make(
          "div",
          { className: "pn-desk-fields" },
          ...Object.keys(points).map((name) => this.markField(name, name)),
          this.adjustmentField(),
          this.field(this.say("student_id"), "student_id", "input", { className: "pn-desk-id" }),
        ),
        card.files.length > 1 && make("label", {}, this.say("file"), files),
        (card.can_settle || this.tab === "flagged") && this.button(this.say("settle"), () => this.settle()),
        ...this.comments(card),
      ),
    );
  }

  /** With a blank mark there is no total, and once its flag was gone nobody would know why. */
  settle() {
    const { blanks, cells, can_settle } = this.card;
    const names = blanks.filter((name) => !cells[name]).join(", ");
    if (names) {
      this.notice = this.say("fill_blanks", { names });
      return this.drawBar();
    }
    if (can_settle) this.type({ status: "" });
    this.onward();
  }

  returnView() {
    const [folder, ...files] = this.link.returning;
    const left = { written: this.count("written"), flagged: this.count("flagged") };
    return [
      make("p", {}, this.say("still_to_do", left)),
      make("p", {}, folder),
      make("ul", {}, ...files.map((line) => make("li", {}, line))),
    ];
  }
}

function render({ model, el }) {
  const desk = new Desk(model, el);
  return () => clearInterval(desk.link.timer);
}

export default { render };
