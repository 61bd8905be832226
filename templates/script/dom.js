// Finding and making elements.
/* exported HIDDEN, all, numbers, make, makeShape, setAttributes, tooltipOf, isShown */

// What the view hides: by a control, for want of content, and through a legend.
const HIDDEN = ".filtered, .emptied, .off";

const all = (root, selector) => Array.from(root.querySelectorAll(selector));
const numbers = (text) => text.split(" ").map(Number);
const isShown = (element) => !element.closest(HIDDEN);

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const makeShape = (name, attributes) =>
  setAttributes(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);

// A shape's tooltip is its <title> until the readout takes that over.
function tooltipOf(shape) {
  const title = shape.querySelector(":scope > title");
  return title ? title.textContent : shape.dataset.tooltip || "";
}
