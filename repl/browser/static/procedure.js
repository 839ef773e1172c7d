// The list of steps and the diagram follow each other.
"use strict";

function showChosenInDiagram() {
  const tracks = document.getElementById("tracks");
  const row = tracks?.querySelector("li.chosen, li.changes");
  if (row) {
    tracks.scrollTop += row.getBoundingClientRect().top - tracks.getBoundingClientRect().top - tracks.clientHeight / 3;
  }
}

addEventListener("DOMContentLoaded", showChosenInDiagram);

document.addEventListener("swapped", ({ detail: { control } }) => {
  const flow = document.getElementById("flow");
  const step = document.querySelector(".step.chosen");
  const inDiagram = flow?.contains(control);
  if (!inDiagram) {
    showChosenInDiagram();
  }
  // On a narrow screen the diagram stands below the list, and would be scrolled away.
  if (step && (!inDiagram || getComputedStyle(flow).position === "sticky")) {
    step.scrollIntoView({ block: "nearest" });
  }
  if (step && !control) {
    step.querySelector(".knot").focus();
  }
});

// After Back, the box holds the text whose steps are shown, and not a later edit.
addEventListener("pageshow", () => document.querySelector(".revise form")?.reset());
