// Putting a scene and its frames on the page.

const ID_PREFIX = "\ue000";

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
        element.style.cssText = `--pn-width: ${width}px; width: ${width}px; aspect-ratio: ${width} / ${height}`;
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
