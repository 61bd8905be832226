// Hides what the controls leave out, and then whatever that leaves empty.
/* global all, controls, marksOf */
/* exported hideFiltered */

// A series without a name or without points only accompanies the others.
function chartContent(chart) {
  const { rows, dots, series } = marksOf(chart);
  const drawn = series.filter(
    (group) => group.matches("[data-series]") && group.querySelector("path, circle"),
  );
  return [rows, dots, drawn].find((marks) => marks.length > 0) || [];
}

// What a chart, table, grid, group or heading is there for.
function contentOf(element) {
  if (element.matches(".chart")) return chartContent(element);
  if (element.matches(".table")) return all(element, "tbody tr");
  if (element.matches(".grid")) return all(element, ":scope > .cells > *");
  if (element.matches(".group")) return all(element, ":scope > :not(summary)");
  const content = [];
  const end = element.matches("h3") ? "h3" : "h3, h4";
  for (let at = element.nextElementSibling; at && !at.matches(end); at = at.nextElementSibling)
    content.push(at);
  return content;
}

function hideFiltered() {
  all(document, ".filtered, .emptied").forEach(({ classList }) =>
    classList.remove("filtered", "emptied"),
  );
  for (const { subjects, test } of controls) {
    const passes = test();
    for (const { element, values } of subjects) {
      if (!values.some(passes)) element.classList.add("filtered");
    }
  }
  for (const holder of all(document, "section :is(figure, .grid, .group, h3[id], h4)").reverse()) {
    const content = contentOf(holder);
    const isEmpty =
      content.length > 0 && content.every((part) => part.closest(".filtered, .emptied"));
    if (isEmpty) holder.classList.add("emptied");
  }
}
