// Sorting of tables by a column, and of grids of charts from a menu.
/* global all, make, view, menu, facetValues, controls */
/* exported sortMenu, enlivenTable */

const collator = new Intl.Collator("en", { numeric: true });

// Returns the elements in order of their keys; those without one come last.
function sorted(elements, keyOf, descending) {
  const entries = elements.map((element) => ({ element, key: keyOf(element) || null }));
  const numeric = entries.every(({ key }) => key === null || !isNaN(key));
  entries.sort((a, b) => {
    if (a.key === null || b.key === null) return (a.key === null) - (b.key === null);
    const order = numeric ? a.key - b.key : collator.compare(a.key, b.key);
    return descending ? -order : order;
  });
  return entries.map(({ element }) => element);
}

// Moving an element takes the focus from it, so those in order stay.
function arrange(parent, children) {
  if (children.some((child, index) => parent.children[index] !== child)) parent.append(...children);
}

// Returns the menu's field, if there is anything to sort.
function sortMenu(section, entries) {
  const key = section.id + ".order";
  const grids = all(section, ".cells").map((cells) => ({ cells, items: [...cells.children] }));
  if (entries.length === 0 || grids.every(({ items }) => items.length < 2)) return [];

  const orders = entries.map(({ on: facet, label }) => ({
    label,
    of: (items) => sorted(items, (item) => facetValues(item, facet)[0]),
  }));
  const isReported = ({ of }) =>
    grids.every(({ items }) => of(items).every((item, index) => item === items[index]));
  if (!orders.some(isReported)) orders.unshift({ label: "As reported", of: (items) => items });

  const labels = orders.map(({ label }) => label);
  const reported = orders.findIndex(isReported);
  const chosen = () => (labels.includes(view.get(key)) ? labels.indexOf(view.get(key)) : reported);
  const { field, show } = menu("Sort charts by", labels, chosen, (index) =>
    view.set(key, index !== reported && labels[index]),
  );
  view.watch(() => {
    show();
    grids.forEach(({ cells, items }) => arrange(cells, orders[chosen()].of(items)));
  });
  field.classList.add("sort");
  return [field];
}

const headOf = (figure) =>
  all(figure, "th")
    .map((header) => header.textContent)
    .join("\n");

// Returns the fold after a table if it holds nothing but more rows of that table.
function continuationOf(figure) {
  const fold = figure.nextElementSibling;
  const isLike =
    fold &&
    fold.matches("details") &&
    fold.children.length === 2 &&
    headOf(fold) === headOf(figure);
  return isLike ? fold : null;
}

// A header sorts one way, then the other, then restores the report's order.
function makeOrders(header, column, rows, key) {
  const cellOf = (row) => row.cells[column] || make("td");
  const numeric = rows.some((row) => "value" in cellOf(row).dataset);
  const keyOf = (row) => (numeric ? cellOf(row).dataset.value : cellOf(row).textContent);
  const orders = (numeric ? ["descending", "ascending"] : ["ascending", "descending"]).map(
    (direction) => ({ header, keyOf, direction, name: `${column + 1} ${direction}` }),
  );
  const cycle = ["", ...orders.map(({ name }) => name)];

  header.append(make("button", { type: "button" }, ...header.childNodes));
  header.addEventListener("click", () =>
    view.set(key, cycle[(Math.max(cycle.indexOf(view.get(key)), 0) + 1) % cycle.length]),
  );
  return orders;
}

// While a table is sorted or searched, the rows that were folded away after it join it, but for
// those that it has already. Returns the function that draws it.
function enlivenTable(figure) {
  const key = figure.id + ".sort";
  const body = figure.querySelector("tbody");
  const above = figure.parentElement.previousElementSibling;
  if (above && above.matches(".table") && continuationOf(above) === figure.parentElement)
    return () => {};

  const fold = continuationOf(figure);
  const own = [...body.rows];
  const folded = fold ? all(fold, "tbody tr") : [];
  const ownTexts = new Set(own.map(({ textContent }) => textContent));
  const more = folded.filter(({ textContent }) => !ownTexts.has(textContent));
  const rows = [...own, ...more];
  const headers = all(figure, ".sortable th").filter(({ textContent }) => textContent);
  const orders = headers.flatMap((header) => makeOrders(header, header.cellIndex, rows, key));
  const searches = controls.filter(
    ({ isSearching, subjects }) =>
      isSearching && subjects.some(({ element }) => folded.includes(element)),
  );
  const remark = make("p", { className: "caption" });

  if (fold) figure.append(remark);
  return () => {
    const order = orders.find(({ name }) => name === view.get(key));
    const isJoined = Boolean(order) || searches.some(({ isSearching }) => isSearching());
    headers.forEach((header) => header.removeAttribute("aria-sort"));
    if (order) order.header.setAttribute("aria-sort", order.direction);
    if (fold) {
      if (!isJoined) arrange(fold.querySelector("tbody"), folded);
      fold.classList.toggle("merged", isJoined);
      remark.hidden = !isJoined;
      remark.textContent = `The ${more.length} rows that were folded away are included.`;
    }
    if (order) arrange(body, sorted(rows, order.keyOf, order.direction === "descending"));
    else arrange(body, isJoined ? rows : own);
  };
}
