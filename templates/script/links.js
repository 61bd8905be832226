// Moving about: links within the page, Back and Forward, and the links that a reader copies.
/* global all, make, view, controls, openFold */
/* exported addLinks, arrive */

const NOTICE_MS = 2500;
const SCROLL_REST_MS = 200;

const targetOf = (anchor) => document.getElementById(anchor);

// Changes as little of the view as it takes to show the target.
function reveal(target) {
  const hides = ({ element, values }, passes) =>
    !values.some(passes) &&
    (element.contains(target) || (target.matches(".emptied") && holds(target, element)));

  view.draw();
  for (const { subjects, test, admit } of controls) {
    subjects.forEach((subject) => hides(subject, test()) && admit(subject.values));
  }
  view.draw();
  for (let at = target; at; at = at.parentElement) {
    if (at.matches("details.group")) openFold(at, true);
  }
}

// A heading holds what follows it.
const holds = (target, element) =>
  (target.matches("h3, h4") ? target.parentElement : target).contains(element);

function goTo(anchor, isSameStep) {
  const target = targetOf(anchor);
  if (!isSameStep) view.rememberScroll();
  if (target) reveal(target);
  view.anchor = anchor;
  view.commit(isSameStep);
  if (target) target.scrollIntoView();
  else if (!isSameStep) scrollTo(0, 0);
  view.rememberScroll();
  return target;
}

// Shows the view in the address: where the reader left it, or else at its anchor.
function arrive() {
  const { state } = history;
  view.read();
  view.draw();
  if (state && "scroll" in state) scrollTo(0, state.scroll);
  else if (location.hash) goTo(view.anchor, true);
}

function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;

  event.preventDefault();
  const target = goTo(link.hash.slice(1));
  if (!target) return;
  // The keyboard carries on from there, as it does after the browser's own jump.
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// Pages from plain HTTP have no clipboard.
function copyAddress(notice) {
  const tell = (text) => {
    notice.textContent = text;
    setTimeout(() => (notice.textContent = ""), NOTICE_MS);
  };
  const copied = navigator.clipboard
    ? navigator.clipboard.writeText(location.href)
    : Promise.reject();
  copied.then(
    () => tell("Link copied"),
    () => tell("The link is in the address bar"),
  );
}

function addPermalink(holder, anchor, notice) {
  const link = make("a", { className: "permalink", title: "Copy a link to this view" });
  link.setAttribute("aria-label", link.title);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    view.anchor = anchor;
    view.commit(true);
    copyAddress(notice);
  });
  holder.append(link);
  view.watch(() => (link.href = view.addressOf(anchor)));
}

function markCurrentSection() {
  const links = all(document, "nav a[href^='#']");
  const reached = (link) => {
    const target = targetOf(link.hash.slice(1));
    const box = target && target.getBoundingClientRect();
    return !box || (box.height > 0 && box.top < innerHeight / 4);
  };
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const current = links.filter((link) => atEnd || reached(link)).pop();

  links.forEach((link) => link.removeAttribute("aria-current"));
  if (current) current.setAttribute("aria-current", "location");
}

function addLinks() {
  const notice = make("p", { className: "notice" });
  let resting;

  notice.setAttribute("role", "status");
  document.body.append(notice);
  all(document, "section[id] > h2").forEach((heading) =>
    addPermalink(heading, heading.parentElement.id, notice),
  );
  for (const block of all(document, ":is(h3, h4, figure, article)[id]")) {
    addPermalink(block.querySelector(":scope > :is(.title, .headline)") || block, block.id, notice);
  }
  view.watch(() =>
    all(document, "figure[id]").forEach(({ id, classList }) =>
      classList.toggle("target", id === view.anchor),
    ),
  );

  history.scrollRestoration = "manual";
  document.addEventListener("click", followLink);
  addEventListener("popstate", arrive);
  addEventListener(
    "scroll",
    () => {
      markCurrentSection();
      clearTimeout(resting);
      resting = setTimeout(view.rememberScroll, SCROLL_REST_MS);
    },
    { passive: true },
  );
  markCurrentSection();
}
