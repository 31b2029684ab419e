"use strict";

const filter = document.getElementById("filter");
const claims = [...document.querySelectorAll(".claim")];

// "Eq. 8", "eq 8" and "Equations (8)" are all "equation 8".
function wordsOf(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/^(eqn?|equation)s?$/, "equation"));
}

// A short number must be the whole number, or 8 would find 18 and most digests.
function has(words, wanted) {
  const isNumber = /^\d{1,3}$/.test(wanted);
  return words.some((word) => (isNumber ? word === wanted : word.includes(wanted)));
}

function applyFilter() {
  const { words, verdict, origin, count } = filter.elements;
  const wanted = wordsOf(words.value);
  for (const claim of claims) {
    const own = wordsOf(`${claim.querySelector("summary").textContent} ${claim.dataset.words}`);
    claim.hidden = !(
      wanted.every((word) => has(own, word)) &&
      ["", claim.dataset.verdict].includes(verdict.value) &&
      ["", claim.dataset.origin].includes(origin.value)
    );
  }
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = !group.querySelector(".claim:not([hidden])");
  }
  const shown = claims.filter((claim) => !claim.hidden).length;
  count.value = shown ? `${shown} of ${claims.length}` : "No claim matches";
}

// A link to a claim opens it, even where the filter hides it.
function reveal(hash) {
  const claim = claims.find((each) => `#${each.id}` === hash);
  if (!claim) return;
  if (claim.hidden) {
    filter.reset();
    applyFilter();
  }
  claim.open = true;
  claim.scrollIntoView();
}

async function copyCitation(button) {
  const cite = button.closest(".cite");
  const citation = cite.querySelector(`[data-format="${button.value}"]`);
  const status = cite.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(citation.textContent);
    status.textContent = `Copied as ${button.value}.`;
  } catch {
    citation.closest("details").open = true;
    getSelection().selectAllChildren(citation);
    status.textContent = "The browser refused. The citation is selected for you to copy.";
  }
}

filter.addEventListener("input", () => {
  applyFilter();
  if (filter.parentElement.getBoundingClientRect().top < 0) filter.parentElement.scrollIntoView();
});
filter.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("pageshow", applyFilter); // By now, a reload has put back the form's values.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".copying button")) copyCitation(target);
  // Following a link for the second time changes no hash.
  if (target.matches("a") && target.hash === location.hash) reveal(target.hash);
});

// The controls are hidden until here, since they do nothing without a script.
for (const control of [filter, ...document.querySelectorAll(".copying")]) control.hidden = false;
reveal(location.hash);
