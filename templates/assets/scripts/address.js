// The reader's choices live after the `#`, beside any anchor: `#row-V1&run=bandit&show=missed`.
// A query would be lost in the redirect of a server that hides `.html`.

/** @type {(() => void)[]} */
const followers = [];

const addressParts = () => location.hash.slice(1).split("&").filter(Boolean);
const currentAnchor = () => addressParts().find((part) => !part.includes("=")) ?? "";
const currentChoices = () => new URLSearchParams(addressParts().filter((part) => part.includes("=")).join("&"));

/** @param {string} key */
const choice = (key) => currentChoices().get(key) ?? "";

/**
 * @param {string} anchor
 * @param {URLSearchParams} choices
 */
function fragment(anchor, choices = currentChoices()) {
  const parts = [anchor, choices.toString()].filter(Boolean);
  return parts.length > 0 ? `#${parts.join("&")}` : "";
}

/**
 * An empty value takes its key out of the address.
 * @param {Record<string, string>} changes
 */
function choose(changes) {
  const choices = currentChoices();
  for (const [key, value] of Object.entries(changes)) {
    if (value) choices.set(key, value);
    else choices.delete(key);
  }
  history.replaceState(null, "", location.pathname + location.search + fragment("", choices));
  notifyFollowers();
}

/**
 * Calls `show` now, and whenever the choices may have changed.
 * @param {() => void} show
 */
function follow(show) {
  followers.push(show);
  show();
}

function notifyFollowers() {
  followers.forEach((show) => show());
}

function currentTarget() {
  return document.getElementById(currentAnchor()) ?? document.getElementById(decodeURIComponent(currentAnchor()));
}

/** The browser finds an anchor by itself only when no choice follows it. */
function revealTarget() {
  const target = currentTarget();
  all(".is-target").forEach((old) => old.classList.remove("is-target"));
  if (!target) return;
  if (target instanceof HTMLAnchorElement && target.closest(".forwarded")) return location.replace(target.href);
  target.closest("details")?.setAttribute("open", "");
  target.classList.add("is-target");
  target.scrollIntoView();
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/**
 * Goes to a place on this page or another, and keeps the choices.
 * @param {string} href
 */
function goKeepingChoices(href) {
  const url = new URL(href, location.href);
  url.hash = fragment(url.hash.slice(1));
  const page = (/** @type {string} */ path) => path.replace(/\.html$/, "");
  if (page(url.pathname) !== page(location.pathname)) return location.assign(url);
  if (url.hash === location.hash) revealTarget();
  else location.hash = url.hash;
}
