// Closes the gaps that hidden rows leave in a chart, by moving up the strips below them.
/* global all, numbers, makeShape, view */
/* exported enlivenRows */

const isKept = ({ element }) => !element.closest("svg .filtered");

// A heading goes with the last of its rows.
function keptStrips(strips) {
  let hasRows = false;
  return [...strips].reverse().filter((strip) => {
    const { dataset } = strip.element;
    const keeps = "heading" in dataset ? hasRows : isKept(strip);
    hasRows = !("heading" in dataset) && (hasRows || ("row" in dataset && keeps));
    return keeps;
  });
}

// Grid lines run through all rows, so each row that stays gets its own piece of them.
function pieceOf(backdrop, { top, bottom }, width, shift) {
  const height = bottom - top;
  const piece = makeShape("svg", {
    class: "piece",
    y: top - shift,
    width,
    height,
    viewBox: `0 ${top} ${width} ${height}`,
  });
  piece.append(...backdrop.cloneNode(true).children);
  return piece;
}

function enlivenRows(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const backdrop = svg.querySelector("[data-backdrop]");
  const strips = all(svg, "[data-strip]").map((element) => {
    const [top, bottom] = numbers(element.dataset.strip);
    return { element, top, bottom };
  });
  let isClosedUp = false;

  view.watch(() => {
    const kept = keptStrips(strips);
    if (!isClosedUp && kept.length === strips.length) return;

    let shift = 0;
    isClosedUp = kept.length < strips.length;
    all(svg, ".piece").forEach((piece) => piece.remove());
    for (const strip of strips) {
      const keeps = kept.includes(strip);
      strip.element.classList.toggle("off", !keeps);
      strip.element.setAttribute("transform", `translate(0 ${-shift})`);
      if (!keeps) shift += strip.bottom - strip.top;
      else if (backdrop && isClosedUp) backdrop.after(pieceOf(backdrop, strip, width, shift));
    }
    if (backdrop) backdrop.classList.toggle("off", isClosedUp);
    svg.setAttribute("height", height - shift);
    svg.setAttribute("viewBox", `0 0 ${width} ${height - shift}`);
  });
}
