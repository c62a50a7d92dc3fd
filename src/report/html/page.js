// Filters the findings that the page already holds. It writes only classes and plain text, never markup.
"use strict";

/**
 * @typedef {object} List
 * @property {HTMLElement} element
 * @property {HTMLDetailsElement[]} rows
 * @property {HTMLButtonElement} more
 * @property {number} page How many matching rows are laid out at first.
 * @property {number} limit How many are laid out now.
 */

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
function all(parent, selector, type) {
  return [...parent.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function one(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @type {Map<Element, string>} */
const texts = new Map();

/**
 * @param {Element} row
 * @returns {string}
 */
function searchText(row) {
  const text = texts.get(row) ?? (row.textContent ?? "").toLowerCase();
  texts.set(row, text);
  return text;
}

/**
 * @param {HTMLFormElement} form
 * @param {List[]} lists
 * @returns {void}
 */
function filter(form, lists) {
  const fields = new FormData(form);
  const [chosen, tags] = [fields.getAll("list"), fields.getAll("tag").map(String)];
  const query = one(form, "#search", HTMLInputElement).value.toLowerCase();
  const words = query.split(/[\s`]+/u).filter(Boolean);
  const dimension = one(form, "#dimension", HTMLSelectElement).value;
  let [found, total] = [0, 0];
  for (const { element, rows, more, limit } of lists) {
    const wanted = chosen.length === 0 || chosen.includes(element.dataset.list ?? "");
    let count = 0;
    for (const row of rows) {
      const matches =
        wanted &&
        (row.dataset.check ?? "").startsWith(dimension) &&
        tags.every((tag) => row.classList.contains(tag)) &&
        words.every((word) => searchText(row).includes(word));
      count += Number(matches);
      row.classList.toggle("later", !matches || count > limit);
    }
    element.hidden = count === 0;
    more.hidden = count <= limit;
    more.textContent = `Show more (${Math.max(count - limit, 0).toLocaleString("en")} left)`;
    found += count;
    total += rows.length;
  }
  one(form, "#matches", HTMLOutputElement).value = `${found.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  one(document, "#nothing", HTMLElement).hidden = found > 0;
}

/**
 * Moves the focus to the next or the previous finding in view.
 * @param {number} step
 * @returns {void}
 */
function move(step) {
  const summaries = all(document, ".finding:not(.later) > summary", HTMLElement);
  const current = summaries.findIndex((summary) => summary.parentElement?.contains(document.activeElement));
  summaries[Math.max(current + step, 0)]?.focus();
}

/**
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function start(form) {
  const search = one(form, "#search", HTMLInputElement);
  /** @type {List[]} */
  const lists = all(document, ".list", HTMLElement).map((element) => {
    const page = Number(element.dataset.page);
    const rows = all(element, ".finding", HTMLDetailsElement);
    return { element, rows, more: one(element, ".more", HTMLButtonElement), page, limit: page };
  });
  const restart = () => {
    for (const list of lists) list.limit = list.page;
    filter(form, lists);
  };
  form.addEventListener("input", restart);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
  });
  for (const list of lists) {
    list.more.addEventListener("click", () => {
      const shown = list.limit;
      list.limit *= 2;
      filter(form, lists);
      all(list.element, ".finding:not(.later) > summary", HTMLElement)[shown]?.focus({ preventScroll: true });
    });
  }
  for (const link of all(document, "[data-search]", HTMLElement)) {
    link.addEventListener("click", () => {
      form.reset();
      search.value = link.dataset.search ?? "";
      restart();
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") {
      form.reset();
      restart();
    } else if (event.target === search) {
      if (event.key === "ArrowDown") move(1);
    } else if (event.key === "/") {
      event.preventDefault();
      search.focus();
    } else if (event.key === "j" || event.key === "k") {
      move(event.key === "j" ? 1 : -1);
    }
  });
  restart();
}

// Paper cannot be unfolded.
window.addEventListener("beforeprint", () => {
  const folded = all(document, "details:not([open], .later)", HTMLDetailsElement);
  /** @param {boolean} open */
  const setOpen = (open) => {
    for (const details of folded) details.open = open;
  };
  setOpen(true);
  window.addEventListener("afterprint", setOpen.bind(null, false), { once: true });
});

for (const form of all(document, "#filters", HTMLFormElement)) start(form);
