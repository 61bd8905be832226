// Zoom and search for flame graphs. The lengths are those of src/chart/flame_layout.c.
/* global all, numbers, make, makeShape, setAttributes, tooltipOf, view, compile */
/* exported enlivenFlame */

const FRAME_GAP = 1;
const TEXT_PADDING = 4;
const LEAST_LABEL_WIDTH = 30;
const FONT_SIZE = 10.5;
const BASELINE = 12.8;

const ruler = document.createElement("canvas").getContext("2d");

function readFrame(group) {
  const [start, width, ...figure] = group.dataset.frame.split(" ");
  const tooltip = tooltipOf(group);
  const boxes = all(group, "rect");
  setAttributes(group, { role: "button", tabindex: -1, "aria-label": tooltip });
  return {
    group,
    boxes,
    start: Number(start),
    width: Number(width),
    figure: figure.join(" "),
    name: tooltip.slice(0, tooltip.lastIndexOf(" — ")),
    top: Number(boxes[0].getAttribute("y")),
    firstLabel: group.querySelector("text"),
  };
}

// Frames are in depth-first order, so a frame's callers are the nearest ones above it. In the
// address a frame goes by its name, and by its number if others before it have that name.
function readGraph(group) {
  const [left, span] = numbers(group.dataset.flame);
  const frames = all(group, "[data-frame]").map(readFrame);
  const counts = new Map();
  const stack = [];
  for (const frame of frames) {
    while (stack.length > 0 && stack[stack.length - 1].top >= frame.top) stack.pop();
    counts.set(frame.name, (counts.get(frame.name) || 0) + 1);
    frame.key = counts.get(frame.name) > 1 ? `${frame.name} ${counts.get(frame.name)}` : frame.name;
    frame.caller = stack[stack.length - 1];
    stack.push(frame);
  }
  return { left, span, frames };
}

function isWithin(frame, outer) {
  while (frame && frame !== outer) frame = frame.caller;
  return Boolean(frame);
}

// Drops whole words from the middle, or letters if the words are too long.
function elide(name, fits) {
  for (const pieces of [name.split(/\b|(?=_|[A-Z][a-z])/), Array.from(name)]) {
    for (let kept = Math.min(pieces.length - 1, 200); kept > 1; kept--) {
      const head = Math.floor(kept / 2);
      const text = [...pieces.slice(0, head), "…", ...pieces.slice(head - kept)].join("");
      if (fits(text)) return text;
    }
  }
  return "";
}

// A frame's figure stays as long as any of its name does beside it.
function makeLabel({ group, boxes, top, name, figure }, x, room) {
  const weight = boxes.length > 1 ? "bold" : "normal";
  const label = makeShape("text", {
    x,
    y: top + BASELINE,
    class: "f-ink",
    "font-size": FONT_SIZE,
    "font-weight": weight,
  });
  const suffix = figure && room > 4 * LEAST_LABEL_WIDTH ? " · " + figure : "";
  const fits = (text) => ruler.measureText(text).width <= room;
  ruler.font = `${weight} ${FONT_SIZE}px ${group.ownerSVGElement.getAttribute("font-family")}`;
  if (figure && fits(`${name} · ${figure}`)) label.textContent = `${name} · ${figure}`;
  else
    label.textContent =
      (fits(name + suffix) ? name : elide(name, (text) => fits(text + suffix))) + suffix;
  return label;
}

function place(frame, left, width, isZoomed) {
  const shown = width - Math.min(FRAME_GAP, width / 3);
  const room = shown - 2 * TEXT_PADDING;
  frame.boxes.forEach((box) => setAttributes(box, { x: left, width: shown }));
  all(frame.group, "text").forEach((label) => label.remove());
  if (!isZoomed && frame.firstLabel) frame.group.append(frame.firstLabel);
  if (isZoomed && room >= LEAST_LABEL_WIDTH)
    frame.group.append(makeLabel(frame, left + TEXT_PADDING, room));
}

// Gives the whole width to `focus` and its callers; without one, shows everything.
function zoom(graph, focus) {
  const { start, width } = focus || { start: 0, width: 1 };
  if (graph.focus === focus) return;
  graph.focus = focus;
  for (const frame of graph.frames) {
    const isCaller = isWithin(focus, frame);
    const offset = isCaller ? 0 : (frame.start - start) / width;
    const share = isCaller ? 1 : Math.max(0, Math.min(frame.width / width, 1 - offset));
    frame.isInView = !focus || isCaller || isWithin(frame, focus);
    frame.group.classList.toggle("off", !frame.isInView);
    if (frame.isInView)
      place(frame, graph.left + offset * graph.span, share * graph.span, Boolean(focus));
  }
}

// Dims the frames that do not match. Returns what was found, in words.
function search(graph, text) {
  const { matches } = compile(text);
  let share = 0;
  let outside = 0;
  for (const frame of graph.frames) {
    const isMatch = text !== "" && matches(frame.name);
    const isCounted = Boolean(frame.caller) && frame.caller.isCounted;
    frame.group.classList.toggle("matched", isMatch);
    frame.group.classList.toggle("unmatched", text !== "" && !isMatch);
    frame.isCounted = isMatch || isCounted;
    if (isMatch && !isCounted) share += frame.width;
    if (isMatch && graph.focus && !frame.isInView) outside++;
  }
  if (share === 0) return text === "" ? "" : "No match";
  const elsewhere = `; ${outside} ${outside === 1 ? "match is" : "matches are"} outside this view`;
  return `${(100 * share).toFixed(1)}% of the total${outside > 0 ? elsewhere : ""}`;
}

// A chart holds one graph for wide screens and one for narrow ones.
function enlivenFlame(chart) {
  const zoomKey = chart.id + ".zoom";
  const findKey = chart.id + ".find";
  const graphs = all(chart, "[data-flame]").map(readGraph);
  const field = make("input", { type: "search", placeholder: "Search frames" });
  const status = make("output");
  const zoomOut = make("button", { type: "button", onclick: () => view.set(zoomKey) }, "Zoom out");
  const hint = make("span", {}, "Click a frame, or press Enter on it, to zoom in");

  field.setAttribute("aria-label", "Search the flame graph");
  field.addEventListener("input", () => view.type(findKey, field.value));
  for (const { group, key } of graphs.flatMap(({ frames }) => frames)) {
    group.addEventListener("click", () => view.set(zoomKey, key !== view.get(zoomKey) && key));
  }
  chart.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && target !== field && view.get(zoomKey)) view.set(zoomKey);
  });
  chart.lastElementChild.prepend(
    make("div", { className: "flame-tools" }, field, status, hint, zoomOut),
  );

  view.watch(() => {
    for (const graph of graphs) {
      zoom(
        graph,
        graph.frames.find(({ key }) => key === view.get(zoomKey)),
      );
      status.value = search(graph, view.get(findKey).trim());
    }
    if (field.value !== view.get(findKey)) field.value = view.get(findKey);
    hint.hidden = Boolean(graphs[0].focus);
    zoomOut.hidden = !hint.hidden;
  });
}
