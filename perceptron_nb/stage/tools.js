// A stage's two tools for a lecture: saving its picture, and filling the screen.

/** They stand under the caption, where there is room to spare, and take none from the slider. */
function addTools(box, tools, setup, save) {
  if (setup.formats) {
    const button = Object.assign(add(tools, "button", "pn-keep"), { textContent: setup.words.save });
    const menu = Object.assign(add(tools, "select", "pn-format"), { ariaLabel: setup.words.format });
    for (const format of setup.formats) menu.add(new Option(format.slice(1).toUpperCase(), format));
    button.onclick = () => {
      button.ariaBusy = true;
      save(menu.value);
    };
  }
  if (document.fullscreenEnabled) {
    const button = add(tools, "button", "pn-fill");
    button.title = button.ariaLabel = setup.words.full_screen;
    button.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : fillScreen(box));
  }
}

/** As large as fits whole. The caption wraps anew at each size, so the size is found by trying. */
async function fillScreen(box) {
  const widest = box.offsetWidth;
  await box.requestFullscreen();
  box.querySelector(".pn-slider [role=slider], .pn-range input")?.focus();
  const fit = () => {
    const room = box.querySelector(".pn-captions");
    for (let zoom = Math.max(1, innerWidth / Math.min(widest, 900)); zoom > 0.95; zoom -= 0.05) {
      box.style.zoom = zoom;
      room.style.minHeight = "";
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  };
  const leave = () => {
    if (document.fullscreenElement === box) return;
    box.style.zoom = "";
    removeEventListener("resize", fit);
    box.removeEventListener("fullscreenchange", leave);
  };
  addEventListener("resize", fit);
  box.addEventListener("fullscreenchange", leave);
  fit();
}

function download(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([content])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
