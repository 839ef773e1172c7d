// A link or a form marked data-in-place changes the address without loading a page: the parts marked data-live are
// fetched anew and swapped in. The focus stays on the same control, and that stays where it is on the screen.
"use strict";

const inPlace = {
  shown: location.search,
  latest: null,

  // hold puts a control back at the height where it was.
  hold(control, before) {
    scrollBy(0, control.getBoundingClientRect().top - before.top);
  },

  async visit(url, control) {
    const turn = (inPlace.latest = {});
    const page = await fetch(url).then((response) => (response.ok ? response.text() : null), () => null);
    if (turn !== inPlace.latest) {
      return;
    }
    if (page === null) {
      location.assign(url); // the page says what went wrong
      return;
    }
    const fresh = new DOMParser().parseFromString(page, "text/html");
    const before = control.getBoundingClientRect();
    const scrolled = [...document.querySelectorAll("[data-scroll]")].map((box) => [box.id, box.scrollLeft, box.scrollTop]);
    for (const part of document.querySelectorAll("[data-live]")) {
      part.replaceWith(fresh.getElementById(part.id));
    }
    for (const [id, left, top] of scrolled) {
      document.getElementById(id)?.scrollTo(left, top);
    }
    history.pushState(null, "", url);
    inPlace.shown = location.search;
    const same = document.getElementById(control.id);
    if (same) {
      same.focus({ preventScroll: true });
      inPlace.hold(same, before);
    }
    document.dispatchEvent(new CustomEvent("swapped", { detail: { control: same, before } }));
  },
};

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.altKey) {
    event.preventDefault();
    inPlace.visit(link.getAttribute("href"), link);
  }
});

document.addEventListener("submit", (event) => {
  if (event.target.matches("[data-in-place]")) {
    event.preventDefault();
    const url = new URL(event.target.action);
    url.search = new URLSearchParams([...new FormData(event.target, event.submitter)].filter(([, value]) => value));
    inPlace.visit(url, event.submitter);
  }
});

// Back and Forward lead to other addresses of this one page.
addEventListener("popstate", () => {
  if (location.search !== inPlace.shown) {
    location.reload();
  }
});
