// A stage is three outputs of its cell: a still picture, a note, and the widget. Each host wraps them in its own way,
// so they are found by what they hold.

/** The wrapper of the output that comes just before this element's, if it passes the test. */
function outputBefore(element, isRight) {
  for (let wrapper = element; wrapper; wrapper = wrapper.parentElement) {
    const before = wrapper.previousElementSibling;
    if (before && isRight(before)) return before;
  }
}

const holdsOnly = (wanted, other) => (wrapper) => wrapper.querySelector(wanted) && !wrapper.querySelector(other);
const noteBefore = (box) => outputBefore(box, holdsOnly(".pn-standby", "img"));
const pictureBefore = (note) => outputBefore(note, holdsOnly("img", ".pn-standby"));
