// Comforts for the quiz page: an address for a pasted quiz, chosen files that stay chosen, and a way to stop.
"use strict";

// A pasted quiz goes into the address if that stays shorter than this, so that the result can be bookmarked.
const longestQuizAddress = 60000;

function showQuizFault(message) {
  document.getElementById("result").replaceChildren(Object.assign(document.createElement("pre"), { className: "error", role: "alert", textContent: message }));
}

async function postQuiz(data) {
  const stop = document.getElementById("stop"), status = document.getElementById("status"), work = new AbortController();
  stop.click(); // an earlier check may still run
  stop.onclick = () => work.abort();
  [stop.hidden, status.textContent] = [false, "Checking…"];
  try {
    const response = await fetch("/quiz", { method: "POST", body: data, signal: work.signal });
    const text = await response.text(), fresh = new DOMParser().parseFromString(text, "text/html").getElementById("result");
    fresh ? document.getElementById("result").replaceWith(fresh) : showQuizFault(text);
    history.replaceState(null, "", "/quiz");
    inPlace.shown = "";
    document.getElementById("json").hidden = true; // the result has a button for that
  } catch {
    if (work.signal.aborted) {
      return;
    }
    showQuizFault("The quiz could not be sent. Is reason browse still running? If a file has changed since you chose it, choose it again.");
  }
  [stop.hidden, status.textContent] = [true, ""];
  document.getElementById("result").focus({ preventScroll: true });
  document.getElementById("result").scrollIntoView();
}

function checkQuiz(event) {
  if (event.submitter?.name === "format") {
    return;
  }
  event.preventDefault();
  const form = event.target, data = new FormData(form), limit = Number(form.dataset.maxUpload);
  const files = [...data.values()].filter((value) => value.name), large = files.find((file) => file.size > limit);
  const search = "?" + new URLSearchParams([...data].filter(([name, value]) => typeof value === "string" && (value || name === "quiz")));
  if (large) {
    showQuizFault(`${large.name} is larger than the limit of ${limit >> 20} MB: give it to the command line`);
  } else if (files.length > 0 || search.length > longestQuizAddress) {
    postQuiz(data);
  } else if (search === location.search) {
    location.reload();
  } else {
    location.assign("/quiz" + search + "#result");
  }
}

addEventListener("DOMContentLoaded", () => {
  document.getElementById("quiz-form")?.addEventListener("submit", checkQuiz);
  document.querySelector("#quiz-form #stop")?.addEventListener("click", (event) => {
    if (!event.target.hidden) {
      [event.target.hidden, document.getElementById("status").textContent] = [true, "Stopped."];
      document.getElementById("check").focus();
    }
  });
});
