// Records when each new picture has been painted. `kind` says what counts as a picture.
(kind) => {
  window.painted = [];
  window.pressed = 0;
  addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
  let waiting = false;
  const changed = () => {
    if (waiting) return; // two changes within one frame make one picture
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => painted.push(performance.now());
      afterPaint.port2.postMessage(0);
    });
  };
  const watch = (attribute, selector) =>
    new MutationObserver((records) => {
      const arrived = (node) => node.matches?.(selector) || node.querySelector?.(selector);
      const isNew = (r) =>
        r.type === "childList"
          ? [...r.addedNodes].some(arrived)
          : r.target.matches(selector) && r.target.getAttribute(attribute) !== r.oldValue;
      if (records.some(isNew)) changed();
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: [attribute], attributeOldValue: true });
  if (kind === "stepper") watch("data-step", ".pn-stage");
  if (kind === "parameter") watch("data-choice", ".pn-stage");
  if (kind === "bare slider") watch("aria-valuenow", ".noUi-handle");
  if (kind === "interact") {
    document.addEventListener("load", (event) => event.target.matches?.(".jp-OutputArea img") && changed(), true);
  }
  if (kind === "ipympl") {
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
      if (image instanceof HTMLImageElement) changed();
      return draw.call(this, image, ...rest);
    };
  }
};
