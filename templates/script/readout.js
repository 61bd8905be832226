// The one readout of all charts: it shows the stop that is pointed at, tapped or reached by keys.
/* global all, make, makeShape, setAttributes, view, stopsOf */
/* exported addReadout, enlivenPicture */

const READOUT_GAP = 12;
const SCREEN_MARGIN = 8;
const REACH = 24; // how far from a shape the pointer may be, in the picture's pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const readout = make("div", { className: "readout" });
const cursor = makeShape("rect", { class: "cursor" });
let reading = { svg: null, stops: [], stop: null };

function hideReadout() {
  reading = { svg: null, stops: [], stop: null };
  readout.replaceChildren();
  cursor.remove();
}

// The browser's own tooltips would cover the readout.
function startReading(svg) {
  if (reading.svg === svg) return;
  hideReadout();
  for (const title of all(svg, "title")) {
    title.parentElement.dataset.tooltip = title.textContent;
    title.remove();
  }
  reading = { svg, stops: stopsOf(svg), stop: null };
}

// Beside a column if there is room, and otherwise below the stop, or above it at the screen's foot.
function placeReadout(isColumn) {
  const mark = cursor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = readout;
  const rightmost = document.documentElement.clientWidth - width - SCREEN_MARGIN;
  const fits = (left) => left >= SCREEN_MARGIN && left <= rightmost;
  const beside = isColumn && [mark.right + READOUT_GAP, mark.left - READOUT_GAP - width].find(fits);
  const below = mark.bottom + READOUT_GAP / 2;
  const apart = below + height > innerHeight ? mark.top - height - READOUT_GAP / 2 : below;
  const centred = Math.max(
    Math.min(mark.left + (mark.width - width) / 2, rightmost),
    SCREEN_MARGIN,
  );
  readout.style.left = scrollX + (beside || centred) + "px";
  readout.style.top = scrollY + (beside ? mark.top : apart) + "px";
}

function showStop(stop) {
  if (stop === reading.stop) return;
  reading.stop = stop;
  readout.replaceChildren();
  cursor.remove();
  if (!stop) return;

  const { heading, lines } = stop.read();
  const distinct = new Map(lines.map((line) => [`${line.label}\n${line.value}`, line]));
  readout.append(make("b", {}, heading));
  for (const { colour, label, value } of distinct.values()) {
    const name = make("span", { className: colour ? "c-" + colour : "" }, label);
    if (value) readout.append(make("div", {}, name, " ", make("span", {}, value)));
    else if (label && label !== heading) readout.append(make("div", {}, name));
  }
  reading.svg.append(setAttributes(cursor, { ...stop.box, width: stop.box.width || 0.1 }));
  placeReadout(!stop.shape);
}

function nearestStop(distanceOf, limit = Infinity) {
  let nearest = { stop: undefined, distance: limit };
  for (const stop of reading.stops) {
    const distance = distanceOf(stop);
    if (distance < nearest.distance) nearest = { stop, distance };
  }
  return nearest.stop;
}

const gap = (at, start, length) => Math.max(start - at, at - start - length, 0);
const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

// Of shapes that overlap, the one under the pointer wins.
function pointAt(svg, { clientX, clientY, target }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const distanceOf = ({ shape, box }) => {
    if (!shape) return gap(y, box.y, box.height) > REACH / 2 ? Infinity : Math.abs(x - box.x);
    const distance = shape.contains(target)
      ? -1
      : Math.hypot(gap(x, box.x, box.width), gap(y, box.y, box.height));
    return distance > REACH ? Infinity : distance;
  };
  startReading(svg);
  showStop(target.closest("[data-legend]") ? undefined : nearestStop(distanceOf));
}

// The nearest stop that way, preferring those in line. Rows only have a next and a previous one.
function stopTowards([dx, dy]) {
  const { stops, stop: from } = reading;
  if (!from.shape || from.shape.matches("[data-row]")) return stops[stops.indexOf(from) + dx + dy];

  const [x, y] = middleOf(from.box);
  return nearestStop(({ box }) => {
    const [toX, toY] = middleOf(box);
    const ahead = (toX - x) * dx + (toY - y) * dy;
    const aside = dx === 0 ? gap(x, box.x, box.width) : gap(y, box.y, box.height);
    return ahead > (dx === 0 ? 2 : 0) ? ahead + 100 * aside : Infinity;
  });
}

// A shape that can be pressed, as a frame can, takes the focus itself.
function goToStop(stop) {
  if (!stop) return;
  if (stop.shape && stop.shape.matches("[role=button]")) stop.shape.focus();
  showStop(stop);
}

function pressKey(svg, event) {
  const { key, target } = event;
  if (target.matches("[data-legend]") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "Escape") {
    hideReadout();
    return;
  }
  if (!(key in ARROWS) && !["Home", "End", "Enter", " "].includes(key)) return;

  event.preventDefault();
  if (key === "Enter" || key === " ") target.dispatchEvent(new Event("click"));
  startReading(svg);

  const { stops } = reading;
  showStop(stops.find(({ shape }) => shape === target) || reading.stop);
  if (!reading.stop || key === "Home") goToStop(stops[0]);
  else if (key === "End") goToStop(stops[stops.length - 1]);
  else if (key in ARROWS) goToStop(stopTowards(ARROWS[key]));
}

function enlivenPicture(svg) {
  setAttributes(svg, { role: "group", tabindex: 0 });
  svg.addEventListener("pointermove", (event) => pointAt(svg, event));
  svg.addEventListener("pointerdown", (event) => pointAt(svg, event));
  svg.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType !== "touch" && hideReadout(),
  );
  svg.addEventListener("keydown", (event) => pressKey(svg, event));
}

// Focus is followed from the document, since Chromium makes a shape that listens for it focusable.
function addReadout() {
  readout.setAttribute("role", "status");
  document.body.append(readout);
  document.addEventListener("focusin", ({ target, relatedTarget }) => {
    if (!target.matches(".chart svg:focus-visible") || target.contains(relatedTarget)) return;
    startReading(target);
    goToStop(reading.stop || reading.stops[0]);
  });
  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    if (reading.svg && reading.svg.contains(target) && !reading.svg.contains(relatedTarget))
      hideReadout();
  });
  document.addEventListener(
    "pointerdown",
    ({ target }) => target.closest(".chart svg") || hideReadout(),
  );
  view.watch(hideReadout);
}
