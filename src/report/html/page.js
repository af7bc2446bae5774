// @ts-check
// Search and filters. The script only shows and hides what the page holds, and writes no text of a skill.
"use strict";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
function all(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

const [query] = all("#query", HTMLInputElement);
const [rule] = all("#rule", HTMLSelectElement);
const [shown] = all("#shown", HTMLOutputElement);
const [nothing] = all("#nothing", HTMLElement);
const toggles = all("[aria-pressed]", HTMLButtonElement);
const skills = all(".skill", HTMLDetailsElement).map((element) => ({
  element,
  rules: (element.dataset.rules ?? "").split(" "),
  filled: all(".cell", HTMLElement, element).map((cell) => cell.textContent !== ""),
  text: "",
}));

/**
 * @param {string} key
 * @returns {string[]} That `data-` value of each button that is pressed.
 */
function pressed(key) {
  return toggles.flatMap((toggle) => (toggle.getAttribute("aria-pressed") === "true" && toggle.dataset[key]) || []);
}

/** @returns {void} */
function filter() {
  const words = query.value.toLowerCase().split(/\s+/).filter(Boolean);
  const verdicts = pressed("verdict");
  const columns = pressed("column");
  let count = 0;
  for (const skill of skills) {
    const { element } = skill;
    const matches =
      (verdicts.length === 0 || verdicts.includes(element.dataset.verdict ?? "")) &&
      (rule.value === "" || skill.rules.includes(rule.value)) &&
      columns.every((column) => skill.filled[Number(column)]) &&
      words.every((word) => (skill.text ||= (element.textContent ?? "").toLowerCase()).includes(word));
    element.hidden = !matches;
    count += Number(matches);
  }
  shown.value = `${count} of ${skills.length} shown`;
  nothing.hidden = count > 0 || skills.length === 0;
}

/** @returns {void} */
function reset() {
  query.value = rule.value = "";
  toggles.forEach((toggle) => toggle.setAttribute("aria-pressed", "false"));
  filter();
  query.focus();
}

/**
 * `/` goes to the search, and the arrow keys go from there through the rows.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function navigate(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "/" && target !== query && target !== rule) {
    event.preventDefault();
    query.focus();
  } else if (key === "ArrowDown" || key === "ArrowUp") {
    const stops = [query, ...all(".skill:not([hidden]) > summary", HTMLElement)];
    const here = stops.findIndex((stop) => stop === target);
    // On an open row the keys scroll, so that its findings can be read.
    if (here < 0 || (key === "ArrowDown" && stops[here].parentElement?.hasAttribute("open"))) return;
    event.preventDefault();
    stops[here + (key === "ArrowDown" ? 1 : -1)]?.focus();
  }
}

for (const toggle of toggles) {
  toggle.addEventListener("click", () => {
    toggle.setAttribute("aria-pressed", String(toggle.getAttribute("aria-pressed") !== "true"));
    filter();
  });
}
query.addEventListener("input", filter);
rule.addEventListener("change", filter);
all("#reset", HTMLElement)[0].addEventListener("click", reset);
document.addEventListener("keydown", navigate);
all("search", HTMLElement)[0].hidden = skills.length < 2;
filter();
