// "Be the perceptron" with no kernel. Python has judged every answer to every question beforehand.

function addQuiz(box, el, { buttons, questions, begin, score }, slider) {
  box.querySelector(".pn-bar").remove();
  el.className = "pn-columns";
  const beside = add(el, "div", "pn-beside");
  const question = Object.assign(add(beside, "div", "pn-text"), { ariaLive: "polite" });
  const rows = buttons.map(() => add(beside, "div", "pn-controls"));
  const feedback = Object.assign(add(beside, "div", "pn-text"), { ariaLive: "polite" });
  beside.append(rows.at(-1));
  const slips = new Set(); // the questions that took more than one try

  function choose(choice) {
    const k = slider.get("value");
    const verdict = questions[k].verdicts[choice];
    if (choice === "restart") {
      slips.clear();
      slider.set("value", 0);
      feedback.innerHTML = begin;
    } else if (verdict) {
      const [isRight, why] = verdict;
      if (isRight) slider.set("value", k + 1);
      else slips.add(k);
      const isOver = slider.get("value") === slider.get("max");
      feedback.innerHTML = why + (isOver ? score.replace("{right}", slider.get("max") - slips.size) : "");
    }
    const { text, verdicts } = questions[slider.get("value")];
    question.innerHTML = text;
    for (const button of beside.querySelectorAll("button")) button.classList.toggle("pn-due", button.name in verdicts);
  }

  buttons.forEach((names, i) => {
    for (const [name, textContent] of Object.entries(names)) {
      Object.assign(add(rows[i], "button", ""), { name, textContent, onclick: () => choose(name) });
    }
  });
  choose("restart");
}
