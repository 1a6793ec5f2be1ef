import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { codesecbench, newFolder, open, preview } from "./support.js";

test("the preview shows an error in the page, and reloads once it is mended", async () => {
  const workspace = newFolder();
  codesecbench("init", workspace);
  const page = await open(await preview(workspace));
  writeFileSync(join(workspace, "codesecbench.toml"), "site.titel = 'Mended'");
  await page.getByRole("alert").getByText("did you mean `title`?").waitFor();
  writeFileSync(join(workspace, "codesecbench.toml"), "site.title = 'Mended'");
  await page.getByRole("link", { name: "Mended" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});
