// Comforts for the boxes of questions and rules. The forms work without them.
"use strict";

// numberLines sets the numbers of its lines beside a box of rules.
function numberLines(box) {
  const frame = document.createElement("div"), gutter = document.createElement("pre");
  frame.className = "numbered";
  gutter.ariaHidden = "true";
  box.replaceWith(frame);
  frame.append(box, gutter);
  const follow = () => { gutter.scrollTop = box.scrollTop; };
  const count = () => {
    gutter.replaceChildren(...box.value.split("\n").map((_, i) => {
      const faulty = i + 1 === Number(box.dataset.fault);
      return faulty ? Object.assign(document.createElement("b"), { textContent: `▸${i + 1}\n` }) : `${i + 1}\n`;
    }));
    follow();
  };
  box.addEventListener("scroll", follow);
  box.addEventListener("input", () => { box.dataset.fault = 0; count(); });
  count();
}

// showFault selects the line that an error names, and brings it into view.
function showFault(box) {
  const line = Number(box.dataset.fault), lines = box.value.split("\n");
  if (line > 0 && line <= lines.length) {
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, start + lines[line - 1].length);
    box.scrollTo(0, (line - 0.5) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2);
    // The message goes with the line, so that both are seen at once.
    box.parentElement.before(document.querySelector(".error[role=alert]"));
    box.parentElement.scrollIntoView({ block: "nearest" });
  }
}

addEventListener("DOMContentLoaded", () => {
  for (const box of document.querySelectorAll("textarea[data-fault]")) {
    numberLines(box);
    showFault(box);
    // Who edits the rules means them to answer.
    box.addEventListener("input", () => { box.form.querySelector("input[name=with]")?.setAttribute("value", ""); });
  }
  // An empty field stays out of the address.
  document.getElementById("ask")?.addEventListener("formdata", ({ formData }) => {
    for (const name of ["passage", "source", "with"]) {
      if (formData.getAll(name).join("") === "") {
        formData.delete(name);
      }
    }
  });
});

// A page that Back brings up again shows the text that it answered, and not what was typed afterwards.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("#answer, #answers, .outcomes")) {
    document.querySelector("#ask, form[action='/query'], #quiz-form")?.reset();
  }
});
