// Suggestions below the search box. The arrow keys choose one, and Enter or a click opens its page.
"use strict";

addEventListener("DOMContentLoaded", () => {
  const input = document.getElementById("search");
  const list = document.getElementById("suggestions");

  function offer(options) {
    list.replaceChildren(...options);
    list.hidden = options.length === 0;
    input.ariaExpanded = !list.hidden;
    input.removeAttribute("aria-activedescendant");
  }

  function option(hit, i) {
    const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const link = made("a", { id: "suggestion-" + i, href: hit.url, role: "option", tabIndex: -1 });
    link.append(made("span", { textContent: hit.text + (hit.alias ? ` (${hit.alias})` : "") }), made("small", { textContent: hit.kind }));
    return link;
  }

  input.addEventListener("input", async () => {
    const text = input.value;
    const response = await fetch("/search?" + new URLSearchParams({ q: text, format: "json" }));
    const { hits } = await response.json();
    if (text === input.value && document.activeElement === input) {
      offer((hits ?? []).filter((hit) => hit.url).slice(0, 10).map(option));
    }
  });

  input.addEventListener("keydown", (event) => {
    const options = [...list.children];
    const at = options.findIndex((link) => link.ariaSelected === "true");
    const move = { ArrowDown: 1, ArrowUp: at < 0 ? 0 : -1 }[event.key];
    if (event.key === "Enter" && at >= 0) {
      options[at].click();
    } else if (event.key === "Escape" && !list.hidden) {
      offer([]);
    } else if (move !== undefined && !list.hidden) {
      const next = options.at((at + move) % options.length);
      options.forEach((link) => (link.ariaSelected = link === next));
      input.setAttribute("aria-activedescendant", next.id);
    } else {
      return;
    }
    event.preventDefault();
  });

  // A press on a suggestion must not take the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("blur", () => offer([]));
});
