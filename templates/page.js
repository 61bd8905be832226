// Adds sorting, filtering and a choice of theme to a page that is complete without them.
(function () {
  "use strict";

  const all = (root, selector) => Array.from(root.querySelectorAll(selector));

  function make(name, properties, ...children) {
    const element = Object.assign(document.createElement(name), properties);
    element.append(...children);
    return element;
  }

  // Sorting

  const collator = new Intl.Collator("en", { numeric: true });

  // Returns the elements in order of their keys; those whose key is null come last.
  function sorted(elements, keyOf, descending) {
    const entries = elements.map((element) => ({ element, key: keyOf(element) }));
    const numeric = entries.every(({ key }) => key === null || !isNaN(key));
    entries.sort((a, b) => {
      if (a.key === null || b.key === null) return (a.key === null) - (b.key === null);
      const order = numeric ? a.key - b.key : collator.compare(a.key, b.key);
      return descending ? -order : order;
    });
    return entries.map(({ element }) => element);
  }

  // A header sorts one way, then the other, then restores the report's order.
  function makeSortable(table) {
    const body = table.tBodies[0];
    const rows = Array.from(body.rows);
    const headers = all(table, "th");

    headers.forEach((header, column) => {
      if (header.textContent === "") return;
      const cellOf = (row) => row.cells[column] || make("td");
      const numeric = rows.some((row) => "value" in cellOf(row).dataset);
      const keyOf = (row) => (numeric ? cellOf(row).dataset.value : cellOf(row).textContent) || null;
      const cycle = numeric ? [null, "descending", "ascending"] : [null, "ascending", "descending"];

      header.append(make("button", { type: "button" }, ...header.childNodes));
      header.addEventListener("click", () => {
        const order = cycle[(cycle.indexOf(header.getAttribute("aria-sort")) + 1) % cycle.length];
        headers.forEach((other) => other.removeAttribute("aria-sort"));
        if (order) header.setAttribute("aria-sort", order);
        body.append(...(order ? sorted(rows, keyOf, order === "descending") : rows));
      });
    });
  }

  // Controls. Each has an element, accepts(values) and admit(values), which makes it accept them.

  function facetValues(element, facet) {
    const values = element.getAttribute("data-facet-" + facet);
    return values === null ? null : values.split("\n");
  }

  function labelled(name, kind, label, field) {
    const caption = make("span", { className: "label" }, label);
    return make(name, { className: "control " + kind }, caption, field);
  }

  let choiceGroups = 0;

  function choices(type, label, values) {
    const name = "choice-" + ++choiceGroups;
    const inputs = values.map((value, index) =>
      make("input", { type, name, value, checked: type === "checkbox" || index === 0 }));
    const inputOf = (value) => inputs[values.indexOf(value)];
    const labels = inputs.map((input) => make("label", {}, input, input.value));
    const element = labelled("div", type, label, make("div", { className: "choices" }, ...labels));

    element.setAttribute("role", "group");
    element.setAttribute("aria-label", label);
    return {
      element,
      accepts: (own) => own.some((value) => inputOf(value).checked),
      admit: (own) => (inputOf(own[0]).checked = true),
    };
  }

  // More check boxes or radio buttons than this would crowd the controls, and become a menu.
  const MOST_CHOICES = { checkbox: 6, radio: 4 };

  function choiceMenu(type, label, values) {
    const offersAll = type === "checkbox";
    const names = offersAll ? ["All", ...values] : values;
    const menu = make("select", {}, ...names.map((name) => make("option", {}, name)));
    const showsAll = () => offersAll && menu.selectedIndex === 0;
    return {
      element: labelled("label", "menu", label, menu),
      accepts: (own) => showsAll() || own.includes(names[menu.selectedIndex]),
      admit: (own) => (menu.selectedIndex = offersAll ? 0 : names.indexOf(own[0])),
    };
  }

  const choice = (type) => (label, values) =>
    (values.length > MOST_CHOICES[type] ? choiceMenu : choices)(type, label, values);

  function filter(label) {
    const input = make("input", { type: "search", placeholder: "regex" });
    let pattern = null;

    input.spellcheck = false;
    input.autocapitalize = "off";
    function compile() {
      try {
        pattern = new RegExp(input.value, "i");
      } catch (error) {
        pattern = null;
      }
      input.setAttribute("aria-invalid", pattern === null);
    }
    input.addEventListener("input", compile);
    compile();
    // Names are full of brackets and stars, so what was typed also matches as it stands.
    const matches = (value) =>
      value.toLowerCase().includes(input.value.toLowerCase()) || (pattern && pattern.test(value));
    return {
      element: labelled("label", "filter", label, input),
      accepts: (own) => own.some(matches),
      admit: () => {
        input.value = "";
        compile();
      },
      remark: () => (pattern ? "" : "Not a valid regular expression: matching it as plain text."),
    };
  }

  function minimum(label, values) {
    const least = values.reduce((a, b) => Math.min(a, b), Infinity);
    const input = make("input", { type: "number", step: "any", placeholder: least });
    return {
      element: labelled("label", "minimum", label, input),
      accepts: (own) => input.value === "" || own.some((value) => Number(value) >= input.value),
      admit: () => (input.value = ""),
    };
  }

  const builders = {
    toggles: choice("checkbox"),
    switch: choice("radio"),
    filter,
    minimum,
  };

  // A chart's series that is called "VALUE" or "VALUE and more words" belongs to that value.
  function tagSeries(section, facet, values) {
    const longestFirst = Array.from(values).sort((a, b) => b.length - a.length);
    for (const mark of all(section, "[data-series], [data-legend]")) {
      const name = (mark.dataset.series || mark.dataset.legend) + " ";
      const value = longestFirst.find((candidate) => name.startsWith(candidate + " "));
      if (value !== undefined) mark.setAttribute("data-facet-" + facet, value);
    }
  }

  function buildControl(section, { control: type, on: facet, label }) {
    const tagged = () => all(section, `[data-facet-${facet}]`);
    const values = new Set(tagged().flatMap((subject) => facetValues(subject, facet)));
    if (values.size < 2) return null;
    if (type === "toggles") tagSeries(section, facet, values);

    const subjects = tagged();
    return Object.assign(builders[type](label, Array.from(values)), { facet, subjects });
  }

  function buildSortMenu(section, entries) {
    const grids = all(section, ".cells").map((cells) => ({ cells, items: [...cells.children] }));
    if (entries.length === 0 || grids.every(({ items }) => items.length < 2)) return [];

    const orders = entries.map(({ control: type, on: facet, label }) => {
      const keyOf = (item) => (facetValues(item, facet) || [null])[0];
      return { label, arrange: (items) => sorted(items, keyOf, type === "sort-down") };
    });
    const isCurrent = ({ arrange }) =>
      grids.every(({ items }) => arrange(items).every((item, index) => item === items[index]));
    if (!orders.some(isCurrent)) orders.unshift({ label: "As reported", arrange: (items) => items });

    const menu = make("select", {}, ...orders.map(({ label }) => make("option", {}, label)));
    menu.selectedIndex = orders.findIndex(isCurrent);
    menu.addEventListener("change", () => {
      for (const { cells, items } of grids) cells.append(...orders[menu.selectedIndex].arrange(items));
    });
    return [labelled("label", "sort", "Sort charts by", menu)];
  }

  const HIDDEN = ".filtered, .emptied";

  // What a table, grid, group or heading is there for.
  function contentOf(element) {
    if (element.matches(".table")) return all(element, "tbody tr");
    if (element.matches(".grid")) return all(element, ":scope > .cells > *");
    if (element.matches(".group")) return all(element, ":scope > :not(summary)");
    const content = [];
    const end = element.matches("h3") ? "h3" : "h3, h4";
    for (let at = element.nextElementSibling; at && !at.matches(end); at = at.nextElementSibling) {
      content.push(at);
    }
    return content;
  }

  function applyControls(section, controls, status) {
    all(section, ".filtered").forEach((element) => element.classList.remove("filtered"));
    for (const { subjects, facet, accepts } of controls) {
      for (const subject of subjects) {
        if (!accepts(facetValues(subject, facet))) subject.classList.add("filtered");
      }
    }
    for (const holder of all(section, ".table, .grid, .group, h3[id], h4").reverse()) {
      const content = contentOf(holder);
      const emptied = content.length > 0 && content.every((part) => part.matches(HIDDEN));
      holder.classList.toggle("emptied", emptied);
    }

    const remarks = new Set(controls.map(({ remark }) => (remark ? remark() : "")));
    if (controls.some(({ subjects }) => subjects.every((subject) => subject.closest(HIDDEN)))) {
      remarks.add("Nothing matches.");
    }
    status.textContent = Array.from(remarks).join(" ").trim();
  }

  // The controls stay in sight while their section scrolls, unless they would take much room.
  function pinIfCompact(panel) {
    const measure = () => {
      panel.classList.toggle("compact", panel.offsetHeight < innerHeight / 5);
      panel.parentElement.style.setProperty("--controls-height", panel.offsetHeight + "px");
    };
    new ResizeObserver(measure).observe(panel);
    measure();
  }

  function buildControls(panel) {
    const section = panel.parentElement;
    const wanted = all(panel, "[data-control]").map((element) => element.dataset);
    const controls = wanted
      .filter(({ control }) => control in builders)
      .map((description) => buildControl(section, description))
      .filter(Boolean);
    const menu = buildSortMenu(section, wanted.filter(({ control }) => !(control in builders)));
    const status = make("p", { className: "status" });
    const apply = () => applyControls(section, controls, status);

    status.setAttribute("role", "status");
    panel.replaceChildren(...controls.map(({ element }) => element), ...menu, status);
    panel.hidden = controls.length + menu.length === 0;
    panel.addEventListener("input", apply);
    panel.addEventListener("change", apply);
    section.addEventListener("reveal", ({ target }) => {
      for (const { subjects, facet, accepts, admit } of controls) {
        for (const subject of subjects.filter((candidate) => candidate.contains(target))) {
          const values = facetValues(subject, facet);
          if (!accepts(values)) admit(values);
        }
      }
      apply();
    });
    apply();
    pinIfCompact(panel);
  }

  // Legends. An entry also acts on the section's charts that have no legend of their own.

  function makeLegendClickable(chart) {
    const scope = chart.closest("section") || chart;
    const charts = [chart, ...all(scope, ".chart").filter((c) => !c.querySelector("[data-legend]"))];
    const entries = all(chart, "[data-legend]");
    const marks = entries.length > 0 ? charts.flatMap((each) => all(each, "[data-series]")) : [];

    for (const entry of entries) {
      const name = entry.dataset.legend;
      const series = marks.filter((mark) => mark.dataset.series === name);
      const twins = entries.filter((other) => other.dataset.legend === name);
      if (series.length === 0) continue;

      const toggle = () => {
        const shown = entry.getAttribute("aria-pressed") === "false";
        twins.forEach((twin) => twin.setAttribute("aria-pressed", shown));
        series.forEach((mark) => mark.classList.toggle("off", !shown));
      };
      entry.ownerSVGElement.setAttribute("role", "group");
      entry.setAttribute("role", "button");
      entry.setAttribute("aria-pressed", true);
      entry.setAttribute("tabindex", 0);
      entry.addEventListener("click", toggle);
      entry.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        toggle();
      });
    }
  }

  // Navigation

  const targetOf = (hash) => document.getElementById(hash.slice(1));

  // Opens the folds, and undoes the filters, that hide a link's target.
  function reveal(hash) {
    const target = targetOf(hash);
    if (!target) return;
    for (let at = target; at; at = at.parentElement) {
      if (at.matches("details")) at.open = true;
    }
    target.dispatchEvent(new Event("reveal", { bubbles: true }));
    target.scrollIntoView();
  }

  function followLinks() {
    document.addEventListener("click", ({ target }) => {
      const link = target.closest("a[href^='#']");
      if (link) reveal(link.hash);
    });
    window.addEventListener("hashchange", () => reveal(location.hash));
    reveal(location.hash);
  }

  function markCurrentSection() {
    const links = all(document, "nav a");
    const reached = (link) => {
      const target = targetOf(link.hash);
      const box = target && target.getBoundingClientRect();
      return !box || (box.height > 0 && box.top < window.innerHeight / 4);
    };
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const current = links.filter((link) => atEnd || reached(link)).pop();

    links.forEach((link) => link.removeAttribute("aria-current"));
    if (current) current.setAttribute("aria-current", "location");
  }

  function addThemeButton(header) {
    const root = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)");
    const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
    const button = make("button", { type: "button", className: "theme" });
    const relabel = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");

    button.addEventListener("click", () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      relabel();
    });
    system.addEventListener("change", relabel);
    relabel();
    header.prepend(button);
  }

  all(document, "body > header").forEach(addThemeButton);
  all(document, "table.sortable").forEach(makeSortable);
  all(document, ".controls").forEach(buildControls);
  all(document, ".chart").forEach(makeLegendClickable);
  followLinks();
  window.addEventListener("scroll", markCurrentSection, { passive: true });
  markCurrentSection();
})();
