// Added by `codesecbench serve` to the pages that it sends: reloads after a build, and shows errors.
(() => {
  const { build, state = "" } = document.currentScript?.dataset ?? {};
  const banner = document.createElement("pre");
  banner.role = "alert";
  banner.hidden = true;
  banner.style.cssText =
    "position:fixed;inset:auto 0 0;z-index:9;max-height:60vh;margin:0;padding:1rem;overflow:auto;background:#3b0d0a;color:#fff";
  document.body.append(banner);

  async function poll() {
    try {
      /** @type {{build: number, error: string | null}} */
      const latest = await (await fetch(state)).json();
      if (String(latest.build) !== build) return location.reload();
      const text = latest.error ? `The site was not rebuilt.\n\n${latest.error}` : "";
      if (banner.textContent !== text) banner.textContent = text;
      banner.hidden = !text;
    } catch {
      // The server has stopped, and may be started again.
    }
    setTimeout(poll, 250);
  }
  poll();
})();
