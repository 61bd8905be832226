// A fold is open if it holds what is searched for, unless the reader has said otherwise.
/* global view, controls, isShown */
/* exported enlivenFold, openFold */

const holdsMatch = (fold) =>
  controls.some(
    ({ isSearching, subjects }) =>
      isSearching &&
      isSearching() &&
      subjects.some(({ element }) => fold.contains(element) && isShown(element)),
  );

const isOpen = (fold) => (view.get(fold.id) ? view.get(fold.id) === "open" : holdsMatch(fold));

function openFold(fold, open) {
  const state = open ? "open" : "closed";
  view.put(fold.id, open !== holdsMatch(fold) && state);
}

function enlivenFold(fold) {
  // The browser also opens a fold by itself, to show text that is found in it.
  fold.addEventListener("toggle", () => {
    if (fold.open === isOpen(fold)) return;
    openFold(fold, fold.open);
    view.commit(true);
  });
  view.watch(() => (fold.open = isOpen(fold)));
}
