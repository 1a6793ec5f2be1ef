// The site may be under a sub-path. Its root is the nearest folder above this address that has its icon.
(async () => {
  const probe = document.currentScript?.dataset.probe;
  const loads = (/** @type {string} */ src) =>
    new Promise((resolve) => Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src }));
  for (let folder = new URL(".", location.href); folder.pathname !== "/"; folder = new URL("..", folder)) {
    if (await loads(folder.href + probe)) return document.querySelector("base")?.setAttribute("href", folder.href);
  }
})();
