// A legend's entries hide their series, in that chart alone.
/* global all, numbers, setAttributes, view */
/* exported enlivenLegend */

// Puts each layer that is left on the one below it.
function restack(plot) {
  const [, , top, bottom, zero] = numbers(plot.dataset.plot);
  const layers = all(plot, "[data-layer]");
  const isHidden = (layer) => layer.matches(".off, .filtered");
  const isWhole = !layers.some(isHidden);
  const heights = new Map();
  const corner = (x) => `${x} ${Math.min(Math.max(zero - (heights.get(x) || 0), top), bottom)}`;

  for (const layer of layers.filter((each) => !isHidden(each))) {
    const area = layer.querySelector("path");
    if (!area) continue;

    const points = layer.dataset.layer.split(",").map(numbers);
    const lower = points.map(([x]) => corner(x)).reverse();
    points.forEach(([x, thickness]) => heights.set(x, (heights.get(x) || 0) + thickness));
    layer.dataset.whole = layer.dataset.whole || area.getAttribute("d");
    area.setAttribute(
      "d",
      isWhole
        ? layer.dataset.whole
        : `M${[...points.map(([x]) => corner(x)), ...lower].join("L")}z`,
    );
  }
}

function enlivenLegend(chart) {
  const key = chart.id + ".hide";
  const marks = all(chart, "[data-series]");
  const stacks = all(chart, "[data-plot]").filter((plot) => plot.querySelector("[data-layer]"));
  const entries = all(chart, "[data-legend]").filter((entry) =>
    marks.some(({ dataset }) => dataset.series === entry.dataset.legend),
  );

  for (const entry of entries) {
    const name = entry.dataset.legend;
    const toggle = () => {
      const others = view.list(key).filter((other) => other !== name);
      view.set(key, ...others, !view.list(key).includes(name) && name);
    };
    setAttributes(entry, { role: "button", tabindex: 0, "aria-label": name });
    entry.addEventListener("click", toggle);
    entry.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle();
    });
  }
  view.watch(() => {
    const hidden = view.list(key);
    entries.forEach((entry) =>
      entry.setAttribute("aria-pressed", !hidden.includes(entry.dataset.legend)),
    );
    marks.forEach((mark) => mark.classList.toggle("off", hidden.includes(mark.dataset.series)));
    stacks.forEach(restack);
  });
}
