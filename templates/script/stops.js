// The places in a chart that have something to read out. A stop has a box in the picture's
// coordinates, and read() returns its heading and lines. That of a shape also has the shape.
/* global all, numbers, tooltipOf, isShown */
/* exported stopsOf */

const THOUSANDTHS = 1000;
const NO_VALUE = "-";

// Series that share a name, such as the parts of one curve, need only one of them to have a value.
function readColumn(svg, series, heading, values) {
  const drawn = all(svg, "[data-series]").filter(
    (group) => isShown(group) && group.querySelector("path, circle"),
  );
  const lines = series
    .map((each, index) => ({ ...each, value: values[index] }))
    .filter(({ name }) => !name || drawn.some(({ dataset }) => dataset.series === name));
  const given = lines.filter(({ value }) => value !== NO_VALUE);
  const isOfDots = given.some(({ value }) => value.startsWith("="));
  const isWanting = ({ name }) => name && !isOfDots && !given.some((other) => other.name === name);
  const describe = ({ name, label, colour, value }) =>
    value.startsWith("=")
      ? { colour, label: value.slice(1).replace(heading + " ", "") }
      : { colour, label: name || label, value: value === NO_VALUE ? "–" : value };
  return {
    heading,
    lines: lines.filter((line) => given.includes(line) || isWanting(line)).map(describe),
  };
}

// src/chart/readout.h describes the table.
function columnStops(svg, table) {
  const [start, end, top, bottom] = numbers(svg.querySelector("[data-plot]").dataset.plot);
  const [names, labels, colours, ...rows] = table.split("\n").map((row) => row.split("\t"));
  const series = names
    .map((name, index) => ({ name, label: labels[index], colour: colours[index] }))
    .slice(2);
  const title = names[1] && names[1] + ": ";
  let above = [];
  return rows.map(([share, place, ...fields]) => {
    const values = fields.map((field, index) => field || above[index]);
    above = values;
    return {
      box: {
        x: start + (share / THOUSANDTHS) * (end - start),
        y: top,
        width: 0,
        height: bottom - top,
      },
      read: () => readColumn(svg, series, title + place, values),
    };
  });
}

const colourOf = (shape) =>
  (/\bf-(\S+)/.exec(shape.closest("[class*='f-'], svg").getAttribute("class")) || [])[1];

// A row of bars reads as one: its name, its figure, and what its parts say.
function readBar(row) {
  const [label, detail, group] = row.dataset.row.split("\n");
  const parts = all(row, "rect")
    .filter(tooltipOf)
    .map((part) => ({ colour: colourOf(part), label: tooltipOf(part) }));
  const heading = [group, label, detail].filter(Boolean).join(" · ");
  return { heading, lines: [{ label: row.dataset.value }, { label: tooltipOf(row) }, ...parts] };
}

function readShape(shape) {
  const row = shape.closest("[data-row]");
  const [label, detail] = shape.matches("[data-frame]")
    ? tooltipOf(shape).split(/ — (?!.* — )/)
    : ["", tooltipOf(shape)];
  return { heading: row ? row.dataset.row : label, lines: [{ label: detail }] };
}

function shapeStop(shape, read) {
  const { x, y, width, height } = shape.getBBox();
  const strip = shape.closest("[data-strip][transform]");
  const shift = strip ? strip.transform.baseVal[0].matrix.f : 0;
  return { shape, box: { x, y: y + shift, width, height }, read: () => read(shape) };
}

// Text only names things, and a series' own tooltip is in its legend.
function stopsOf(svg) {
  const table = svg.closest("figure").dataset.readout;
  if (table) return columnStops(svg, table);

  const bars = all(svg, "[data-row][data-value]");
  const isMark = (shape) =>
    !shape.matches("text, [data-series], [data-row], [data-plot] g g:not([class])");
  const shapes = bars.length > 0 ? bars : all(svg, "[data-tooltip]").filter(isMark);
  return shapes
    .filter(isShown)
    .map((shape) => shapeStop(shape, bars.length > 0 ? readBar : readShape));
}
