// Zoom and search for flame graphs. src/chart/flame_layout.c describes the data that they carry.
(function () {
  "use strict";

  const SVG = "http://www.w3.org/2000/svg";
  const GAP = 1;
  const PADDING = 4;
  const LEAST_LABEL_WIDTH = 30;
  const FONT_SIZE = 10.5;
  const BASELINE = 12.8;
  const ROUNDING = 1e-6;

  const all = (root, selector) => Array.from(root.querySelectorAll(selector));
  const numbers = (text) => text.split(" ").map(Number);
  const ruler = document.createElement("canvas").getContext("2d");

  function make(name, properties, ...children) {
    const element = Object.assign(document.createElement(name), properties);
    element.append(...children);
    return element;
  }

  function readFrame(group) {
    const [start, width] = numbers(group.dataset.frame);
    const tooltip = group.querySelector("title").textContent;
    const boxes = all(group, "rect");
    return {
      group, start, width, boxes,
      name: tooltip.slice(0, tooltip.lastIndexOf(" — ")),
      top: Number(boxes[0].getAttribute("y")),
      firstLabel: group.querySelector("text"),
    };
  }

  // Frames are in depth-first order, so a frame's callers are the nearest ones above it.
  function linkCallers(frames) {
    const stack = [];
    for (const frame of frames) {
      while (stack.length > 0 && stack[stack.length - 1].top >= frame.top) stack.pop();
      frame.caller = stack[stack.length - 1];
      stack.push(frame);
    }
  }

  function isWithin(frame, outer) {
    while (frame && frame !== outer) frame = frame.caller;
    return Boolean(frame);
  }

  function elide(name, room) {
    const letters = Array.from(name);
    let text = name;
    let kept = Math.min(letters.length - 1, Math.floor(room / 3));
    for (; kept > 0 && ruler.measureText(text).width > room; kept--) {
      const tail = Math.floor(kept / 2);
      text = [...letters.slice(0, kept - tail), "…", ...letters.slice(letters.length - tail)].join("");
    }
    return text;
  }

  function makeLabel(frame, left, room) {
    const label = document.createElementNS(SVG, "text");
    const weight = frame.boxes.length > 1 ? "bold" : "normal";
    const family = frame.group.ownerSVGElement.getAttribute("font-family");
    const attributes = {
      x: left, y: frame.top + BASELINE, class: "f-ink", fill: "currentColor",
      "font-size": FONT_SIZE, "font-weight": weight,
    };
    for (const [name, value] of Object.entries(attributes)) label.setAttribute(name, value);
    ruler.font = `${weight} ${FONT_SIZE}px ${family}`;
    label.textContent = elide(frame.name, room);
    return label;
  }

  function place(frame, left, width, isZoomed) {
    const shown = width - Math.min(GAP, width / 3);
    const room = shown - 2 * PADDING;
    for (const box of frame.boxes) {
      box.setAttribute("x", left);
      box.setAttribute("width", shown);
    }
    all(frame.group, "text").forEach((label) => label.remove());
    if (!isZoomed && frame.firstLabel) frame.group.append(frame.firstLabel);
    if (isZoomed && room >= LEAST_LABEL_WIDTH) frame.group.append(makeLabel(frame, left + PADDING, room));
  }

  // Gives the whole width to `focus` and its callers; without one, shows everything.
  function zoom(graph, focus) {
    const { start, width } = focus || { start: 0, width: 1 };
    graph.focus = focus;
    for (const frame of graph.frames) {
      const isCaller = isWithin(focus, frame);
      const isShown = !focus || isCaller || isWithin(frame, focus);
      const offset = isCaller ? 0 : (frame.start - start) / width;
      const share = isCaller ? 1 : Math.max(0, Math.min(frame.width / width, 1 - offset));
      frame.group.style.display = isShown ? "" : "none";
      if (isShown) place(frame, graph.left + offset * graph.span, share * graph.span, Boolean(focus));
    }
  }

  // A pattern that is not a regular expression, such as "operator(", is looked for as it is.
  function matcher(text) {
    const holdsText = (name) => name.toLowerCase().includes(text.toLowerCase());
    try {
      const pattern = new RegExp(text, "i");
      return (name) => holdsText(name) || pattern.test(name);
    } catch (error) {
      return holdsText;
    }
  }

  // Dims the frames that do not match. Returns the share of the whole under those that do.
  function search(graph, text) {
    const matches = matcher(text);
    let share = 0;
    for (const frame of graph.frames) {
      const isMatch = matches(frame.name);
      const isCounted = Boolean(frame.caller) && frame.caller.isCounted;
      frame.group.classList.toggle("unmatched", !isMatch);
      frame.group.classList.toggle("matched", isMatch && text !== "");
      frame.isCounted = isMatch || isCounted;
      if (isMatch && !isCounted) share += frame.width;
    }
    return share;
  }

  function readGraph(group) {
    const [left, span] = numbers(group.dataset.flame);
    const frames = all(group, "[data-frame]").map(readFrame);
    linkCallers(frames);
    return { group, left, span, frames };
  }

  // A chart holds one graph for wide screens and one for narrow ones.
  function enliven(chart) {
    const graphs = all(chart, "[data-flame]").map(readGraph);
    const field = make("input", { type: "search", placeholder: "Search regions" });
    const status = make("output");
    const reset = make("button", { type: "button", hidden: true }, "Zoom out");
    const hint = make("span", {}, "Click a frame to zoom in");

    function focusOn(graph, frame) {
      zoom(graph, frame);
      hint.hidden = graphs.some((other) => other.focus);
      reset.hidden = !hint.hidden;
    }

    field.setAttribute("aria-label", "Search the flame graph");
    field.addEventListener("input", () => {
      const share = Math.max(...graphs.map((graph) => search(graph, field.value)));
      const found = share > ROUNDING ? `${(100 * share).toFixed(1)}% of the total` : "No match";
      status.value = field.value === "" ? "" : found;
    });
    reset.addEventListener("click", () => graphs.forEach((graph) => focusOn(graph)));
    for (const graph of graphs) {
      graph.group.addEventListener("click", (event) => {
        const frame = graph.frames.find(({ group }) => group.contains(event.target));
        if (frame) focusOn(graph, frame === graph.focus ? undefined : frame);
      });
    }
    chart.lastElementChild.prepend(make("div", { className: "flame-tools" }, field, status, hint, reset));
  }

  all(document, ".chart").filter((chart) => chart.querySelector("[data-flame]")).forEach(enliven);
})();
