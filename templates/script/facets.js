// Finds what a control acts on: what declares its facet, and what is named after one of its values.
/* global all, tooltipOf */
/* exported facetValues, declaredValues, declaredSubjects, namedLists, findSubjects, marksOf */

function facetValues(element, facet) {
  const values = element.getAttribute("data-facet-" + facet);
  return values === null ? [] : values.split("\n");
}

const declaredValues = (scope, facet) => [
  ...new Set(all(scope, `[data-facet-${facet}]`).flatMap((each) => facetValues(each, facet))),
];

// The things that a chart shows: its rows, or else its dots and series.
function marksOf(chart) {
  const shapes = chart.dataset.readout ? [] : all(chart, "[data-plot] > g *");
  return {
    rows: all(chart, "[data-row]"),
    dots: shapes.filter(tooltipOf),
    series: all(chart, "[data-series], [data-legend]"),
  };
}

const wholeText = (element) => (element ? [element.textContent, element.title] : []);
const isNameCell = (cell) => cell.align !== "right";

// Lists of like things. Each has its names, and a name's place tells its meaning within the list.
function namedLists(section) {
  const named = (elements, namesOf) =>
    elements.map((element) => ({ element, names: namesOf(element) }));
  const ofCharts = all(section, ".chart")
    .map(marksOf)
    .flatMap(({ rows, dots, series }) => [
      named(rows, (row) => [tooltipOf(row), ...row.dataset.row.split("\n")]),
      named(dots, (dot) => [tooltipOf(dot)]),
      named(series, ({ dataset }) => [dataset.series || dataset.legend]),
    ]);
  const ofTables = all(section, "tbody").map((body) =>
    named([...body.rows], (row) =>
      [...row.cells].slice(0, 2).filter(isNameCell).flatMap(wholeText),
    ),
  );
  const ofTitles = all(section, "figure, .grid").map((block) =>
    named([block], () => wholeText(block.querySelector(":scope > .title"))),
  );
  return [...ofCharts, ...ofTables, ...ofTitles];
}

// Returns the longest of the values that the name is, or starts with as whole words.
function valueNamed(name, values) {
  const ends = [...name.matchAll(/[:,]? |$/g)].map(({ index }) => index).reverse();
  return ends.map((end) => name.slice(0, end)).find((start) => values.has(start));
}

// The names that count are those in the place that tells the most values apart. If some of a list
// are named after values, the rest are things of the same sort; with `takesOthers` their names
// become values too.
function inferValues(members, valuesFor, takesOthers) {
  const found = members.map(({ element, names }) => {
    const values = valuesFor(element);
    return names.map((name) => name && valueNamed(name, values));
  });
  const places = [...new Set(found.flatMap((own) => [...own.keys()]))];
  const variety = places.map(
    (place) => new Set(found.map((own) => own[place]).filter(Boolean)).size,
  );
  const best = places.filter((place) => variety[place] === Math.max(1, ...variety));
  return members.map(({ element, names }, index) => {
    const valuesAt = (place) => [
      found[index][place],
      takesOthers && (names[place] || "").split(": ")[0],
    ];
    return { element, names, values: best.flatMap(valuesAt).filter(Boolean) };
  });
}

const declaredSubjects = (scope, facet) =>
  all(scope, `[data-facet-${facet}]`).map((element) => ({
    element,
    values: facetValues(element, facet),
  }));

// Returns [{element, values}]. A name serves one control only, so it is struck from its list: a
// progress point is often called as a line is.
function findSubjects(section, facet, takesOthers, allLists) {
  const selector = `[data-facet-${facet}]`;
  const known = new Set(declaredValues(section, facet));
  // Within a block about some values, other names are only there for comparison.
  const valuesFor = (element) =>
    element.closest(selector) ? new Set(facetValues(element.closest(selector), facet)) : known;
  const isOpen = ({ element }) => !element.matches(selector) && valuesFor(element).size > 1;
  const lists = allLists.map((members) => members.filter(isOpen));
  const infer = () =>
    lists
      .flatMap((members) => inferValues(members, valuesFor, takesOthers))
      .filter(({ values }) => values.length > 0);

  // A list may share no name with what is declared, but one with another list.
  if (takesOthers) infer().forEach(({ values }) => values.forEach((value) => known.add(value)));
  const inferred = infer();
  for (const { names, values } of inferred) {
    names.forEach((name, place) => values.includes(valueNamed(name, known)) && (names[place] = ""));
  }
  return [...declaredSubjects(section, facet), ...inferred];
}
