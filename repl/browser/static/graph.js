// The drawing of a node's neighbours grows around the button that was pressed.
"use strict";

// overhang says how far to scroll so that one stretch lies within another, or covers it.
function overhang(from, to, start, end) {
  const margin = 4;
  const [before, after] = [from - start - margin, to - end + margin];
  return before * after <= 0 ? 0 : Math.abs(before) < Math.abs(after) ? before : after;
}

// reveal scrolls no further than it must to show a part of the drawing. Firefox's own way misses parts of an SVG.
function reveal(part) {
  const canvas = document.getElementById("canvas");
  const [box, frame] = [part.getBoundingClientRect(), canvas.getBoundingClientRect()];
  canvas.scrollLeft += overhang(box.left, box.right, frame.left, frame.right);
  scrollBy(0, overhang(box.top, box.bottom, 0, document.documentElement.clientHeight));
}

// pin puts a button back where it was on the screen. Padding makes the room that scrolling alone cannot give.
function pin(button, before) {
  const canvas = document.getElementById("canvas");
  const drawing = canvas.querySelector("svg");
  const { left, width } = drawing.getBoundingClientRect();
  const offset = left - canvas.getBoundingClientRect().left + before.left - button.getBoundingClientRect().left;
  const drop = button.getBoundingClientRect().top - before.top;
  const blank = Math.max(0, innerHeight - document.body.offsetHeight);
  const room = [-drop, canvas.clientWidth - width - offset, drop > 1 ? drop + blank : 0, offset];
  drawing.style.margin = "0";
  drawing.style.padding = room.map((pixels) => Math.max(0, pixels) + "px").join(" ");
  canvas.scrollLeft = Math.max(0, -offset);
  inPlace.hold(button, before);
}

function centreDrawing() {
  const canvas = document.getElementById("canvas");
  const start = canvas && (canvas.querySelector(".toggle:target") ?? canvas.querySelector(".centre"));
  if (start) {
    const { left, width } = start.getBoundingClientRect();
    canvas.scrollLeft += left + width / 2 - canvas.getBoundingClientRect().left - canvas.clientWidth / 2;
  }
}

addEventListener("DOMContentLoaded", centreDrawing);

document.addEventListener("keyup", (event) => {
  if (event.key === "Tab" && event.target.closest(".graph")) {
    reveal(event.target);
  }
});

document.addEventListener("swapped", ({ detail: { control, before } }) => {
  if (!control?.matches(".toggle")) {
    centreDrawing();
    return;
  }
  pin(control, before);
  reveal(document.getElementById("from-" + control.id) ?? control);
  reveal(control);
});
