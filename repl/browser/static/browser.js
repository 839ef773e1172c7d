// Comforts only: every page works without this script.
"use strict";

// The theme is set before the page is drawn, so that it does not flash.
const root = document.documentElement;
root.style.colorScheme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const now = root.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.style.colorScheme = now === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.style.colorScheme);
}

function onKey(event) {
  const field = event.target.closest("input, textarea, select");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    field?.form?.requestSubmit();
  } else if (event.key === "Escape") {
    document.querySelector(".units details[open]")?.removeAttribute("open");
  } else if (field || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (event.key === "/") {
    event.preventDefault();
    document.getElementById("search").focus();
    document.getElementById("search").select();
  } else if (event.key === "n" || event.key === "p") {
    document.querySelector(event.key === "n" ? "a[rel=next]" : "a[rel=prev]")?.click();
  }
}

// Rules that were not edited stay out of the address.
function dropUnedited(event) {
  for (const field of event.target.querySelectorAll("[data-optional]")) {
    if (field.value === field.defaultValue) {
      event.formData.delete(field.name);
    }
  }
}

addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme").addEventListener("click", switchTheme);
  document.addEventListener("keydown", onKey);
  document.addEventListener("formdata", dropUnedited);
  // An address may name a link of a document by its anchor alone.
  document.getElementById(location.hash.slice(1))?.closest(".units li")?.querySelector("details").setAttribute("open", "");
});
