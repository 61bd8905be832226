// The view: all that the reader has chosen. It is kept in the address, as #ANCHOR?KEY=VALUE&...,
// and nowhere else. Controls only change it, and all that depends on it is drawn from it.
/* exported view */

const view = {
  anchor: "",
  settings: new URLSearchParams(),
  watchers: [],
  typedKey: null,

  get: (key) => view.settings.get(key) || "",
  list: (key) => view.settings.getAll(key),

  // Watchers draw the view, in the order in which they were added.
  watch: (watcher) => view.watchers.push(watcher),
  draw: () => view.watchers.forEach((watcher) => watcher()),

  // Changes a setting without drawing. No value, or an empty one, is the default.
  put(key, ...values) {
    view.settings.delete(key);
    values.filter(Boolean).forEach((value) => view.settings.append(key, value));
  },

  set(key, ...values) {
    view.put(key, ...values);
    view.commit();
  },

  // Letters typed into one field make one step of the browser's history.
  type(key, text) {
    view.put(key, text);
    view.commit(view.typedKey === key);
    view.typedKey = key;
  },

  addressOf(anchor) {
    const query = view.settings.toString();
    return location.href.split("#")[0] + "#" + anchor + (query ? "?" + query : "");
  },

  // Writes the view to the address, and draws it.
  commit(isSameStep) {
    const address = view.addressOf(view.anchor);
    view.typedKey = null;
    view.rememberScroll();
    view.draw();
    if (isSameStep || address === location.href) history.replaceState(history.state, "", address);
    else history.pushState({ scroll: scrollY }, "", address);
  },

  read() {
    const [anchor, ...query] = location.hash.slice(1).split("?");
    Object.assign(view, { anchor, settings: new URLSearchParams(query.join("?")), typedKey: null });
  },

  // The browser would restore the position before the view is drawn, when it is another place.
  rememberScroll() {
    if (!history.state || history.state.scroll !== scrollY)
      history.replaceState({ scroll: scrollY }, "");
  },
};
